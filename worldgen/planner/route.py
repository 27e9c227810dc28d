"""The quickest way from one place to another, on foot, swimming and by boat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import VARIANT
from worldgen.game.coordinates import checked_pair
from worldgen.game.dangers import resolve_ground
from worldgen.game.grid import CELL_M, LOWEST_WADED_M
from worldgen.game.travel import (
    DEFAULT_DEPTH_M,
    DEFAULT_SHIP,
    DEFAULT_SWIM_M,
    PULL_FROM_M,
    Ship,
    checked_water,
    resolve_ship,
)
from worldgen.planner.astar import PathSearch
from worldgen.planner.find import Found
from worldgen.planner.hazards import Crossing, crossings_of, warnings_of_ground, warnings_of_legs
from worldgen.planner.legs import Leg, legs_on_foot, sailing_leg, straightened
from worldgen.planner.route_endpoints import are_climbs, ends_at, is_afloat
from worldgen.planner.segment_checks import StepCheck, are_passable, heights_at, point_of
from worldgen.planner.travel_grid import ABOARD, AFTER, BEFORE, CELLS, TravelGrid, travel_grid
from worldgen.stages import Stages
from worldgen.vegetation.accuracy import Accuracy
from worldgen.world import World

_DIRECT_M = 3 * CELL_M  # A shorter way would only be bent by the grid.


@dataclass(frozen=True)
class Route:
    """The way between two places. If there is none, `reason` says why, and there are no legs and no figures."""

    origin: tuple[float, float]
    goal: tuple[float, float] | None  # None if it is a thing that the world lacks.
    ship: str | None  # The one that may be used.
    reachable: bool
    reason: str | None = None
    length_m: float | None = None
    time_s: float | None = None  # Rough: jogging without a rest, and sailing in half a wind.
    legs: tuple[Leg, ...] = ()
    variants: tuple[str, ...] = ()
    crossings: tuple[Crossing, ...] = ()  # In the order met.
    warnings: tuple[str, ...] = ()
    destination: Found | None = None  # What lies at the goal, if it was given by name.
    accuracy: Accuracy | None = None  # Of that, if it is a predicted resource.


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
    if direct := _direct_legs(stages, grid, origin, goal):
        return direct
    starts, ends = ends_at(stages, grid, origin, [BEFORE]), ends_at(stages, grid, goal, [BEFORE, AFTER])
    way = len(starts.states) and len(ends.states) and PathSearch(grid).way(starts, ends, StepCheck(stages, grid))
    return list(_legs_along(stages, grid, way[0], origin, goal)) if way else None


def _why_not(stages: Stages, grid: TravelGrid, ship: Ship | None, places: dict[str, complex]) -> str:
    in_ashlands = any(stages.sector_at(at.real, at.imag).biome == Biome.ASHLANDS for at in places.values())
    if ship and not ship.fireproof and in_ashlands:
        return f"the sea of the Ashlands burns a {ship.name}; only a drakkar gets across"
    for name, point in places.items():
        if heights_at(stages, point) < LOWEST_WADED_M and not len(ends_at(stages, grid, point, [BEFORE]).states):
            water = f"water that a {ship.name} cannot sail" if ship else "deep water"
            return f"the {name} lies in {water}, more than a swim of {grid.swim_m:g} m from land"
    means = f"with one {ship.name}" if ship else "on foot"
    return f"{means}, cliffs or swims of more than {grid.swim_m:g} m bar every way"


def route(
    world: World,
    x: float,
    z: float,
    *,
    origin: tuple[float, float] | None = None,
    ship: str | None = DEFAULT_SHIP,
    depth_m: float = DEFAULT_DEPTH_M,
    swim_m: float = DEFAULT_SWIM_M,
    avoid: Iterable[str] | str = (),
) -> Route:
    """Return the quickest way to a position, by default from the start temple, with at most one voyage.

    `ship` is `raft`, `karve`, `longship`, `drakkar` or None, and needs water that is `depth_m` deep. No swim is wider
    than `swim_m`. The way goes round the variants and biomes in `avoid` if it can; `dangers` is all dangerous ones.
    """
    stages, boat, avoided = world.stages, resolve_ship(ship), resolve_ground(avoid, world.variant_table)
    (depth_m, swim_m), goal = checked_water(depth_m, swim_m), checked_pair((x, z), "the goal")
    origin = stages.start if origin is None else checked_pair(origin, "the origin")
    asked, places = (origin, goal, boat.name if boat else None), {"goal": complex(*goal), "origin": complex(*origin)}
    for name, point in places.items():
        if abs(point) > PULL_FROM_M:
            reason = f"the {name} lies past {PULL_FROM_M:,.0f} m, where the sea pulls over the world's edge"
            return Route(*asked, reachable=False, reason=reason)
    if origin == goal:
        return Route(*asked, reachable=True, length_m=0.0, time_s=0.0)

    lava = any(stages.sector_at(*place).biome == Biome.ASHLANDS for place in (origin, goal))
    grid = travel_grid(stages, boat, depth_m, swim_m, avoided, lava=lava)
    legs = _quickest_legs(stages, grid, places["origin"], places["goal"])
    if legs is None:
        return Route(*asked, reachable=False, reason=_why_not(stages, grid, boat, places))
    crossings = tuple(crossings_of(stages, legs))
    return Route(
        *asked,
        reachable=True,
        length_m=sum(leg.length_m for leg in legs),
        time_s=sum(leg.time_s for leg in legs),
        legs=tuple(legs),
        variants=tuple(crossing.name for crossing in crossings if crossing.kind == VARIANT),
        crossings=crossings,
        warnings=(*warnings_of_ground(crossings, avoided), *warnings_of_legs(stages, grid, legs)),
    )
