"""The locations around some zones, and the ground that they level and smooth.

Source: the game's `TerrainModifier` and `Heightmap`, as ported in valheim-world-editor.
"""

import math
from collections.abc import Iterable

import numpy as np

from worldgen.base.arrays import Array, record_type
from worldgen.compiled.jit import inline
from worldgen.game.biomes import Biome
from worldgen.game.grid import CELL_M, ZONE_M
from worldgen.game.tables.locations import LocationType, location_types
from worldgen.game.tables.shaping import GroundModifier, seeded_modifiers
from worldgen.stages.stages import Stages

_OFF = -1.0  # A radius that no vertex is within.

# One modifier of one location.
MODIFIER = record_type(
    x=float,  # It is snapped to a vertex.
    z=float,
    origin_x=float,
    origin_z=float,
    floats=bool,
    target_m=float,  # Above the location's origin, until the height of that is added.
    level_radius_m=float,
    square=bool,
    smooth_radius_m=float,
    power=float,
    reach_m=float,  # Along either axis.
    order=int,
)
_FEW_ZONES = 2000


def placed(modifier: GroundModifier, x: Array, z: Array, heading_deg: Array | float = 0.0) -> Array:
    """Return a modifier's rows for some origins."""
    rows = np.zeros(len(x), MODIFIER).view(np.recarray)
    rows.origin_x, rows.origin_z, rows.floats = x, z, modifier.floats
    offset = complex(modifier.at[0], modifier.at[2]) * np.exp(-1j * np.radians(heading_deg))
    rows.x, rows.z = np.floor(rows.origin_x + offset.real + 0.5), np.floor(rows.origin_z + offset.imag + 0.5)
    rows.target_m = modifier.at[1] + modifier.level_offset
    rows.level_radius_m = _OFF if modifier.level_radius is None else modifier.level_radius
    rows.smooth_radius_m, rows.power = modifier.smooth_radius or _OFF, modifier.power or 1
    rows.reach_m = np.ceil(np.maximum(rows.level_radius_m, rows.smooth_radius_m))
    rows.square, rows.order = modifier.square, modifier.order
    return rows


def joined(parts: Iterable[Array]) -> Array:
    return np.concatenate([np.zeros(0, MODIFIER), *parts], dtype=MODIFIER)


def in_order(modifiers: Array) -> Array:
    """Return locations' modifiers in the order that the game applies them."""
    return modifiers[np.lexsort((np.hypot(modifiers["origin_x"], modifiers["origin_z"]), modifiers["order"]))]


def modifiers_of(located: dict[LocationType, Array]) -> Array:
    """Return the modifiers that the seed gives some locations, which are rows with `x` and `z`, in order."""
    return in_order(
        joined(
            placed(modifier, rows["x"], rows["z"])
            for location_type, rows in located.items()
            for modifier in seeded_modifiers()[location_type.prefab]
        )
    )


@inline
def shaped_m(modifier: np.recarray, x: float, z: float, height_m: float) -> float:
    """Return the height of a vertex after one modifier."""
    east, north = abs(x - modifier.x), abs(z - modifier.z)
    away_m = math.sqrt(east * east + north * north)
    if max(east, north) <= math.ceil(modifier.level_radius_m) if modifier.square else away_m <= modifier.level_radius_m:
        height_m = modifier.target_m
    if away_m <= modifier.smooth_radius_m:
        height_m += (modifier.target_m - height_m) * (1 - (away_m / modifier.smooth_radius_m) ** modifier.power)
    return height_m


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
    return [row for row in location_types() if row.biomes & biomes and row.belongs(variants)]


def locations_near(stages: Stages, zones: Array) -> dict[LocationType, Array]:
    """Return the locations around some zones. Of several candidates, any one is seldom built, so none counts."""
    types = _types_near(stages, zones)
    source = stages.location_source(types)
    west, south = (zones.min(0) - 2) * ZONE_M
    east, north = (zones.max(0) + 2) * ZONE_M
    near = {}
    for location_type in types:
        rows = source.rows_of(location_type)
        inside = (rows["x"] > west) & (rows["x"] < east) & (rows["z"] > south) & (rows["z"] < north)
        if inside.any() and (len(rows) == 1 or not location_type.has_candidates):
            near[location_type] = rows[inside]
    return near
