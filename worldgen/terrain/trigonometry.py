"""Sines and angles on lanes, for results that the game rounds to float32.

The C library takes one number at a time. These estimates come within `ERROR` of it, so they round to the same float32
unless they lie that close to a rounding boundary. Callers test that with `in_doubt`, and then ask the library.
"""

import math

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, Mask, f32, floor, set_lanes, where, with_lane
from worldgen.terrain.arithmetic import higher, lower, polynomial

ERROR = 1e-12  # For angles up to 100, where the estimates are off by 4e-14 at most.

_SINE_SERIES = tuple((-1) ** k / math.factorial(2 * k + 1) for k in reversed(range(10)))
_ARCTANGENT_SERIES = tuple((-1) ** k / (2 * k + 1) for k in reversed(range(18)))


@inline
def _odd_series(coefficients: tuple[float, ...], value: Floats) -> Floats:
    return polynomial(coefficients, value * value) * value


@inline
def estimate_sine(angle: Floats) -> Floats:
    """Return the sine, within `ERROR`."""
    half_turns = floor(angle * (1 / math.pi) + 0.5)
    sign = 1.0 - 2.0 * (half_turns - 2.0 * floor(half_turns * 0.5))
    return sign * _odd_series(_SINE_SERIES, angle - half_turns * math.pi)


@inline
def _estimate_angle(y: Floats, x: Floats) -> Floats:
    small, large = lower(abs(x), abs(y)), higher(abs(x), abs(y))
    steep = small > large * math.tan(math.pi / 8)
    angle = _odd_series(_ARCTANGENT_SERIES, where(steep, small - large, small) / where(steep, small + large, large))
    angle = where(steep, angle + math.pi / 4, angle)
    angle = where(abs(y) > abs(x), math.pi / 2 - angle, angle)
    angle = where(x < 0.0, math.pi - angle, angle)
    return where(y < 0.0, 0.0 - angle, angle)


@inline
def in_doubt(estimate: Floats, error: Floats) -> Mask:
    """Return where an error could change the rounding to float32. That includes NaN and all near zero."""
    return ~(f32(estimate - error) == f32(estimate + error))


@routine
def rounded_sine(angle: Floats, wanted: Mask) -> Floats:
    """Return `f32(math.sin(angle))` in the wanted lanes."""
    result = estimate_sine(angle)
    for lane in set_lanes(wanted & in_doubt(result, ERROR)):
        result = with_lane(result, lane, math.sin(angle[lane]))
    return f32(result)


@routine
def rounded_sine_and_cosine(angle: Floats, wanted: Mask) -> tuple[Floats, Floats]:
    """Return `f32(math.sin(angle))` and `f32(math.cos(angle))` in the wanted lanes."""
    sine, cosine = estimate_sine(angle), estimate_sine(angle + math.pi / 2)
    for lane in set_lanes(wanted & (in_doubt(sine, ERROR) | in_doubt(cosine, ERROR))):
        sine, cosine = with_lane(sine, lane, math.sin(angle[lane])), with_lane(cosine, lane, math.cos(angle[lane]))
    return f32(sine), f32(cosine)


@routine
def rounded_angle(y: Floats, x: Floats, wanted: Mask) -> Floats:
    """Return `f32(math.atan2(y, x))` in the wanted lanes."""
    result = _estimate_angle(y, x)
    for lane in set_lanes(wanted & (in_doubt(result, ERROR) | (y == 0.0))):  # The sign of a zero decides between ±π.
        result = with_lane(result, lane, math.atan2(y[lane], x[lane]))
    return f32(result)
