"""Rivers, which are routes from lake to lake that cross land but no mountain.

Lakes are found by merging the low points of a coarse lattice. The open sea counts too.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

import functools
from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, indices_of
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, any_lane, f32, gather, lane_numbers, largest, set_lanes, splat, where, widen
from worldgen.rng import draw_int, draw_real, restart
from worldgen.terrain.base_height import base_height
from worldgen.terrain.base_points import base_at
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.river_routes import (
    ROUTE,
    Point,
    coincide,
    direction,
    distance,
    midpoint,
    moved,
    point_at,
    record_route,
)

_LAKE_BELOW = float(np.float32(0.05))

_FIRST_M = -10000.0
_STEP_M = 128.0
_SIDE = 157
_MERGE_RANGE_M = 800.0
_GONE = -1
_SAMPLE_STEP_M = 128.0
_NEAR_M = 2000.0
_FAR_M = 5000.0


@inline
def _lattice_point(cell: int) -> Point:
    return _FIRST_M + _STEP_M * (cell % _SIDE), _FIRST_M + _STEP_M * (cell // _SIDE)


@inline
def _nearest(positions: Array, lake: Point) -> int:
    """Return the list position of the nearest point in range, the earliest among equals, or `_GONE`.

    The lanes take blocks of four by four points: first the block around the lake, and then ever more.
    """
    west, south = int((lake[0] - _FIRST_M) / _STEP_M) + 1, int((lake[1] - _FIRST_M) / _STEP_M) + 1
    for half in (2, 4, 8):  # All points outside the square lie at least so many steps away.
        reach_m = min(half * _STEP_M, _MERGE_RANGE_M)
        best, best_m = splat(_GONE), splat(reach_m)
        for first_row in range(south - half, south + half, 4):
            for first_column in range(west - half, west + half, 4):
                row, column = (lane_numbers() >> 2) + first_row, (lane_numbers() & 3) + first_column
                inside = (row >= 0) & (row < _SIDE) & (column >= 0) & (column < _SIDE)
                position = gather(positions, where(inside, row * _SIDE + column, 0))
                point = _FIRST_M + _STEP_M * widen(column), _FIRST_M + _STEP_M * widen(row)
                span_m = distance(lake, point)
                better = (span_m < best_m) | ((span_m == best_m) & (position < best))
                better &= inside & (position != _GONE) & ~coincide(lake, point)
                best, best_m = where(better, position, best), where(better, span_m, best_m)
        if any_lane(best != _GONE):
            earliest = len(positions)
            for lane in set_lanes(reach_m - best_m == largest(reach_m - best_m)):  # The differences are exact.
                earliest = min(earliest, best[lane])
            return earliest
    return _GONE


@kernel
def _merge(cells: Array1[np.int64], positions: Array1[np.int32], lakes: Array2[np.float32]) -> int:
    """Merge the listed lattice cells. `positions` says where in the list each cell is, so no search scans the list."""
    head, stop = 0, len(cells)
    while head < stop:
        lake = _lattice_point(cells[head])
        positions[cells[head]] = _GONE
        while True:
            taken = _nearest(positions, lake)
            if taken == _GONE:
                break
            cell = cells[taken]
            lake = midpoint(lake, _lattice_point(cell))
            stop -= 1  # The game fills the gap with the list's last point, which decides later ties.
            cells[taken] = cells[stop]
            positions[cells[taken]] = taken
            positions[cell] = _GONE
        lakes[head, 0], lakes[head, 1] = lake
        head += 1
    return head


@functools.cache
def _lattice() -> tuple[Array, Array, Array]:
    """Return the cells that can be part of a lake, and their x and z."""
    x, z = np.meshgrid(*[(_FIRST_M + _STEP_M * np.arange(_SIDE)).astype(np.float32)] * 2)
    in_range = np.hypot(x, z, dtype=np.float64).astype(np.float32) <= 10000
    return indices_of(in_range), x[in_range], z[in_range]


def find_lakes(terrain: TerrainParameters) -> Array:
    """Return the lakes as float32 rows of x and z."""
    cells, x, z = _lattice()
    cells = cells[base_at(terrain, x, z) < _LAKE_BELOW]
    positions = np.full(_SIDE**2, _GONE, np.int32)
    positions[cells] = np.arange(len(cells))
    lakes = np.empty((len(cells), 2), np.float32)
    return lakes[: _merge(cells, positions, lakes)].copy()


@inline
def _passable(terrain: TerrainParameters, start: Point, end: Point) -> bool:
    last_m, heading = f32(distance(start, end) - _SAMPLE_STEP_M), direction(start, end)
    along_m = widen(lane_numbers() + 1) * _SAMPLE_STEP_M
    crosses_land = False
    while along_m[0] <= last_m:
        x, z = moved(start, heading, along_m)
        base = base_height(terrain, x, z)
        if any_lane((along_m <= last_m) & (base > f32(0.4))):
            return False
        crosses_land |= any_lane((along_m <= last_m) & (base > _LAKE_BELOW))
        along_m += WIDTH * _SAMPLE_STEP_M
    return crosses_land


@kernel
def _join_lakes(
    terrain: TerrainParameters,
    rng: Array1[np.int64],
    lakes: Array2[np.float32],
    joined: Array2[np.bool_],
    choices: Array1[np.int64],
    routes: Annotated[Array, ROUTE],
) -> int:
    restart(rng, terrain.river_seed)
    count = 0
    for lake in range(len(lakes) - 1):  # The game never starts a river at the last lake.
        start, reach_m = point_at(lakes, lake), _NEAR_M
        while True:
            found, has_river = 0, False
            for other in range(len(lakes)):
                end = point_at(lakes, other)
                if joined[lake, other]:
                    has_river = True
                elif distance(start, end) < reach_m and not coincide(start, end) and _passable(terrain, start, end):
                    choices[found] = other
                    found += 1
            if found:
                other = choices[draw_int(rng, 0, found)]
                max_radius_m = draw_real(rng, 60.0, 100.0)
                min_radius_m = draw_real(rng, 60.0, max_radius_m)
                record_route(routes, count, start, point_at(lakes, other), min_radius_m, max_radius_m)
                joined[lake, other] = joined[other, lake] = True
                count, reach_m = count + 1, _NEAR_M
            elif has_river or reach_m == _FAR_M:
                break
            else:
                reach_m = _FAR_M
    return count


def find_rivers(terrain: TerrainParameters, rng: Array, lakes: Array) -> Array:
    """Return the rivers as an array of `ROUTE`, leaving the generator where their tracing continues."""
    joined = np.zeros((len(lakes), len(lakes)), np.bool_)
    routes = np.empty(len(lakes) ** 2 // 2, ROUTE)
    return routes[: _join_lakes(terrain, rng, lakes, joined, np.empty(len(lakes), np.int64), routes)].copy()
