"""What a player wants to know about a placed variant: how much land it has, and where to go."""

from dataclasses import dataclass

from worldgen.game.biomes import Biome
from worldgen.game.positions import Position
from worldgen.game.tables.variants import Variant
from worldgen.variants.sector_cells import SectorCells


@dataclass(frozen=True)
class Placement:
    """One variant on one sector. A sector can carry several."""

    variant: str
    sector: int
    biome: Biome
    centre: Position
    distance_m: float  # From the world's centre to the sector's.
    area_ha: float
    land_ha: float
    go_to: Position  # Inside the sector, and on dry land if it has any.
    star_multiplier: float  # This variant's own. Those of a sector's variants multiply.


def describe(variant: Variant, sector: SectorCells) -> Placement:
    return Placement(
        variant=variant.name,
        sector=sector.number,
        biome=sector.biome,
        centre=sector.centre,
        distance_m=sector.distance_m,
        area_ha=sector.size_ha,
        land_ha=sector.land_ha,
        go_to=sector.go_to,
        star_multiplier=variant.star_multiplier,
    )
