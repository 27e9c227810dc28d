"""Checking the numbers that callers give."""

import math
import numbers
import sys

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr


def _out_of_range(value: object, what: str, low: float, high: float, unit: str) -> str:
    bounds = f"{low:,}{unit} or more" if high == math.inf else f"from {low:,} to {high:,}{unit}"
    return f"{what} must be {bounds}, not {f'{value:g}' if isinstance(value, float) else short_repr(value)}"


def checked_float(value: object, what: str, low: float, high: float, unit: str = "") -> float:
    """Return a number that lies in a range, or raise an error that says what it was for."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value < low or not value <= high:
        raise InputError(_out_of_range(value, what, low, high, unit))
    return math.inf if isinstance(value, int) and value > sys.float_info.max else float(value)


def checked_int(value: object, what: str, low: int, high: int, unit: str = "") -> int:
    if not checked_float(value, what, low, high, unit).is_integer():
        raise InputError(f"{what} must be a whole number, not {short_repr(value)}")
    return int(value)  # type: ignore[call-overload]


def checked_rng_seed(rng_seed: int) -> int:
    """Return a seed for a simulation's own random numbers."""
    return checked_int(rng_seed, "the random seed", -(2**63), 2**64 - 1) % 2**64
