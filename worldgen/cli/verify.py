"""`worldgen verify`."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, checked_output, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import world_options
from worldgen.cli.text.verify import say_verification
from worldgen.game.seeds import Seed

if TYPE_CHECKING:
    from worldgen.saves.map_cache import MapCache


def _own_cache(choice: WorldChoice) -> "MapCache | None":
    """Return the cache of the world, which can do without one if it has a save."""
    from worldgen.saves.map_cache import cache_of

    if not choice.saved:
        raise InputError("give --world, or --cache PATH with a seed")
    try:
        cache = cache_of(choice.saved, choice.save_dir)
    except InputError:
        if not choice.saved_locations:
            raise
        output.warn("this world's map cache is damaged, so only its save is compared")
        return None
    if not cache and not choice.saved_locations:
        choice.require(objects=True)
        raise InputError("found no map cache of this world, and no save to use; play it once, or use --cache")
    return cache


@click.command("verify", short_help="Compare with what your own game saved and drew.")
@world_options
@click.option(
    "--cache",
    "cache_path",
    type=PATH,
    metavar="PATH",
    help="The map cache's folder, or one of its files. Default: the world's own.",
)
@click.option("-o", "--output", "target", type=PATH, metavar="PATH", help="Also draw the differences, as a PNG.")
@json_option
def command(choice: WorldChoice, cache_path: str | None, target: str | None, as_json: bool) -> int:
    """Compare a world's save with our terrain, locations and variants, and its map cache, if it has one, with all 4
    million of our cells. Exits with 1 if they differ. The report is safe to paste into a bug report.

    \b
    worldgen verify --world Midgard
    """
    from worldgen.saves.map_cache import read_cache

    cache = _own_cache(choice) if cache_path is None else read_cache(cache_path)
    if cache and choice.lost_save:  # The cache needs only the seed. The cause could name the world, so it is not given.
        output.warn_with_answer("this world's save is missing or cannot be read, so only its map cache is compared")
        choice = replace(choice, record_suffices=True)
    choice.require(objects=True)
    if choice.given_seed is None and cache and cache.seed is not None:
        choice = replace(choice, given_seed=Seed.of(cache.seed, choice.worldgen_version))
    path = None if target is None else checked_output(target, f"verify_{choice.seed.value}.png")
    world = choice.open()
    from worldgen.reports.verification import verify_report
    from worldgen.saves.explored import zones_in_world
    from worldgen.saves.location_check import check_locations
    from worldgen.saves.verification import compare

    comparison = compare(world, cache, choice.saved.file_version if choice.saved else None) if cache else None
    locations = None
    if choice.save and choice.saved_locations:
        locations = check_locations(world.stages, choice.saved_locations, zones_in_world(choice.save))
    answer = verify_report(
        world, cache=cache, comparison=comparison, save=choice.save, locations=locations, picture=path
    )
    if path:
        from worldgen.render.map.differences import draw_differences
        from worldgen.render.png import save_png

        save_png(draw_differences(world, comparison, locations), path)
    if as_json:
        output.say_json(answer)
    else:
        choice.say_seed()
        say_verification(answer)
        if path:
            output.say(f"Wrote {path.name}")  # Its folder can hold the user's name.
    return 0 if answer["passed"] else 1
