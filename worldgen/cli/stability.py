"""`worldgen stability`."""

import click

from worldgen.base.errors import InputError
from worldgen.building.blueprint import read_blueprint
from worldgen.cli.shared import building_choice, output
from worldgen.cli.shared.building_choice import building_options
from worldgen.cli.shared.options import flags_given, json_option
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import header_options
from worldgen.game.compass import checked_view
from worldgen.reports.buildings import limits_report, stability_report

_LABELLED = 3


def _material_limits(as_json: bool) -> None:
    from worldgen.building.spans import material_limits
    from worldgen.cli.text import stability as stability_text

    limits = material_limits()
    if as_json:
        output.say_json(limits_report(limits))
    else:
        stability_text.say_limits(limits)


@click.command("stability", short_help="Say which pieces of a blueprint fall, and why.")
@click.argument("file", required=False)
@building_options
@click.option("--explain", type=int, metavar="LINE", help="Trace this piece's support down to the ground.")
@click.option("--remove", type=int, multiple=True, metavar="LINE", help="Take this piece out. Can be repeated.")
@click.option("--check", is_flag=True, help="Exit with 1 if anything falls.")
@click.option("--as-saved", is_flag=True, help="Honour mods' marks, such as indestructible.")
@click.option("--timeline", is_flag=True, help="Show support settling, sweep by sweep.")
@click.option("--interval", type=float, metavar="S", help="Seconds between the timeline's sweeps. Default: 1.")
@click.option("--batch", type=int, metavar="N", help="Pieces that a sweep visits in a frame. Default: 50.")
@click.option("--limits", is_flag=True, help="Instead, say how high each material stacks and how far it reaches.")
@header_options
@json_option
def command(
    choice: WorldChoice,
    file: str | None,
    ground: float | None,
    site: tuple[float, float] | None,
    view: float,
    target: str | None,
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
    """Find what stands and what falls in a .blueprint or .vbuild FILE, and draw it. Pieces go by their line numbers.

    \b
    worldgen stability example
    worldgen stability myhouse.blueprint --ground 0 --explain 120
    worldgen stability myhouse.blueprint --seed HHcLC5acQt --site 0 -700

    With --json or --check there is a picture only if -o is given.
    """
    if limits == (file is not None):
        raise InputError("give either a .blueprint or .vbuild file (try 'example'), or --limits")
    if file is None:
        if others := [flag for flag in flags_given() if flag not in ("--limits", "--json")]:
            raise InputError(f"--limits takes no other option but --json; leave out {', '.join(others)}")
        _material_limits(as_json)
        return 0
    if choice.given_seed and not site:
        raise InputError("a world matters here only with --site X Z")
    building, view = read_blueprint(file), checked_view(view)
    path = building_choice.picture_path("stability", file, target, by_default=not (as_json or check))
    from worldgen.building.stability import check_stability, fallen_pieces
    from worldgen.building.structure import structure_of
    from worldgen.cli.text import stability as stability_text
    from worldgen.cli.text.buildings import say_ground, warn_if_buried

    terrain = building_choice.open_site(choice, site)
    result = check_stability(building, ground, site=terrain, remove=remove, as_saved=as_saved)
    warn_if_buried(structure_of(result))
    steps = None if explain is None else result.explain(explain)
    sweeps = None
    if timeline or interval is not None or batch is not None:
        sweeps = result.timeline(1.0 if interval is None else interval, 50 if batch is None else batch, explain)
    if path:
        from worldgen.render.buildings.stability import draw_stability
        from worldgen.render.png import save_png

        lines = [step.line for step in steps or fallen_pieces(result)[:_LABELLED]]
        save_png(draw_stability(result, heading=view, lines=lines), path)
    if as_json:
        placed = building_choice.site_of(choice, site)
        output.say_json(stability_report(result, site=placed, steps=steps, sweeps=sweeps, picture=path))
    else:
        output.say(f"{building.name[:200]}: {result.verdict}")
        say_ground(choice, site, structure_of(result))
        stability_text.say_result(result, steps, sweeps)
        if path:
            output.say(f"Wrote {path}")
    return int(check and result.falling > 0)
