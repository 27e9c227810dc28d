"""What `find`, `route`, `sites` and `hunt` say: as a table for spreadsheets, and as pins for mods."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace

from worldgen.base.errors import InputError
from worldgen.exports.csv import rows_as_csv
from worldgen.game.catalogue import PIN
from worldgen.game.pin_files import pinnacle_file, waypoint_lines
from worldgen.game.pins import DEFAULT_ICON, UNNAMED, Pin
from worldgen.game.tables.locations import BOSSES_AS_FOUGHT
from worldgen.planner.find import Findings, Found
from worldgen.planner.legs import PORTAL, SAIL, UNKNOWN, Leg
from worldgen.planner.placed_things import CANDIDATE, unnamed_note
from worldgen.planner.route import Route
from worldgen.planner.site_records import SiteRanking
from worldgen.questions.hunt import Hunt, HuntingPlaces

Plan = Findings | Route | SiteRanking | Hunt
_FOUND = tuple(
    field.name for field in fields(Found) if field.name not in ("names", "items", "contents", "icon", "crossed_out")
)
_POINTS = ("leg", "mode", "x", "z", "along_m")
_SITES = (
    "rank",
    "x",
    "z",
    "score",
    "biome",
    "variants",
    "relief_m",
    "altitude_m",
    "distance_m",
    "reach",
    "swim_m",
    "reasons",
)
_PLACES = (
    "name",
    "x",
    "z",
    "per_hour_by_day",
    "per_hour_by_night",
    "biome",
    "variants",
    "distance_m",
    "reach",
    "swim_m",
)
_ICONS = {"Base": "house", "Portal": "portal", "Stone Portal": "portal"}
_WAYPOINTS_APART_M = 100  # On foot. A voyage keeps every turn, since a boat runs aground where a walker steps aside.


def checked_plan(plan: object) -> Plan:
    """Return what `find`, `route`, `sites` or `hunt` gave, or refuse anything else."""
    plan = plan.hunt if isinstance(plan, HuntingPlaces) else plan
    if not isinstance(plan, Plan):
        raise InputError("give what find, route, sites or hunt returns")
    return plan


def hunting_waypoints(hunt: Hunt) -> Iterator[Pin]:
    """Yield a hunt's places, the best first, and then its lairs."""
    yield from (Pin(f"{hunt.creature} {rank}", *place.go_to) for rank, place in enumerate(hunt.places, 1))
    yield from (Pin(f"{lair.name} {rank}", *lair.go_to) for rank, lair in enumerate(hunt.lairs, 1))


def _route_rows(route: Route) -> Iterator[dict[str, object]]:
    along_m = 0.0
    for number, leg in enumerate(route.legs, 1):
        for before, (x, z) in zip(leg.points[:1] + leg.points, leg.points, strict=False):
            along_m += 0 if leg.mode == PORTAL else math.dist(before, (x, z))
            yield {"leg": number, "mode": leg.mode, "x": x, "z": z, "along_m": along_m}


def _cell(value: object) -> object:
    if isinstance(value, tuple | str):
        return value if isinstance(value, str) else "; ".join(value)
    return round(value, 2) if isinstance(value, float) else value


def _unnamed(thing: Found) -> Found:
    if thing.kind == PIN:
        return replace(thing, name=UNNAMED, names=()) if thing.names else thing
    return replace(thing, note=unnamed_note(thing.note, thing.names), names=())


def route_without_names(route: Route) -> Route:
    """Return a route whose goal and stops lack the tags and the names that they have from a save or a character."""
    return replace(
        route,
        destination=route.destination and _unnamed(route.destination),
        stops=tuple(replace(it, name=UNNAMED if it.name in it.names else it.name, names=()) for it in route.stops),
    )


def plan_for_output(plan: Plan, *, names: bool) -> Plan:
    """Check a plan. Unless `names` is set, take out the tags and the names that it has from a save or a character."""
    plan = checked_plan(plan)
    if names:
        return plan
    if isinstance(plan, Findings):
        return replace(plan, found=tuple(map(_unnamed, plan.found)))
    return route_without_names(plan) if isinstance(plan, Route) else plan


def has_named_pins(plan: Plan) -> bool:
    """Return whether `plan_for_output` would take the name from a pin."""
    things = plan.found if isinstance(plan, Findings) else plan.stops if isinstance(plan, Route) else ()
    return any(thing.name in thing.names for thing in things)


def csv_text(plan: Plan, *, names: bool = False) -> str:
    """Return what `find`, `route`, `sites` or `hunt` gave as CSV: a row for each thing, point of a leg, or place.

    The names of characters, pets and pins, and portals' tags are left out unless `names` is set.
    """
    headings: tuple[str, ...]
    rows: Iterable[dict[str, object]]
    if isinstance(plan := plan_for_output(plan, names=names), Findings):
        headings, rows = _FOUND + ("contents",) * bool(plan.stock), map(vars, plan.found)
    elif isinstance(plan, Route):
        headings, rows = _POINTS, _route_rows(plan)
    elif isinstance(plan, Hunt):
        spots = zip((*plan.places, *plan.lairs), hunting_waypoints(plan), strict=True)
        headings, rows = _PLACES, (dict.fromkeys(_PLACES) | vars(spot) | vars(point) for spot, point in spots)
    else:
        headings = *_SITES, *plan.weights
        rows = (
            dict.fromkeys(plan.weights) | site.merits | vars(site) | {"rank": n} for n, site in enumerate(plan.sites, 1)
        )
    return rows_as_csv(headings, [{key: _cell(row[key]) for key in headings} for row in rows])


def _leg_end(leg: Leg, after: Leg) -> str | None:
    """Return the name of the point between two legs, unless nothing changes there but walking and swimming."""
    if PORTAL in (leg.mode, after.mode):
        return "Portal" if after.mode == PORTAL else "Portal exit"
    if after.boat:
        return "Board"
    if UNKNOWN in (leg.mode, after.mode):
        return "Edge of the fog"
    return "Land" if leg.mode == SAIL else "Board" if after.mode == SAIL else None


def _route_waypoints(route: Route) -> Iterator[Pin]:
    """Yield where to go next, from the first turn to the goal."""
    ends = {count: _leg_end(*pair) for count, pair in enumerate(itertools.pairwise(route.legs), 1)}
    for count, stops in itertools.groupby(route.stops, lambda stop: stop.legs):
        ends[count] = " and ".join(stop.name for stop in stops)
    ends[len(route.legs)] = " and ".join(filter(None, [ends.get(len(route.legs)), "Goal"]))
    last, numbers = route.origin, itertools.count(1)
    for count, leg in enumerate(route.legs, 1):
        for index, point in enumerate(leg.points[1:], 2):
            name = ends[count] if index == len(leg.points) else None
            if name or leg.mode == SAIL or math.dist(last, point) >= _WAYPOINTS_APART_M:
                last = point
                yield Pin(f"{next(numbers)} {name or leg.mode.capitalize()}", *point)


def _found_waypoints(findings: Findings) -> Iterator[Pin]:
    """Things of one name are numbered, but a pin keeps the name that a player gave it."""
    counts = Counter[str]()
    for thing in findings.found:
        counts[thing.name] += 1
        name = f"{thing.name} {counts[thing.name]}{' (candidate)' * (thing.certainty == CANDIDATE)}"
        icon = thing.icon or ("boss" if thing.name in BOSSES_AS_FOUGHT else _ICONS.get(thing.name, DEFAULT_ICON))
        is_named_pin = thing.kind == PIN and thing.name != UNNAMED
        yield Pin(thing.name if is_named_pin else name, thing.x, thing.z, icon, thing.crossed_out)


def waypoints_of(plan: Plan, *, names: bool) -> list[Pin]:
    """Return the points of a plan that a player would go to."""
    if isinstance(plan := plan_for_output(plan, names=names), Findings):
        return list(_found_waypoints(plan))
    if isinstance(plan, Route):
        return list(_route_waypoints(plan))
    if isinstance(plan, Hunt):
        return list(hunting_waypoints(plan))
    return [Pin(f"Site {rank}", site.x, site.z, "house") for rank, site in enumerate(plan.sites, 1)]


def waypoint_text(plan: Plan, *, names: bool = False) -> str:
    """Return what `find`, `route`, `sites` or `hunt` gave as lines of `Name: X, Z`, which waypoint mods take.

    The pins of a save or a character have their names only with `names`.
    """
    return waypoint_lines(waypoints_of(plan, names=names))


def pinnacle_bytes(plan: Plan, *, names: bool = False) -> bytes:
    """Return the points of `waypoint_text` as the file that the mod Pinnacle imports. Each name begins with `wg`."""
    return pinnacle_file(waypoints_of(plan, names=names))
