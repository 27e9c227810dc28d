"""Where a creature can land: the game's point test, as far as it can be decided without objects and buildings.

Source: the game's `SpawnSystem`.
"""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array1, record_array, record_type
from worldgen.compiled.jit import kernel, routine
from worldgen.compiled.lanes import f32
from worldgen.game.biomes import Biome
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.entries import open_ended
from worldgen.game.tables.spawns import SpawnEntry
from worldgen.game.travel import LAVA_ABOVE
from worldgen.game.zones import zone_of
from worldgen.spawn.star_rolls import LEVEL_FIELDS, level_values
from worldgen.stages import Stages
from worldgen.stages.surface import (
    GROUND_FIELDS,
    Surface,
    forest_under,
    ground_values,
    spot_at,
    suits_ground,
    surface_of,
)
from worldgen.terrain.arithmetic import within
from worldgen.terrain.forest import FOREST_BELOW

_ASHLANDS = Biome.ASHLANDS.value
# An entry as the kernels read it. The fields after the shared ones are those of `SpawnEntry`.
RULE = record_type(
    **GROUND_FIELDS,
    **LEVEL_FIELDS,
    interval_s=float,
    chance_pct=float,
    spacing_m=float,
    group_radius_m=float,
    cap=int,
    group_size=(int, 2),
    ring_m=(float, 2),
    centre_distance_m=(float, 2),
    in_forest=bool,
    outside_forest=bool,
    on_lava=bool,
    off_lava=bool,
    near_player_ok=bool,
    by_day=bool,
    by_night=bool,
)


def spawn_rules_of(entries: Sequence[SpawnEntry], settings: SpawnSettings) -> Array:
    rows = (
        vars(entry)
        | ground_values(entry)
        | level_values(entry, settings)
        | {"centre_distance_m": open_ended(entry.centre_distance_m)}
        for entry in entries
    )
    return record_array(RULE, rows)


def surface_around(stages: Stages, x: float, z: float) -> Surface:
    """Return the 5 x 5 zones around a player, which hold all that spawns for them."""
    i, j = zone_of(x, z)
    return surface_of(stages, (i - 2, j - 2), 5, 5)


@routine
def landing_height_m(surface: Surface, rule: np.recarray, x: float, z: float, from_player_m: float) -> float:
    """Return the height of the ground if an entry's creature can land at a point, and else NaN."""
    spot = spot_at(surface, x, z)
    lava = spot.biome == _ASHLANDS and spot.mask > f32(LAVA_ABOVE)
    passes = (
        suits_ground(rule, spot)
        and within(math.hypot(x, z), rule.centre_distance_m)
        and (rule.near_player_ok or from_player_m >= rule.ring_m[0])
        and (rule.on_lava if lava else rule.off_lava)
    )
    if passes and not (rule.in_forest and rule.outside_forest):
        passes = rule.in_forest if forest_under(x, z) < FOREST_BELOW else rule.outside_forest
    return spot.height_m if passes else math.nan


@kernel
def _landing_heights(
    surface: Surface,
    rules: Annotated[Array, RULE],
    x: Array1[np.float64],
    z: Array1[np.float64],
    from_player_m: Array1[np.float64],
    out: Array1[np.float64],
) -> None:
    for point in range(len(out)):
        out[point] = landing_height_m(surface, rules[0], x[point], z[point], from_player_m[point])


def landing_heights(surface: Surface, rules: Array, player: complex, offsets: Array) -> Array:
    """Return `landing_height_m` of one rule at offsets from a player. Positions are x + z i."""
    flat = offsets.ravel()
    heights = np.empty(len(flat))
    _landing_heights(surface, rules, player.real + flat.real, player.imag + flat.imag, abs(flat), heights)
    return heights.reshape(offsets.shape)
