"""Unity's Perlin noise, for scattered points and for the rows of a grid. Every operation here is float32.

Source: Unity's `Mathf.PerlinNoise`, as ported in SeedLab.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base import datafiles
from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Ints,
    Singles,
    as_singles,
    from_bits,
    gather,
    narrow,
    store,
    truncate,
    widen,
)

_Corners = tuple[Singles, Singles, Singles, Singles]  # South-west, south-east, north-west, north-east.
_Four = tuple[Floats, ...]
_TOP_BITS = -(1 << 30)
_CELL, _FRACTION, _FADE = range(3)  # The lines of an array of prepared rows.


def _pack_gradients() -> Array:
    """Return, per lattice cell, the x and then the y gradients of its four corners, as two signed bits each."""
    table = datafiles.read_json("noise.json")
    order = np.array(table["perlin_permutation"])
    # Unity looks the permutation up three times, once more than Perlin's two-dimensional noise would.
    x_bits, y_bits = np.array(table["perlin_gradients"], np.int32)[order[order] % 16].T & 3
    south_west = (x_bits | y_bits << 8).take(order.astype(np.uint8) + np.arange(256, dtype=np.uint8)[:, None])
    packed = np.zeros((256, 256), np.int32)  # [y, x]
    for corner, shift in enumerate([(0, 0), (0, -1), (-1, 0), (-1, -1)]):
        packed |= np.roll(south_west, shift, axis=(0, 1)) << 2 * corner
    return packed.ravel()


_GRADIENTS = _pack_gradients()


class _LatticePoints(NamedTuple):
    """Where 16 points lie in the noise's lattice.

    Looking up is slow to finish. So a formula of many noises looks all of them up before it blends the first.
    """

    gradients: Ints  # Those of each point's cell, packed.
    fraction_x: Singles
    fraction_y: Singles


@inline
def _split(coordinate: Floats) -> tuple[Ints, Singles]:
    """Return the lattice cell and the fraction. Unity mirrors negative coordinates."""
    value = abs(narrow(coordinate))
    whole = truncate(value)
    return whole & 255, value - as_singles(whole)


@inline
def _fade(t: Singles) -> Singles:
    return ((t * 6.0 - 15.0) * t + 10.0) * (t * t * t)


@inline
def _gradients(cell_x: Ints, cell_y: Ints) -> Ints:
    return gather(_GRADIENTS, cell_x + cell_y * 256)


@inline
def _unpack(packed: Ints, first_bit: int) -> _Corners:
    """Return twice each of four gradients. As the top bits of a float32, the signed bits of ±1 mean ±2."""
    return (
        from_bits(packed << (30 - first_bit) & _TOP_BITS),
        from_bits(packed << (28 - first_bit) & _TOP_BITS),
        from_bits(packed << (26 - first_bit) & _TOP_BITS),
        from_bits(packed << (24 - first_bit) & _TOP_BITS),
    )


@inline
def _corners(packed: Ints, x: Singles) -> tuple[_Corners, _Corners]:
    """Return each corner's x term and y gradient, both doubled. They stay the same while only y moves in a cell."""
    slope = _unpack(packed, 0)
    return (slope[0] * x, slope[1] * (x - 1.0), slope[2] * x, slope[3] * (x - 1.0)), _unpack(packed, 8)


@inline
def _blend(x_terms: _Corners, y_slopes: _Corners, fade_x: Singles, y: Singles, fade_y: Singles) -> Singles:
    below = y - np.float32(1.0)
    south_west, south_east = x_terms[0] + y_slopes[0] * y, x_terms[1] + y_slopes[1] * y
    north_west, north_east = x_terms[2] + y_slopes[2] * below, x_terms[3] + y_slopes[3] * below
    south = (south_east - south_west) * fade_x + south_west
    north = (north_east - north_west) * fade_x + north_west
    # Every term is twice Unity's, which changes no rounding. So its two constants are doubled too.
    return ((north - south) * fade_y + south + 2 * 0.69) / (2 * 1.483)


@inline
def _look_up(x: Floats, y: Floats) -> _LatticePoints:
    (cell_x, fraction_x), (cell_y, fraction_y) = _split(x), _split(y)
    return _LatticePoints(_gradients(cell_x, cell_y), fraction_x, fraction_y)


@inline
def _blended(points: _LatticePoints) -> Floats:
    """Return the noise at points that have been looked up."""
    gradients, x, y = points
    x_terms, y_slopes = _corners(gradients, x)
    return widen(_blend(x_terms, y_slopes, _fade(x), y, _fade(y)))


@routine
def perlin(x: Floats, y: Floats) -> Floats:
    """Return the noise, which spans about -0.14 to 1.14."""
    return _blended(_look_up(x, y))


@inline
def four_noises(x: _Four, y: _Four) -> _Four:
    """Return `perlin` of four pairs of arguments."""
    a, b, c, d = _look_up(x[0], y[0]), _look_up(x[1], y[1]), _look_up(x[2], y[2]), _look_up(x[3], y[3])
    return _blended(a), _blended(b), _blended(c), _blended(d)


@inline
def noise(x: Floats, y: Floats, frequency: float) -> Floats:
    return perlin(x * frequency, y * frequency)


@routine
def fractal(x: Floats, y: Floats) -> Floats:
    """Return the sum of three octaves."""
    return perlin(x, y) + 0.5 * noise(x, y, 2.0) + 0.25 * noise(x, y, 4.0)


@inline
def prepare_rows(y: Floats, rows: Array, start: int) -> None:
    """Store the cell, fraction and fade of 16 rows in the three lines of `rows`, for `perlin_strip`."""
    cell, fraction = _split(y)
    store(rows[_CELL], start, as_singles(cell))
    store(rows[_FRACTION], start, fraction)
    store(rows[_FADE], start, _fade(fraction))


@routine
def perlin_strip(x: Floats, rows: Array, wanted: Array, out: Array) -> None:
    """Write the noise of 16 columns for the wanted prepared rows. Corners are looked up only on entering a cell."""
    cell_x, fraction_x = _split(x)
    fade_x, done = _fade(fraction_x), 0
    while done < len(wanted):
        cell_y = rows[_CELL, wanted[done]]
        x_terms, y_slopes = _corners(_gradients(cell_x, truncate(cell_y)), fraction_x)
        while done < len(wanted) and rows[_CELL, wanted[done]] == cell_y:
            row = wanted[done]
            store(out, row * WIDTH, _blend(x_terms, y_slopes, fade_x, rows[_FRACTION, row], rows[_FADE, row]))
            done += 1
