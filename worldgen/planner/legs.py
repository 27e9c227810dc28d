"""The legs of a route: straightened, and cut where walking turns into swimming; and what they cross."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import BIOME, VARIANT, ResolvedName
from worldgen.game.dangers import BIOME_DANGERS, variant_danger
from worldgen.game.grid import CELL_M, LOWEST_WADED_M, SEA_LEVEL_M
from worldgen.game.travel import JOG_M_S, SWIM_M_S, UNFED_SWIM_M, WADE_M_S
from worldgen.planner.segment_checks import SAMPLE_M, are_climbs, nearest_cell, profiles, rounded_up, samples
from worldgen.planner.travel_grid import CLOSED, KIND, LAVA, SAILED, STEEP, STEEPEST_GRADE, SWUM, TravelGrid
from worldgen.stages import Stages

WALK, SWIM, SAIL, UNKNOWN = "walk", "swim", "sail", "unknown"
_CELL_SAMPLES = round(CELL_M / SAMPLE_M)
_SLACK = 1.001  # A straight line of steps must pass as its own shortcut.


@dataclass(frozen=True)
class Leg:
    """A part of a route that is travelled in one way."""

    mode: str  # `walk`, which includes wading; `swim`; `sail`; or `unknown`, a straight line through fog.
    points: tuple[tuple[float, float], ...]  # x and z.
    length_m: float
    time_s: float | None  # None if the mode is `unknown`.


def _grid_seconds(grid: TravelGrid, points: Array) -> float:
    along = samples(points[:-1], points[1:])[0]
    return float(abs(np.diff(along)) @ grid.paces[grid.kinds[nearest_cell(along[1:])]])


def _is_shortcut(stages: Stages, grid: TravelGrid, points: Array, sailed: bool) -> bool:
    """Return whether a straight line is as good as going by some points. On foot it must be neither swum nor steep."""
    kinds = grid.kinds[nearest_cell(samples(points[:1], points[-1:])[0])] & KIND
    if (kinds != SAILED if sailed else np.isin(kinds, (CLOSED, SWUM, SAILED))).any():
        return False
    if _grid_seconds(grid, points[[0, -1]]) > _grid_seconds(grid, points) * _SLACK:
        return False
    heights_m = profiles(stages, points[:1], points[-1:]).heights_m
    if sailed:
        return bool(heights_m.max() <= SEA_LEVEL_M - grid.depth_m)
    rises_m = heights_m[_CELL_SAMPLES:] - heights_m[:-_CELL_SAMPLES]
    return bool(heights_m.min() >= LOWEST_WADED_M and abs(rises_m).max(initial=0) <= STEEPEST_GRADE * CELL_M)


def straightened(stages: Stages, grid: TravelGrid, points: Array, *, sailed: bool) -> Array:
    """Return those of a way's points at which it must turn."""
    turns = abs(np.diff(np.angle(np.diff(points)))) > 1e-9
    points, kept = points[np.r_[True, turns, True]], [0]
    while kept[-1] < len(points) - 1:  # Double the reach while that works, and then halve the gap.
        first = kept[-1]
        good, bad = first + 1, len(points)
        while bad - good > 1:
            tried = min(2 * good - first, (good + bad) // 2)
            good, bad = (tried, bad) if _is_shortcut(stages, grid, points[first : tried + 1], sailed) else (good, tried)
        kept.append(good)
    return points[kept]


def _leg(mode: str, points: Array, speed_m_s: float) -> Leg:
    length_m = float(abs(np.diff(points)).sum())
    return Leg(mode, tuple((point.real, point.imag) for point in points.tolist()), length_m, length_m / speed_m_s)


def sailing_leg(grid: TravelGrid, points: Array) -> Leg:
    """Return the leg along some points."""
    return _leg(SAIL, points, 1 / float(grid.paces[SAILED]))


def legs_on_foot(stages: Stages, points: Array) -> Iterator[Leg]:
    """Yield the walks and swims along some points. A swim runs from the last footing to the first."""
    ground = profiles(stages, points[:-1], points[1:])
    repeated = np.zeros(len(ground.points), np.bool_)
    repeated[ground.firsts[1:]] = True
    along, heights_m, corner = ground.points[~repeated], ground.heights_m[~repeated], np.roll(repeated, -1)[~repeated]
    swum = np.minimum(heights_m[:-1], heights_m[1:]) < LOWEST_WADED_M
    for first, last in itertools.pairwise([0, *np.flatnonzero(np.diff(swum)) + 1, len(swum)]):
        corners = np.r_[along[first], along[first + 1 : last][corner[first + 1 : last]], along[last]]
        pace = np.where(heights_m[first:last] < SEA_LEVEL_M, 1 / WADE_M_S, 1 / JOG_M_S).mean()
        yield _leg(SWIM, corners, SWIM_M_S) if swum[first] else _leg(WALK, corners, 1 / float(pace))


@dataclass(frozen=True)
class Crossing:
    """A variant or a biome on the way."""

    name: str
    kind: str
    length_m: float
    afloat_m: float  # The part of that which is sailed.
    danger: str | None  # In words.
    avoided: bool  # It was to be avoided, but there is no way round.


@dataclass(frozen=True)
class Hazard:
    """A swim that an unfed character does not survive, slopes on which one slides, lava, or a climb at either end."""

    kind: Literal["swim", "slopes", "lava", "climb"]
    length_m: float | None


def _along(legs: Iterable[Leg]) -> tuple[Array, Array, Array]:
    """Return points all along some legs, the length that each stands for, and whether it is sailed."""
    parts = [(np.zeros(0, complex), np.zeros(0), np.zeros(0, np.bool_))]
    for leg in legs:
        corners = np.array(leg.points) @ [1, 1j]
        points = samples(corners[:-1], corners[1:])[0]
        parts.append((points[1:], abs(np.diff(points)), np.full(len(points) - 1, leg.mode == SAIL)))
    points, lengths_m, sailed = map(np.concatenate, zip(*parts, strict=True))
    return points, lengths_m, sailed


def crossings_of(known: KnownWorld, legs: Sequence[Leg], avoided: Sequence[ResolvedName]) -> Iterator[Crossing]:
    """Yield the biomes and the variants of some legs, in the order met."""
    stages, (points, lengths_m, sailed) = known.stages, _along(legs)
    lengths_m = lengths_m * known.is_ground_known(points.real, points.imag)
    sectors, met = stages.sectors_at(points.real, points.imag), dict[tuple[ResolvedName, str | None], list[int]]()
    for sector in dict.fromkeys(sectors[lengths_m > 0].tolist()):
        biome = stages.sectors[sector].biome
        met.setdefault((ResolvedName(BIOME, biome.display_name), BIOME_DANGERS.get(biome)), []).append(sector)
        for variant in stages.variants_of(sector):
            met.setdefault((ResolvedName(VARIANT, variant.name), variant_danger(variant)), []).append(sector)
    for ((kind, name), danger), numbers in met.items():
        inside_m = lengths_m * np.isin(sectors, numbers)
        length_m, afloat_m = rounded_up(np.array([inside_m.sum(), inside_m @ sailed])).tolist()
        yield Crossing(name, kind, length_m, afloat_m, danger, (kind, name) in avoided)


def hazards_of(stages: Stages, grid: TravelGrid, legs: Sequence[Leg]) -> Iterator[Hazard]:
    """Yield each kind of hazard that some legs have."""
    widest_m = max((leg.length_m for leg in legs if leg.mode == SWIM), default=0)
    if widest_m > UNFED_SWIM_M:
        yield Hazard("swim", widest_m)
    points, lengths_m, sailed = _along(legs)
    for kind in (STEEP, LAVA):
        if (length_m := float(lengths_m[~sailed & (grid.kinds[nearest_cell(points)] & KIND == kind)].sum())) >= CELL_M:
            yield Hazard("lava" if kind == LAVA else "slopes", length_m)
    if legs and are_climbs(stages, *(np.array([legs[0].points[:2], legs[-1].points[-2:]]) @ [1, 1j]).T).any():
        yield Hazard("climb", None)
