"""The geometry of turned boxes, for compiled code. Points and directions are tuples."""

import math

import numpy as np

from worldgen.base.arrays import Array, record_type
from worldgen.compiled.jit import inline, routine
from worldgen.game.tables.pieces import Vector

# Pieces snap to each other, so exact ties are the rule. This decides them alike however a building is moved or turned.
TIE_M = 2e-5

BOX = record_type(
    centre=(float, 3),
    axes=(float, (3, 3)),  # One unit vector a row.
    half=(float, 3),  # Half its size along each of them.
    piece=np.int32,
    solid=bool,  # Seen by roofs and cover.
    bears=bool,  # Seen by support.
    hollow=bool,  # It stands for a mesh that is not convex.
    seen_by_fire=bool,
    is_roof=bool,
)
Box = np.recarray


@inline
def seeks_support(probe: Box) -> bool:
    """Return whether a collider looks for support. All do but a gate's leaf, which is solid and does not bear."""
    return probe.bears or not probe.solid


@inline
def vector(values: Array) -> Vector:
    return values[0], values[1], values[2]


@inline
def point_along(start: Vector, direction: Vector, length: float) -> Vector:
    return start[0] + direction[0] * length, start[1] + direction[1] * length, start[2] + direction[2] * length


@inline
def minus(a: Vector, b: Vector) -> Vector:
    """Return the way from `b` to `a`."""
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inline
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inline
def distance(a: Vector, b: Vector) -> float:
    return math.sqrt(dot(minus(a, b), minus(a, b)))


@inline
def raised(point: Vector, metres: float) -> Vector:
    return point[0], point[1] + metres, point[2]


@inline
def axis(box: Box, which: int) -> Vector:
    return box.axes[which, 0], box.axes[which, 1], box.axes[which, 2]


@inline
def reach(box: Box, direction: Vector) -> float:
    """Return how far a box extends from its centre in a direction."""
    total = 0.0
    for which in range(3):
        total += box.half[which] * abs(dot(axis(box, which), direction))
    return total


@inline
def nearest_point(box: Box, point: Vector) -> Vector:
    """Return the point of a box that is nearest to another, which is that point itself if it lies inside."""
    nearest, offset = vector(box.centre), minus(point, vector(box.centre))
    for which in range(3):
        length = min(max(dot(offset, axis(box, which)), -box.half[which]), box.half[which])
        nearest = point_along(nearest, axis(box, which), length)
    return nearest


@inline
def gap(box: Box, point: Vector) -> float:
    """Return the distance from a point to a box."""
    return distance(point, nearest_point(box, point))


@routine
def gap_to_segment(box: Box, start: Vector, end: Vector) -> float:
    """Return the distance from a line segment to a box. It is convex along the segment, so thirds can be cut off."""
    way, low, high = minus(end, start), 0.0, 1.0
    for _ in range(40):
        third = (high - low) / 3
        if gap(box, point_along(start, way, low + third)) < gap(box, point_along(start, way, high - third)):
            high -= third
        else:
            low += third
    return gap(box, point_along(start, way, low))


@inline
def cross(u: Vector, v: Vector) -> Vector:
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]


@inline
def region_of(box: Box, margin_m: float) -> tuple[Vector, Vector]:
    """Return the lowest and the highest corner of the space around a box."""
    x, y, z = reach(box, (1.0, 0.0, 0.0)), reach(box, (0.0, 1.0, 0.0)), reach(box, (0.0, 0.0, 1.0))
    extent = x + margin_m, y + margin_m, z + margin_m
    return minus(vector(box.centre), extent), point_along(vector(box.centre), extent, 1.0)


@inline
def _apart(a: Box, b: Box, direction: Vector) -> bool:
    length = math.sqrt(dot(direction, direction))
    between = abs(dot(minus(vector(a.centre), vector(b.centre)), direction))
    return length > 1e-4 and between > reach(a, direction) + reach(b, direction) - TIE_M * length


@routine
def overlap(a: Box, b: Box) -> bool:
    """Return whether two boxes share some space: whether none of the 15 separating axes separates them."""
    for which in range(3):
        if _apart(a, b, axis(a, which)) or _apart(a, b, axis(b, which)):
            return False
    for pair in range(9):
        edges = cross(axis(a, pair // 3), axis(b, pair % 3))
        if _apart(a, b, edges):
            return False
    return True


@routine
def _clear_of(box: Box, corners: tuple[Vector, Vector, Vector], direction: Vector) -> bool:
    a, b, c = dot(corners[0], direction), dot(corners[1], direction), dot(corners[2], direction)
    length, middle = math.sqrt(dot(direction, direction)), dot(vector(box.centre), direction)
    between = max(min(a, b, c) - middle, middle - max(a, b, c))
    return length > 1e-4 and between > reach(box, direction) - TIE_M * length


@routine
def cuts(box: Box, corners: tuple[Vector, Vector, Vector]) -> bool:
    """Return whether a triangle passes through a box: whether none of the 13 separating axes separates them."""
    if _clear_of(box, corners, cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]))):
        return False
    for which in range(3):
        if _clear_of(box, corners, axis(box, which)):
            return False
        for edge in range(3):
            if _clear_of(box, corners, cross(axis(box, which), minus(corners[edge], corners[(edge + 1) % 3]))):
                return False
    return True


@inline
def ray_hit(box: Box, start: Vector, way: Vector, grown_m: float) -> tuple[float, int]:
    """Return the multiple of `way` at which a ray enters a grown box, and the face: twice its axis, plus 1 if positive.

    The multiple is infinite for a miss. As in Unity, a ray that starts inside a box misses it.
    """
    offset, enters, leaves, face = minus(start, vector(box.centre)), -math.inf, math.inf, 0
    for which in range(3):
        at, speed, half = dot(offset, axis(box, which)), dot(way, axis(box, which)), box.half[which] + grown_m
        if abs(speed) < 1e-12:
            leaves = leaves if abs(at) <= half else -math.inf
            continue
        near = (-math.copysign(half, speed) - at) / speed
        if near > enters:
            enters, face = near, 2 * which + (speed < 0)
        leaves = min(leaves, near + 2 * half / abs(speed))
    return (enters if 0 <= enters <= leaves else math.inf), face
