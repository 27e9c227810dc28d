"""Sectors: the connected patches of one biome, numbered and measured as the game does it.

Source: SeedLab's `BiomeField` and valheim-world-editor's `AltBiomeLayout`, both ports of the game's code.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, ReadOnly, record_type
from worldgen.compiled.groups import connect, root_of
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, f32, lane_numbers, load, set_lanes
from worldgen.game.biomes import BY_INDEX, WHOLE_BIOMES, Biome
from worldgen.game.grid import CELL_HA, CELL_M, GRID_SIZE
from worldgen.game.positions import Position
from worldgen.terrain.arithmetic import length

_FIRST_PATCH = len(WHOLE_BIOMES)
_WHOLE_NUMBERS = np.array([WHOLE_BIOMES.index(index) if index in WHOLE_BIOMES else -1 for index in range(10)])

# What placement needs to know of a sector. All of it is measured on the edge cells.
MEASURES = record_type(
    biome=np.int32,
    edge_count=np.int32,
    neighbour_biomes=np.int32,  # One bit for each biome index.
    column_sum=np.float32,
    row_sum=np.float32,
    centre_x=np.float32,
    centre_z=np.float32,
    distance_m=np.float32,
    lowest_m=np.float32,
    highest_m=np.float32,
    mid_height_m=np.float32,
)


@dataclass(frozen=True)
class Sector:
    """A patch of one biome. All but `area_ha` is measured on its edge cells only, as in the game."""

    number: int
    biome: Biome
    edge_count: int  # The game's only notion of size.
    centre: Position  # The mean of the edge; it need not lie in the sector.
    distance_m: float
    lowest_m: float
    highest_m: float
    mid_height_m: float
    neighbours: tuple[int, ...]  # The game's own list, which is incomplete.
    area_ha: float


class SectorRuns(NamedTuple):
    """The flat grid as stretches of one sector each."""

    starts: Array
    lengths: Array
    numbers: Array


class Partition(NamedTuple):
    """A grid cut into sectors."""

    grid: Array  # Sector numbers, [z, x].
    measures: Array  # `MEASURES`, by sector number.
    sectors: tuple[Sector, ...]
    runs: SectorRuns


@kernel
def _number_runs(
    starts: Array1[np.int64],
    biomes: Array1[np.int64],
    row_length: int,
    parents: Array1[np.int64],
    numbers: Array1[np.int32],
) -> None:
    """Give each run of cells its sector's number. A run is a stretch of one biome, and begins at a flat index."""
    below = 0
    for run in range(len(biomes)):
        while starts[below + 1] <= starts[run] - row_length:
            below += 1
        other = below
        while starts[other] < starts[run + 1] - row_length:
            if biomes[other] == biomes[run]:
                connect(parents, run, other)
            other += 1
    count = _FIRST_PATCH
    for run in range(len(biomes)):
        if _WHOLE_NUMBERS[biomes[run]] >= 0:
            numbers[run] = _WHOLE_NUMBERS[biomes[run]]
        elif parents[run] == run:
            numbers[run] = count
            count += 1
        else:
            numbers[run] = numbers[root_of(parents, run)]


@inline
def _centre_m(index_sum: float, edge_count: int) -> float:
    return f32((f32(index_sum / edge_count) - GRID_SIZE // 2) * CELL_M + CELL_M // 2)


@inline
def set_centre(sector: np.recarray) -> None:
    """Fill in a sector's centre and distance from its sums."""
    x, z = _centre_m(sector.column_sum, sector.edge_count), _centre_m(sector.row_sum, sector.edge_count)
    sector.centre_x, sector.centre_z, sector.distance_m = x, z, length(x, z)


@inline
def mid_height_m(lowest_m: float, highest_m: float) -> float:
    """Return what the game calls a sector's average height."""
    return f32((np.float64(lowest_m) + highest_m) / 2.0)


@kernel
def _measure(
    grid: Array2[np.int32],
    edges: Array1[np.int64],
    heights: Array1[np.float32],
    measures: Annotated[Array, MEASURES],
    first_met: Array2[np.int32],
) -> None:
    """Measure sectors on their edge cells. `first_met[a, b]` gets the count at which `a` first saw `b` beside it."""
    for cell in range(len(edges)):
        (row, column), height = divmod(edges[cell], grid.shape[1]), heights[cell]
        number = grid[row, column]
        sector = measures[number]
        if sector.edge_count == 0:
            sector.lowest_m = sector.highest_m = height
        sector.edge_count += 1
        sector.column_sum += column  # Rounded to float32 at each step, which the Ocean's sums are large enough to show.
        sector.row_sum += row
        sector.lowest_m, sector.highest_m = min(sector.lowest_m, height), max(sector.highest_m, height)
        for other in (grid[row, column - 1], grid[row, column + 1], grid[row - 1, column], grid[row + 1, column]):
            if other != number:  # The game takes only the first foreign sector beside each cell.
                if not first_met[number, other]:
                    first_met[number, other] = sector.edge_count
                    sector.neighbour_biomes |= 1 << measures[other].biome
                break
    for sector in measures:
        if sector.edge_count:
            set_centre(sector)
            sector.mid_height_m = mid_height_m(sector.lowest_m, sector.highest_m)


@kernel
def _find_borders(
    biomes: ReadOnly[Array1[np.uint8]], row_length: int, starts: Array1[np.int32], edges: Array1[np.int32]
) -> tuple[int, int]:
    """List the flat indices at which a run begins, and those of edge cells. Return how many there are of each."""
    starts[0], run_count, edge_count, stop = 0, 1, 0, len(biomes) - row_length
    for wanted in range(row_length, stop, WIDTH):
        first = min(wanted, stop - WIDTH)  # So that the last lanes stay within the grid.
        here = load(biomes, first)
        begins = here != load(biomes, first - 1)
        is_edge = begins | (here != load(biomes, first + 1))
        is_edge |= (here != load(biomes, first - row_length)) | (here != load(biomes, first + row_length))
        for lane in set_lanes(is_edge & (lane_numbers() >= wanted - first)):
            starts[run_count] = edges[edge_count] = first + lane
            run_count += begins[lane]
            edge_count += 0 < (first + lane) % row_length < row_length - 1
    starts[run_count] = len(biomes)
    return run_count, edge_count


def _records(measures: Array, first_met: Array, cell_counts: Array) -> tuple[Sector, ...]:
    numbers, others = np.divmod(np.flatnonzero(first_met != 0), len(first_met))
    order = np.argsort(first_met[numbers, others], kind="stable")
    neighbours: list[list[int]] = [[] for _ in first_met]
    for number, other in zip(numbers[order].tolist(), others[order].tolist(), strict=True):
        neighbours[number].append(other)
    fields = ["biome", "edge_count", "centre_x", "centre_z", "distance_m", "lowest_m", "highest_m", "mid_height_m"]
    areas_ha = (cell_counts * CELL_HA).round(4).tolist()
    return tuple(
        Sector(
            number=number,
            biome=BY_INDEX[biome],
            edge_count=edges,
            centre=(x, z),
            distance_m=distance,
            lowest_m=low,
            highest_m=high,
            mid_height_m=mid,
            neighbours=tuple(neighbours[number]),
            area_ha=areas_ha[number],
        )
        for number, (biome, edges, x, z, distance, low, high, mid) in enumerate(measures[fields].tolist())
    )


def partition(biomes: Array, heights_of: Callable[[Array], Array]) -> Partition:
    """Cut a grid of biome indices, whose border is Ocean, into sectors. Heights are asked for by flat index."""
    flat = biomes.ravel()
    room = np.empty((2, flat.size), np.int32)  # Unwritten pages take no memory.
    run_count, edge_count = _find_borders(flat, biomes.shape[1], room[0], room[1])
    starts, edges = room[0, : run_count + 1].astype(np.int64), room[1, :edge_count].astype(np.int64)
    run_biomes, run_lengths = flat[starts[:-1]].astype(np.int64), np.diff(starts)
    numbers = np.empty(len(run_biomes), np.int32)
    _number_runs(starts, run_biomes, biomes.shape[1], np.arange(len(numbers), dtype=np.int64), numbers)
    grid = np.repeat(numbers, run_lengths).reshape(biomes.shape)

    measures = np.zeros(numbers.max() + 1, MEASURES)
    measures["biome"][:_FIRST_PATCH] = WHOLE_BIOMES
    measures["biome"][numbers] = run_biomes
    first_met = np.zeros((len(measures), len(measures)), np.int32)
    _measure(grid, edges, heights_of(edges), measures, first_met)
    grid.flags.writeable = False
    sectors = _records(measures, first_met, np.bincount(numbers, run_lengths))
    return Partition(grid, measures, sectors, SectorRuns(starts=starts[:-1], lengths=run_lengths, numbers=numbers))
