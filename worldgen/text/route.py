"""`route` in words."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from worldgen.base.names import counted, short_repr
from worldgen.game.catalogue import BIOME, VARIANT
from worldgen.game.positions import Position, direction_name
from worldgen.game.travel import NO_SHIP, PULL_FROM_M, UNFED_SWIM_M
from worldgen.planner.directions import Direction, parts_of
from worldgen.planner.hazards import Crossing, Hazard
from worldgen.planner.legs import PORTAL, SAIL, SWIM, UNKNOWN, WALK, Leg
from worldgen.planner.route import Route, Stop
from worldgen.questions.answer import Answer
from worldgen.questions.requests.plans import RouteRequest
from worldgen.text import words
from worldgen.text.accuracy import accuracy_notes, with_text
from worldgen.text.blocks import Block, Facts, Heading, Hint, Note, Paragraph, Table, listed

_Answer = Answer[RouteRequest, Route]
_VERBS = {WALK: "Walk", SAIL: "Sail", PORTAL: "Portal", UNKNOWN: "Fog"}
_PORTAL_LIMITS = {
    "forbidden": "This world's modifiers forbid portals.",
    "boss_alive": "This world's portals are closed while a boss is about, and the save has one.",
    "ore": "Portals that refuse ore are left out. Only a Stone Portal lets it in.",
    "no_boss_fights": "This world's portals are closed while a boss is about.",
}
_AT_LANDMARK_M, _LEAST_AGAINST_WIND_M, _EDGE_M = 20, 50, 5


class RoutePart(NamedTuple):
    """A voyage, a portal, a line through fog, or all the walks and swims up to one of those or a stop."""

    mode: str
    how: str
    end: Position
    length: str
    time: str
    legs: range


def _how(leg: Leg, route: Route) -> str:
    if not leg.ship:
        return {PORTAL: "Portal", UNKNOWN: "Through fog"}.get(leg.mode, "On foot")
    is_another = leg.boat == "new" and (route.has_boats or leg is not next(it for it in route.legs if it.ship))
    whose = "our " if leg.boat == "saved" else "a new " if is_another else ""
    return f"By {whose}{leg.ship}" + ", through fog" * (leg.mode == UNKNOWN)


def route_parts(route: Route) -> Iterator[RoutePart]:
    """Yield a route in the few parts that a player thinks in."""
    for part in parts_of(route.legs, [stop.legs for stop in route.stops]):
        legs = route.legs[part.start : part.stop]
        mode = WALK if legs[0].mode == SWIM else legs[0].mode
        yield RoutePart(
            mode=mode,
            how=_how(legs[0], route),
            end=legs[-1].points[-1],
            length="" if mode == PORTAL else words.metres(sum(leg.length_m for leg in legs)),
            time=""
            if mode == PORTAL
            else "unknown"
            if mode == UNKNOWN
            else words.minutes(sum(leg.time_s or 0 for leg in legs)),
            legs=part,
        )


def route_total(route: Route) -> str:
    """Return a route's length and time."""
    return f"{words.metres(route.length_m or 0)}, {words.minutes(route.time_s) if route.time_s else 'through fog'}"


def portal_saving(route: Route) -> str | None:
    """Say what the portals that a route takes save."""
    if route.portals_saved_s is None or route.time_s is None:
        return "Without the portals there is no way." if route.needs_portals else None
    without = words.minutes(route.time_s + route.portals_saved_s)
    if route.portals_saved_s <= 0:
        return f"The portals save no time, but spare you swims, landings or risks. Without them it takes {without}."
    saving = words.minutes(route.portals_saved_s)
    return f"The portals save {saving}." + f" Without them it takes {without}." * (without != saving)


def leaving_advice(route: Route) -> str | None:
    """Say when to leave, if a route has a voyage and a time."""
    if route.start_s is None or not route.departures[1:]:
        return None
    now, best = route.departures[0], next(it for it in route.departures if it.wait_s == route.best_wait_s)
    if best is now:
        return f"Leave now ({words.clock(route.start_s)}). No wait within a game day gains a minute."
    takes, would_take = words.minutes(best.time_s), words.minutes(now.time_s)
    instead = f" instead of {would_take}" * (best.time_s < now.time_s and takes != would_take)
    storm = f", with {'less time in a storm' if best.storm_s else 'no storm'}" * (best.storm_s < now.storm_s)
    return (
        f"The best time to leave is in {words.minutes(best.wait_s)} ({words.clock(route.start_s + best.wait_s)}). "
        f"The trip then takes {takes}{instead}{storm}. To arrive as early as you can, leave now."
    )


def _reason(answer: _Answer) -> str | None:
    route, swim = answer.result, f"{answer.request.swim_m:g} m"
    end = "origin" if str(route.obstacle).startswith("origin") else "stop" if route.failed_stop else "goal"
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


def _named(crossing: Crossing) -> str:
    return f"the variant {crossing.name}" if crossing.kind == VARIANT else crossing.name


def _is_only_touched(crossing: Crossing) -> bool:
    """A route to a variant or a biome ends on its edge."""
    return 0 < crossing.exposed_m <= _EDGE_M and not crossing.avoided


def _crossing_warning(crossing: Crossing) -> str:
    length_m = crossing.length_m if crossing.avoided else crossing.exposed_m
    on_foot_m = crossing.length_m - crossing.afloat_m
    past = (
        "through"
        if on_foot_m > length_m / 2
        else "through or along the shore of"
        if on_foot_m > 1
        else "along the shore of"
    )
    where = (
        f"{words.metres(length_m)} {past} {_named(crossing)}{', which cannot be avoided' if crossing.avoided else ''}"
    )
    return f"{where}: {crossing.danger}" if crossing.danger else where


def _risky_crossings(route: Route) -> list[str]:
    return [
        _crossing_warning(it) for it in route.crossings if (it.exposed_m or it.avoided) and not _is_only_touched(it)
    ]


def _hazard_warning(hazard: Hazard) -> str:
    length_m = hazard.length_m or 0
    return {
        "swim": f"A swim of {math.ceil(length_m)} m: eat first, since an unfed new character manages {UNFED_SWIM_M} m",
        "slopes": f"About {words.metres(length_m)} across slopes on which you slide",
        "lava": f"About {words.metres(length_m)} over lava",
        "climb": "The way begins or ends with a slope that is too steep to walk",
        "narrows": f"About {words.metres(length_m)} of narrow water or close beside shoals: sail slowly there",
        "shore": f"About {words.metres(length_m)} within reach of a dangerous shore",
    }[hazard.kind]


def _other_risks(route: Route) -> list[str]:
    storm_s = route.departures[0].storm_s if route.departures else 0
    storm = [f"Leaving now, you sail {words.minutes(storm_s)} in a storm"] if storm_s else []
    edges = [f"You come to the edge of {_named(it)}: {it.danger}" for it in route.crossings if _is_only_touched(it)]
    return [*edges, *map(_hazard_warning, route.hazards), *storm]


def with_sentences(answer: _Answer) -> Route:
    route = answer.result
    warnings = *_risky_crossings(route), *_other_risks(route)
    return replace(
        route, reason=_reason(answer), warnings=warnings, accuracy=route.accuracy and with_text(route.accuracy)
    )


def _bearing(degrees: int) -> str:
    return f"{direction_name(degrees)} ({degrees}°)"


def _on_the_map(direction: Direction) -> str:
    if direction.landmark_distance_m < _AT_LANDMARK_M:
        return f"at {direction.landmark}"
    away = words.metres(round(direction.landmark_distance_m, -1))
    return f"{away} {_bearing(direction.landmark_bearing_deg)} of {direction.landmark}"


def _remarks(route: Route, part: RoutePart) -> Iterator[str]:
    legs = route.legs[part.legs.start : part.legs.stop]
    if part.mode == PORTAL:
        yield f"tagged {short_repr(legs[0].tag)}" if legs[0].tag else "without a tag"
    if swims_m := [leg.length_m for leg in legs if leg.mode == SWIM]:
        yield f"{counted(len(swims_m), 'swim')} of {'up to ' if swims_m[1:] else ''}{math.ceil(max(swims_m))} m"
    for verb, length_m in (("paddle", legs[0].paddled_m), ("tack", legs[0].tacked_m)):
        if length_m and length_m >= _LEAST_AGAINST_WIND_M:
            yield f"{verb} {words.metres(round(length_m, -1))}"
    yield f"ends {_on_the_map(next(it for it in reversed(route.directions) if it.leg == part.legs[-1]))}"


def time_to(stop: Stop) -> str:
    if stop.time_s is None:
        return ""
    return f"after {words.minutes(stop.time_s)}" if stop.time_s >= 30 else "at once"


def _stop_rows(route: Route, legs: int) -> Iterator[tuple[str, ...]]:
    for number, stop in enumerate(route.stops, 1):
        if stop.legs == legs:
            name = [f"{stop.name} ({stop.certainty})"] if stop.certainty else []
            after = [time_to(stop)] if stop.time_s else []
            yield f"Stop {number}", "", "", words.position((stop.x, stop.z)), ", ".join(name + after)


def _tables(answer: _Answer) -> Iterator[Table]:
    route = answer.result
    rows = list(_stop_rows(route, 0))
    for part in route_parts(route):
        rows.append((part.how, part.length, part.time, words.position(part.end), "; ".join(_remarks(route, part))))
        rows += _stop_rows(route, part.legs.stop)
    yield Table(("Leg", ">Length", ">Time", ">To x z", "On the way"), rows, wrapping=("On the way",))
    if answer.request.turns:
        turns = [
            (
                _VERBS[it.mode],
                *(
                    ("", "")
                    if it.mode == PORTAL
                    else (_bearing(it.bearing_deg), words.metres(round(it.distance_m, -1) or it.distance_m))
                ),
                _on_the_map(it),
            )
            for it in route.directions
        ]
        yield Table(("Go", "Towards", ">For", "Until you are"), turns, wrapping=("Until you are",))


def _goal(answer: _Answer) -> str:
    route = answer.result
    if route.failed_stop:
        stop = answer.request.stops[route.failed_stop - 1]
        return f"the stop {stop if isinstance(stop, str) else words.position(stop)}"
    goal = words.position(route.goal) if route.goal else " ".join(answer.request.names)
    return f"{route.destination.name} ({route.destination.certainty}) at {goal}" if route.destination else goal


def _method(answer: _Answer) -> Iterator[Block]:
    route, ignored = answer.result, "Rocks, trees and waves are ignored."
    if not answer.request.turns:
        yield Hint("Without a waypoint mod, add --turns for each bearing and distance.")
    if not any(leg.ship for leg in route.legs):
        yield Note(f"Times are estimates, for jogging without a rest. {ignored}")
    elif any(leg.paddled_m is not None for leg in route.legs):
        whence = "the save's time" if (answer.request.day, answer.request.time_s) == (None, None) else "the time given"
        yield Note(
            f"The wind from {whence} on is exact. The boat's speed in it is an estimate, and so are all times. "
            f"Stops and rests take no time. {ignored}"
        )
    else:
        yield Note(f"Times are estimates, for jogging without a rest and sailing in the mean wind. {ignored}")
        if route.start_s is None:
            yield Hint(
                "Just woke? Add --day N for the wind to come.", "Give the day under Options for the wind to come."
            )


def describe(answer: _Answer) -> Iterator[Block]:
    route = answer.result
    asked = answer.request.origin
    ends = (
        f"{words.position(asked) if isinstance(asked, tuple) else words.origin(asked, route.origin)} to {_goal(answer)}"
    )
    is_limit_told = route.portal_limit != "no_boss_fights" or any(leg.mode == PORTAL for leg in route.legs)
    limits = [Note(_PORTAL_LIMITS[route.portal_limit])] if route.portal_limit and is_limit_told else []
    if route.failed_from and route.failed_from != route.origin:
        ends = f"the stop at {words.position(route.failed_from)} to {_goal(answer)}"
    if not route.legs:
        verdict = "No way is known" if answer.header.fog else "There is no way"
        yield Note(f"{verdict} from {ends}: {route.reason}." if route.reason else "You are there already.")
        yield from limits if route.reason else ()
        return
    stops = f", with {counted(len(route.stops), 'stop')}" if route.stops else ""
    yield Heading(f"From {ends}{stops}: {route_total(route)}")
    yield from map(Paragraph, filter(None, [portal_saving(route), leaving_advice(route)]))
    yield from _tables(answer)
    if biomes := listed("Biomes", (crossing.name for crossing in route.crossings if crossing.kind == BIOME)):
        yield Facts([*biomes, ("Variants", ", ".join(route.variants) or "none")])
    if answer.context.save and not route.has_boats and (ship := next((it.ship for it in route.legs if it.ship), None)):
        yield Note(f"The route uses no boat of your save, so you must build a {ship}.")
    if route.on_foot_s:
        walk = f"Without a boat it takes {words.minutes(route.on_foot_s)}"
        yield Hint(f"{walk}: add --ship {NO_SHIP}.", f"{walk}.")
    yield from limits
    yield from (
        Note(f"{'Beware:' if answer.request.quickest else 'Not avoided:'} {it}.") for it in _risky_crossings(route)
    )
    yield from (Note(f"Beware: {warning}.") for warning in _other_risks(route))
    if route.time_s is None:
        yield Note("Through the fog the way is a straight line. What lies there is unknown.")
    yield from accuracy_notes(filter(None, [route.accuracy]))
    yield from _method(answer)
