"""The start island: the cells that are joined to the start without deep water between. No other height is computed."""

from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.base.lazy import cached_once
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, lane_bits, lane_numbers, splat
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_HA, CELL_M, GRID_SIZE, SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.stages.arrival import cells_around, point_to_walk_to
from worldgen.terrain.cell_ground import CellGround, cell_heights, heights_of
from worldgen.terrain.grid_biomes import ANY_BIOME
from worldgen.variants.sector_cells import SectorCells

# A group is 16 cells of a row, with a bit for each. Cell c is bit c % 16 of group c // 16.
_GROUPS_PER_ROW = GRID_SIZE // WIDTH
_ALL = (1 << WIDTH) - 1
_OPEN, _DRY, _REACHED, _KNOWN = range(4)  # The planes of the flood's state.


def start_cell(source: CellGround, start: Position) -> int:
    """Return the cell from which every way begins: the highest around the start."""
    around = cells_around(*start)
    return int(around[cell_heights(source, around).argmax()])


def cells_in_groups(groups: Array) -> Array:
    used = np.flatnonzero(groups != 0)
    bits = np.flatnonzero(np.unpackbits(groups[used].view(np.uint8), bitorder="little").view(np.bool_))
    return used[bits // WIDTH] * WIDTH + bits % WIDTH


@inline
def _count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


@kernel
def _flood(
    source: CellGround, lowest_m: float, state: Array2[np.uint16], stack: Array1[np.int64], depth: int
) -> tuple[int, int]:
    """Flood from the entries of the stack, each a group above 16 bits of cells. Count all reached, and the dry ones."""
    reached = dry = 0
    while depth:
        depth -= 1
        group, entered = stack[depth] >> WIDTH, stack[depth] & _ALL
        if not state[_KNOWN, group]:
            row, column = group // _GROUPS_PER_ROW, group % _GROUPS_PER_ROW * WIDTH
            heights_m = heights_of(source, splat(row), lane_numbers() + column, ANY_BIOME, True)
            state[_OPEN, group] = lane_bits(heights_m >= lowest_m)
            state[_DRY, group] = lane_bits(heights_m >= SEA_LEVEL_M)
            state[_KNOWN, group] = 1
        free = np.int64(state[_OPEN, group]) & ~np.int64(state[_REACHED, group])
        new, before = entered & free, 0
        while new != before:
            new, before = (new | new << 1 | new >> 1) & free, new
        state[_REACHED, group] |= new
        reached, dry = reached + _count_bits(new), dry + _count_bits(new & np.int64(state[_DRY, group]))
        # No land lies near the grid's border, so all four neighbours exist.
        east, west = new >> WIDTH - 1, new << WIDTH - 1 & _ALL
        for step, cells in ((_GROUPS_PER_ROW, new), (-_GROUPS_PER_ROW, new), (1, east), (-1, west)):
            if cells:
                stack[depth] = (group + step) << WIDTH | cells
                depth += 1
    return reached, dry


@dataclass(frozen=True, eq=False)
class Island:
    """Cells that are joined side to side, none of them below some height."""

    groups: Array
    dry_groups: Array  # Has the bits of its dry cells, and others beyond it.
    size_ha: float
    land_ha: float

    @cached_once
    def radius_m(self) -> float:
        """A distance from the world's centre that none of it lies beyond."""
        rows, groups = np.divmod(np.flatnonzero(self.groups != 0), _GROUPS_PER_ROW)
        return float(np.hypot(AXIS_M[rows], AXIS_M[groups * WIDTH]).max(initial=0)) + WIDTH * CELL_M

    def holds(self, cells: Array) -> Array:
        """Return which of some cells, given as row * 2048 + column, are part of it."""
        return self.groups[cells // WIDTH] >> cells % WIDTH & 1 == 1

    def reaches(self, x: float, z: float) -> bool:
        return bool(self.holds(cells_around(x, z)).any())

    def land_points(self) -> tuple[Array, Array]:
        """Return the x and the z of its dry cells."""
        rows, columns = np.divmod(cells_in_groups(self.groups & self.dry_groups), GRID_SIZE)
        return AXIS_M[columns].astype(np.float64), AXIS_M[rows].astype(np.float64)

    def walk_to(self, sector: SectorCells) -> Position | None:
        return point_to_walk_to(sector, self.holds)


def entries_of(cells: Array) -> Array:
    """Return cells from which to flood, in the form that `flood` takes."""
    groups, which = np.unique(cells // WIDTH, return_inverse=True)
    return groups.astype(np.int64) << WIDTH | np.bincount(which, 1 << cells % WIDTH).astype(np.int64)


def flood(source: CellGround, entries: Array, lowest_m: float) -> Island:
    """Return all that is joined to some cells by ground at or above a height."""
    state = np.zeros((4, GRID_SIZE * _GROUPS_PER_ROW), np.uint16)
    # A step that reaches a cell takes one entry and adds up to four. Unwritten pages take no memory.
    stack = np.empty(3 * GRID_SIZE**2, np.int64)
    stack[: len(entries)] = entries
    reached, dry = _flood(source, lowest_m, state, stack, len(entries))
    return Island(state[_REACHED], state[_DRY], size_ha=round(reached * CELL_HA, 4), land_ha=round(dry * CELL_HA, 4))


def island_at(source: CellGround, start: Position, lowest_m: float) -> Island:
    """Return all that is joined to the start by ground at or above a height."""
    return flood(source, entries_of(np.array([start_cell(source, start)])), lowest_m)
