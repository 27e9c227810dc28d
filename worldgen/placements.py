"""What a player wants to know about a placed variant: how much land it has, and where to go."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_HA, OUTSIDE_GRID_HEIGHT_M, SEA_LEVEL_M
from worldgen.game.tables.variants import Variant
from worldgen.sectors import Sector


@dataclass(frozen=True)
class Placement:
    """One variant on one sector. A sector can carry several."""

    variant: str
    sector: int
    biome: Biome
    centre: tuple[float, float]
    distance_m: float  # From the world's centre to the sector's.
    area_ha: float
    land_ha: float
    go_to: tuple[float, float]  # Inside the sector, and on dry land if it has any.
    star_multiplier: float  # This variant's own. Those of a sector's variants multiply.


def cells_of(grid: Array, numbers: Iterable[int]) -> dict[int, tuple[Array, Array]]:
    """Return the rows and columns of some sectors' cells."""
    flat = grid.ravel()
    starts = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    owners, lengths = flat[starts], np.diff(starts, append=flat.size)
    cells = {}
    for number in numbers:
        run_starts, run_lengths = starts[owners == number], lengths[owners == number]
        offsets = np.repeat(run_starts - (np.cumsum(run_lengths) - run_lengths), run_lengths)
        cells[number] = np.divmod(offsets + np.arange(len(offsets)), grid.shape[1])
    return cells


def innermost(rows: Array, columns: Array) -> Array:
    """Return which of some cells are the last to remain when their patch is peeled from the outside."""
    rows, columns = rows - rows.min() + 1, columns - columns.min() + 1
    patch = np.zeros((rows.max() + 2, columns.max() + 2), np.bool_)
    patch[rows, columns] = True
    while True:
        core = patch[1:-1, 1:-1] & patch[:-2, 1:-1] & patch[2:, 1:-1] & patch[1:-1, :-2] & patch[1:-1, 2:]
        if not core.any():
            return np.asarray(patch[rows, columns])
        patch[1:-1, 1:-1] = core


def _land_and_go_to(rows: Array, columns: Array, heights_m: Array) -> tuple[float, tuple[float, float]]:
    land = heights_m >= SEA_LEVEL_M
    chosen = np.flatnonzero(land) if land.any() else np.flatnonzero(heights_m > OUTSIDE_GRID_HEIGHT_M)
    chosen = chosen[innermost(rows[chosen], columns[chosen])]
    best = chosen[np.argmax(heights_m[chosen])]
    return round(int(land.sum()) * CELL_HA, 4), (float(AXIS_M[columns[best]]), float(AXIS_M[rows[best]]))


def describe(
    placed: list[tuple[Variant, int]],
    sectors: tuple[Sector, ...],
    grid: Array,
    heights_at: Callable[[Array, Array], Array],
) -> tuple[Placement, ...]:
    """Return the full record of each (variant, sector number). Heights are asked for by row and column."""
    cells = cells_of(grid, {number for _, number in placed})
    land = {number: _land_and_go_to(*where, heights_at(*where)) for number, where in cells.items()}
    return tuple(
        Placement(v.name, n, s.biome, s.centre, s.distance_m, s.area_ha, *land[n], v.star_multiplier)
        for v, n in placed
        for s in [sectors[n]]
    )
