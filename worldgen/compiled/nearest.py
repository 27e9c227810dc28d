"""The nearest of many points in a plane, by a k-d tree."""

import math

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel

_LEAF = 16  # Points.


@inline
def _gap_squared(box: Array, x: float, z: float) -> float:
    east, north = max(box[0] - x, x - box[2], 0.0), max(box[1] - z, z - box[3], 0.0)
    return east * east + north * north


@kernel
def _find_nearest(
    points: Array2[np.float64],
    numbers: Array1[np.int32],
    boxes: Array2[np.float64],
    starts: Array2[np.float64],
    limit_squared: float,
    stack: Array1[np.int32],
    nearest: Array1[np.int32],
) -> None:
    """Node n has the children 2n and 2n + 1. `nearest` comes filled with a number above that of every point."""
    leaves = len(boxes) // 2
    for start in range(len(nearest)):
        x, z, least = starts[0, start], starts[1, start], limit_squared
        stack[0], depth = 1, 1
        while depth:
            depth -= 1
            node = np.int64(stack[depth])
            if _gap_squared(boxes[node], x, z) > least:
                continue
            if node < leaves:
                second_is_nearer = _gap_squared(boxes[2 * node + 1], x, z) < _gap_squared(boxes[2 * node], x, z)
                stack[depth], stack[depth + 1] = 2 * node + 1 - second_is_nearer, 2 * node + second_is_nearer
                depth += 2
                continue
            for point in range((node - leaves) * _LEAF, (node - leaves + 1) * _LEAF):
                east, north = points[0, point] - x, points[1, point] - z
                squared = east * east + north * north
                if squared < least or (squared == least and numbers[point] < nearest[start]):
                    least, nearest[start] = squared, numbers[point]


class PointTree:
    """Some points, halved again and again along the axis on which they spread most."""

    def __init__(self, x: ArrayLike, z: ArrayLike) -> None:
        points = np.array([x, z], np.float64)
        self._count = points.shape[1]
        if not self._count:
            return
        leaves = 1 << ((self._count - 1) // _LEAF).bit_length()
        numbers = np.arange(leaves * _LEAF, dtype=np.int32) % self._count  # Some points come twice, to fill the leaves.
        self._boxes, nodes = np.empty((2 * leaves, 4)), 1
        while True:
            grouped = points.take(numbers, axis=1).reshape(2, nodes, -1)
            low, high = grouped.min(axis=2), grouped.max(axis=2)
            self._boxes[nodes : 2 * nodes] = np.vstack([low, high]).T
            if nodes == leaves:
                break
            along = grouped[(high - low).argmax(axis=0), np.arange(nodes)]
            halves = np.argpartition(along, along.shape[1] // 2, axis=1)
            numbers, nodes = np.take_along_axis(numbers.reshape(nodes, -1), halves, 1).ravel(), 2 * nodes
        self._points, self._numbers = grouped.reshape(2, -1), numbers

    def nearest(self, x: ArrayLike, z: ArrayLike, within: float = math.inf) -> Array:
        """Return the number of the point that is nearest to each position, and the first of several that are as near.

        Where none lies `within` a distance, that is the count of the points.
        """
        starts = np.array([x, z], np.float64, order="C")
        nearest = np.full(starts.shape[1:], self._count, np.int32)
        if self._count:
            tree, stack = (self._points, self._numbers, self._boxes), np.empty(64, np.int32)
            _find_nearest(*tree, starts.reshape(2, -1), within * within, stack, nearest.reshape(-1))
        return nearest
