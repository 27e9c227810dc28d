"""Cells of the 12 m grid: which one holds a position, and which ones make up a sector.

Source of the look-up: SeedLab's `BiomeField`, a port of the game's code.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import f32
from worldgen.game.grid import CELL_M, GRID_SIZE


@inline
def cell_index(coordinate_m: float) -> int:
    """Return the column or row that the game consults for a coordinate.

    A cell covers the square whose south-west corner, not whose middle, is its sample point.
    """
    return min(max(int((f32(coordinate_m) - CELL_M / 2) / CELL_M + GRID_SIZE // 2), 0), GRID_SIZE - 1)


@kernel
def _cell_indices(coordinates_m: Array1[np.float32], out: Array1[np.int64]) -> None:
    for position in range(len(out)):
        out[position] = cell_index(coordinates_m[position])


def cell_of(coordinates_m: ArrayLike) -> Array:
    """Return `cell_index` of any array."""
    values = np.array(coordinates_m, np.float32, order="C")
    cells = np.empty(values.shape, np.int64)
    _cell_indices(values.reshape(-1), cells.reshape(-1))
    return cells


def cells_in_runs(starts: Array, lengths: Array) -> Array:
    """Return the flat indices that some runs cover."""
    offsets = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return offsets + np.arange(len(offsets))


def cells_of(grid: Array, numbers: Iterable[int]) -> dict[int, tuple[Array, Array]]:
    """Return the rows and columns of some sectors' cells."""
    flat = grid.ravel()
    starts = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    owners, lengths = flat[starts], np.diff(starts, append=flat.size)
    cells = {}
    for number in numbers:
        cells[number] = np.divmod(cells_in_runs(starts[owners == number], lengths[owners == number]), grid.shape[1])
    return cells


def innermost(rows: Array, columns: Array) -> Array:
    """Return which of some cells are the last to remain when their patch is peeled from the outside."""
    rows, columns = rows - rows.min() + 1, columns - columns.min() + 1
    depth = np.zeros((rows.max() + 2, columns.max() + 2), np.int16)
    depth[rows, columns] = 2 * GRID_SIZE
    # Sweeping from each side in turn leaves each cell with its number of steps to the outside.
    for swept in (depth, depth[::-1], depth.T, depth.T[::-1]):
        steps = np.arange(len(swept), dtype=np.int16)[:, None]
        swept[:] = np.minimum.accumulate(swept - steps) + steps
    return np.asarray(depth[rows, columns] == depth.max())
