"""`worldgen share`."""

import click

from worldgen.base.limits import EXPLORED
from worldgen.cli.shared import output
from worldgen.cli.shared.fog import checked_fog, explored_of, explored_save, file_stem, fog_options
from worldgen.cli.shared.options import PATH, checked_output, json_option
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
    clear = checked_fog(fog, characters)
    save = explored_save(choice) if clear == EXPLORED else None
    path = checked_output(target, f"map_{file_stem(choice, clear, show_seed=show_seed)}.html")
    world = choice.open()
    from worldgen.web.sharing.page import share

    share(world, path, fog=explored_of(save, characters) if save else clear, show_seed=show_seed, settings=settings)
    choice.warn_about_locations()
    if as_json:
        choice.say_json(map_report(world, path, shows_objects=False))
        return
    choice.announce()
    holds = (
        "the whole world and its seed"
        if clear is None
        else f"nothing under the fog, and {'the' if show_seed else 'no'} seed"
    )
    output.say(f"Wrote {path}")
    output.say_wrapped(f"It has {path.stat().st_size / 1e6:.1f} MB, holds {holds}, and opens in any browser.")
