"""`route` in words."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from worldgen.base.names import counted
from worldgen.game.catalogue import BIOME, VARIANT
from worldgen.game.positions import Position
from worldgen.game.travel import NO_SHIP, PULL_FROM_M, UNFED_SWIM_M
from worldgen.planner.legs import SAIL, SWIM, UNKNOWN, WALK, Crossing, Hazard
from worldgen.planner.route import Route
from worldgen.questions.answer import Answer
from worldgen.questions.requests.plans import RouteRequest
from worldgen.text import words
from worldgen.text.accuracy import accuracy_notes, with_text
from worldgen.text.blocks import Block, Facts, Heading, Hint, Note, Table, listed


class RoutePart(NamedTuple):
    """A voyage, a line through fog, or all the walks and swims between two of those."""

    mode: str
    how: str
    end: Position
    length: str
    time: str
    swims_m: list[float]


def route_parts(route: Route) -> Iterator[RoutePart]:
    """Yield a route in the few parts that a player thinks in."""
    for mode, grouped in itertools.groupby(route.legs, lambda leg: WALK if leg.mode == SWIM else leg.mode):
        legs = list(grouped)
        yield RoutePart(
            mode=mode,
            how={WALK: "On foot", SAIL: f"By {route.ship}", UNKNOWN: "Through fog"}[mode],
            end=legs[-1].points[-1],
            length=words.metres(sum(leg.length_m for leg in legs)),
            time="unknown" if mode == UNKNOWN else words.minutes(sum(leg.time_s or 0 for leg in legs)),
            swims_m=[leg.length_m for leg in legs if leg.mode == SWIM],
        )


def route_total(route: Route) -> str:
    """Return a route's length and time."""
    return f"{words.metres(route.length_m or 0)}, {words.minutes(route.time_s) if route.time_s else 'through fog'}"


def _reason(answer: Answer[RouteRequest, Route]) -> str | None:
    route, swim = answer.result, f"{answer.request.swim_m:g} m"
    end = "goal" if str(route.obstacle).startswith("goal") else "origin"
    match route.obstacle:
        case "no_such_thing":
            names = " or ".join(name.removeprefix("The ") for name in route.missing)
            return f"{'the explored area' if answer.header.fog else 'this world'} has no {names}"
        case "goal_past_edge" | "origin_past_edge":
            return f"the {end} lies past {words.metres(PULL_FROM_M)}, where the sea pulls over the world's edge"
        case "burning_sea":
            return f"the sea of the Ashlands burns a {route.ship}; only a drakkar gets across"
        case "goal_in_water" | "origin_in_water":
            water = f"water that a {route.ship} cannot sail" if route.ship else "deep water"
            return f"the {end} lies in {water}, more than a swim of {swim} from land"
        case "cut_off":
            means = f"even with a {route.ship}" if route.ship else "on foot"
            return f"{means}, every way meets a cliff or a swim of more than {swim}"
    return None


def _crossing_warning(crossing: Crossing) -> str:
    past = "along the shore of" if crossing.afloat_m == crossing.length_m else "through"
    name = f"the variant {crossing.name}" if crossing.kind == VARIANT else crossing.name
    where = f"{words.metres(crossing.length_m)} {past} {name}{', which cannot be avoided' if crossing.avoided else ''}"
    return f"{where}: {crossing.danger}" if crossing.danger else where


def _hazard_warning(hazard: Hazard) -> str:
    length_m = hazard.length_m or 0
    return {
        "swim": f"A swim of {math.ceil(length_m)} m: eat first, since an unfed new character manages {UNFED_SWIM_M} m",
        "slopes": f"About {words.metres(length_m)} across slopes on which you slide",
        "lava": f"About {words.metres(length_m)} over lava",
        "climb": "The way begins or ends with a slope that is too steep to walk",
    }[hazard.kind]


def with_sentences(answer: Answer[RouteRequest, Route]) -> Route:
    route = answer.result
    crossings = (crossing for crossing in route.crossings if crossing.danger or crossing.avoided)
    warnings = *map(_crossing_warning, crossings), *map(_hazard_warning, route.hazards)
    return replace(
        route, reason=_reason(answer), warnings=warnings, accuracy=route.accuracy and with_text(route.accuracy)
    )


def _swims(swims_m: list[float]) -> str:
    if not swims_m:
        return ""
    return f"{counted(len(swims_m), 'swim')} of {'up to ' if swims_m[1:] else ''}{math.ceil(max(swims_m))} m"


def describe(answer: Answer[RouteRequest, Route]) -> Iterator[Block]:
    route = answer.result
    goal = words.position(route.goal) if route.goal else " ".join(answer.request.names)
    if route.destination:
        goal = f"{route.destination.name} ({route.destination.certainty}) at {goal}"
    ends = f"{words.origin(answer.request.origin, route.origin)} to {goal}"
    if not route.legs:
        verdict = "No way is known" if answer.header.fog else "There is no way"
        yield Note(f"{verdict} from {ends}: {route.reason}." if route.reason else "You are there already.")
        return
    yield Heading(f"From {ends}: {route_total(route)}")
    rows = [(it.how, it.length, it.time, words.position(it.end), _swims(it.swims_m)) for it in route_parts(route)]
    yield Table(("Leg", ">Length", ">Time", ">To x z", "On the way"), rows, wrapping=("On the way",))
    if biomes := listed("Biomes", (crossing.name for crossing in route.crossings if crossing.kind == BIOME)):
        yield Facts([*biomes, ("Variants", ", ".join(route.variants) or "none")])
    if route.on_foot_s:
        walk = f"Without a boat it takes {words.minutes(route.on_foot_s)}"
        yield Hint(f"{walk}: add --ship {NO_SHIP}.", f"{walk}.")
    yield from (Note(f"Beware: {warning}.") for warning in route.warnings)
    if route.time_s is None:
        yield Note("Through the fog the way is a straight line. What lies there is unknown.")
    yield from accuracy_notes(filter(None, [route.accuracy]))
    yield Note(
        "Times are estimates, for jogging without a rest and sailing in half a wind. "
        "Rocks, trees and waves are ignored."
    )
