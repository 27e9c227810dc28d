"""`worldgen verify`."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, checked_output, json_option
from worldgen.cli.shared.world_options import SEED, context_options
from worldgen.cli.text.verify import say_verification
from worldgen.context.context import Context
from worldgen.context.world_file import WorldFile
from worldgen.game.seeds import Seed
from worldgen.questions.answer import SeedInfo
from worldgen.text.header import seed_line

if TYPE_CHECKING:
    from worldgen.saves.map_cache import MapCache


def _own_cache(context: Context) -> "MapCache | None":
    """Return the cache of the world, which can do without one if it has a save."""
    from worldgen.saves.map_cache import cache_of

    saved_locations = context.save and context.save.data.locations
    if not context.header:
        raise InputError("give --world, or --cache PATH with a seed")
    try:
        cache = cache_of(context.header, click.get_current_context().params["save_dir"])
    except InputError:
        if not saved_locations:
            raise
        warn("this world's map cache is damaged, so only its save is compared")
        return None
    if not cache and not saved_locations:
        context.require({"objects"})
        raise InputError("found no map cache of this world, and no save to use; play it once, or use --cache")
    return cache


@click.command("verify", short_help="Compare with what your own game saved and drew.")
@context_options(*SEED, "ignore_save")
@click.option(
    "--cache",
    "cache_path",
    type=PATH,
    metavar="PATH",
    help="The map cache's folder, or one of its files. Default: the world's own.",
)
@click.option("-o", "--output", "target", type=PATH, metavar="PATH", help="Also draw the differences, as a PNG.")
@json_option
def command(context: Context, cache_path: str | None, target: str | None, as_json: bool) -> int:
    """Compare a world's save with our terrain, locations and variants, and its map cache, if it has one, with all 4
    million of our cells. Exits with 1 if they differ. The report is safe to paste into a bug report.

    \b
    worldgen verify --world Midgard
    """
    from worldgen.saves.map_cache import read_cache

    cache = _own_cache(context) if cache_path is None else read_cache(cache_path)
    if (
        cache and context.file and context.file.read_error
    ):  # The cache needs only the seed. The cause could name the world, so it is not given.
        warn("this world's save is missing or cannot be read, so only its map cache is compared")
        context = replace(context, file=WorldFile(context.header, ignore_save=True))
    context.require({"objects"})
    if context.given_seed is None and cache and cache.seed is not None:
        context = replace(
            context, given_seed=Seed.of(cache.seed, click.get_current_context().params["worldgen_version"] or 2)
        )
    path = None if target is None else checked_output(target, f"verify_{context.seed.value}.png")
    world, saved_locations = context.stages, context.stages.saved
    from worldgen.reports.verification import verify_report
    from worldgen.saves.explored import zones_in_world
    from worldgen.saves.location_check import check_locations
    from worldgen.saves.verification import compare

    comparison = compare(world, cache, context.header.file_version if context.header else None) if cache else None
    locations = None
    if context.save and saved_locations:
        locations = check_locations(world, saved_locations, zones_in_world(context.save))
    answer = verify_report(
        world, cache=cache, comparison=comparison, save=context.save, locations=locations, picture=path
    )
    if path:
        from worldgen.render.map.differences import draw_differences
        from worldgen.render.png import save_png

        save_png(draw_differences(world, comparison, locations), path)
    warn(*context.warnings(()))
    if as_json:
        output.print_json(answer)
    else:
        output.print_line(seed_line(SeedInfo.of(context.seed), is_modded=context.is_modded))
        say_verification(answer)
        if path:
            output.print_line(f"Wrote {path.name}")  # Its folder can hold the user's name.
    return 0 if answer["passed"] else 1
