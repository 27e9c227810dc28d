"""The quickest way from one place to another, on foot, swimming and by boat."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import VARIANT, ResolvedName
from worldgen.game.grid import CELL_M, LOWEST_WADED_M
from worldgen.game.positions import Position
from worldgen.game.travel import JOG_M_S, PULL_FROM_M, Ship
from worldgen.planner.astar import NEVER, PathSearch
from worldgen.planner.find import Found, find
from worldgen.planner.legs import (
    UNKNOWN,
    Crossing,
    Hazard,
    Leg,
    crossings_of,
    hazards_of,
    legs_on_foot,
    sailing_leg,
    straightened,
)
from worldgen.planner.places import PREDICTED, PlaceFinder, SearchArea
from worldgen.planner.segment_checks import (
    StepCheck,
    are_climbs,
    are_passable,
    ends_at,
    heights_at,
    is_afloat,
    point_of,
)
from worldgen.planner.travel_grid import ABOARD, AFTER, BEFORE, CELLS, TravelGrid, inner_cells, travel_grid
from worldgen.stages import Stages
from worldgen.vegetation.accuracy import Accuracy

_DIRECT_M = 3 * CELL_M  # A shorter way would only be bent by the grid.
_GOALS_LOOKED_AT, _GOALS_TRIED = 30, 4
_FOG_PACE = 2 / JOG_M_S  # Seconds a metre. It is no time, but keeps a route on known ground while that leads onwards.
_EXITS_TRIED, _EXITS_APART_M = 6, 100

Obstacle = Literal[
    "no_such_thing", "goal_past_edge", "origin_past_edge", "burning_sea", "goal_in_water", "origin_in_water", "cut_off"
]


class Means(NamedTuple):
    """How one travels, and which biomes and variants one goes round if one can."""

    ship: Ship | None
    depth_m: float  # What the ship needs.
    swim_m: float  # The widest swim.
    avoided: Sequence[ResolvedName]


@dataclass(frozen=True)
class Route:
    """The way between two places. If there is none, `obstacle` says why, and there are no legs and no figures."""

    origin: Position
    goal: Position | None  # None if it is a thing of which none is known.
    ship: str | None  # The one that may be used.
    reachable: bool
    reason: str | None = None  # The obstacle, in words.
    length_m: float | None = None
    time_s: float | None = None  # Rough: jogging without a rest, and sailing in half a wind. None if a leg is unknown.
    legs: tuple[Leg, ...] = ()
    variants: tuple[str, ...] = ()
    crossings: tuple[Crossing, ...] = ()  # In the order met.
    warnings: tuple[str, ...] = ()  # The hazards and the dangerous crossings, in words.
    destination: Found | None = None  # What lies at the goal, if it was given by name.
    accuracy: Accuracy | None = None  # Of that, if it is a predicted resource.
    obstacle: Obstacle | None = None
    hazards: tuple[Hazard, ...] = ()
    missing: tuple[str, ...] = ()  # The names of the goal, if none is known.
    on_foot_s: float | None = None  # The time without a boat, if that was asked for and this is a short voyage.
    certainty: str = "estimate"


def _direct_legs(stages: Stages, grid: TravelGrid, origin: complex, goal: complex) -> list[Leg] | None:
    """Return the legs of the straight line between two places, if they are close and it will do."""
    ends, afloat = np.array([[origin], [goal]]), is_afloat(stages, grid, origin) and is_afloat(stages, grid, goal)
    if abs(goal - origin) > _DIRECT_M or are_climbs(stages, *ends)[0]:
        return None
    if not are_passable(stages, grid, *ends, sailed=afloat, boarding=False)[0]:
        return None
    return [sailing_leg(grid, ends[:, 0])] if afloat else list(legs_on_foot(stages, ends[:, 0]))


def _legs_along(stages: Stages, grid: TravelGrid, states: Array, origin: complex, goal: complex) -> Iterator[Leg]:
    points, aboard = np.r_[origin, point_of(states), goal], states // CELLS == ABOARD
    aboard = np.r_[aboard[0] and is_afloat(stages, grid, origin), aboard, aboard[-1] and is_afloat(stages, grid, goal)]
    voyage = np.flatnonzero(aboard)
    first, last = (voyage[0], voyage[-1]) if len(voyage) else (len(points), len(points))
    for part, sailed in ((points[: first + 1], False), (points[first : last + 1], True), (points[last:], False)):
        part = part[np.diff(part, prepend=np.inf) != 0]
        if len(part) > 1:
            part = straightened(stages, grid, part, sailed=sailed)
            yield from [sailing_leg(grid, part)] if sailed else legs_on_foot(stages, part)
        elif sailed and len(part):  # The boat is only a stepping stone between two swims.
            yield sailing_leg(grid, part.repeat(2))


def _quickest_legs(stages: Stages, grid: TravelGrid, origin: complex, goal: complex) -> list[Leg] | None:
    if origin == goal:
        return []
    if direct := _direct_legs(stages, grid, origin, goal):
        return direct
    starts, ends = ends_at(stages, grid, origin, [BEFORE]), ends_at(stages, grid, goal, [BEFORE, AFTER])
    way = len(starts.states) and len(ends.states) and PathSearch(grid).way(starts, ends, StepCheck(stages, grid))
    return list(_legs_along(stages, grid, way[0], origin, goal)) if way else None


def _legs_to_fog(known: KnownWorld, grid: TravelGrid, start: complex, towards: complex) -> list[Leg] | None:
    """Return the way from a place to the edge of the fog that is best for going on towards another place.

    A place in the fog or at its edge needs no legs. Without a way to the fog, return None.
    """
    border = np.flatnonzero(inner_cells(known.clear_cells) & ~inner_cells(inner_cells(known.clear_cells)))
    points = point_of(border)
    if not known.is_ground_known(start.real, start.imag) or not len(border):
        return []
    is_at_edge = abs(points - start).min() <= _DIRECT_M
    costs = PathSearch(grid).costs_from(ends_at(known.stages, grid, start, [BEFORE]), NEVER)[:, border].min(axis=0)
    points, seconds = points[costs < NEVER], (costs / 100 + _FOG_PACE * abs(points - towards))[costs < NEVER]
    for _ in range(_EXITS_TRIED):  # The real ground can bar a way that the grid allows.
        if not len(points) or (is_at_edge and _FOG_PACE * abs(start - towards) <= seconds.min()):
            break
        best = complex(points[seconds.argmin()])
        if (legs := _quickest_legs(known.stages, grid, start, best)) is not None:
            return legs
        points, seconds = (values[abs(points - best) > _EXITS_APART_M] for values in (points, seconds))
    return [] if is_at_edge else None


def _legs_through_fog(known: KnownWorld, grid: TravelGrid, origin: complex, goal: complex) -> list[Leg] | None:
    """Return a way that goes straight through the fog, with legs on known ground before and after."""
    if (before := _legs_to_fog(known, grid, origin, goal)) is None:
        return None
    leaves = before[-1].points[-1] if before else (origin.real, origin.imag)
    if (backwards := _legs_to_fog(known, grid, goal, complex(*leaves))) is None:
        return None
    after = [replace(leg, points=leg.points[::-1]) for leg in reversed(backwards)]
    returns = after[0].points[0] if after else (goal.real, goal.imag)
    return [*before, Leg(UNKNOWN, (leaves, returns), math.dist(leaves, returns), None), *after]


def _obstacle(known: KnownWorld, grid: TravelGrid, ship: Ship | None, origin: complex, goal: complex) -> Obstacle:
    def is_in_water(point: complex) -> bool:
        if not known.is_ground_known(point.real, point.imag) or heights_at(known.stages, point) >= LOWEST_WADED_M:
            return False
        return not len(ends_at(known.stages, grid, point, [BEFORE]).states)

    if ship and not ship.fireproof and _in_ashlands(known, origin, goal):
        return "burning_sea"
    return "goal_in_water" if is_in_water(goal) else "origin_in_water" if is_in_water(origin) else "cut_off"


def _in_ashlands(known: KnownWorld, *points: complex) -> bool:
    sectors = known.sectors_at(np.real(points), np.imag(points))
    return any(sector and sector.biome == Biome.ASHLANDS for sector in sectors)


def route(known: KnownWorld, origin: Position, goal: Position, means: Means) -> Route:
    """Return the quickest way over known ground, with at most one voyage. Through fog it is a straight line."""
    stages, start, end = known.stages, complex(*origin), complex(*goal)
    no_way = Route(origin, goal, means.ship.name if means.ship else None, reachable=False)
    if max(abs(start), abs(end)) > PULL_FROM_M:
        return replace(no_way, obstacle="goal_past_edge" if abs(end) > PULL_FROM_M else "origin_past_edge")
    if origin == goal:
        return replace(no_way, reachable=True, length_m=0.0, time_s=0.0)
    grid = travel_grid(known, *means, lava=_in_ashlands(known, start, end))
    legs = (
        _quickest_legs(stages, grid, start, end) if known.is_ground_known(*np.transpose([origin, goal])).all() else None
    )
    if legs is None and not known.is_whole:
        legs = _legs_through_fog(known, grid, start, end)
    if legs is None:
        return replace(no_way, obstacle=_obstacle(known, grid, means.ship, start, end))
    known_legs = [leg for leg in legs if leg.mode != UNKNOWN]
    crossings = tuple(crossings_of(known, known_legs, means.avoided))
    return replace(
        no_way,
        reachable=True,
        length_m=sum(leg.length_m for leg in legs),
        time_s=sum(leg.time_s or 0 for leg in legs) if known_legs == legs else None,
        legs=tuple(legs),
        variants=tuple(crossing.name for crossing in crossings if crossing.kind == VARIANT),
        crossings=crossings,
        hazards=tuple(hazards_of(stages, grid, known_legs)),
    )


def _cost_s(way: Route) -> float:
    """Return what ranks ways: their time, with a stand-in for legs through fog."""
    costs = (_FOG_PACE * leg.length_m if leg.time_s is None else leg.time_s for leg in way.legs)
    return sum(costs) if way.reachable else math.inf


def route_to(finder: PlaceFinder, origin: Position, names: Sequence[ResolvedName], means: Means) -> Route:
    """Return the quickest route to one of the four nearest things of some names.

    Without a boat, farther things are tried until one can be reached.
    """
    findings, ship = find(finder, names, SearchArea(origin, limit=_GOALS_LOOKED_AT)), means.ship
    if not findings.found:
        return Route(origin, None, ship and ship.name, False, obstacle="no_such_thing", missing=findings.missing)
    goals = findings.found if ship else sorted(findings.found, key=lambda goal: goal.reach not in ("walk", "swim"))
    tried, best_s, fastest_m_s = list[Route](), math.inf, max(JOG_M_S, ship.speed_m_s if ship else 0)
    for count, goal in enumerate(goals):
        if count >= _GOALS_TRIED and (ship or math.isfinite(best_s)):
            break
        if goal.distance_m / fastest_m_s < best_s:
            way = route(finder.known, origin, (goal.x, goal.z), means)
            accuracy = next((measured for measured in findings.accuracy if measured.name == goal.name), None)
            tried.append(replace(way, destination=goal, accuracy=accuracy if goal.certainty == PREDICTED else None))
            best_s = min(best_s, _cost_s(way))
    return min(tried, key=_cost_s)
