"""Scales: round lengths for bars and axes, and colour ramps."""

import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.render import palette


def round_length_m(at_most_m: float) -> float:
    """Return the greatest of ... 10, 20, 50, 100 ... that does not exceed a length."""
    decade = 10.0 ** math.floor(math.log10(at_most_m))
    return max(factor * decade for factor in (1, 2, 5) if factor * decade <= at_most_m * (1 + 1e-9))


def ramp_colours(stops: list[tuple[int, palette.Colour]], metres: Array) -> Array:
    """Return a ramp's colours at some heights or depths, as rows of red, green and blue."""
    levels, colours = zip(*stops, strict=True)
    return np.column_stack([np.interp(metres, levels, channel) for channel in zip(*colours, strict=True)])
