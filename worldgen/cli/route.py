"""`worldgen route`."""

import math
import re
from typing import TYPE_CHECKING

import click

from worldgen.base.checks import number
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_SHIP_DEPTH_M, MAX_SWIM_M
from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, comma_separated
from worldgen.cli.shared.plan_output import PlanOutput, from_option, origin_text, plan_options
from worldgen.cli.shared.sought import any_objects, checked_things, joined_names
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.dangers import DANGERS, find_ground
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.travel import NO_SHIP, SHIPS, USUAL_DEPTH_M, USUAL_SHIP, USUAL_SWIM_M, find_ship

if TYPE_CHECKING:
    from worldgen.planner.routing import Route


def _typed_position(words: tuple[str, ...]) -> tuple[float, float] | None:
    """Return the goal if it is given in numbers."""
    context = click.get_current_context()
    for word in words:
        if word.startswith("--"):
            METRES.convert(word, None, context)  # That names the unknown option.
    if not re.match(r"[-+−(.]*\d", words[0]):
        return None
    numbers = [METRES.convert(word, None, context) for word in words]
    if len(numbers) != 2:
        raise InputError("give the goal as x and z, without the height, or by its name")
    return numbers[0], numbers[1]


def _swims(swims_m: list[float]) -> str:
    if not swims_m:
        return ""
    return f"{counted(len(swims_m), 'swim')} of {'up to ' if swims_m[1:] else ''}{math.ceil(max(swims_m))} m"


def _say_route(found: "Route", ends: str) -> None:
    from worldgen.planner.itinerary import itinerary, minutes

    if found.length_m is None or found.time_s is None or found.goal is None:
        return
    output.say_wrapped(f"From {ends}: {found.length_m:,.0f} m, {minutes(found.time_s)}")
    output.say()
    rows = [
        (part.how, f"{part.length_m:,.0f} m", minutes(part.time_s), output.position(part.end), _swims(part.swims_m))
        for part in itinerary(found)
    ]
    output.say_table(("Leg", ">Length", ">Time", ">To x z", "On the way"), rows)
    output.say()
    biomes = [crossing.name for crossing in found.crossings if crossing.name not in found.variants]
    output.say_wrapped(f"Biomes    {', '.join(biomes) or 'none'}", indent=10)
    output.say_wrapped(f"Variants  {', '.join(found.variants) or 'none'}", indent=10)
    output.say()


@click.command("route", short_help="Plan the way, on foot and by boat.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("words", nargs=-1, required=True, metavar="X Z | NAME")
@world_options
@from_option
@click.option(
    "--ship", default=USUAL_SHIP, metavar="NAME", help=f"{', '.join(SHIPS)}, or {NO_SHIP}. Default: {USUAL_SHIP}."
)
@click.option(
    "--depth",
    type=METRES,
    default=USUAL_DEPTH_M,
    metavar="M",
    help=f"Water that the boat needs. Default: {USUAL_DEPTH_M:g}.",
)
@click.option(
    "--swim", type=METRES, default=USUAL_SWIM_M, metavar="M", help=f"The widest swim. Default: {USUAL_SWIM_M:g}."
)
@click.option(
    "--avoid", multiple=True, metavar="NAME", help=f"Go round a variant, a biome, or all {DANGERS}. Can be repeated."
)
@spawn_options
@plan_options
def command(
    choice: WorldChoice,
    words: tuple[str, ...],
    origin: tuple[float, float] | None,
    ship: str,
    depth: float,
    swim: float,
    avoid: tuple[str, ...],
    settings: SpawnSettings,
    out: PlanOutput,
) -> None:
    """Find the quickest way to a position, or to the nearest of anything that `find` takes.

    \b
    worldgen route -1086 4422 --seed Yggdrasil --draw
    worldgen route Bonemass --seed Yggdrasil --ship longship --avoid plains --waypoints
    """
    goal, avoided = _typed_position(words), comma_separated(avoid)
    names = [] if goal else joined_names(words, choice)
    things = checked_things(names, choice)
    find_ship(ship), find_ground(avoided, choice.table)
    number(depth, "--depth", 1, MAX_SHIP_DEPTH_M, " m"), number(swim, "--swim", 0, MAX_SWIM_M, " m")
    world = choice.open()
    from worldgen.planner.finding import find
    from worldgen.planner.routing import Route, route

    name, caveats = "", []
    if goal is None:
        nearest = find(world, *names, origin=origin, limit=1, save=choice.save, settings=settings)
        for thing in nearest.found:
            goal, name = (thing.x, thing.z), f"{thing.name} ({thing.certainty}) at "
        caveats += [f"{own.name}: predicted. {own.text}" for own in nearest.accuracy]
    if goal is None:
        found = Route(
            nearest.origin, None, ship, reachable=False, reason=f"this world has no {' or '.join(nearest.missing)}"
        )
    else:
        found = route(world, *goal, origin=origin, ship=ship, depth_m=depth, swim_m=swim, avoid=avoided)
    ends = f"{origin_text(origin)} to {name}{output.position(goal) if goal else ' '.join(names)}"
    if found.reachable:
        caveats += [f"Beware: {warning}." for warning in found.warnings]
        caveats.append("An estimate: it jogs without a rest, sails in half a wind, and sees no rocks, trees or waves.")
    else:
        caveats = [f"There is no way from {ends}: {found.reason}."]
    out.give(found, lambda: _say_route(found, ends), caveats, uses_objects=any_objects(things))
