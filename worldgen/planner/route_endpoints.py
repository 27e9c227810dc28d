"""Joining a place to the grid on which ways are searched. A position is x + z i."""

import math
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import CELL_M, GRID_SIZE, SEA_LEVEL_M
from worldgen.game.travel import SWIM_M_S
from worldgen.planner.astar import RouteEndpoints
from worldgen.planner.segment_checks import are_passable, heights_at, nearest_cell, point_of
from worldgen.planner.travel_grid import ABOARD, BOARDING_S, CELLS, KIND, SAILED, STEEPEST_GRADE, WADED, TravelGrid
from worldgen.stages import Stages

_NEAR_M = 1.5 * CELL_M  # How much farther than the nearest usable grid point another may be.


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
    span = np.arange(-(reach := math.ceil((grid.boarding_swim_m + _NEAR_M) / CELL_M)), reach + 1)
    cells = (nearest_cell(np.array(point)) + span + span[:, None] * GRID_SIZE).ravel()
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
        costs=np.concatenate([np.ceil(100 * seconds[is_end]) for _, is_end in chosen]).astype(np.int64),
    )
