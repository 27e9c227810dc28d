"""Where a creature can land: the game's point test, as far as it can be decided without objects and buildings."""

import math
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import kernel, routine
from worldgen.compiled.lanes import f32
from worldgen.game.biomes import Biome
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.entries import open_ended
from worldgen.game.tables.spawns import SpawnEntry
from worldgen.game.zones import zone_of
from worldgen.spawn.rolls import LEVEL_FIELDS, level_values
from worldgen.surface import (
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
from worldgen.world import World

_ASHLANDS = Biome.ASHLANDS.value
_FLAGS = ("in_forest", "outside_forest", "on_lava", "off_lava", "near_player_ok", "by_day", "by_night")
_NUMBERS = ("interval_s", "chance_pct", "spacing_m", "group_radius_m")
_RULE = np.dtype(
    [
        *GROUND_FIELDS,
        *LEVEL_FIELDS,
        *((name, np.float64) for name in _NUMBERS),
        ("cap", np.int64),
        ("group_size", np.int64, (2,)),
        *((name, np.float64, (2,)) for name in ("ring_m", "centre_distance_m")),
        *((name, np.bool_) for name in _FLAGS),
    ],
    align=True,
)


def rules_of(entries: Sequence[SpawnEntry], settings: SpawnSettings) -> Array:
    """Return entries in the form that the kernels read."""
    rows = [
        (
            *ground_values(entry),
            *level_values(entry, settings),
            *(getattr(entry, name) for name in (*_NUMBERS, "cap", "group_size", "ring_m")),
            open_ended(entry.centre_distance_m),
            *(getattr(entry, name) for name in _FLAGS),
        )
        for entry in entries
    ]
    return np.array(rows, _RULE)


def surface_around(world: World, x: float, z: float) -> Surface:
    """Return the 5 x 5 zones around a player, which hold all that spawns for them."""
    i, j = zone_of(x, z)
    return surface_of(world, (i - 2, j - 2), 5, 5)


@routine
def landing_height_m(surface: Surface, rule: np.recarray, x: float, z: float, from_player_m: float) -> float:
    """Return the height of the ground if an entry's creature can land at a point, and else NaN."""
    spot = spot_at(surface, x, z)
    lava = spot.biome == _ASHLANDS and spot.mask > f32(0.6)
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
def _landing_heights(surface: Surface, rules: Array, x: Array, z: Array, from_player_m: Array, out: Array) -> None:
    for point in range(len(out)):
        out[point] = landing_height_m(surface, rules[0], x[point], z[point], from_player_m[point])


def landing_heights(surface: Surface, rules: Array, player: complex, offsets: Array) -> Array:
    """Return `landing_height_m` of one rule at offsets from a player. Positions are x + z i."""
    flat = offsets.ravel()
    heights = np.empty(len(flat))
    _landing_heights(surface, rules, player.real + flat.real, player.imag + flat.imag, abs(flat), heights)
    return heights.reshape(offsets.shape)
