"""Straight routes between two float32 points, and the chains of discs into which they are traced.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

import math
from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, Floats, Mask, f32, load, set_lanes, splat, store, with_lane
from worldgen.rng import draw_real
from worldgen.terrain.arithmetic import length
from worldgen.terrain.trigonometry import ERROR, estimate_sine, in_doubt

Point = tuple[Floats, Floats]  # x and z.
_X, _Z, _RADIUS = range(3)  # The lines of an array of discs.

# A river or a stream. The game calls the radii of its discs widths.
_POINT_FIELDS = "start_x", "start_z", "end_x", "end_z", "mid_x", "mid_z"
_SHAPE_FIELDS = "min_radius_m", "max_radius_m", "amplitude_m", "wavelength_m"
ROUTE = np.dtype([(name, np.float32) for name in _POINT_FIELDS + _SHAPE_FIELDS])


@inline
def point_at(rows: Array, row: int) -> Point:
    """Return a row of a float32 array as a point."""
    return np.float64(rows[row, 0]), np.float64(rows[row, 1])


@inline
def distance(p: Point, q: Point) -> Floats:
    return length(f32(p[0] - q[0]), f32(p[1] - q[1]))


@inline
def coincide(p: Point, q: Point) -> Mask:
    """Return whether Unity takes two points to be equal."""
    dx, dz = f32(p[0] - q[0]), f32(p[1] - q[1])
    return dx * dx + dz * dz < f32(9.9999994e-11)


@inline
def midpoint(p: Point, q: Point) -> Point:
    return f32(p[0] + q[0]) * 0.5, f32(p[1] + q[1]) * 0.5


@inline
def direction(p: Point, q: Point) -> Point:
    """Return the unit vector from p to q."""
    span = distance(p, q)
    if span <= f32(1e-5):
        return 0.0, 0.0
    return f32(f32(q[0] - p[0]) / span), f32(f32(q[1] - p[1]) / span)


@inline
def moved(p: Point, heading: Point, metres: Floats) -> Point:
    """Return a point moved along a unit vector."""
    return f32(p[0] + f32(heading[0] * metres)), f32(p[1] + f32(heading[1] * metres))


@inline
def record_route(routes: Array, row: int, start: Point, end: Point, min_radius_m: float, max_radius_m: float) -> None:
    """Fill one row of an array of `ROUTE`."""
    route = routes[row]
    route.start_x, route.start_z = start
    route.end_x, route.end_z = end
    route.mid_x, route.mid_z = midpoint(start, end)
    route.min_radius_m, route.max_radius_m = min_radius_m, max_radius_m
    route.amplitude_m, route.wavelength_m = distance(start, end) / 15.0, distance(start, end) / 20.0


@inline
def _meander_m(phase: Floats, amplitude_m: float) -> Floats:
    second, third = phase * f32(0.63412), phase * f32(0.33412)
    meander_m = estimate_sine(phase) * estimate_sine(second) * estimate_sine(third) * amplitude_m
    for lane in set_lanes(in_doubt(meander_m, ERROR * amplitude_m)):
        exact = math.sin(phase[lane]) * math.sin(second[lane]) * math.sin(third[lane])
        meander_m = with_lane(meander_m, lane, exact * amplitude_m)
    return f32(meander_m)


@kernel
def _trace(
    rng: Array1[np.int64], routes: Annotated[Array, ROUTE], alongs: Array1[np.float32], discs: Array2[np.float32]
) -> int:
    count = 0
    for route in routes:
        start = np.float64(route.start_x), np.float64(route.start_z)
        end = np.float64(route.end_x), np.float64(route.end_z)
        span, heading = distance(start, end), direction(start, end)
        along, step_m, first = np.float32(0.0), route.min_radius_m / np.float32(8.0), count
        while along <= span:
            alongs[count] = along
            discs[_RADIUS, count] = draw_real(rng, np.float64(route.min_radius_m), np.float64(route.max_radius_m))
            count, along = count + 1, along + step_m
        store(alongs, count, splat(along))  # So that the last lanes hold ordinary numbers.
        for disc in range(first, count, WIDTH):
            meander_m = _meander_m(f32(load(alongs, disc) / route.wavelength_m), np.float64(route.amplitude_m))
            x, z = moved(moved(start, heading, load(alongs, disc)), (-heading[1], heading[0]), meander_m)
            store(discs[_X], disc, x)
            store(discs[_Z], disc, z)
    return count


def trace(rng: Array, routes: Array) -> Array:
    """Return the discs along some routes, as rows of x, z and radius. Each disc uses one draw."""
    spans_m = np.hypot(routes["end_x"] - routes["start_x"], routes["end_z"] - routes["start_z"])
    room = int(np.sum(spans_m / (routes["min_radius_m"] / 8) + 3)) + WIDTH
    discs = np.empty((3, room), np.float32)
    return discs[:, : _trace(rng, routes, np.empty(room, np.float32), discs)].T
