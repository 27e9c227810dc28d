"""Puffs of smoke. An estimate: they follow the defaults in the game's code, and the true values are unknown.

A puff rises ever more slowly. Under a ceiling it spreads sideways by as much as it would have risen.

Source: the game's `Smoke` and `SmokeSpawner`.
"""

import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline
from worldgen.compiled.lanes import f32
from worldgen.game.tables.pieces import Vector
from worldgen.rng import FULL_TURN, draw_unit

MAX_PUFFS = 100
_RISE_S, _LIFE_S = 10.0, 13.0
_SIDE_SPEED = 0.1
_RADIUS_M = 0.5
_SPAWNER_BALL_M = 0.75
_GONE_M = 1e9

# Rows of the array of puffs. float32 keeps a centimetre at the furthest that a piece may be.
_X, _Y, _Z, _AGE, _EAST, _NORTH, _CEILING, _OWNER = range(8)


def new_puffs() -> Array:
    return np.empty((8, MAX_PUFFS), np.float32)


@inline
def clear(puffs: Array) -> None:
    for row in range(len(puffs)):
        for puff in range(MAX_PUFFS):
            puffs[row, puff] = _GONE_M if row == _X else 0.0


@inline
def drift(puffs: Array) -> None:
    """Move every puff on by one second, and remove those that have grown too old."""
    for puff in range(MAX_PUFFS):
        age = puffs[_AGE, puff] + f32(1)
        rise = max(f32(1) - (age - f32(0.5)) / f32(_RISE_S), f32(0))
        risen = min(rise, max(puffs[_CEILING, puff] - puffs[_Y, puff], f32(0)))
        sideways = f32(_SIDE_SPEED) + rise - risen
        puffs[_X, puff] = f32(_GONE_M) if age > f32(_LIFE_S) else puffs[_X, puff] + sideways * puffs[_EAST, puff]
        puffs[_Y, puff] += risen
        puffs[_Z, puff] += sideways * puffs[_NORTH, puff]
        puffs[_AGE, puff] = age


@inline
def count_near(puffs: Array, point: Vector, radius_m: float, not_of: int) -> int:
    """Count the puffs with their middle in a ball, but for those of one owner."""
    x, y, z, limit, count = f32(point[0]), f32(point[1]), f32(point[2]), f32(radius_m * radius_m), np.int32(0)
    for puff in range(MAX_PUFFS):
        east, up, north = puffs[_X, puff] - x, puffs[_Y, puff] - y, puffs[_Z, puff] - z
        near = (east * east + up * up + north * north <= limit) & (puffs[_OWNER, puff] != f32(not_of))
        count = np.int32(count + np.int32(near))
    return count  # type: ignore[return-value]


@inline
def release(puffs: Array, made: int, rng: Array, point: Vector, headroom_m: float, owner: int) -> int:
    """Make a puff in place of the oldest, unless one is in the way. Return how many have been made."""
    if count_near(puffs, point, _SPAWNER_BALL_M + _RADIUS_M, -1):
        return made
    puff, turn = made % MAX_PUFFS, f32(draw_unit(rng) * FULL_TURN)
    puffs[_X, puff], puffs[_Y, puff], puffs[_Z, puff] = point
    puffs[_AGE, puff], puffs[_EAST, puff], puffs[_NORTH, puff] = 0.0, math.sin(turn), math.cos(turn)
    puffs[_CEILING, puff], puffs[_OWNER, puff] = point[1] + headroom_m - _RADIUS_M, owner
    return made + 1
