"""Zones: the 64 m squares in which the game loads the world. Zone (i, j) is centred on (64 i, 64 j).

Source: SeedLab's description of zones.
"""

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.game.grid import ZONE_M

ZONE_REACH = 168  # Zones from -168 to 168 cover the world with room to spare.
Zone = tuple[int, int]


def zones_of(coordinates_m: ArrayLike) -> Array:
    """Return the columns or rows of the zones that hold some coordinates."""
    return np.floor((np.asarray(coordinates_m, np.float32).astype(np.float64) + ZONE_M / 2) / ZONE_M).astype(np.int64)


def zone_of(x: float, z: float) -> Zone:
    i, j = zones_of([x, z]).tolist()
    return i, j


def in_zones(x: ArrayLike, z: ArrayLike, zones: Array) -> Array:
    """Return whether each position lies in one of some zones, which are rows of (i, j)."""
    return np.isin(zones_of(x) + 1j * zones_of(z), zones[:, 0] + 1j * zones[:, 1])


def borders_m(first: int, count: int) -> Array:
    """Return the coordinates of the borders of `count` zones in a line."""
    return ((np.arange(first, first + count + 1) - 0.5) * ZONE_M).astype(np.float32)


def by_corner(values: Array) -> Array:
    """Turn values on zone borders, [z, x], into the four of each zone: SW, SE, NW, NE."""
    return np.stack([values[:-1, :-1], values[:-1, 1:], values[1:, :-1], values[1:, 1:]], axis=-1)
