"""The ground under a building, as a grid of heights in the building's frame."""

import math
from collections.abc import Callable
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array, Array1
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_SITE_M
from worldgen.building.boxes import BOX, TIE_M, Box, cuts, region_of, seeks_support
from worldgen.building.bvh import extents
from worldgen.building.layout import Layout, visible_boxes
from worldgen.building.model import Ground
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.game.positions import Position
from worldgen.game.tables.pieces import Vector

HeightFunction = Callable[[Array, Array], ArrayLike]  # From arrays of x and z to y.

MARGIN_M = 24.0  # Beyond it, the ground stays as it is at the edge.
ABOVE, BURIED, TOUCHING = range(3)  # How a piece lies to the ground. Only one that touches its surface is grounded.

_FINE_STEP_M, _FINE_RADIUS_M = 0.5, 100
_FOR_EVER_M = 1e6


def ground_of(heights: ArrayLike, west_m: float, south_m: float, step_m: float = 1.0) -> Ground:
    """Return the ground with some heights, of which the first lies in the south-west."""
    heights = np.array(heights, float, order="C")
    heights = np.pad(heights, [(0, int(side == 1)) for side in heights.shape], "edge")
    return Ground(float(west_m), float(south_m), float(step_m), top_m=float(heights.max()), heights=heights)


def flat_ground(level_m: float) -> Ground:
    return ground_of([[level_m]], 0, 0)


def raised_ground(ground: Ground, rise_m: float) -> Ground:
    return ground._replace(heights=ground.heights + rise_m, top_m=ground.top_m + rise_m)


def sampled_ground(height: HeightFunction, low: Array, high: Array, vertex: Position = (0, 0)) -> Ground:
    """Return the ground around a building with these corners. A world's triangles stay whole, given one `vertex`."""
    middle, radius_m = (low + high)[::2] / 2, max((high - low)[::2]) / 2 + MARGIN_M
    step_m = _FINE_STEP_M if radius_m <= _FINE_RADIUS_M else math.ceil(radius_m / (MAX_SITE_M / 2 + MARGIN_M))
    offsets = np.arange(-math.ceil(radius_m / step_m), math.ceil(radius_m / step_m) + 1) * step_m
    x, z = np.meshgrid(*(vertex + np.round(middle - vertex))[:, None] + offsets)
    heights = np.broadcast_to(np.asarray(height(x, z), float), x.shape)
    if not np.isfinite(heights).all():
        raise InputError("the ground's height function gave a value that is not finite")
    return ground_of(heights, x[0, 0], z[0, 0], step_m)


@inline
def _cell(metres: float, count: int) -> tuple[int, float]:
    inside = min(max(metres, 0.0), count - 1.0)
    cell = min(int(inside), count - 2)
    return cell, inside - cell


@inline
def height_at(ground: Ground, x: float, z: float) -> float:
    heights = ground.heights
    column, east = _cell((x - ground.west_m) / ground.step_m, heights.shape[1])
    row, north = _cell((z - ground.south_m) / ground.step_m, heights.shape[0])
    south_east, north_west = heights[row, column + 1], heights[row + 1, column]
    if east + north <= 1.0:
        corner = heights[row, column]
        return corner + (south_east - corner) * east + (north_west - corner) * north
    corner = heights[row + 1, column + 1]
    return corner + (north_west - corner) * (1.0 - east) + (south_east - corner) * (1.0 - north)


@kernel
def _fill_heights(ground: Ground, xs: Array1[np.float64], zs: Array1[np.float64], out: Array1[np.float64]) -> None:
    for point in range(len(out)):
        out[point] = height_at(ground, xs[point], zs[point])


def heights_at(ground: Ground, x: ArrayLike, z: ArrayLike) -> Array:
    xs, zs = (np.array(values, float) for values in np.broadcast_arrays(x, z))
    heights = np.empty(xs.size)
    _fill_heights(ground, xs.ravel(), zs.ravel(), heights)
    return heights.reshape(xs.shape)


def heights_above(layout: Layout, ground: Ground, side: int, chosen: Array | None = None) -> Array:
    """Return how far the bottom (-1) or the top (1) of each collider lies above the ground under its middle."""
    boxes = visible_boxes(layout, chosen)
    x, y, z = (boxes["centre"] + side * extents(boxes) * (0, 1, 0) if len(boxes) else layout.parts["position"]).T
    return y - heights_at(ground, x, z)


@inline
def _line(number: int, count: int, step_m: float) -> tuple[int, float]:
    """Return whose heights a line of vertices has, and its offset. One cell on each side reaches out for ever."""
    inside = min(max(number, 0), count - 1)
    return inside, inside * step_m + (number - inside) * _FOR_EVER_M


@inline
def _vertex(ground: Ground, row: int, column: int) -> Vector:
    row, north_m = _line(row, ground.heights.shape[0], ground.step_m)
    column, east_m = _line(column, ground.heights.shape[1], ground.step_m)
    return ground.west_m + east_m, ground.heights[row, column], ground.south_m + north_m


@inline
def _cells(low_m: float, high_m: float, step_m: float, count: int) -> range:
    first, last = math.floor(low_m / step_m), math.floor(high_m / step_m)
    return range(min(max(first, -1), count - 1), min(max(last, -1), count - 1) + 1)


@routine
def _touches(probe: Box, ground: Ground) -> bool:
    (low, high), (rows, columns) = region_of(probe, 0.0), ground.heights.shape
    for row in _cells(low[2] - ground.south_m, high[2] - ground.south_m, ground.step_m, rows):
        for column in _cells(low[0] - ground.west_m, high[0] - ground.west_m, ground.step_m, columns):
            south_east, north_west = _vertex(ground, row, column + 1), _vertex(ground, row + 1, column)
            for far in range(2):
                corner = _vertex(ground, row + far, column + far)
                heights_m = corner[1], south_east[1], north_west[1]
                if (
                    min(heights_m) < high[1]
                    and max(heights_m) > low[1]
                    and cuts(probe, (corner, south_east, north_west))
                ):
                    return True
    return False


@kernel
def _mark_lies(probes: Annotated[Array, BOX], ground: Ground, bottom_m: float, lies: Array1[np.int8]) -> None:
    for probe in probes:
        low, high = region_of(probe, -TIE_M)
        if low[1] >= ground.top_m or lies[probe.piece] == TOUCHING or not seeks_support(probe):
            continue
        if high[1] > bottom_m and (bottom_m == ground.top_m or _touches(probe, ground)):
            lies[probe.piece] = TOUCHING
        elif probe.centre[1] < height_at(ground, probe.centre[0], probe.centre[2]):
            lies[probe.piece] = BURIED


def lies_on(layout: Layout, ground: Ground) -> Array:
    """Return, by piece, whether it is `ABOVE` the ground, `BURIED`, or `TOUCHING` the surface with a probe."""
    lies = np.full(len(layout.parts), ABOVE, np.int8)
    _mark_lies(layout.probes, ground, float(ground.heights.min()), lies)
    return lies
