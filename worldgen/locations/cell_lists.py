"""Each biome's list of grid cells. The game draws a location's zone from it by position, so the order matters.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, load, set_lanes
from worldgen.game.biomes import WHOLE_BIOMES
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M


@inline
def _flood(unmarked: Array, start: int, stack: Array, cells: Array, count: int) -> int:
    biome, stack[0], depth = unmarked[start], start, 1
    unmarked[start] = 0  # The game never lists a sector's first cell.
    while depth:
        depth -= 1
        cell = stack[depth]
        for neighbour in (cell + 1, cell - 1, cell + GRID_SIZE, cell - GRID_SIZE):
            if unmarked[neighbour] == biome:
                unmarked[neighbour] = 0
                cells[count] = stack[depth] = neighbour
                count, depth = count + 1, depth + 1
    return count


@kernel
def _list_cells(unmarked: Array, biome: int, in_scan_order: bool, stack: Array, cells: Array) -> int:
    count = 0
    for first in range(0, len(unmarked), WIDTH):
        for lane in set_lanes(load(unmarked, first) == biome):
            if in_scan_order:
                cells[count] = first + lane
                count += 1
            elif unmarked[first + lane] == biome:
                count = _flood(unmarked, first + lane, stack, cells, count)
    return count


@kernel
def _keep_land(cells: Array, heights: Array, land: Array) -> int:
    count = 0
    for cell in cells:
        land[count] = cell
        count += heights[cell] >= SEA_LEVEL_M
    return count


def biome_cells(biome_grid: Array, biome: int) -> Array:
    """Return a biome's cells as row * 2048 + column: sector by sector, each in the order of the game's flood fill."""
    stack, cells = np.empty((2, biome_grid.size), np.int32)  # Unwritten pages take no memory.
    return cells[: _list_cells(biome_grid.flatten(), biome, biome in WHOLE_BIOMES, stack, cells)].copy()


def land_cells(cells: Array, height_grid: Array) -> Array:
    """Return those of the cells that are land; if there are none, all of them."""
    land = np.empty_like(cells)
    count = _keep_land(cells, height_grid.ravel(), land)
    return land[:count].copy() if count else cells
