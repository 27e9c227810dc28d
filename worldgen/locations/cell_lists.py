"""Each biome's list of grid cells. The game draws a location's zone from it by position, so the order matters.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

from collections.abc import Callable, Iterable

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import trailing_zeros
from worldgen.compiled.threads import one_each, thread_count
from worldgen.game.biomes import WHOLE_BIOMES, Biome
from worldgen.game.grid import GRID_SIZE


@inline
def _take(unmarked: Array, cell: int) -> int:
    """Clear a cell's bit, and return what it was."""
    word, bit = cell >> 5, cell & 31
    was_set = unmarked[word] >> bit & 1
    unmarked[word] &= ~(1 << bit)
    return int(was_set)


@inline
def _flood(unmarked: Array, start: int, stack: Array, cells: Array, count: int) -> int:
    stack[0], depth = start, 1
    _take(unmarked, start)  # The game never lists a sector's first cell.
    while depth:
        depth -= 1
        cell = stack[depth]
        for neighbour in (cell + 1, cell - 1, cell + GRID_SIZE, cell - GRID_SIZE):
            if _take(unmarked, neighbour):
                cells[count] = stack[depth] = neighbour
                count, depth = count + 1, depth + 1
    return count


@kernel
def _list_cells(unmarked: Array1[np.uint32], stack: Array1[np.int32], cells: Array1[np.int32]) -> int:
    count = 0
    for word in range(len(unmarked)):
        while unmarked[word]:
            count = _flood(unmarked, 32 * word + trailing_zeros(unmarked[word]), stack, cells, count)
    return count


def masked_cells(mask: Array) -> Array:
    """Return the cells whose bits are set in a mask, sector by sector, in the order of the game's flood fill."""
    unmarked = mask.flatten().view(np.uint32)
    stack, cells = np.empty((2, 32 * np.count_nonzero(unmarked)), np.int32)
    return cells[: _list_cells(unmarked, stack, cells)].copy()


def biome_cells(biome_grid: Array, biome: int) -> Array:
    """Return a biome's cells as row * 2048 + column, in the game's order."""
    if biome in WHOLE_BIOMES:
        return np.flatnonzero(biome_grid == biome).astype(np.int32)
    return masked_cells(np.packbits(biome_grid == biome, bitorder="little"))


class CellLists:
    """The lists of one world, each made on first use. It is given a biome's cells, and which of those are dry."""

    def __init__(self, cells_of: Callable[[Biome], Array], are_dry: Callable[[Array, Biome], Array]) -> None:
        self._cells_of, self._are_dry = cells_of, are_dry
        self._lists: dict[tuple[Biome, bool], Array] = {}

    def cells(self, biome: Biome, *, on_land: bool) -> Array:
        """Return a biome's list, or its list of land. If it has no land, that is all of it too."""
        if (biome, on_land) not in self._lists:
            self._lists[biome, on_land] = self._land(biome) if on_land else self._cells_of(biome)
        return self._lists[biome, on_land]

    def prepare(self, wanted: Iterable[tuple[Biome, bool]]) -> None:
        """Make some lists, given by biome and `on_land`, on all threads. Each biome's are made by one of them."""
        by_biome: dict[Biome, list[bool]] = {}
        for biome, on_land in wanted:
            if (biome, on_land) not in self._lists:
                by_biome.setdefault(biome, []).append(on_land)

        def make(biome: Biome) -> list[Array]:
            return [self.cells(biome, on_land=on_land) for on_land in by_biome[biome]]

        if len(by_biome) > 1 and thread_count() > 1:
            list(one_each(make, by_biome, thread_count()))

    def _land(self, biome: Biome) -> Array:
        cells = self.cells(biome, on_land=False)
        land = cells.compress(self._are_dry(cells, biome))
        return land if len(land) else cells
