"""`worldgen fire`."""

from typing import Any

import click

from worldgen import dispatch
from worldgen.base.limits import DEFAULT_FIRE_MINUTES, DEFAULT_FIRE_RUNS
from worldgen.building.fire.areas import EffectArea
from worldgen.cli.shared.building_choice import BuildingFiles, building_options, read_quietly
from worldgen.cli.shared.options import METRES, PATH, json_option, rng_seed_option
from worldgen.cli.shared.progress import progress_bar
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.game.compass import checked_view
from worldgen.questions.requests.buildings import FireRequest


@click.command("fire", short_help="Say what a building's fires cost, and whether it would burn.")
@click.argument("file", type=PATH, required=False)
@click.option("--fire-hazards", is_flag=True, help="Turn on that modifier. Default: the world file's, or off.")
@click.option("--biome", metavar="NAME", help="In ashlands fire always spreads. Default: the place's, or meadows.")
@click.option("--minutes", type=float, default=DEFAULT_FIRE_MINUTES, metavar="N", help="Length of a run. Default: 10.")
@click.option("--runs", type=int, default=DEFAULT_FIRE_RUNS, metavar="N", help="How many runs. Default: 1000.")
@click.option("--ignite", type=int, metavar="LINE", help="Start a fire on this piece.")
@click.option(
    "--source",
    metavar="NAME",
    help="What starts it: 1 campfire, 2 bonfire, 3 meteor, 4 staff, 5 Fire, 6 HouseFire (the default) or 7 bow.",
)
@click.option("--rain", is_flag=True, help="It rains throughout.")
@click.option("--wind", type=float, default=0.5, metavar="N", help="From 0 to 1. Default: 0.5.")
@click.option("--weather", metavar="NAME", help="In the Ashlands: ashrain, CinderRain, misty or storm. Default: all.")
@click.option("--cleared", is_flag=True, help="The ground is cleared, so no grass burns.")
@click.option("--keep-fed", is_flag=True, help="Somebody refills the fireplaces.")
@click.option("--smoke/--no-smoke", default=True, help="Whether smoke puts fires out.")
@click.option("--shields/--no-shields", default=True, help="Whether shield generators have fuel.")
@click.option("--at", nargs=3, type=METRES, metavar="X Y Z", help="Say whether a character here is warm and sheltered.")
@click.option(
    "--area",
    "areas",
    type=(int, METRES, METRES, METRES, METRES),
    multiple=True,
    metavar="N X Y Z R",
    help="Add an effect area of configuration N (1 to 9) and radius R.",
)
@building_options
@world_options
@rng_seed_option
@json_option
def command(
    context: Context,
    file: str | None,
    fire_hazards: bool,
    areas: tuple[tuple[int, float, float, float, float], ...],
    view: float,
    target: str | None,
    force: bool,
    as_json: bool,
    **arguments: Any,
) -> None:
    """List the fireplaces of a blueprint FILE or a base with their fuel, draw their areas, and give the odds of fire.

    \b
    worldgen fire example
    worldgen fire example --fire-hazards
    worldgen fire myhouse.blueprint --biome ashlands --minutes 60
    worldgen fire --world Midgard --base -300 300

    With --json there is a picture only if -o is given.
    """
    view = checked_view(view)
    added = tuple(EffectArea(configuration, (x, y, z), radius_m) for configuration, x, y, z, radius_m in areas)
    request = FireRequest(read_quietly(file), fire_hazards=fire_hazards or None, areas=added, **arguments)
    dispatch.checked(context, request)
    files = BuildingFiles(file, request.base, force=force)
    files.add_output("fire", target, by_default=not as_json)
    with progress_bar() as show:
        request.progress = lambda done: show(done / request.runs, f"{done:,} of {request.runs:,} runs")
        answer = dispatch.ask(context, request)
    if target is None and not len(answer.result.report.structure.visible_boxes):
        files.picture = None
    files.write_and_show(answer, view, as_json=as_json)
