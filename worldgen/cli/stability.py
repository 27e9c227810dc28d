"""`worldgen stability`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.building_choice import BuildingChoice, building_options
from worldgen.cli.shared.options import PATH, flags_given, json_option
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.game.compass import checked_view
from worldgen.reports.buildings import limits_report, repair_report, stability_report

if TYPE_CHECKING:
    from worldgen.building.repair.repair import Repair
    from worldgen.building.stability import Stability


def _material_limits(file: str | None, as_json: bool) -> None:
    if file is not None:
        raise InputError("give either a .blueprint or .vbuild file, or --limits")
    if others := [flag for flag in flags_given() if flag not in ("--limits", "--json")]:
        raise InputError(f"--limits takes no other option but --json; leave out {', '.join(others)}")
    from worldgen.building.material_limits import material_limits
    from worldgen.cli.text import stability as stability_text

    limits = material_limits()
    if as_json:
        output.print_json(limits_report(limits))
    else:
        stability_text.say_limits(limits)


def _judged(
    chosen: BuildingChoice, remove: tuple[int, ...], as_saved: bool, mend: bool
) -> "tuple[Stability, Repair | None]":
    building = chosen.building
    if mend:
        from worldgen.building.repair.repair import repair_building

        repair = repair_building(building, chosen.ground, site=chosen.terrain(), as_saved=as_saved)
        return repair.after, repair
    from worldgen.building.stability import check_stability

    return check_stability(building, chosen.ground, site=chosen.terrain(), remove=remove, as_saved=as_saved), None


def _draw(result: "Stability", repair: "Repair | None", view: float, lines: list[int], path: Path) -> None:
    from worldgen.render.buildings.stability import draw_repair, draw_stability
    from worldgen.render.png import save_png

    lines = lines or [advice.line for advice in result.advice if advice.line]
    picture = (
        draw_repair(repair, heading=view, lines=lines) if repair else draw_stability(result, heading=view, lines=lines)
    )
    save_png(picture, path)


@click.command("stability", short_help="Say which pieces of a blueprint or a base fall, and mend it.")
@click.argument("file", type=PATH, required=False)
@building_options
@click.option(
    "--repair",
    "repair_to",
    type=PATH,
    metavar="OUT",
    help="Write a .blueprint with supports added, until nothing falls.",
)
@click.option("--explain", type=int, metavar="LINE", help="Trace this piece's support down to the ground.")
@click.option("--remove", type=int, multiple=True, metavar="LINE", help="Take this piece out. Can be repeated.")
@click.option("--check", is_flag=True, help="Exit with 1 if anything falls or may fall, or was not checked.")
@click.option("--as-saved", is_flag=True, help="Honour mods' marks, such as indestructible.")
@click.option("--timeline", is_flag=True, help="Show support settling, sweep by sweep.")
@click.option("--interval", type=float, metavar="S", help="Seconds between the timeline's sweeps. Default: 1.")
@click.option("--batch", type=int, metavar="N", help="Pieces that a sweep visits in a frame. Default: 50.")
@click.option("--limits", is_flag=True, help="Instead, say how high each material stacks and how far it reaches.")
@world_options
@json_option
def command(
    context: Context,
    file: str | None,
    base: tuple[float, float] | None,
    ground: float | None,
    site: tuple[float, float] | None,
    view: float,
    target: str | None,
    force: bool,
    repair_to: str | None,
    explain: int | None,
    remove: tuple[int, ...],
    check: bool,
    as_saved: bool,
    timeline: bool,
    interval: float | None,
    batch: int | None,
    limits: bool,
    as_json: bool,
) -> int:
    """Find what stands and what falls in a .blueprint or .vbuild FILE, or in a base of your save, and draw it.

    \b
    worldgen stability example
    worldgen stability myhouse.blueprint --ground 0 --repair mended.blueprint
    worldgen stability myhouse.blueprint --seed HHcLC5acQt --site 0 -700
    worldgen stability --world Midgard --base -300 300

    With --json or --check there is a picture only if -o is given.
    """
    if limits:
        _material_limits(file, as_json)
        return 0
    if file is None and not context.given_seed and not base:
        raise InputError("give a .blueprint or .vbuild file (try 'example'), --world NAME with --base X Z, or --limits")
    chosen, view = BuildingChoice(context, file, base, ground, site, force), checked_view(view)
    if context.given_seed and not (site or base):
        raise InputError("with a file, a world matters only with --site X Z")
    if repair_to is not None and remove:
        raise InputError("--repair keeps every piece; leave out --remove")
    building = chosen.building
    written = chosen.paths("stability" if repair_to is None else "repair", target, by_default=not (as_json or check))
    if repair_to is not None:
        if written.blueprint:
            raise InputError("--repair saves the base with its supports; leave out -o, or give it a .png name")
        written = written._replace(blueprint=chosen.blueprint_path(repair_to))
    result, repair = _judged(chosen, remove, as_saved, mend=repair_to is not None)
    from worldgen.building.writing import write_blueprint
    from worldgen.cli.text import buildings as building_text
    from worldgen.cli.text import stability as stability_text
    from worldgen.reports.support_words import repair_verdict

    building_text.warn_if_buried(result.structure)
    steps = None if explain is None else result.explain(explain)
    sweeps = None
    if timeline or interval is not None or batch is not None:
        sweeps = result.timeline(1.0 if interval is None else interval, 50 if batch is None else batch, explain)
    if written.blueprint:
        write_blueprint(result.building, written.blueprint, force=force)
    if written.picture:
        _draw(result, repair, view, [step.line for step in steps or ()], written.picture)
    if as_json:
        report = stability_report(result, setting=chosen.setting, steps=steps, sweeps=sweeps, written=written)
        output.print_json(report | (repair_report(repair) if repair else {}))
    else:
        output.print_wrapped(f"{building.name[:200]}: {repair_verdict(repair) if repair else result.verdict}")
        building_text.say_ground(chosen, (repair.before if repair else result).structure)
        if repair:
            stability_text.say_additions(repair)
        stability_text.say_result(result, steps, sweeps, may_repair=not (repair or remove))
        building_text.say_written(written)
    return int(check and not result.stands)
