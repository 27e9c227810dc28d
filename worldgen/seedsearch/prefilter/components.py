"""One biome's mask cut into sectors, by runs of cells, with heights on demand."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, record_type
from worldgen.compiled.groups import connect, root_of
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    any_lane,
    gather,
    lane_numbers,
    load,
    set_lanes,
    splat,
    sqrt,
    trailing_zeros,
)
from worldgen.game.biomes import OCEAN
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.seedsearch.prefilter.masks import LONG_WORD, Window
from worldgen.terrain.base_height import base_height
from worldgen.terrain.carving import Discs
from worldgen.terrain.heights import ground
from worldgen.terrain.parameters import TerrainParameters
from worldgen.variants.sectors import MEASURES, mid_height_m, set_centre

# Ten times what any world seen needs. Past them, the screen lets a seed through undecided.
MAX_SECTORS = 8192
_MAX_RUNS = 250_000
_MAX_EDGES = 1_000_000
OVERFLOW = -1

# A stretch of the biome's cells in one row.
_RUN = record_type(
    row=np.int32,
    start=np.int32,  # Columns, the second excluded.
    stop=np.int32,
    first_edge=np.int32,  # Its edge cells, as positions in `edge_columns`.
    stop_edge=np.int32,
    column_sum=np.int32,  # Of those cells.
    next=np.int32,  # The next run of the same sector.
)
# A sector's chain of runs. `cut` marks one that may go on outside the window.
_LINK = record_type(first_run=np.int32, last_run=np.int32, cell_count=np.int32, cut=np.int32)
NO_RUN = -1
_ONE, _TOP = np.uint64(1), np.uint64(63)


class Components(NamedTuple):
    """Room for the sectors of one biome, numbered in scan order."""

    mask: Array2[np.uint64]  # [row, word of 64 cells]
    mask_words: Array2[np.int32]  # The same memory in the atlas's words of 32.
    runs: Annotated[Array, _RUN]  # In scan order.
    parents: Array1[np.int32]  # By run: an earlier one that it touches, or itself.
    numbers: Array1[np.int32]  # By run: its sector's number. Set only for a sector's first run.
    edge_columns: Array1[np.int32]
    measures: Annotated[Array, MEASURES]  # By sector.
    links: Annotated[Array, _LINK]  # By sector.
    cell_columns: Array1[np.int32]  # The edge cells of the one sector whose heights are being computed.
    cell_rows: Array1[np.int32]


def new_labelling() -> Components:
    """Return the room that one thread needs."""
    mask = np.zeros((GRID_SIZE, GRID_SIZE // LONG_WORD), np.uint64)
    return Components(
        mask=mask,
        mask_words=mask.view(np.int32),
        runs=np.empty(_MAX_RUNS, _RUN),
        parents=np.empty(_MAX_RUNS, np.int32),
        numbers=np.empty(_MAX_RUNS, np.int32),
        edge_columns=np.empty(_MAX_EDGES, np.int32),
        measures=np.zeros(MAX_SECTORS, MEASURES),
        links=np.empty(MAX_SECTORS, _LINK),
        cell_columns=np.empty(_MAX_EDGES + WIDTH, np.int32),
        cell_rows=np.empty(_MAX_EDGES + WIDTH, np.int32),
    )


@inline
def _read_row(room: Components, window: Window, row: int, run_count: int, edge_count: int) -> tuple[int, int]:
    """Append a row's runs and edge cells. Both ends of a run are edge cells, so one walk over those finds all."""
    mask, column_sum = room.mask, 0
    for word in range(window.first_word, window.stop_word):
        cells = mask[row, word]
        if not cells:
            continue
        west, east = cells << _ONE | mask[row, word - 1] >> _TOP, cells >> _ONE | mask[row, word + 1] << _TOP
        edges = cells & ~(west & east & mask[row - 1, word] & mask[row + 1, word])
        while edges:
            bit = trailing_zeros(edges)
            column, run = word * LONG_WORD + bit, room.runs[run_count]
            if not west >> np.uint64(bit) & _ONE:
                run.row, run.start, run.first_edge, column_sum = row, column, edge_count, 0
            room.edge_columns[edge_count] = column
            edge_count, column_sum = edge_count + 1, column_sum + column
            if not east >> np.uint64(bit) & _ONE:
                run.stop, run.stop_edge, run.column_sum = column + 1, edge_count, column_sum
                room.parents[run_count] = run_count
                run_count += 1
            edges &= edges - _ONE
    return run_count, edge_count


@inline
def _gather_sectors(room: Components, window: Window, biome: int, run_count: int, as_one: bool) -> int:
    count = 0
    for index in range(run_count):
        run, root = room.runs[index], 0 if as_one else root_of(room.parents, index)
        if root == index:
            if count == MAX_SECTORS:
                return OVERFLOW
            sector, link = room.measures[count], room.links[count]
            sector.biome, sector.edge_count, sector.mid_height_m = biome, 0, math.nan
            sector.column_sum = sector.row_sum = 0.0
            link.first_run, link.cell_count, link.cut = index, 0, 0
            room.numbers[index] = count
            count += 1
        else:
            room.runs[room.links[room.numbers[root]].last_run].next = index
        sector, link = room.measures[room.numbers[root]], room.links[room.numbers[root]]
        edges = run.stop_edge - run.first_edge
        # Summed run by run, these equal the game's float32 sums while they stay below 2^24, as a patch's do.
        sector.edge_count += edges
        sector.column_sum += run.column_sum
        sector.row_sum += edges * run.row
        run.next, link.last_run = NO_RUN, index
        link.cell_count += run.stop - run.start
        link.cut |= run.row == window.first_row or run.row == window.stop_row - 1
        link.cut |= run.start == window.first_word * LONG_WORD or run.stop == window.stop_word * LONG_WORD
    for number in range(count):
        set_centre(room.measures[number])
    return count


@routine
def find_sectors(room: Components, window: Window, biome: int, as_one: bool) -> int:
    """Number and measure the sectors of the mask. Return how many there are, or `OVERFLOW`."""
    runs, run_count, edge_count, below = room.runs, 0, 0, 0
    for row in range(window.first_row, window.stop_row):
        if run_count + GRID_SIZE > _MAX_RUNS or edge_count + GRID_SIZE > _MAX_EDGES:
            return OVERFLOW
        row_start = run_count
        run_count, edge_count = _read_row(room, window, row, run_count, edge_count)
        current = row_start
        while below < row_start and current < run_count:
            if runs[below].start < runs[current].stop and runs[current].start < runs[below].stop:
                connect(room.parents, below, current)
            if runs[below].stop < runs[current].stop:
                below += 1
            else:
                current += 1
        below = row_start
    return _gather_sectors(room, window, biome, run_count, as_one)


@routine
def _heights_m(terrain: TerrainParameters, discs: Discs, biome: int, x: Floats, z: Floats) -> Floats:
    heights_m, _ = ground(terrain, discs, x, z, base_height(terrain, x, z), splat(biome))
    return heights_m


@routine
def sector_mid_height_m(room: Components, terrain: TerrainParameters, discs: Discs, number: int) -> float:
    """Return a sector's mid height, computing it if this is the first time."""
    sector, columns, rows = room.measures[number], room.cell_columns, room.cell_rows
    if not math.isnan(sector.mid_height_m):
        return sector.mid_height_m
    count, index = 0, room.links[number].first_run
    while index != NO_RUN:
        run = room.runs[index]
        for edge in range(run.first_edge, run.stop_edge):
            columns[count], rows[count] = room.edge_columns[edge], run.row
            count += 1
        index = run.next
    for spare in range(count, count + WIDTH):
        columns[spare], rows[spare] = columns[0], rows[0]
    lowest_m, highest_m = math.inf, -math.inf
    for first in range(0, count, WIDTH):
        heights_m = _heights_m(
            terrain, discs, sector.biome, gather(AXIS_M, load(columns, first)), gather(AXIS_M, load(rows, first))
        )
        for lane in range(WIDTH):
            lowest_m, highest_m = min(lowest_m, heights_m[lane]), max(highest_m, heights_m[lane])
    sector.mid_height_m = mid_height_m(lowest_m, highest_m)
    return sector.mid_height_m


@routine
def has_land(
    room: Components, terrain: TerrainParameters, discs: Discs, number: int, within_m: float, cells: int
) -> bool:
    """Return whether a sector has this many cells of land within a distance. For the Ocean, water counts."""
    if room.links[number].cell_count < cells:
        return False
    biome, index = room.measures[number].biome, room.links[number].first_run
    while index != NO_RUN and cells > 0:
        run = room.runs[index]
        for first in range(run.start, run.stop, WIDTH):
            x, z = load(AXIS_M, first), splat(AXIS_M[run.row])
            counts = (lane_numbers() < run.stop - first) & (sqrt(x * x + z * z) <= within_m)
            if biome != OCEAN and any_lane(counts):
                counts &= _heights_m(terrain, discs, biome, x, z) >= SEA_LEVEL_M
            for _ in set_lanes(counts):
                cells -= 1
        index = run.next
    return cells <= 0
