"""Cinders from Ashlands weather, around a player who stands in the middle of the building.

Source: the game's `SpawnSystem`.
"""

import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.boxes import raised
from worldgen.building.fire.ignition import FireAncestry, drop_cinder
from worldgen.building.fire.raycast import Colliders, first_solid
from worldgen.building.fire.scene import FireScene
from worldgen.building.fire.state import FireState
from worldgen.building.ground import height_at
from worldgen.building.support import NONE
from worldgen.compiled.jit import inline, routine
from worldgen.game.tables.spawns import CENTRE_TRIES
from worldgen.rng import FULL_TURN, draw_in_disc, draw_int, draw_real, draw_unit, succeeds

_ABOVE_ALL_M = 1000.0


@inline
def draw_weather(weathers: Array, rng: Array) -> int:
    """Draw one of the weathers by its share."""
    left, weather = np.float64(draw_unit(rng)), 0
    while weather < len(weathers) - 1 and left > weathers[weather].share:
        left, weather = left - weathers[weather].share, weather + 1
    return weather


@inline
def _is_open(space: Colliders, x: float, z: float) -> bool:
    """Nothing spawns over a solid object, so a cinder reaches a roof only on the wind."""
    top = x, height_at(space.ground, x, z) + _ABOVE_ALL_M, z
    return first_solid(space, top, (0.0, -_ABOVE_ALL_M, 0.0), 0.0, False, NONE)[0] == NONE


@routine
def rain_cinders(scene: FireScene, state: FireState, weather: np.recarray) -> None:
    """Make one attempt of a weather's spawn entry."""
    setting, rng, x, z, found = scene.settings[0], state.rng, 0.0, 0.0, False
    for _ in range(CENTRE_TRIES if succeeds(rng, weather.chance_pct) else 0):
        turn, away_m = draw_real(rng, 0.0, FULL_TURN), draw_real(rng, weather.ring_m[0], weather.ring_m[1])
        x, z = setting.middle[0] + away_m * math.sin(turn), setting.middle[2] + away_m * math.cos(turn)
        found = _is_open(state.space, x, z)
        if found:
            break
    left = draw_int(rng, weather.group_size[0], weather.group_size[1] + 1) if found else 0
    radius_m = weather.group_radius_m if left > 1 else 0.0
    descent = FireAncestry(setting.sky_source, int(scene.cinders[weather.cinder].default_budget), 1)
    for _ in range(2 * left):
        east, north = draw_in_disc(rng)
        at_x, at_z = x + east * radius_m, z + north * radius_m
        if left and _is_open(state.space, at_x, at_z):
            start = raised((at_x, height_at(state.space.ground, at_x, at_z), at_z), weather.lift_m)
            drop_cinder(scene, state, weather.cinder, start, (0.0, 0.0, 0.0), descent)
            left -= 1
