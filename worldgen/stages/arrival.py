"""Which cells of the grid must be reached to arrive at a position or in a sector."""

from collections.abc import Callable

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.game.positions import Position
from worldgen.variants.cells import cell_of
from worldgen.variants.sector_cells import SectorCells


def cells_around_each(x: Array, z: Array) -> Array:
    """Return the four grid points around each of some positions. On a grid point, all four are that one."""
    step_m = np.where(((x - CELL_M / 2) % CELL_M == 0) & ((z - CELL_M / 2) % CELL_M == 0), 0, CELL_M)[:, None]
    return cell_of(z[:, None] + step_m * [0, 0, 1, 1]) * GRID_SIZE + cell_of(x[:, None] + step_m * [0, 1, 0, 1])


def cells_around(x: float, z: float) -> Array:
    """Return the four grid points around a position, as row * 2048 + column."""
    return cells_around_each(np.array([x], float), np.array([z], float))[0]


def point_to_walk_to(sector: SectorCells, are_reached: Callable[[Array], Array]) -> Position | None:
    """Return a sector's usual point if that is reached, or else an innermost of its cells that are, if any."""
    reached = are_reached(sector.cells)
    if not reached.any():
        return None
    if are_reached(cells_around(*sector.go_to)).any():
        return sector.go_to
    dry = reached & sector.is_land
    return sector.point(sector.innermost_of(dry if dry.any() else reached)[0])
