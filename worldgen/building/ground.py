"""The ground under a building, as a grid of heights in the building's frame."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.building.boxes import TIE_M, along, axis, reach, vector
from worldgen.building.index import extents
from worldgen.building.layout import Layout
from worldgen.compiled.jit import inline, kernel

HeightFunction = Callable[[Array, Array], ArrayLike]  # From arrays of x and z to y.

_STEP_M = 0.5
_MARGIN_M = 24.0  # Beyond it, the ground stays as it is at the edge.
_MOST_STEPS = 200
_MOST_PROBE_STEPS = 16


class Ground(NamedTuple):
    """Heights [z, x], between which the ground is bilinear."""

    west_m: float
    south_m: float
    step_m: float
    top_m: float
    heights: Array


def flat_ground(level_m: float) -> Ground:
    """Return level ground."""
    return Ground(west_m=0.0, south_m=0.0, step_m=1.0, top_m=float(level_m), heights=np.full((2, 2), float(level_m)))


def sampled_ground(height: HeightFunction, low: Array, high: Array) -> Ground:
    """Return the ground around a building with these corners."""
    middle, radius_m = (low + high) / 2, max((high - low)[::2]) / 2 + _MARGIN_M
    step_m = max(_STEP_M, radius_m / _MOST_STEPS)
    offsets = np.arange(-math.ceil(radius_m / step_m), math.ceil(radius_m / step_m) + 1) * step_m
    x, z = np.meshgrid(middle[0] + offsets, middle[2] + offsets)
    heights = np.broadcast_to(np.asarray(height(x, z), float), x.shape).copy()
    if not np.isfinite(heights).all():
        raise InputError("the ground's height function gave a value that is not finite")
    return Ground(
        west_m=float(x[0, 0]), south_m=float(z[0, 0]), step_m=float(step_m), top_m=float(heights.max()), heights=heights
    )


@inline
def _cell(metres: float, count: int) -> tuple[int, float]:
    inside = min(max(metres, 0.0), count - 1.000001)
    return int(inside), inside - int(inside)


@inline
def height_at(ground: Ground, x: float, z: float) -> float:
    """Return the ground's height."""
    heights = ground.heights
    column, east = _cell((x - ground.west_m) / ground.step_m, heights.shape[1])
    row, north = _cell((z - ground.south_m) / ground.step_m, heights.shape[0])
    near = heights[row, column] + (heights[row, column + 1] - heights[row, column]) * east
    far = heights[row + 1, column] + (heights[row + 1, column + 1] - heights[row + 1, column]) * east
    return near + (far - near) * north


@kernel
def _fill_heights(ground: Ground, xs: Array, zs: Array, out: Array) -> None:
    for point in range(len(out)):
        out[point] = height_at(ground, xs[point], zs[point])


def heights_at(ground: Ground, x: ArrayLike, z: ArrayLike) -> Array:
    """Return the ground's height at some points."""
    xs, zs = (np.array(values, float) for values in np.broadcast_arrays(x, z))
    heights = np.empty(xs.size)
    _fill_heights(ground, xs.ravel(), zs.ravel(), heights)
    return heights.reshape(xs.shape)


def heights_above(layout: Layout, ground: Ground, side: int) -> Array:
    """Return how far the bottom (-1) or the top (1) of each collider lies above the ground under its middle."""
    boxes = layout.boxes[layout.boxes["seen_by_fire"]]
    x, y, z = (boxes["centre"] + side * extents(boxes) * (0, 1, 0) if len(boxes) else layout.parts["position"]).T
    return y - heights_at(ground, x, z)


@kernel
def _mark_grounded(probes: Array, ground: Ground, grounded: Array) -> None:
    for probe in probes:
        if probe.centre[1] - reach(probe, (0.0, 1.0, 0.0)) >= ground.top_m - TIE_M:
            continue
        steps = min(int(2 * max(probe.half[0], probe.half[1], probe.half[2]) / _STEP_M) + 1, _MOST_PROBE_STEPS)
        for lattice_point in range((steps + 1) ** 3):
            if grounded[probe.piece]:
                break
            point, digits = vector(probe.centre), lattice_point
            for which in range(3):
                point = along(point, axis(probe, which), (2 * (digits % (steps + 1)) / steps - 1) * probe.half[which])
                digits //= steps + 1
            grounded[probe.piece] = point[1] < height_at(ground, point[0], point[2]) - TIE_M


def grounded_on(layout: Layout, ground: Ground) -> Array:
    """Return which pieces reach into the ground with a probe."""
    grounded = np.zeros(len(layout.parts), bool)
    _mark_grounded(layout.probes, ground, grounded)
    return grounded
