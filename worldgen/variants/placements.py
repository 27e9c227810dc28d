"""What a player wants to know about a placed variant: how much land it has, and where to go."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_HA, OUTSIDE_GRID_HEIGHT_M, SEA_LEVEL_M
from worldgen.game.tables.variants import Variant
from worldgen.variants.cells import cells_of, innermost
from worldgen.variants.sectors import Sector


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
    placements = []
    for variant, number in placed:
        sector, (land_ha, go_to) = sectors[number], land[number]
        placement = Placement(
            variant=variant.name,
            sector=number,
            biome=sector.biome,
            centre=sector.centre,
            distance_m=sector.distance_m,
            area_ha=sector.area_ha,
            land_ha=land_ha,
            go_to=go_to,
            star_multiplier=variant.star_multiplier,
        )
        placements.append(placement)
    return tuple(placements)
