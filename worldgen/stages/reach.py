"""What can be reached from the start temple without a boat, and the widest water on the way. Judged on the 12 m grid.

Of all the ways to a cell, that one counts whose widest swim is narrowest. A swim goes straight from one cell that can
be waded to another, and is as wide as their distance less one cell.
"""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, load, set_lanes, store, where
from worldgen.game.grid import CELL_M, GRID_SIZE, LOWEST_WADED_M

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
def _spread(waded: Array, start: int, lists: Array, out: Array) -> None:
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


def swim_grid(height_grid: Array, start: int) -> Array:
    """Return the widest swim on the way from a cell to each other one, in whole metres. Those on foot have 0."""
    waded, out = (height_grid >= LOWEST_WADED_M).view(np.uint8), np.full(height_grid.shape, _BY_BOAT, np.uint8)
    _spread(waded.ravel(), start, np.empty((2, waded.size), np.int32), out.ravel())
    return out


def best_swim_m(swims: Array) -> int | None:
    """Return the narrowest of some values of `swim_grid`: 0 on foot, and None by boat."""
    best = int(swims.min(initial=_BY_BOAT))
    return None if best == _BY_BOAT else best


def reach_fields(swim_m: int | None) -> dict[str, str | int | None]:
    """Return how a place is reached, and the widest swim if the answer is `swim`."""
    return {"reach": reach_name(swim_m), "swim_m": swim_m or None}


def reach_name(swim_m: int | None) -> str:
    """Return `walk`, `swim` or `boat`."""
    return "boat" if swim_m is None else "swim" if swim_m else "walk"
