"""`worldgen route`."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from worldgen.base.errors import InputError
from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, comma_separated
from worldgen.cli.shared.origin import CommandWithOrigin, TypedOrigin, is_numeric, origin_option, split_position
from worldgen.cli.shared.plan_output import PlanOutput, plan_options
from worldgen.cli.shared.sought import any_objects, checked_things, joined_names
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.cli.shared.world_options import spawn_options, world_options
from worldgen.game.catalogue import BIOME
from worldgen.game.dangers import DANGERS, resolve_ground
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.travel import (
    DEFAULT_DEPTH_M,
    DEFAULT_SHIP,
    DEFAULT_SWIM_M,
    NO_SHIP,
    SHIPS,
    checked_water,
    resolve_ship,
)

if TYPE_CHECKING:
    from worldgen.planner.route import Route

_WALKED_UP_TO_M = 6000  # For a voyage no longer than this, the walk is worked out too.


def _typed_position(words: tuple[str, ...]) -> tuple[float, float] | None:
    """Return the goal if it is given in numbers."""
    context = click.get_current_context()
    for word in words:
        if word.startswith("--"):
            METRES.convert(word, None, context)  # That names the unknown option.
    if not is_numeric(" ".join(words)):
        return None
    numbers = [METRES.convert(word, None, context) for typed in words for word in split_position(typed)]
    if len(numbers) != 2:
        raise InputError("give the goal as x and z, without the height, or by its name")
    return numbers[0], numbers[1]


def _swims(swims_m: list[float]) -> str:
    if not swims_m:
        return ""
    return f"{counted(len(swims_m), 'swim')} of {'up to ' if swims_m[1:] else ''}{math.ceil(max(swims_m))} m"


def _goal_text(found: "Route", typed: str) -> str:
    where = output.position(found.goal) if found.goal else typed
    return f"{found.destination.name} ({found.destination.certainty}) at {where}" if found.destination else where


def _say_route(found: "Route", ends: str, on_foot: Callable[[], "Route"]) -> None:
    from worldgen.planner.itinerary import itinerary, minutes

    if not (found.length_m and found.time_s):
        return
    parts = itinerary(found)
    output.say_wrapped(f"From {ends}: {found.length_m:,.0f} m, {minutes(found.time_s)}")
    output.say()
    rows = [
        (p.how, f"{p.length_m:,.0f} m", minutes(p.time_s), output.position(p.end), _swims(p.swims_m)) for p in parts
    ]
    output.say_table(("Leg", ">Length", ">Time", ">To x z", "On the way"), rows)
    output.say()
    biomes = [crossing.name for crossing in found.crossings if crossing.kind == BIOME]
    output.say_wrapped(f"Biomes    {', '.join(biomes)}", indent=10)
    output.say_wrapped(f"Variants  {', '.join(found.variants) or 'none'}", indent=10)
    if any(part.sailed for part in parts) and found.length_m < _WALKED_UP_TO_M and (walk_s := on_foot().time_s):
        output.say(f"No boat?  {minutes(walk_s)} on foot, with --ship {NO_SHIP}")
    output.say()


def _caveats(found: "Route", ends: str) -> list[str]:
    if not found.legs:
        return [f"There is no way from {ends}: {found.reason}." if found.reason else "You are there already."]
    caveats = [f"Beware: {warning}." for warning in found.warnings]
    caveats += [f"{found.accuracy.name}: predicted. {found.accuracy.text}"] if found.accuracy else []
    return [*caveats, "An estimate: it jogs without a rest, sails in half a wind, and sees no rocks, trees or waves."]


@click.command(
    "route",
    cls=CommandWithOrigin,
    short_help="Plan the way, on foot and by boat.",
    context_settings=WITH_NEGATIVE_ARGUMENTS,
)
@click.argument("words", nargs=-1, required=True, metavar="X Z | NAME")
@world_options
@origin_option
@click.option(
    "--ship", default=DEFAULT_SHIP, metavar="NAME", help=f"{', '.join(SHIPS)}, or {NO_SHIP}. Default: {DEFAULT_SHIP}."
)
@click.option(
    "--depth",
    type=METRES,
    default=DEFAULT_DEPTH_M,
    metavar="M",
    help=f"Water that the boat needs. Default: {DEFAULT_DEPTH_M:g}.",
)
@click.option(
    "--swim", type=METRES, default=DEFAULT_SWIM_M, metavar="M", help=f"The widest swim. Default: {DEFAULT_SWIM_M:g}."
)
@click.option(
    "--avoid", multiple=True, metavar="NAME", help=f"Go round a variant, a biome, or all {DANGERS}. Can be repeated."
)
@spawn_options
@plan_options
def command(
    choice: WorldChoice,
    words: tuple[str, ...],
    start: TypedOrigin,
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
    worldgen route next boss --world Midgard --from base --draw
    worldgen route Bonemass --seed Yggdrasil --ship longship --avoid plains --waypoints
    """
    goal, avoided = _typed_position(words), comma_separated(avoid)
    names = [] if goal else joined_names(words, choice)
    things = checked_things(names, choice)
    resolve_ship(ship)
    resolve_ground(avoided, choice.table)
    checked_water(depth, swim)
    world, (origin, origin_text) = choice.open(), start.resolved(choice, settings)
    from worldgen.planner.errands import route_to
    from worldgen.planner.route import route

    how: dict[str, Any] = {"origin": origin, "depth_m": depth, "swim_m": swim, "avoid": avoided}
    if goal:
        found = route(world, *goal, ship=ship, **how)
    else:
        found = route_to(world, *names, ship=ship, save=choice.save, settings=settings, **how)
    ends, goal = f"{origin_text} to {_goal_text(found, ' '.join(names))}", found.goal or found.origin
    out.give(
        found,
        lambda: _say_route(found, ends, lambda: route(world, *goal, ship=None, **how)),
        _caveats(found, ends),
        uses_objects=any_objects(things),
    )
