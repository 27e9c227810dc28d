"""The legs of a route: straightened, and cut where walking turns into swimming."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import CELL_M, LOWEST_WADED_M, SEA_LEVEL_M
from worldgen.game.sailing import mean_speed_m_s
from worldgen.game.travel import JOG_M_S, SWIM_M_S, WADE_M_S, Ship
from worldgen.planner.segment_checks import SAMPLE_M, nearest_cell, profiles, samples
from worldgen.planner.travel_grid import KIND, SAILED, STEEPEST_GRADE, WADED, TravelGrid
from worldgen.stages import Stages

WALK, SWIM, SAIL, PORTAL, UNKNOWN = "walk", "swim", "sail", "portal", "unknown"
_CELL_SAMPLES = round(CELL_M / SAMPLE_M)
_SLACK = 1.001  # A straight line of steps must pass as its own shortcut.
_COST_SAMPLE_M, _SHORTCUTS_APART_M = 2.0, 120.0
_SLACK_S = 2.0  # A turn must save more than this.


@dataclass(frozen=True)
class Leg:
    """A part of a route that is travelled in one way."""

    mode: str  # `walk`, which includes wading; `swim`; `sail`; `portal`; or `unknown`, a straight line through fog.
    points: tuple[tuple[float, float], ...]  # Pairs of x and z.
    length_m: float  # 0 through a portal.
    time_s: float | None  # None if the mode is `unknown`.
    ship: str | None = None  # Of a voyage, or of a leg through fog that begins at a boat.
    boat: Literal["saved", "new"] | None = None  # Where the ship comes from. Only its first voyage has this.
    paddled_m: float | None = None  # Only with a time, which decides the wind.
    tacked_m: float | None = None  # Only with a time, which decides the wind.
    tag: str | None = None  # A portal's, as typed.


def _grid_seconds(grid: TravelGrid, points: Array) -> Array:
    """Return the cost from the first of some points to each."""
    along, firsts = samples(points[:-1], points[1:], _COST_SAMPLE_M)
    seconds = np.cumsum(abs(np.diff(along, prepend=along[0])) * grid.paces[grid.kinds[nearest_cell(along)]])
    return np.append(seconds[firsts], seconds[-1])


def _is_shortcut(stages: Stages, grid: TravelGrid, ends: Array, most_s: float, sailed: bool) -> bool:
    """Return whether a straight line costs no more than some seconds. On foot it must be neither swum nor steep."""
    along = samples(ends[:1], ends[1:], _COST_SAMPLE_M)[0]
    values = grid.kinds[nearest_cell(along)]
    if (values & KIND != SAILED if sailed else values & KIND < WADED).any():
        return False
    if abs(along[1] - along[0]) * grid.paces[values[1:]].sum() > most_s * _SLACK + _SLACK_S:
        return False
    heights_m = profiles(stages, ends[:1], ends[1:]).heights_m
    if sailed:
        return bool(heights_m.max() <= SEA_LEVEL_M - grid.depth_m)
    rises_m = heights_m[_CELL_SAMPLES:] - heights_m[:-_CELL_SAMPLES]
    return bool(heights_m.min() >= LOWEST_WADED_M and abs(rises_m).max(initial=0) <= STEEPEST_GRADE * CELL_M)


def _with_shortcuts(stages: Stages, grid: TravelGrid, points: Array, sailed: bool) -> Array:
    seconds, kept = _grid_seconds(grid, points), [0]
    while kept[-1] < len(points) - 1:  # Double the reach while that works, and then halve the gap.
        first = kept[-1]
        good, bad = first + 1, len(points)
        while bad - good > 1:
            tried = min(2 * good - first, (good + bad) // 2)
            is_good = _is_shortcut(stages, grid, points[[first, tried]], seconds[tried] - seconds[first], sailed)
            good, bad = (tried, bad) if is_good else (good, tried)
        kept.append(good)
    return points[kept]


def _corners(points: Array) -> Array:
    return points[np.r_[True, abs(np.diff(np.angle(np.diff(points)))) > 1e-9, True]]


def _with_more_points(points: Array) -> Array:
    """Return a line with points between its corners, so that a shortcut can end there."""
    along, firsts = samples(points[:-1], points[1:], _SHORTCUTS_APART_M)
    return np.delete(along, firsts[1:])


def straightened(stages: Stages, grid: TravelGrid, points: Array, *, sailed: bool) -> Array:
    """Return the points at which a way must turn. Shortcuts are taken from one end, and then from the other."""
    for _ in range(2):
        points = _with_shortcuts(stages, grid, _with_more_points(_corners(points)), sailed)[::-1]
    return _corners(points)


def _leg(mode: str, points: Array, speed_m_s: float | None, ship: str | None = None) -> Leg:
    length_m, positions = float(abs(np.diff(points)).sum()), tuple((it.real, it.imag) for it in points.tolist())
    return Leg(mode, positions, length_m, speed_m_s and length_m / speed_m_s, ship)


def sailing_leg(ship: Ship, points: Array) -> Leg:
    """Return the leg along some points, in the mean wind."""
    return _leg(SAIL, points, mean_speed_m_s(ship), ship.name)


def unknown_leg(points: Array) -> Leg:
    return _leg(UNKNOWN, points[[0, -1]], None)


def corners_of(leg: Leg) -> Array:
    """Return a leg's points as x + z i."""
    return np.array(leg.points) @ [1, 1j]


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
