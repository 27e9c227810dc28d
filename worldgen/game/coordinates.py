"""Positions as the game holds them, in float32: those of its grid, and those that callers give."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COORDINATE_M
from worldgen.base.names import short_repr
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.game.positions import Position

AXIS_M = ((np.arange(GRID_SIZE) - GRID_SIZE // 2) * CELL_M + CELL_M // 2).astype(np.float32)
AXIS_M.flags.writeable = False


def checked_metres(values: ArrayLike) -> NDArray[np.float32]:
    """Return coordinates rounded to float32, as the game holds them."""
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "iuf":
        raise InputError(f"a coordinate must be a number of metres, not {short_repr(values)}")
    if array.size and not -MAX_COORDINATE_M <= float(array.min()) <= float(array.max()) <= MAX_COORDINATE_M:
        raise InputError(f"a coordinate must be a finite number within {MAX_COORDINATE_M:,} m of the centre")
    return array.astype(np.float32, copy=False)


def checked_points(x: ArrayLike, z: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return x and z as float32 arrays of one shape."""
    east, north = checked_metres(x), checked_metres(z)
    try:
        east, north = np.broadcast_arrays(east, north)
    except ValueError:
        raise InputError(f"x of shape {east.shape} and z of shape {north.shape} do not broadcast") from None
    return east, north


def checked_point(x: float, z: float) -> Position:
    """Return one position, rounded to float32."""
    east, north = checked_points(x, z)
    if east.ndim:
        raise InputError("this takes one position, not arrays")
    return float(east), float(north)


def checked_pair(pair: Position, what: str) -> Position:
    """Return a position that is given as one value."""
    if checked_metres(pair).shape != (2,):
        raise InputError(f"{what} must be a pair of x and z, not {short_repr(pair)}")
    return checked_point(*pair)


def checked_axis(values: ArrayLike) -> NDArray[np.float32]:
    axis = checked_metres(values)
    if axis.ndim != 1:
        raise InputError(f"a grid's axis must be one-dimensional, not of shape {axis.shape}")
    return axis
