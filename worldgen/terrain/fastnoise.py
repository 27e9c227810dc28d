"""The two FastNoise functions that shape the Ashlands. Both are float64 and the same in every world.

Source: Jordan Peck's FastNoise, as the game uses it.
"""

import numpy as np

from worldgen.base import datafiles
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, Ints, gather, splat, truncate, where, widen
from worldgen.terrain.arithmetic import lower

_TABLE = datafiles.read_json("noise.json")
_JITTER_X, _JITTER_Y = np.array(_TABLE["cell_offsets"], np.float32).T.astype(np.float64, "C") * float(np.float32(0.45))
_GRADIENT_X, _GRADIENT_Y = np.array(_TABLE["simplex_gradients"], np.float32).T.copy()

_SKEW = 0.3660254037844386
_UNSKEW = 0.21132486540518713


@inline
def _hash(seed: int, i: Ints, j: Ints) -> Ints:
    n = seed ^ (1619 * i) ^ (31337 * j)
    n = n * n * n * 60493
    return n ^ (n >> 13)


@inline
def _nearest(value: Floats) -> Ints:
    return truncate(value + where(value < 0.0, -0.5, 0.5))


@routine
def cellular(x: Floats, y: Floats, frequency: float) -> Floats:
    """Return the squared distance to the nearest point of a jittered lattice."""
    x, y = x * frequency * 0.01, y * frequency * 0.01
    centre_i, centre_j = _nearest(x), _nearest(y)
    nearest = splat(np.inf)
    for step_i in range(-1, 2):
        for step_j in range(-1, 2):
            i, j = centre_i + step_i, centre_j + step_j
            entry = _hash(0, i, j) & 255
            dx = widen(i) - x + gather(_JITTER_X, entry)
            dy = widen(j) - y + gather(_JITTER_Y, entry)
            nearest = lower(dx * dx + dy * dy, nearest)
    return nearest


@inline
def _lattice_floor(value: Floats) -> Ints:
    return truncate(value) - where(value < 0.0, 1, 0)


@inline
def _corner(seed: int, i: Ints, j: Ints, dx: Floats, dy: Floats) -> Floats:
    t = 0.5 - dx * dx - dy * dy
    entry = _hash(seed, i, j) & 7
    return where(t < 0.0, 0.0, (t * t) * (t * t) * (dx * gather(_GRADIENT_X, entry) + dy * gather(_GRADIENT_Y, entry)))


@routine
def simplex(seed: int, x: Floats, y: Floats) -> Floats:
    """Return simplex noise, about -1 to 1."""
    skew = (x + y) * _SKEW
    i, j = _lattice_floor(x + skew), _lattice_floor(y + skew)
    unskew = widen(i + j) * _UNSKEW
    dx, dy = x - (widen(i) - unskew), y - (widen(j) - unskew)
    step_i = where(dx > dy, 1, 0)
    step_j = 1 - step_i
    first = _corner(seed, i, j, dx, dy)
    second = _corner(seed, i + step_i, j + step_j, dx - widen(step_i) + _UNSKEW, dy - widen(step_j) + _UNSKEW)
    third = _corner(seed, i + 1, j + 1, dx - 1.0 + 2 * _UNSKEW, dy - 1.0 + 2 * _UNSKEW)
    return 50.0 * (first + second + third)
