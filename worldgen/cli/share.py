"""`worldgen share`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.fog import checked_fog, clear_area, file_stem, fog_options, fog_report, map_path
from worldgen.cli.shared.options import PATH, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.modifiers import SpawnSettings
from worldgen.reports.written_paths import map_report


@click.command("share", short_help="Write the map as one HTML file, for friends who install nothing.")
@world_options
@fog_options
@click.option(
    "-o", "--output", "target", type=PATH, metavar="FILE.html", help="File or folder to write to. Default: outputs/."
)
@spawn_options
@json_option
def command(
    choice: WorldChoice,
    fog: str | None,
    characters: tuple[str, ...],
    show_seed: bool,
    target: str | None,
    settings: SpawnSettings,
    as_json: bool,
) -> None:
    """Write a map that opens in any browser, from disk or from a web host, with no server and no network.

    It pans and zooms, lists the variants, shows bosses and traders, and says what lives where you click. What fog hides
    is not in the file. It never holds bases, portals, or names from a save.

    \b
    worldgen share --seed Yggdrasil -o friends.html
    worldgen share --world Midgard --fog explored -o friends.html
    """
    choice, asked_fog = choice.with_record_sufficing(), checked_fog(fog, characters)
    choice.require(bosses=True)
    clear = clear_area(choice, asked_fog, characters)
    default_name = f"map_{file_stem(choice, asked_fog, show_seed=show_seed)}.html"
    path = map_path(target, default_name, hides_seed=clear is not None and not show_seed)
    world = choice.open()
    from worldgen.web.sharing.page import share

    share(world, path, fog=clear, show_seed=show_seed, settings=settings)
    choice.warn_about_locations()
    about_fog = fog_report(world, clear)
    if as_json:
        choice.say_json(map_report(world, path, shows_objects=False) | {"fog": about_fog})
        return
    choice.announce()
    if about_fog:
        output.say_wrapped(about_fog["text"])
    land = "only what is clear" if about_fog and about_fog["share"] < 1 else "the whole world"
    seed = "no seed" if about_fog and not show_seed else "its seed"
    output.say(f"Wrote {path}")
    output.say_wrapped(f"It has {path.stat().st_size / 1e6:.1f} MB, holds {land} and {seed}, and opens in any browser.")
