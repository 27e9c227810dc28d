"""Rivers and streams on a grid: cell by cell, since all points of a 64 m cell meet the same discs."""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import kernel, routine
from worldgen.compiled.lanes import (
    WIDTH,
    lane_numbers,
    load,
    narrow,
    where,
)
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.terrain.band import Band, PendingPoints, add_point, hand_out, new_waiting
from worldgen.terrain.carving import NO_RUN, Discs, disc_cell, first_run_at, water_at, water_in_cell
from worldgen.terrain.heights import (
    CARVED,
    is_among,
)

_FEW_POINTS = 3  # Of one cell. For so few, 16 discs at a time are quicker than 16 points.


@routine
def _water_waiting(discs: Discs, run: int, band: Band, waiting: PendingPoints, count: int) -> None:
    wanted = lane_numbers() < count
    x, z = where(wanted, load(waiting.x, 0), waiting.x[0]), where(wanted, load(waiting.z, 0), waiting.z[0])
    water = water_at(discs, x, z, wanted) if count <= _FEW_POINTS else water_in_cell(discs, run, narrow(x), narrow(z))
    hand_out(water.weight, waiting, count, band.weights)
    hand_out(water.width_m, waiting, count, band.widths_m)


@kernel
def _fill_water(discs: Discs, band: Band, row_starts: Array, column_starts: Array, waiting: PendingPoints) -> None:
    """Each pair of starts bounds a block of points that lie in one cell."""
    for j in range(len(row_starts) - 1):
        for i in range(len(column_starts) - 1):
            x, z = band.xs[column_starts[i]], band.zs[row_starts[j]]
            if max(abs(x), abs(z)) > WORLD_RADIUS_M + 100:  # So far out, a cell holds no point of the world.
                continue
            run, count = first_run_at(discs, x, z), 0
            if run == NO_RUN:
                continue
            for row in range(row_starts[j], row_starts[j + 1]):
                for column in range(column_starts[i], column_starts[i + 1]):
                    if is_among(band.biomes[row, column], CARVED):
                        count = add_point(waiting, count, band, row, column)
                        if count == WIDTH:
                            _water_waiting(discs, run, band, waiting, count)
                            count = 0
            if count:
                _water_waiting(discs, run, band, waiting, count)


@kernel
def _cell_starts(axis: Array, starts: Array) -> int:
    count = 0
    for at in range(len(axis)):
        if at == 0 or disc_cell(axis[at]) != disc_cell(axis[at - 1]):
            starts[count], count = at, count + 1
    starts[count] = len(axis)
    return count + 1


def starts_of_cells(axis: Array) -> Array:
    """Return where along an axis another 64 m cell begins, and then its length."""
    starts = np.empty(len(axis) + 1, np.int64)
    return starts[: _cell_starts(axis, starts)]


def fill_water(discs: Discs, band: Band, column_starts: Array) -> None:
    """Write a band's water wherever there is any, given the `starts_of_cells` of its columns."""
    _fill_water(discs, band, starts_of_cells(band.zs[: len(band.biomes)]), column_starts, new_waiting())
