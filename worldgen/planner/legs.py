"""From a way over the grid to the legs of a route: straightened, and cut where walking turns into swimming."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import CELL_M, LOWEST_WADED_M, SEA_LEVEL_M
from worldgen.game.travel import JOG_M_S, SWIM_M_S, WADE_M_S
from worldgen.planner.segment_checks import SAMPLE_M, nearest_cell, profiles, samples
from worldgen.planner.travel_grid import CLOSED, KIND, SAILED, STEEPEST_GRADE, SWUM, TravelGrid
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
