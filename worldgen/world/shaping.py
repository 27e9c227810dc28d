"""The ground that locations level and smooth.

Source: the game's `TerrainModifier` and `Heightmap`, as ported in valheim-world-editor.
"""

import math

import numpy as np

from worldgen.base.arrays import Array, record_type
from worldgen.compiled.jit import inline
from worldgen.game.tables.locations import LocationType
from worldgen.game.tables.shaping import seeded_modifiers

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


def modifiers_of(located: dict[LocationType, Array]) -> Array:
    """Return the modifiers of some locations, which are rows with `x` and `z`, in the order that the game applies."""
    parts = [np.zeros(0, MODIFIER)]
    for kind, rows in located.items():
        for modifier in seeded_modifiers()[kind.prefab]:
            part = np.zeros(len(rows), MODIFIER).view(np.recarray)
            part.origin_x, part.origin_z, part.floats = rows["x"], rows["z"], modifier.floats
            part.x, part.z = (
                np.floor(part.origin_x + modifier.at[0] + 0.5),
                np.floor(part.origin_z + modifier.at[2] + 0.5),
            )
            part.target_m = modifier.at[1] + modifier.level_offset
            part.level_radius_m = _OFF if modifier.level_radius is None else modifier.level_radius
            part.smooth_radius_m, part.power = modifier.smooth_radius or _OFF, modifier.power or 1
            part.reach_m = np.ceil(np.maximum(part.level_radius_m, part.smooth_radius_m))
            part.square, part.order = modifier.square, modifier.order
            parts.append(part)
    modifiers = np.concatenate(parts, dtype=MODIFIER)
    return modifiers[np.lexsort((np.hypot(modifiers["origin_x"], modifiers["origin_z"]), modifiers["order"]))]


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
