"""The tests of the ground that spawn entries and vegetation entries share.

Source: the game's `SpawnSystem`, and its vegetation pass as described in SeedLab.
"""

import math

import numpy as np

from worldgen.compiled.jit import inline
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.tables.entries import UNLIMITED, ZONE_KINDS, Entry
from worldgen.stages.surface import Spot
from worldgen.terrain.arithmetic import within

# For `record_type`. The pairs are ranges, and `upright` is the cosine of the slope. The game holds its
# tables' numbers as float32.
GROUND_FIELDS = {
    "biomes": int,
    "zone_kind": int,
    "altitude_m": (np.float32, 2),
    "upright": (float, 2),
    "sea_depth_m": (np.float32, 2),
}


def ground_values(entry: Entry) -> dict[str, object]:
    """Return an entry's values for `GROUND_FIELDS`."""
    return {
        "biomes": entry.biomes.value,
        "zone_kind": ZONE_KINDS[entry.zone_kind],
        "altitude_m": entry.altitude_m,
        "upright": [math.cos(math.radians(degrees)) for degrees in reversed(entry.tilt_deg)],
        "sea_depth_m": entry.ocean_depth_m or UNLIMITED,
    }


@inline
def suits_ground(rule: np.recarray, spot: Spot) -> bool:
    """Return whether the ground passes an entry's tests of biome, zone, altitude, slope and sea depth."""
    return (
        rule.biomes & spot.biome != 0
        and rule.zone_kind & spot.zone_kind != 0
        and within(spot.height_m - SEA_LEVEL_M, rule.altitude_m)
        and within(spot.upright, rule.upright)
        and within(spot.sea_depth_m, rule.sea_depth_m)
    )
