"""Some rows of a grid, and picking points out of them to fill whole lanes."""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
)
from worldgen.terrain.grid_biomes import tiled


class Band(NamedTuple):
    """Up to 64 rows of a grid. Both axes fill whole lanes, `biomes` is [row, column], and the rest is `tiled`."""

    xs: Array
    zs: Array
    biomes: Array
    base: Array
    weights: (
        Array  # These two are the `RiverInfluence`. Where the weight is 0, the width is unwritten and has no effect.
    )
    widths_m: Array
    cliffs: Array  # Float64, and written only in the Mountain.


class PendingPoints(NamedTuple):
    """Up to 16 points of a band that are to be worked on together."""

    x: Array
    z: Array
    places: Array  # As `tiled` gives them.


def new_waiting() -> PendingPoints:
    """Return room for them."""
    x, z = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    return PendingPoints(x=x, z=z, places=np.zeros(WIDTH, np.int64))


@inline
def add_point(waiting: PendingPoints, count: int, band: Band, row: int, column: int) -> int:
    """Put a point behind `count` others. Return the new count."""
    waiting.x[count], waiting.z[count] = band.xs[column], band.zs[row]
    waiting.places[count] = tiled(row, column)
    return count + 1


@inline
def hand_out(values: Floats, waiting: PendingPoints, count: int, out: Array) -> None:
    """Write each waiting point's value to its place."""
    for lane in range(count):
        out[waiting.places[lane]] = values[lane]
