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
from worldgen.building.repair.materials import MATERIALS, USUAL
from worldgen.cli.shared import options, output
from worldgen.cli.shared.added_fields import BuildingPaths
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import METRES, OUTPUTS_HELP, PATH, expert_option, json_option, option
from worldgen.cli.shared.progress import progress_bar
from worldgen.cli.shared.world_options import FOG, SAVE, context_options, world_options
from worldgen.context.context import Context
from worldgen.game.positions import DEFAULT_VIEW_DEG, Position, checked_view
from worldgen.questions.answer import Answer
from worldgen.questions.requests.buildings import CostRequest, FireRequest, LimitsRequest, StabilityRequest

base_option = option(
    "--base X Z", "Take the base in --world that is nearest to this position, in place of FILE.", nargs=2, type=METRES
)
building_options = options.stacked(
    base_option,
    option("--ground Y", "The height of the ground, in the file's coordinates.", type=METRES),
    option(
        "--site X Z", "Put the building on a world's terrain, with its middle at this position.", nargs=2, type=METRES
    ),
    expert_option("--view DEG", "The compass heading of the picture's camera.", type=float, default=DEFAULT_VIEW_DEG),
    option(
        "-o --output PATH",
        f"Where the picture goes. Default: {OUTPUTS_HELP}. With --base, a .blueprint name saves the base instead.",
        "target",
        type=PATH,
    ),
    option("--force", "Replace a blueprint that is already there."),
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
        paths = BuildingPaths(blueprint=blueprint, path=self.picture)
        output.show(answer, as_json=as_json, more=paths, written=filter(None, [blueprint, self.picture]))


@command("stability", "Say which pieces of a blueprint or a base fall, and mend it.")
@click.argument("file", type=PATH, required=False)
@building_options
@option("--repair OUT", "Add supports, and write the mended building to this .blueprint file.", "repair_to", type=PATH)
@option(
    "--margin PERCENT",
    f"The support to spare that a repair gives each piece. Default: {DEFAULT_MARGIN_PCT:g}.",
    "margin_pct",
    type=lambda typed: float(typed.removesuffix("%")),
)
@option(
    "--material NAME",
    f"Repair only with this material: {', '.join(MATERIALS)}. Default: {', '.join(it.material for it in USUAL)}.",
    "materials",
    multiple=True,
)
@option("--explain LINE", "Trace the support of the piece on this line down to the ground.", type=int)
@option("--remove LINE", "Take out the piece on this line.", type=int, multiple=True)
@expert_option("--check", "Exit with 1 if any piece falls, may fall, or was not checked.")
@expert_option("--as-saved", "Keep the marks that mods set on pieces, such as indestructible.")
@expert_option("--timeline", "Show how support settles over time. The game checks the pieces in sweeps.")
@expert_option("--interval S", "Seconds between the timeline's sweeps. Default: 1.", type=float)
@expert_option("--batch N", "How many pieces the game checks in one frame of the timeline. Default: 50.", type=int)
@option("--limits", "Check no building, but say how high each material stacks and how far it reaches.")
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


@command("fire", "Say what a building's fires cost, and whether it would burn.")
@click.argument("file", type=PATH, required=False)
@option(
    "--fire-hazards", "Turn on the modifier Fire Hazards, with which fire spreads. Default: the world file's, or off."
)
@option(
    "--biome NAME",
    "The building's biome. In ashlands, fire always spreads. Default: the biome at its position, or meadows.",
)
@option("--minutes N", "The length of each simulated run.", type=float, default=DEFAULT_FIRE_MINUTES)
@expert_option("--runs N", "How many runs to simulate.", type=int, default=DEFAULT_FIRE_RUNS)
@option("--ignite LINE", "Start a fire at the piece on this line.", type=int)
@expert_option(
    "--source NAME",
    "What starts the fire: 1 campfire, 2 bonfire, 3 meteor, 4 staff, 5 Fire, 6 HouseFire or 7 bow. Default: HouseFire.",
)
@option("--rain", "It rains throughout.")
@expert_option("--wind N", "The wind's strength, from 0 to 1.", type=float, default=0.5)
@expert_option(
    "--weather NAME", "Keep one weather of the Ashlands: ashrain, CinderRain, misty or storm. Default: it changes."
)
@option("--cleared", "The ground is cleared, so no grass burns.")
@option("--keep-fed", "Somebody refills the fireplaces.")
@expert_option("--smoke/--no-smoke", "Whether smoke puts fires out. Default: it does.", default=True)
@expert_option("--shields/--no-shields", "Whether shield generators have fuel. Default: they do.", default=True)
@option("--at X Y Z", "Say whether a character at this point is warm and sheltered.", nargs=3, type=METRES)
@expert_option(
    "--area N X Y Z R",
    "Add an effect area at X Y Z, with the game's configuration N (1 to 9) and the radius R.",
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
    """Give the odds that a building burns, list its fireplaces with their fuel, and draw their areas of effect.

    The building is a .blueprint or .vbuild FILE, or a base of your save.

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


@command("cost", "List the materials and stations that a building needs.")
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
