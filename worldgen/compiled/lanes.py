"""Sixteen numbers at a time: a SIMD value type for compiled code. `compiler/intrinsics.py` implements it.

A formula written with ordinary operators works on lanes as it does on one number, with `where` in place of `if`.
Every operation is the plain IEEE one, so each lane holds the very bits that scalar code would give; LLVM maps the
lanes onto whatever vector unit the processor has. A scalar beside lanes is converted to their type. Lanes of
different types do not mix. Like all indexing in compiled code, `load`, `store` and `gather` are unchecked.
"""

from typing import Any, TypeAlias

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import Deferred

WIDTH = 16

# For annotations. These values exist only inside compiled code.
Floats: TypeAlias = Any  # float64 lanes; the small helpers also take one float64
Singles: TypeAlias = Any  # float32 lanes
Ints: TypeAlias = Any  # int32 lanes, which wrap
Mask: TypeAlias = Any  # boolean lanes


def _intrinsics(*names: str) -> list[Any]:
    return [Deferred("intrinsics:type_of", name) for name in names]


f32, narrow, widen, as_singles, truncate = _intrinsics("f32", "narrow", "widen", "as_singles", "truncate")
sqrt, floor, ceil, largest = _intrinsics("sqrt", "floor", "ceil", "largest")
splat, lane_numbers, where, with_lane = _intrinsics("splat", "lane_numbers", "where", "with_lane")
any_lane, first_lane, last_lane = _intrinsics("any_lane", "first_lane", "last_lane")
set_lanes, lane_bits, lane_count = _intrinsics("set_lanes", "lane_bits", "lane_count")
from_bits, prefetch = _intrinsics("from_bits", "prefetch")
load, store, gather, trailing_zeros = _intrinsics("load", "store", "gather", "trailing_zeros")


def padded(values: Array) -> Array:
    """Return a flat copy that fills a whole number of lanes, by repeating the last value."""
    result = np.empty(values.size + -values.size % WIDTH, values.dtype)
    result[: values.size].reshape(values.shape)[...] = values
    result[values.size :] = result[values.size - 1 : values.size]
    return result
