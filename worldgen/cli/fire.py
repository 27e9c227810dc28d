"""`worldgen fire`."""

from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_FIRE_MINUTES, DEFAULT_FIRE_RUNS
from worldgen.building.fire.areas import EffectArea
from worldgen.building.fire.conditions import FireConditions
from worldgen.cli.shared import output
from worldgen.cli.shared.building_choice import BuildingChoice, building_options
from worldgen.cli.shared.options import METRES, PATH, json_option, rng_seed_option
from worldgen.cli.shared.progress import progress_bar
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.game.compass import checked_view
from worldgen.game.tables.pieces import Vector
from worldgen.reports.buildings import fire_report


@click.command("fire", short_help="Say what a building's fires cost, and whether it would burn.")
@click.argument("file", type=PATH, required=False)
@click.option("--fire-hazards", is_flag=True, help="The world has this modifier. Default: as in its file, or off.")
@click.option("--biome", metavar="NAME", help="In ashlands fire always spreads. Default: the place's, or meadows.")
@click.option("--minutes", type=float, default=DEFAULT_FIRE_MINUTES, metavar="N", help="Length of a run. Default: 10.")
@click.option("--runs", type=int, default=DEFAULT_FIRE_RUNS, metavar="N", help="Default: 1000.")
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
@click.option("--at", nargs=3, type=METRES, metavar="X Y Z", help="Say what a character standing here gets.")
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
    biome: str | None,
    minutes: float,
    runs: int,
    ignite: int | None,
    source: str | None,
    at: Vector | None,
    areas: tuple[tuple[int, float, float, float, float], ...],
    base: tuple[float, float] | None,
    ground: float | None,
    site: tuple[float, float] | None,
    view: float,
    target: str | None,
    force: bool,
    rng_seed: int,
    as_json: bool,
    **weather: Any,
) -> None:
    """List the fireplaces of a blueprint FILE or a base with their fuel, draw their areas, and give the odds of fire.

    \b
    worldgen fire example
    worldgen fire example --fire-hazards
    worldgen fire myhouse.blueprint --biome ashlands --minutes 60
    worldgen fire --world Midgard --base -300 300

    With --json there is a picture only if -o is given.
    """
    chosen, view = BuildingChoice(context, file, base, ground, site, force), checked_view(view)
    if context.given_seed and not (site or base or context.header):
        raise InputError("a seed matters here only with --site X Z")
    added = [EffectArea(configuration, (x, y, z), radius_m) for configuration, x, y, z, radius_m in areas]
    building, written = chosen.building, chosen.paths("fire", target, by_default=not as_json)
    terrain = chosen.terrain()
    if biome is None:
        biome = context.stages.biome_at(*chosen.place).display_name if chosen.place else "meadows"
    hazards = fire_hazards or bool(context.header and context.header.fire_hazards)
    conditions = FireConditions(fire_hazards=hazards, biome=biome, **weather)
    from worldgen.building.fire.check import check_fire
    from worldgen.building.writing import write_blueprint
    from worldgen.cli.text import fire as fire_text
    from worldgen.cli.text.buildings import say_ground, say_written, warn_if_buried
    from worldgen.reports.fire_words import fire_verdict

    report = check_fire(building, conditions, ground=ground, site=terrain, areas=added)
    warn_if_buried(report.structure)
    exposure = report.at(*at) if at else None
    with progress_bar() as show:
        spread = report.spread(
            minutes,
            runs,
            rng_seed=rng_seed,
            ignite=ignite,
            source=source,
            characters=[at] if at else [],
            progress=lambda done: show(done / runs, f"{done:,} of {runs:,} runs"),
        )
    if written.blueprint:
        write_blueprint(building, written.blueprint, force=force)
    if written.picture and (target is not None or len(report.structure.visible_boxes)):
        from worldgen.render.buildings.fire import draw_fire
        from worldgen.render.png import save_png

        save_png(draw_fire(report, spread, heading=view, at=at), written.picture)
    else:
        written = written._replace(picture=None)
    if as_json:
        output.print_json(fire_report(report, spread, setting=chosen.setting, exposure=exposure, written=written))
        return
    output.print_wrapped(f"{building.name[:200]}: {fire_verdict(report, spread)}")
    say_ground(chosen, report.structure)
    fire_text.say_result(report, spread, exposure)
    say_written(written)
