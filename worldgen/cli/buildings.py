"""The commands about a building: `stability`, `fire` and `cost`."""

import os
from pathlib import Path
from typing import Any

import click

from worldgen import dispatch
from worldgen.base import files, warning_log
from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_FIRE_MINUTES, DEFAULT_FIRE_RUNS, DEFAULT_MARGIN_PCT
from worldgen.building.blueprint import SUFFIX, mended_stem, read_blueprint, safe_stem
from worldgen.building.fire.areas import EffectArea
from worldgen.building.model import Building
from worldgen.building.repair.materials import MATERIALS
from worldgen.cli.shared import options, output
from worldgen.cli.shared.options import METRES, OUTPUTS_HELP, PATH, json_option, option
from worldgen.cli.shared.progress import progress_bar
from worldgen.cli.shared.world_options import FOG, SAVE, context_options, world_options
from worldgen.context.context import Context
from worldgen.game.positions import DEFAULT_VIEW_DEG, Position, checked_view
from worldgen.questions.answer import Answer
from worldgen.questions.requests.buildings import CostRequest, FireRequest, LimitsRequest, StabilityRequest

base_option = option(
    "--base X Z", "In place of FILE: the base in --world that is nearest to here.", nargs=2, type=METRES
)
building_options = options.stacked(
    base_option,
    option("--ground Y", "The height of the ground, in the file's coordinates.", type=METRES),
    option("--site X Z", "Put it on a world's terrain, centred here.", nargs=2, type=METRES),
    option("--view DEG", "The camera's compass heading.", type=float, default=DEFAULT_VIEW_DEG),
    option(
        "-o --output PATH",
        f"Where the picture goes. Default: {OUTPUTS_HELP}. With --base, a .blueprint name saves the base instead.",
        "target",
        type=PATH,
    ),
    option("--force", "Allow a blueprint that is already there to be replaced."),
)


def read_quietly(file: str | None) -> Building | None:
    """Read a blueprint, if one is given. Its warnings come with the answer, so that none precedes a refusal."""
    with warning_log.collecting(quiet=True):
        return None if file is None else read_blueprint(file)


class BuildingFiles:
    """The picture and the blueprint of an answer. A path that cannot be written is refused before the work."""

    def __init__(self, file: str | None, base: Position | None, *, force: bool) -> None:
        self._file, self._force = file, force
        self._stem = safe_stem(f"base_{base[0]:.0f}_{base[1]:.0f}" if base else Path(file or "").stem)
        self.picture: Path | None = None
        self.blueprint_target: str | None = None

    def _blueprint_path(self, target: str, stem: str) -> Path:
        path = options.checked_output(target, stem + SUFFIX, force=True)
        if self._file and os.path.exists(self._file) and path.exists() and path.samefile(self._file):  # noqa: PTH110
            raise InputError(f"cannot write {path}: that is the original, which is left as it is; give another name")
        files.check_writable(path, force=self._force)
        return path

    def add_blueprint(self, target: str) -> None:
        """In a folder, a base's copy gets a name that is known only once the base has been read."""
        self._blueprint_path(target, f"mended_{self._stem}")
        self.blueprint_target = target

    def add_output(self, prefix: str, target: str | None, *, by_default: bool) -> None:
        """Take `-o`, which names the picture, or else a base's blueprint."""
        if self._file is None and target and target.lower().endswith(SUFFIX):
            self.add_blueprint(target)
        elif by_default or target is not None:
            self.picture = options.checked_output(target, f"{prefix}_{self._stem}.png")

    def write_and_show(self, answer: Answer[Any, Any], heading: float, *, as_json: bool) -> None:
        blueprint = None
        if self.blueprint_target is not None:
            from worldgen.building.writing import write_blueprint

            blueprint = self._blueprint_path(self.blueprint_target, mended_stem(answer.result.building, self._stem))
            write_blueprint(answer.result.building, blueprint, force=self._force)
        if self.picture:
            from worldgen.render.buildings.answers import draw_result
            from worldgen.render.image import save_png

            save_png(draw_result(answer.result, heading), self.picture)
        paths = {"blueprint": blueprint, "path": self.picture}
        output.show(answer, as_json=as_json, more=paths, written=filter(None, paths.values()))


@click.command("stability", short_help="Say which pieces of a blueprint or a base fall, and mend it.")
@click.argument("file", type=PATH, required=False)
@building_options
@option("--repair OUT", "Write a .blueprint with supports added.", "repair_to", type=PATH)
@option(
    "--margin PERCENT",
    f"How far above its need a repair puts each piece. Default: {DEFAULT_MARGIN_PCT:g}.",
    "margin_pct",
    type=lambda typed: float(typed.removesuffix("%")),
)
@option(
    "--material NAME",
    f"Repair only with this: {', '.join(MATERIALS)}. Default: the first four.",
    "materials",
    multiple=True,
)
@option("--explain LINE", "Trace this piece's support down to the ground.", type=int)
@option("--remove LINE", "Take this piece out.", type=int, multiple=True)
@option("--check", "Exit with 1 if anything falls or may fall, or was not checked.")
@option("--as-saved", "Keep the marks that mods set on pieces, such as indestructible.")
@option("--timeline", "Show how support settles as the game sweeps over the pieces.")
@option("--interval S", "Seconds between the timeline's sweeps. Default: 1.", type=float)
@option("--batch N", "Pieces that the game checks in one frame. Default: 50.", type=int)
@option("--limits", "Instead, say how high each material stacks and how far it reaches.")
@world_options
@json_option
def stability_command(
    context: Context,
    file: str | None,
    view: float,
    target: str | None,
    force: bool,
    repair_to: str | None,
    materials: tuple[str, ...],
    check: bool,
    limits: bool,
    as_json: bool,
    **arguments: Any,
) -> int:
    """Find what stands and what falls in a .blueprint or .vbuild FILE, or in a base of your save, and draw it.

    \b
    worldgen stability example
    worldgen stability myhouse.blueprint --ground 0 --repair mended.blueprint
    worldgen stability myhouse.blueprint --repair mended.blueprint --margin 25 --material corewood
    worldgen stability myhouse.blueprint --seed HHcLC5acQt --site 0 -700
    worldgen stability --world Midgard --base -300 300

    With --json or --check there is a picture only if -o is given.
    """
    if limits:
        if file is not None:
            raise InputError("give either a .blueprint or .vbuild file, or --limits")
        if others := [flag for flag in options.flags_given() if flag not in ("--limits", "--json")]:
            raise InputError(f"--limits takes no other option but --json; leave out {', '.join(others)}")
        output.answer(context, LimitsRequest(), as_json=as_json)
        return 0
    if file is None and not (context.given_seed or arguments["base"]):
        raise InputError("give a .blueprint or .vbuild file (try 'example'), --world NAME with --base X Z, or --limits")
    view = checked_view(view)
    request = StabilityRequest(
        read_quietly(file), repair=repair_to is not None, materials=options.comma_separated(materials), **arguments
    )
    dispatch.checked(context, request)
    files = BuildingFiles(file, request.base, force=force)
    files.add_output("repair" if request.repair else "stability", target, by_default=not (as_json or check))
    if repair_to is not None:
        if files.blueprint_target:
            raise InputError("--repair saves the base with its supports; leave out -o, or give it a .png name")
        files.add_blueprint(repair_to)
    answer = dispatch.ask(context, request)
    files.write_and_show(answer, view, as_json=as_json)
    return int(check and not answer.result.stability.stands)


@click.command("fire", short_help="Say what a building's fires cost, and whether it would burn.")
@click.argument("file", type=PATH, required=False)
@option("--fire-hazards", "Turn on that modifier. Default: the world file's, or off.")
@option("--biome NAME", "In ashlands fire always spreads. Default: the place's, or meadows.")
@option("--minutes N", "Length of a run.", type=float, default=DEFAULT_FIRE_MINUTES)
@option("--runs N", "How many runs.", type=int, default=DEFAULT_FIRE_RUNS)
@option("--ignite LINE", "Start a fire on this piece.", type=int)
@option(
    "--source NAME",
    "What starts it: 1 campfire, 2 bonfire, 3 meteor, 4 staff, 5 Fire, 6 HouseFire (the default) or 7 bow.",
)
@option("--rain", "It rains throughout.")
@option("--wind N", "From 0 to 1.", type=float, default=0.5)
@option("--weather NAME", "In the Ashlands: ashrain, CinderRain, misty or storm. Default: all.")
@option("--cleared", "The ground is cleared, so no grass burns.")
@option("--keep-fed", "Somebody refills the fireplaces.")
@option("--smoke/--no-smoke", "Whether smoke puts fires out.", default=True)
@option("--shields/--no-shields", "Whether shield generators have fuel.", default=True)
@option("--at X Y Z", "Say whether a character here is warm and sheltered.", nargs=3, type=METRES)
@option(
    "--area N X Y Z R",
    "Add an effect area of configuration N (1 to 9) and radius R.",
    "areas",
    type=(int, METRES, METRES, METRES, METRES),
    multiple=True,
)
@building_options
@world_options
@options.rng_seed_option
@json_option
def fire_command(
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


@click.command("cost", short_help="List the materials and stations that a building needs.")
@click.argument("file", type=PATH, required=False)
@base_option
@context_options(*SAVE, *FOG)
@json_option
def cost_command(context: Context, file: str | None, base: Position | None, as_json: bool) -> None:
    """Add up what a .blueprint or .vbuild FILE, or a base of your save, costs to build.

    With --world it also says what is still missing from your chests.

    \b
    worldgen cost example
    worldgen cost myhouse.blueprint --world Midgard
    worldgen cost --world Midgard --base -300 300
    """
    output.answer(context, CostRequest(read_quietly(file), base), as_json=as_json)
