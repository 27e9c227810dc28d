"""Sectors as polygons, in game metres. Each cell is the square that the game's look-up gives it."""

from collections.abc import Iterator

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M

_Corner = tuple[int, int]
Ring = list[list[int]]  # Closed; anticlockwise around a patch and clockwise around a hole.

# For the south, east, north and west side of a cell: the step along it, and the corner at which it begins.
_SIDES = (((1, 0), (0, 0)), ((0, 1), (1, 0)), ((-1, 0), (1, 1)), ((0, -1), (0, 1)))


def _loops(edges: set[tuple[int, int, int]]) -> Iterator[list[_Corner]]:
    """Join directed edges into loops that do not touch themselves, keeping only the corners."""
    for start in sorted(edges):
        if start not in edges:
            continue
        (x, z, side), corners = start, dict[_Corner, None]()
        while True:
            edges.remove((x, z, side))
            (step_x, step_z), _ = _SIDES[side]
            x, z = x + step_x, z + step_z
            turn = next(t % 4 for t in (side + 1, side, side + 3) if (x, z, t % 4) in edges or (x, z, t % 4) == start)
            if turn != side:
                if (x, z) in corners:  # Two cells meet at a corner only; the part since then is a loop of its own.
                    loop = [corners.popitem()[0]]
                    while loop[-1] != (x, z):
                        loop.append(corners.popitem()[0])
                    yield loop[::-1]
                corners[x, z] = None
            side = turn
            if (x, z, side) == start:
                break
        yield list(corners)


def _twice_area(loop: list[_Corner]) -> int:
    return sum(x0 * z1 - x1 * z0 for (x0, z0), (x1, z1) in zip(loop, loop[1:] + loop[:1], strict=True))


def polygon(rows: Array, columns: Array) -> list[Ring]:
    """Return the outer ring and the holes of cells that are connected through their sides."""
    first_row, first_column = int(rows.min()) - 1, int(columns.min()) - 1
    patch = np.zeros((rows.max() - first_row + 2, columns.max() - first_column + 2), np.bool_)
    patch[rows - first_row, columns - first_column] = True
    edges = set()
    for side, ((along_x, along_z), (start_x, start_z)) in enumerate(_SIDES):
        z, x = np.nonzero(patch & ~np.roll(patch, (along_x, -along_z), axis=(0, 1)))
        edges |= {(*corner, side) for corner in zip((x + start_x).tolist(), (z + start_z).tolist(), strict=True)}
    west_m, south_m = (int(AXIS_M[0]) + first * CELL_M for first in (first_column, first_row))
    loops = sorted(_loops(edges), key=_twice_area, reverse=True)
    return [[[west_m + x * CELL_M, south_m + z * CELL_M] for x, z in loop + loop[:1]] for loop in loops]
