"""The locations around some zones, without placing more types than can lie there."""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.grid import CELL_M
from worldgen.game.tables.locations import LocationType, location_types
from worldgen.game.zones import ZONE_M
from worldgen.stages.stages import Stages

_FEW_ZONES = 2000


def _types_near(stages: Stages, zones: Array) -> list[LocationType]:
    """Return the location types that can lie in or beside some zones. The later ones take long to place."""
    if stages.saved or len(zones) > _FEW_ZONES:
        return list(location_types())
    offsets_m = np.arange(-1.5 * ZONE_M, 1.5 * ZONE_M + 1, CELL_M)
    sectors = np.zeros(len(stages.sectors), np.bool_)
    x, z = zones.T[..., None, None] * ZONE_M
    sectors[stages.sectors_at(x + offsets_m, z + offsets_m[:, None])] = True
    biomes = Biome(int(np.bitwise_or.reduce(stages.sector_biomes[sectors])))
    variants = [variant for variant, number in stages.assignments if sectors[number]]
    return [kind for kind in location_types() if kind.biomes & biomes and kind.belongs(variants)]


def locations_near(stages: Stages, zones: Array) -> dict[LocationType, Array]:
    """Return the locations around some zones. Of several candidates, any one is seldom built, so none counts."""
    kinds, near = _types_near(stages, zones), {}
    locator, (west, south), (east, north) = (
        stages.location_source(kinds),
        (zones.min(0) - 2) * ZONE_M,
        (zones.max(0) + 2) * ZONE_M,
    )
    for kind in kinds:
        rows = locator.rows_of(kind)
        inside = (rows["x"] > west) & (rows["x"] < east) & (rows["z"] > south) & (rows["z"] < north)
        if inside.any() and (len(rows) == 1 or not kind.has_candidates):
            near[kind] = rows[inside]
    return near
