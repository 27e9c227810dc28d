"""The game's small numeric functions. Each takes lanes or single float64 values.

Source: the game's `DUtils` and Unity's `Mathf`, as ported in SeedLab.
"""

import math

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, Mask, f32, set_lanes, splat, sqrt, where, with_lane


@inline
def lower(a: Floats, b: Floats) -> Floats:
    return where(a < b, a, b)


@inline
def higher(a: Floats, b: Floats) -> Floats:
    return where(a > b, a, b)


@inline
def clamp(value: Floats) -> Floats:
    """Limit a value to 0 ... 1."""
    return lower(higher(value, 0.0), 1.0)


@inline
def within(value: Floats, limits: Array) -> Mask:
    """Return whether a value lies in a range that includes both ends."""
    return (value >= limits[0]) & (value <= limits[1])


@inline
def ramp(start: float, end: float, value: Floats) -> Floats:
    """Return how far a value has come from `start` to `end`, as 0 ... 1."""
    return clamp((value - start) / (end - start))


@inline
def length(x: Floats, z: Floats) -> Floats:
    """Return the length of a vector, summed in float64 and rounded once."""
    return f32(sqrt(x * x + z * z))


@inline
def ease(start: float, end: float, fraction: Floats) -> Floats:
    """Go from `start` to `end` along Unity's smooth step."""
    t = clamp(fraction)
    cubic = -2.0 * t * t * t + 3.0 * t * t
    return f32(end * cubic + start * (1.0 - cubic))


@inline
def smooth_step(start: float, end: float, value: Floats) -> Floats:
    """Return the game's own smooth step, which rounds differently from Unity's."""
    t = f32(ramp(start, end, value))
    return f32(t * t * (3.0 - 2.0 * t))


@inline
def mix(start: Floats, end: Floats, fraction: Floats) -> Floats:
    """Blend linearly, returning either end exactly."""
    return where(fraction <= 0.0, start, where(fraction >= 1.0, end, start * (1.0 - fraction) + end * fraction))


@inline
def overlay(under: Floats, over: Floats) -> Floats:
    """Blend as a paint program's overlay mode does."""
    return where(under < 0.5, 2.0 * under * over, 1.0 - 2.0 * (1.0 - under) * (1.0 - over))


@inline
def polynomial(coefficients: tuple[float, ...], value: Floats) -> Floats:
    """Return a polynomial with an even number of coefficients, the highest first. It is for estimates only.

    Every other term is summed apart, since two short chains of operations take half as long as one.
    """
    square, odd, even = value * value, value * 0.0, value * 0.0
    for term in range(0, len(coefficients), 2):
        odd, even = odd * square + coefficients[term], even * square + coefficients[term + 1]
    return odd * value + even


@routine
def power(value: Floats, exponent: float, wanted: Mask) -> Floats:
    """Return the C library's `pow` in the wanted lanes, and 0 in the others."""
    result = splat(0.0)
    for lane in set_lanes(wanted):
        result = with_lane(result, lane, math.pow(value[lane], exponent))
    return result
