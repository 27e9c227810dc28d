"""What can be reached from the start temple without a boat, judged on the 12 m grid."""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import kernel
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, GRID_SIZE, SEA_LEVEL_M
from worldgen.variants.cells import cell_of, innermost

BOAT, SWIM, WALK = range(3)
REACH_NAMES = ("boat", "swim", "walk")
_SWIM_CELLS = 4  # From each shore, so that gaps of up to about 100 m close.


@kernel
def _flood(open_cells: Array, start: int, stack: Array, value: int, out: Array) -> None:
    stack[0], out[start], depth = start, value, 1
    while depth:
        depth -= 1
        cell = stack[depth]
        for step in (1, -1, GRID_SIZE, -GRID_SIZE):
            if open_cells[cell + step] and out[cell + step] != value:
                out[cell + step], stack[depth] = value, cell + step
                depth += 1


def _cells_around(x: float, z: float) -> Array:
    """Return the four grid points around a position."""
    return (cell_of([[z], [z + CELL_M]]) * GRID_SIZE + cell_of([x, x + CELL_M])).ravel()


def reach_grid(height_grid: Array, start: tuple[float, float]) -> Array:
    """Return `WALK` on the dry land connected to a start, `SWIM` on what short swims add, and `BOAT` elsewhere."""
    land = height_grid >= SEA_LEVEL_M
    near_land = land.copy()
    for _ in range(_SWIM_CELLS):
        near_land[1:-1, 1:-1] |= near_land[:-2, 1:-1] | near_land[2:, 1:-1] | near_land[1:-1, :-2] | near_land[1:-1, 2:]
    around = _cells_around(*start)
    first = int(around[height_grid.ravel()[around].argmax()])
    reach, stack = np.full(land.shape, BOAT, np.uint8), np.empty(land.size, np.int32)
    for open_cells, value in ((near_land, SWIM), (land, WALK)):
        _flood(open_cells.ravel(), first, stack, value, reach.ravel())
    return reach


def reach_at(reach: Array, x: float, z: float) -> int:
    """Return the best reach of the grid points around a position. On a grid point, that point's own."""
    around = _cells_around(x, z)
    on_point = (x - CELL_M / 2) % CELL_M == 0 and (z - CELL_M / 2) % CELL_M == 0
    return int(reach.ravel()[around[:1] if on_point else around].max())


def walk_to(reach: Array, rows: Array, columns: Array, preferred: tuple[float, float]) -> tuple[float, float] | None:
    """Return a point among some cells that can be walked to, if there is any: the preferred one, or an innermost."""
    walkable = reach[rows, columns] == WALK
    if not walkable.any():
        return None
    if reach_at(reach, *preferred) == WALK:
        return preferred
    rows, columns = rows[walkable], columns[walkable]
    best = innermost(rows, columns).argmax()
    return float(AXIS_M[columns[best]]), float(AXIS_M[rows[best]])
