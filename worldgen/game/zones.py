"""Zones: the 64 m squares in which the game loads the world. Zone (i, j) is centred on (64 i, 64 j).

Source: SeedLab's description of zones.
"""

import math

import numpy as np

from worldgen.base.arrays import Array

ZONE_M = 64
ZONE_REACH = 168  # Zones from -168 to 168 cover the world with room to spare.
Zone = tuple[int, int]


def zone_of(x: float, z: float) -> Zone:
    """Return the zone that holds a position."""
    i, j = (math.floor((float(np.float32(value)) + ZONE_M / 2) / ZONE_M) for value in (x, z))
    return i, j


def borders_m(first: int, count: int) -> Array:
    """Return the coordinates of the borders of `count` zones in a line."""
    return ((np.arange(first, first + count + 1) - 0.5) * ZONE_M).astype(np.float32)


def by_corner(values: Array) -> Array:
    """Turn values on zone borders, [z, x], into the four of each zone: SW, SE, NW, NE."""
    return np.stack([values[:-1, :-1], values[:-1, 1:], values[1:, :-1], values[1:, 1:]], axis=-1)
