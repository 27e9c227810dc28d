"""The quickest way from one place to another, on foot, swimming and by boat."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.checks import number
from worldgen.base.limits import MAX_SHIP_DEPTH_M, MAX_SWIM_M
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import BIOME, VARIANT, Named
from worldgen.game.coordinates import checked_pair, checked_points
from worldgen.game.dangers import BIOME_DANGERS, find_ground, variant_danger
from worldgen.game.grid import CELL_M, GRID_SIZE, LOWEST_WADED_M, SEA_LEVEL_M
from worldgen.game.travel import (
    PULL_FROM_M,
    SWIM_M_S,
    UNFED_SWIM_M,
    USUAL_DEPTH_M,
    USUAL_SHIP,
    USUAL_SWIM_M,
    Ship,
    find_ship,
)
from worldgen.planner.legs import SAIL, SWIM, Leg, legs_on_foot, sailing_leg, straightened
from worldgen.planner.stretches import StepCheck, are_passable, nearest_cell, point_of, samples
from worldgen.planner.travel_grid import (
    ABOARD,
    AFTER,
    BEFORE,
    BOARDING_S,
    CELLS,
    KIND,
    LAVA,
    SAILED,
    STEEP,
    WADED,
    TravelGrid,
    travel_grid,
)
from worldgen.planner.wayfinding import Ends, Wayfinder
from worldgen.world import Stages, World, stages_of

_NEAR_M = 1.5 * CELL_M  # How far a way's end is from the grid, unless nothing so near can be used.


@dataclass(frozen=True)
class Crossing:
    """A variant or a biome on the way."""

    name: str
    kind: str
    length_m: float
    afloat_m: float  # The part of that which is sailed.
    danger: str | None  # In words.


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


def _height_m(stages: Stages, point: complex) -> float:
    return float(stages.ground_at(*checked_points(point.real, point.imag)).height_m)


def _is_afloat(stages: Stages, grid: TravelGrid, point: complex) -> bool:
    return _height_m(stages, point) <= SEA_LEVEL_M - grid.depth_m


def ends_at(stages: Stages, grid: TravelGrid, point: complex, phases: Sequence[int]) -> Ends:
    """Return the grid points from which a place is reached in a straight line. On land, they are in some phases."""
    span = np.arange(-(reach := math.ceil((grid.swim_m + _NEAR_M) / CELL_M)), reach + 1)
    cells = (nearest_cell(np.array(point)) + span + span[:, None] * GRID_SIZE).ravel()
    kinds, afloat = grid.kinds[cells] & KIND, _is_afloat(stages, grid, point)
    cells = cells[(kinds == SAILED) | (kinds >= WADED)]
    aboard, away_m = grid.kinds[cells] & KIND == SAILED, abs(point_of(cells) - point)
    if not len(cells):
        return Ends(cells, cells)
    usable = are_passable(stages, grid, point_of(cells), np.full(len(cells), point), aboard & afloat)
    usable &= away_m <= away_m[usable].min(initial=math.inf) + _NEAR_M
    seconds = away_m * np.where(aboard & afloat, grid.paces[SAILED], 1 / SWIM_M_S) + BOARDING_S * (
        aboard & ~np.bool_(afloat)
    )
    seconds += away_m * grid.paces[grid.kinds[cells]]
    chosen = [(ABOARD, usable & aboard), *((phase, usable & ~aboard) for phase in phases)]
    return Ends(
        states=np.concatenate([phase * CELLS + cells[own] for phase, own in chosen]),
        costs=np.concatenate([np.ceil(100 * seconds[own]) for _, own in chosen]).astype(np.int64),
    )


def _legs(stages: Stages, grid: TravelGrid, states: Array, origin: complex, goal: complex) -> Iterator[Leg]:
    points, aboard = np.r_[origin, point_of(states), goal], states // CELLS == ABOARD
    aboard = np.r_[
        aboard[0] and _is_afloat(stages, grid, origin), aboard, aboard[-1] and _is_afloat(stages, grid, goal)
    ]
    voyage = np.flatnonzero(aboard)
    first, last = (voyage[0], voyage[-1]) if len(voyage) else (len(points), len(points))
    for part, sailed in ((points[: first + 1], False), (points[first : last + 1], True), (points[last:], False)):
        part = part[np.diff(part, prepend=np.inf) != 0]
        if len(part) > 1:
            part = straightened(stages, grid, part, sailed=sailed)
            yield from [sailing_leg(grid, part)] if sailed else legs_on_foot(stages, part)


def _along(legs: Iterable[Leg]) -> tuple[Array, Array, Array]:
    """Return points all along some legs, the length that each stands for, and whether it is sailed."""
    parts = [(np.zeros(0, complex), np.zeros(0), np.zeros(0, np.bool_))]
    for leg in legs:
        corners = np.array(leg.points) @ [1, 1j]
        points = samples(corners[:-1], corners[1:])[0]
        parts.append((points[1:], abs(np.diff(points)), np.full(len(points) - 1, leg.mode == SAIL)))
    points, lengths_m, sailed = map(np.concatenate, zip(*parts, strict=True))
    return points, lengths_m, sailed


def _crossings(stages: Stages, legs: Sequence[Leg]) -> Iterator[Crossing]:
    points, lengths_m, sailed = _along(legs)
    sectors, met = stages.sectors_at(points.real, points.imag), dict[tuple[Named, str | None], list[int]]()
    for sector in dict.fromkeys(sectors.tolist()):
        biome = stages.sectors[sector].biome
        met.setdefault((Named(BIOME, biome.display_name), BIOME_DANGERS.get(biome)), []).append(sector)
        for variant in stages.variants_of(sector):
            met.setdefault((Named(VARIANT, variant.name), variant_danger(variant)), []).append(sector)
    for ((kind, name), danger), own in met.items():
        inside = np.isin(sectors, own)
        yield Crossing(
            name,
            kind,
            round(float(lengths_m[inside].sum()), 1),
            round(float(lengths_m[inside & sailed].sum()), 1),
            danger,
        )


def _warnings(
    grid: TravelGrid, legs: Sequence[Leg], crossings: Sequence[Crossing], avoided: list[Named]
) -> Iterator[str]:
    for crossing in crossings:
        past = "along the shore of" if crossing.afloat_m == crossing.length_m else "through"
        where = f"{crossing.length_m:,.0f} m {past}"
        if (crossing.kind, crossing.name) in avoided:
            yield f"{where} {crossing.name}, which cannot be avoided" + (
                f": {crossing.danger}" if crossing.danger else ""
            )
        elif crossing.danger:
            yield f"{where} {crossing.name}: {crossing.danger}"
    widest_m = max((leg.length_m for leg in legs if leg.mode == SWIM), default=0)
    if widest_m > UNFED_SWIM_M:
        yield f"A swim of {math.ceil(widest_m)} m: eat first, since an unfed new character manages {UNFED_SWIM_M} m"
    points, lengths_m, sailed = _along(legs)
    for kind, what in ((STEEP, "across slopes on which one slides"), (LAVA, "over lava")):
        if (own_m := lengths_m[~sailed & (grid.kinds[nearest_cell(points)] & KIND == kind)].sum()) >= CELL_M:
            yield f"About {own_m:,.0f} m {what}"


def _why_not(stages: Stages, grid: TravelGrid, ship: Ship | None, places: dict[str, complex]) -> str:
    in_ashlands = [stages.sector_at(at.real, at.imag).biome == Biome.ASHLANDS for at in places.values()]
    if ship and not ship.fireproof and any(in_ashlands):
        return f"the sea of the Ashlands burns a {ship.name}; only a drakkar gets across"
    for name, point in places.items():
        if _height_m(stages, point) < LOWEST_WADED_M and not len(ends_at(stages, grid, point, [BEFORE]).states):
            water = f"water that a {ship.name} cannot sail" if ship else "deep water"
            return f"the {name} lies in {water}, more than a swim of {grid.swim_m:g} m from land"
    barriers = f"cliffs, or water wider than a swim of {grid.swim_m:g} m"
    return (
        f"{barriers} that one {ship.name} cannot sail, bar every way" if ship else f"{barriers}, bar every way on foot"
    )


def route(
    world: World,
    x: float,
    z: float,
    *,
    origin: tuple[float, float] | None = None,
    ship: str | None = USUAL_SHIP,
    depth_m: float = USUAL_DEPTH_M,
    swim_m: float = USUAL_SWIM_M,
    avoid: Iterable[str] | str = (),
) -> Route:
    """Return the quickest way to a position, by default from the start temple, with at most one voyage.

    `ship` is `raft`, `karve`, `longship`, `drakkar` or None, and needs water that is `depth_m` deep. No swim is wider
    than `swim_m`. The way goes round the variants and biomes in `avoid` if it can; `dangers` is all dangerous ones.
    """
    stages, boat, avoided = stages_of(world), find_ship(ship), find_ground(avoid, world.variant_table)
    depth_m, swim_m = (
        number(depth_m, "the depth", 1, MAX_SHIP_DEPTH_M, " m"),
        number(swim_m, "the swim", 0, MAX_SWIM_M, " m"),
    )
    goal, origin = (
        checked_pair((x, z), "the goal"),
        stages.start if origin is None else checked_pair(origin, "the origin"),
    )
    asked, places = (origin, goal, boat and boat.name), {"goal": complex(*goal), "origin": complex(*origin)}
    for name, point in places.items():
        if abs(point) > PULL_FROM_M:
            return Route(
                *asked, False, f"the {name} lies past {PULL_FROM_M:,.0f} m, where the sea pulls over the world's edge"
            )
    if origin == goal:
        return Route(*asked, True, length_m=0.0, time_s=0.0)

    lava = any(stages.sector_at(*place).biome == Biome.ASHLANDS for place in (origin, goal))
    grid = travel_grid(stages, boat, depth_m, swim_m, avoided, lava=lava)
    starts, ends = (
        ends_at(stages, grid, places["origin"], [BEFORE]),
        ends_at(stages, grid, places["goal"], [BEFORE, AFTER]),
    )
    way = len(starts.states) and len(ends.states) and Wayfinder(grid).way(starts, ends, StepCheck(stages, grid))
    if not way:
        return Route(*asked, False, _why_not(stages, grid, boat, places))
    legs = tuple(_legs(stages, grid, way[0], places["origin"], places["goal"]))
    crossings = tuple(crossing for crossing in _crossings(stages, legs) if crossing.length_m)
    return Route(
        *asked,
        reachable=True,
        length_m=sum(leg.length_m for leg in legs),
        time_s=sum(leg.time_s for leg in legs),
        legs=legs,
        variants=tuple(crossing.name for crossing in crossings if crossing.kind == VARIANT),
        crossings=crossings,
        warnings=tuple(_warnings(grid, legs, crossings, avoided)),
    )
