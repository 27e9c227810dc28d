"""The two distance rules: a location is kept apart from its kin, or near to them.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline
from worldgen.compiled.lanes import WIDTH, any_lane, f32, load, narrow, sqrt, widen

_X, _Y, _Z = range(3)


class Kin(NamedTuple):
    """The locations that count for one of a type's distance rules."""

    positions: Array2[np.float32]  # [axis, location]. The unused ones are infinitely far away.
    used: Array1[np.int64]  # One number: how many positions are used.


def kin_of(earlier: Sequence[Array], quantity: int) -> Kin:
    """Return the kin that some arrays of `PLACED` hold, with room for so many more."""
    count = sum(map(len, earlier))
    positions = np.full((3, count + quantity + WIDTH), np.inf, np.float32)
    if count:
        rows = np.concatenate(earlier)
        positions[:, :count] = rows["x"], rows["y"], rows["z"]
    return Kin(positions, np.array([count], np.int64))


@inline
def add_kin(kin: Kin, x: float, y: float, z: float) -> None:
    last = kin.used[0]
    kin.positions[_X, last], kin.positions[_Y, last], kin.positions[_Z, last] = x, y, z
    kin.used[0] += 1


@inline
def has_kin_closer(kin: Kin, x: float, y: float, z: float, metres: float) -> bool:
    """Return whether any of the kin is closer to a point than some metres, in three dimensions."""
    for first in range(0, kin.used[0], WIDTH):
        east, north = narrow(load(kin.positions[_X], first)) - x, narrow(load(kin.positions[_Z], first)) - z
        if any_lane(east * east + north * north < 1.01 * metres * metres):  # In float32 this is much quicker.
            dx, dy, dz = widen(east), f32(load(kin.positions[_Y], first) - y), widen(north)
            if any_lane(f32(sqrt(dx * dx + dy * dy + dz * dz)) < metres):
                return True
    return False
