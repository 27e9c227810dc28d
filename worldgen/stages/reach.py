"""What can be reached from a position without a boat, and the widest water on the way. Judged on the 12 m grid.

Of all the ways to a cell, that one counts whose widest swim is narrowest. A swim goes straight from one cell that can
be waded to another, and is as wide as their distance less one cell.
"""

import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, load, set_lanes, store, where
from worldgen.game.grid import CELL_M, GRID_SIZE, LOWEST_WADED_M, WORLD_RADIUS_M
from worldgen.game.positions import Position
from worldgen.game.travel import ReachName
from worldgen.stages.arrival import cells_around, cells_around_each, point_to_walk_to
from worldgen.variants.sector_cells import SectorCells

WIDEST_SWIM_M = 100
_BY_BOAT = 255
_SPAN = (WIDEST_SWIM_M + CELL_M) // CELL_M  # How many cells a swim can go along either axis.


def _widths(shore_m: float, widest_m: float) -> Array:
    """Return the width of the swim to each cell around one, [row, column], from `_SPAN` cells south-west of it."""
    rows, columns = np.mgrid[-_SPAN : _SPAN + 1, -_SPAN : 2 * WIDTH - _SPAN]
    widths_m = np.rint(np.hypot(rows, columns) * CELL_M - shore_m).clip(0)
    return np.where(widths_m <= widest_m, widths_m, _BY_BOAT).astype(np.int32)


_TO_GROUND = _widths(CELL_M, WIDEST_SWIM_M)
_TO_WATER = _widths(CELL_M / 2, WIDEST_SWIM_M / 2)  # From deep water one must also swim back.


@inline
def _swim_from(
    cell: int, width_m: int, waded: Array, out: Array, lists: Array, depth: int, met: int
) -> tuple[int, int]:
    """Narrow the swims of the cells around a shore. Return the new lengths of both lists."""
    for row in range(2 * _SPAN + 1):
        for half in (0, WIDTH):
            first = cell + (row - _SPAN) * GRID_SIZE - _SPAN + half
            ground, known = load(waded, first) != 0, load(out, first)
            swim = where(ground, load(_TO_GROUND[row], half), load(_TO_WATER[row], half))
            swim = where(swim > width_m, swim, width_m)
            store(out, first, where(swim < known, swim, known))
            for lane in set_lanes(ground & (swim < known)):
                if swim[lane] == width_m:
                    lists[0, depth], depth = first + lane, depth + 1
                elif known[lane] == _BY_BOAT:
                    lists[1, met], met = first + lane, met + 1
    return depth, met


@kernel
def _spread(waded: Array1[np.uint8], start: int, lists: Array2[np.int32], out: Array1[np.uint8]) -> None:
    """Allow ever wider swims. `lists` is room for the flood's stack, and for the cells that were met across water."""
    out[start], lists[1, 0], met = 0, start, 1
    for width_m in range(WIDEST_SWIM_M + 1):
        depth = kept = 0
        for cell in lists[1, :met]:
            if out[cell] == width_m:
                lists[0, depth], depth = cell, depth + 1
            elif out[cell] > width_m:
                lists[1, kept], kept = cell, kept + 1
        met = kept
        while depth:
            depth -= 1
            cell, on_shore = lists[0, depth], False
            for beside in (cell + 1, cell - 1, cell + GRID_SIZE, cell - GRID_SIZE):
                if not waded[beside]:
                    on_shore = True
                elif out[beside] > width_m:
                    out[beside], lists[0, depth], depth = width_m, beside, depth + 1
            if on_shore:
                depth, met = _swim_from(cell, width_m, waded, out, lists, depth, met)


def swim_grid(height_grid: Array, origin: Position | None) -> Array:
    """Return the widest swim on the way from a position to each cell, in whole metres. Those on foot have 0."""
    waded, out = (height_grid >= LOWEST_WADED_M).view(np.uint8), np.full(height_grid.shape, _BY_BOAT, np.uint8)
    if origin and math.hypot(*origin) <= WORLD_RADIUS_M:  # Farther out, the kernel would leave the grid.
        around = cells_around(*origin)
        start = int(around[height_grid.ravel()[around].argmax()])
        _spread(waded.ravel(), start, np.empty((2, waded.size), np.int32), out.ravel())
    return out


class Way(NamedTuple):
    """How a place is reached. `reach` is None if fog hides every way that needs no boat."""

    reach: ReachName | None
    swim_m: int | None  # The widest swim, if `reach` is `swim`.


class ReachMap:
    """Reads a `swim_grid`. With `clear_cells`, the grid knows nothing of the other cells."""

    def __init__(self, swims: Array, clear_cells: Array | None = None) -> None:
        self._swims = (swims if clear_cells is None else np.where(clear_cells, swims, np.uint8(_BY_BOAT))).ravel()
        self._farther = Way("boat" if clear_cells is None else None, None)

    def _way(self, swim_m: int) -> Way:
        return self._farther if swim_m == _BY_BOAT else Way("swim", swim_m) if swim_m else Way("walk", None)

    def at_each(self, x: Array, z: Array) -> list[Way]:
        return list(map(self._way, self._swims[cells_around_each(x, z)].min(axis=1).tolist()))

    def at(self, x: float, z: float) -> Way:
        return self._way(int(self._swims[cells_around(x, z)].min()))

    def to_sector(self, sector: SectorCells) -> Way:
        """Return the best way to any ground of a sector."""
        return self._way(int(self._swims[sector.cells[sector.heights_m >= LOWEST_WADED_M]].min(initial=_BY_BOAT)))

    def are_on_foot(self, cells: Array) -> Array:
        """Return which of some cells, given as row * 2048 + column, are reached without swimming."""
        return self._swims[cells] == 0

    def walk_to(self, sector: SectorCells) -> Position | None:
        """Return a point of a sector that is reached without swimming, if there is any."""
        return point_to_walk_to(sector, self.are_on_foot)
