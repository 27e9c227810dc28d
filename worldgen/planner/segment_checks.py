"""Straight segments on the real ground, which is looked at every half metre. A position is x + z i.

They check the steps of a way, and join its two ends to the grid.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.coordinates import AXIS_M, checked_points
from worldgen.game.grid import CELL_M, GRID_SIZE, LOWEST_WADED_M, SEA_LEVEL_M
from worldgen.game.travel import SWIM_M_S
from worldgen.planner.astar import RouteEndpoints
from worldgen.planner.links import Links
from worldgen.planner.travel_grid import (
    ABOARD,
    BOARDING_S,
    CELLS,
    FOG,
    KIND,
    SAILED,
    STEEPEST_GRADE,
    STEPS,
    WADED,
    TravelGrid,
)
from worldgen.stages import Stages

SAMPLE_M = 0.5
_WIDEST_AROUND = 12  # Cells.
_NEAR_M = 1.5 * CELL_M  # How much farther than the nearest usable grid point another may be.


def point_of(states: Array) -> Array:
    """Return where some states or cells lie."""
    rows, columns = np.divmod(states % CELLS, GRID_SIZE)
    return AXIS_M[columns].astype(float) + 1j * AXIS_M[rows].astype(float)


def nearest_cell(points: Array) -> Array:
    """Return the grid point nearest to each of some positions."""
    row, column = (
        np.floor(part / CELL_M).astype(np.int64).clip(-GRID_SIZE // 2, GRID_SIZE // 2 - 1)
        for part in (points.imag, points.real)
    )
    return (row + GRID_SIZE // 2) * GRID_SIZE + column + GRID_SIZE // 2


def cells_around(point: complex, reach_m: float) -> Array:
    """Return the cells of the square that holds all within a distance of a position."""
    span = np.arange(-(reach := math.ceil(reach_m / CELL_M)), reach + 1)
    return (nearest_cell(np.array(point)) + span + span[:, None] * GRID_SIZE).ravel() % CELLS


def heights_at(stages: Stages, points: Array | complex) -> Array:
    """Return the generator's heights."""
    return stages.ground_at(*checked_points(points.real, points.imag)).height_m


class SegmentSamples(NamedTuple):
    """The samples of some segments, one segment after another, with both ends of each."""

    points: Array
    heights_m: Array
    firsts: Array  # Where each segment begins.

    @property
    def highest_m(self) -> Array:
        """The highest ground of each."""
        return np.maximum.reduceat(self.heights_m, self.firsts)

    @property
    def widest_swim_m(self) -> Array:
        """The widest water of each that cannot be waded, from footing to footing."""
        numbers = np.arange(len(self.points))
        footing = self.heights_m >= LOWEST_WADED_M
        since = footing.copy()
        since[self.firsts] = True
        swum = numbers - np.maximum.accumulate(np.where(since, numbers, 0)) + 1
        return np.maximum.reduceat(np.where(footing, 0, swum), self.firsts) * SAMPLE_M


def rounded_up(lengths: Array) -> Array:
    """Round up, but not for an error in the last digits. Those differ from one processor to another."""
    return np.ceil(lengths.round(6)).astype(np.int64)


def samples(starts: Array, ends: Array, apart_m: float = SAMPLE_M) -> tuple[Array, Array]:
    """Return the points along some segments, and where each one's begin."""
    counts = rounded_up(abs(ends - starts) / apart_m).astype(np.intp).clip(1) + 1
    firsts, segment = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
    shares = (np.arange(len(segment)) - firsts[segment]) / (counts[segment] - 1)
    return starts[segment] * (1 - shares) + ends[segment] * shares, firsts


def profiles(stages: Stages, starts: Array, ends: Array) -> SegmentSamples:
    """Return the ground under some segments."""
    points, firsts = samples(starts, ends)
    return SegmentSamples(points, heights_at(stages, points), firsts)


def are_passable(
    stages: Stages, grid: TravelGrid, starts: Array, ends: Array, *, sailed: Array | bool, boarding: Array | bool
) -> Array:
    """Return which segments are deep enough if they are sailed, and else have no swim that is too wide."""
    ground, swim_m = profiles(stages, starts, ends), np.where(boarding, grid.boarding_swim_m, grid.swim_m)
    return np.where(sailed, ground.highest_m <= SEA_LEVEL_M - grid.depth_m, ground.widest_swim_m <= swim_m)


class StepCheck:
    """Finds the steps of a way that the real ground does not allow.

    Around each it checks other steps too, and the farther the more often it is asked. So a shoal costs one more search,
    and a swamp a few.
    """

    def __init__(self, stages: Stages, grid: TravelGrid, links: Links) -> None:
        self._stages, self._grid, self._good, self._around = stages, grid, links.starts << 32 | links.ends, 0

    def _failing(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        new = ~np.isin(starts << 32 | ends, self._good) & (
            self._grid.kinds[np.array([starts, ends]) % CELLS] != FOG
        ).all(0)
        starts, ends = starts[new], ends[new]
        if len(starts):
            aboard, segments = np.array([starts, ends]) // CELLS == ABOARD, (point_of(starts), point_of(ends))
            good = are_passable(
                self._stages, self._grid, *segments, sailed=aboard[0] & aboard[1], boarding=aboard[0] | aboard[1]
            )
            self._good = np.concatenate([self._good, (starts << 32 | ends)[good]])
            starts, ends = starts[~good], ends[~good]
        return starts, ends

    def __call__(self, states: Array) -> tuple[Array, Array]:
        """Return the ends of the bad steps of a way, and of those around them."""
        starts, ends = self._failing(states[:-1], states[1:])
        self._around = min(self._around + 2, _WIDEST_AROUND)
        span = np.arange(-self._around, self._around + 1)
        around = np.unique(starts[:, None, None] + span + span[:, None] * GRID_SIZE)
        near = np.array([np.repeat(around, len(STEPS)), (around[:, None] + STEPS).ravel()])
        kinds = self._grid.kinds[near % CELLS] & KIND
        near = near[:, np.where(near // CELLS == ABOARD, kinds == SAILED, kinds >= WADED).all(axis=0)]
        near_starts, near_ends = self._failing(*near)
        return np.concatenate([starts, near_starts]), np.concatenate([ends, near_ends])


def is_afloat(stages: Stages, grid: TravelGrid, point: complex) -> bool:
    """Return whether the boat has enough water at a position."""
    return bool(heights_at(stages, point) <= SEA_LEVEL_M - grid.depth_m)


def are_climbs(stages: Stages, starts: Array, ends: Array) -> Array:
    """Return which stretches are steeper than a character walks. A metre up or down is a jump."""
    rises_m = np.diff(np.maximum(heights_at(stages, np.array([starts, ends])), SEA_LEVEL_M), axis=0)[0]
    return np.asarray(abs(rises_m) > np.maximum(STEEPEST_GRADE * abs(ends - starts), 1.0))


def ends_at(stages: Stages, grid: TravelGrid, point: complex, phases: Sequence[int]) -> RouteEndpoints:
    """Return the grid points from which a place is reached in a straight line. On land, they are in some phases.

    They are those with no climb between, unless the place has one on every side.
    """
    cells = cells_around(point, grid.boarding_swim_m + _NEAR_M)
    cells = cells[grid.kinds[cells] & KIND >= SAILED]
    if not len(cells):
        return RouteEndpoints(cells, cells)
    starts, ends, aboard = point_of(cells), np.full(len(cells), point), grid.kinds[cells] & KIND < WADED
    away_m, sailed = abs(ends - starts), aboard & is_afloat(stages, grid, point)
    usable = are_passable(stages, grid, starts, ends, sailed=sailed, boarding=aboard)
    gentle = usable & ~are_climbs(stages, starts, ends)
    usable = gentle if gentle.any() else usable
    usable &= away_m <= away_m[usable].min(initial=math.inf) + _NEAR_M
    # The grid knows nothing of the ground on these stretches, so they count as slow, and a way keeps them short.
    seconds = away_m * (grid.paces[grid.kinds[cells]] + 1 / SWIM_M_S) + BOARDING_S * (aboard & ~sailed)
    chosen = [(ABOARD, usable & aboard), *((phase, usable & ~aboard) for phase in phases)]
    return RouteEndpoints(
        states=np.concatenate([phase * CELLS + cells[is_end] for phase, is_end in chosen]),
        costs=np.concatenate([rounded_up(100 * seconds[is_end]) for _, is_end in chosen]),
    )
