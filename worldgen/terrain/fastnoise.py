"""The two FastNoise functions that shape the Ashlands. Both are float64 and the same in every world.

Source: Jordan Peck's FastNoise, as the game uses it.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base import datafiles
from worldgen.base.arrays import Array1, Array2
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import WIDTH, Floats, Ints, gather, load, splat, store, truncate, where, widen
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


@inline
def _on_lattice(coordinate: Floats, frequency: float) -> Floats:
    return coordinate * frequency * 0.01


@inline
def _cell_point(i: Ints, j: Ints, x: Floats) -> tuple[Floats, Floats]:
    """Return the square of the way along x to a cell's point, and that point's jitter along y."""
    entry = _hash(0, i, j) & 255
    dx = widen(i) - x + gather(_JITTER_X, entry)
    return dx * dx, gather(_JITTER_Y, entry)


@inline
def _squared_distance(dx_squared: Floats, jitter_y: Floats, j: Ints, y: Floats) -> Floats:
    dy = widen(j) - y + jitter_y
    return dx_squared + dy * dy


@routine
def cellular(x: Floats, y: Floats, frequency: float) -> Floats:
    """Return the squared distance to the nearest point of a jittered lattice."""
    x, y = _on_lattice(x, frequency), _on_lattice(y, frequency)
    centre_i, centre_j = _nearest(x), _nearest(y)
    nearest = splat(np.inf)
    for step_i in range(-1, 2):
        for step_j in range(-1, 2):
            dx_squared, jitter_y = _cell_point(centre_i + step_i, centre_j + step_j, x)
            nearest = lower(_squared_distance(dx_squared, jitter_y, centre_j + step_j, y), nearest)
    return nearest


class CellPoints(NamedTuple):
    """The points of the lattice rows that `cellular_row` met last. Row j is kept at j & 3."""

    rows: Array1[np.int64]  # Which j is kept there. Fill it with `NO_ROW` whenever x or the frequency changes.
    dx_squared: Array2[np.float64]  # [j & 3, 16 (step along x) + lane]
    jitter_y: Array2[np.float64]


NO_ROW = 2**40


def new_cell_points() -> CellPoints:
    return CellPoints(np.empty(4, np.int64), *np.empty((2, 4, 3 * WIDTH)))


@inline
def cellular_row(x: Floats, y: float, frequency: float, kept: CellPoints) -> Floats:
    """Return `cellular` for one row of a grid. It shares most of its lattice points with the row before."""
    x, y = _on_lattice(x, frequency), _on_lattice(y, frequency)
    nearest = splat(np.inf)
    for j in range(_nearest(y) - 1, _nearest(y) + 2):
        dx_squared, jitter_y = kept.dx_squared[j & 3], kept.jitter_y[j & 3]
        if kept.rows[j & 3] != j:
            kept.rows[j & 3] = j
            for step in range(3):
                point = _cell_point(_nearest(x) + (step - 1), splat(j), x)
                store(dx_squared, step * WIDTH, point[0])
                store(jitter_y, step * WIDTH, point[1])
        for start in range(0, 3 * WIDTH, WIDTH):
            nearest = lower(_squared_distance(load(dx_squared, start), load(jitter_y, start), j, y), nearest)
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
