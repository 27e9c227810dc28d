"""What `find`, `route`, `sites` and `hunt` say: as a table for spreadsheets, and as lines for waypoint mods."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import NamedTuple

from worldgen.base.errors import InputError
from worldgen.base.names import printable
from worldgen.exports.csv import rows_as_csv
from worldgen.planner.find import Findings, Found
from worldgen.planner.legs import PORTAL, SAIL, UNKNOWN, Leg
from worldgen.planner.route import Route
from worldgen.planner.site_records import SiteRanking
from worldgen.questions.hunt import Hunt, HuntingPlaces

Plan = Findings | Route | SiteRanking | Hunt
_FOUND = tuple(field.name for field in fields(Found) if field.name != "names")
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
_WAYPOINTS_APART_M = 100  # On foot. A voyage keeps every turn, since a boat runs aground where a walker steps aside.


class Waypoint(NamedTuple):
    name: str
    x: float
    z: float


def checked_plan(plan: object) -> Plan:
    """Return what `find`, `route`, `sites` or `hunt` gave, or refuse anything else."""
    plan = plan.hunt if isinstance(plan, HuntingPlaces) else plan
    if not isinstance(plan, Plan):
        raise InputError("give what find, route, sites or hunt returns")
    return plan


def hunting_waypoints(hunt: Hunt) -> Iterator[Waypoint]:
    """Yield a hunt's places, the best first, and then its lairs."""
    yield from (Waypoint(f"{hunt.creature} {rank}", *place.go_to) for rank, place in enumerate(hunt.places, 1))
    yield from (Waypoint(f"{lair.name} {rank}", *lair.go_to) for rank, lair in enumerate(hunt.lairs, 1))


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


def _without_names(thing: Found) -> dict[str, object]:
    """A note begins with what players have typed."""
    return vars(thing) | {"note": (thing.note or "").removeprefix(", ".join(thing.names)).removeprefix(", ") or None}


def csv_text(plan: Plan, *, names: bool = False) -> str:
    """Return what `find`, `route`, `sites` or `hunt` gave as CSV: a row for each thing, point of a leg, or place.

    Characters' and pets' names and portals' tags are left out unless `names` is set.
    """
    headings: tuple[str, ...]
    rows: Iterable[dict[str, object]]
    if isinstance(plan := checked_plan(plan), Findings):
        headings, rows = _FOUND, map(vars if names else _without_names, plan.found)
    elif isinstance(plan, Route):
        headings, rows = _POINTS, _route_rows(plan)
    elif isinstance(plan, Hunt):
        spots = zip((*plan.places, *plan.lairs), hunting_waypoints(plan), strict=True)
        headings, rows = _PLACES, (dict.fromkeys(_PLACES) | vars(spot) | point._asdict() for spot, point in spots)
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


def _route_waypoints(route: Route) -> Iterator[Waypoint]:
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
                yield Waypoint(f"{next(numbers)} {name or leg.mode.capitalize()}", *point)


def _found_waypoints(findings: Findings) -> Iterator[Waypoint]:
    counts = Counter[str]()
    for thing in findings.found:
        counts[thing.name] += 1
        doubt = " (candidate)" if thing.certainty == "candidate" else ""
        yield Waypoint(f"{thing.name} {counts[thing.name]}{doubt}", thing.x, thing.z)


def waypoint_text(plan: Plan) -> str:
    """Return what `find`, `route`, `sites` or `hunt` gave as lines of `Name: X, Z`, which waypoint mods take."""
    if isinstance(plan := checked_plan(plan), Findings):
        waypoints = _found_waypoints(plan)
    elif isinstance(plan, Route):
        waypoints = _route_waypoints(plan)
    elif isinstance(plan, Hunt):
        waypoints = hunting_waypoints(plan)
    else:
        waypoints = (Waypoint(f"Site {rank}", site.x, site.z) for rank, site in enumerate(plan.sites, 1))
    # A mod's name could hold what ends a name or begins a comment.
    lines = (f"{re.sub(r'[:#,]', ' ', name).strip()}: {round(x)}, {round(z)}" for name, x, z in waypoints)
    return "".join(f"{printable(line)}\n" for line in lines)
