"""The spatial index: a balanced tree of bounding boxes, which compiled code walks without a stack.

Node n has the children 2n and 2n + 1. A search gives leaves, and 0 at its end:

    leaf = first_near(index, region)
    while leaf:
        ... box_of(index, leaf) ...
        leaf = next_near(index, region, leaf)
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline
from worldgen.game.tables.pieces import Vector

Region = tuple[Vector, Vector]  # The lowest and the highest corner.
_LOW, _HIGH = 0, 3  # Where the same two corners begin in a node's bounds.


class Bvh(NamedTuple):
    """Empty leaves have NaN bounds, which meet nothing."""

    bounds: Array2[np.float64]  # By node: x, y and z of its lowest corner, then of its highest.
    order: Array1[np.int64]  # The box of each leaf.


def extents(boxes: Array) -> Array:
    """Return how far boxes reach from their centres along the world's axes."""
    return np.einsum("bk,bkd->bd", boxes["half"], abs(boxes["axes"]))


def bvh_of(boxes: Array) -> Bvh:
    """Build the tree by halving each node's boxes along the axis on which their centres spread most."""
    size = 1 << max(len(boxes) - 1, 0).bit_length()
    centres, reaches = np.full((2, size, 3), np.nan)
    centres[: len(boxes)], reaches[: len(boxes)] = boxes["centre"], extents(boxes)
    order, coordinates, nodes = np.arange(size, dtype=np.int64), centres.T.copy(), 1
    while nodes < size:
        grouped = coordinates[:, order].reshape(3, nodes, -1)
        widest = np.nan_to_num(np.fmax.reduce(grouped, 2) - np.fmin.reduce(grouped, 2)).argmax(0)
        halves = np.argsort(grouped[widest, np.arange(nodes)], axis=1, kind="stable")  # Alike on every processor.
        order, nodes = np.take_along_axis(order.reshape(nodes, -1), halves, 1).ravel(), 2 * nodes
    bounds = np.empty((2 * size, 6))
    bounds[size:] = np.hstack([centres - reaches, centres + reaches])[order]
    while nodes > 1:
        left, right, nodes = bounds[nodes : 2 * nodes : 2], bounds[nodes + 1 : 2 * nodes : 2], nodes // 2
        bounds[nodes : 2 * nodes] = np.hstack([np.fmin(left, right)[:, :3], np.fmax(left, right)[:, 3:]])
    return Bvh(bounds, order)


@inline
def region_around(a: Vector, b: Vector, margin_m: float) -> Region:
    """Return the region that holds two points, with a margin."""
    return (
        (min(a[0], b[0]) - margin_m, min(a[1], b[1]) - margin_m, min(a[2], b[2]) - margin_m),
        (max(a[0], b[0]) + margin_m, max(a[1], b[1]) + margin_m, max(a[2], b[2]) + margin_m),
    )


@inline
def _past(node: int) -> int:
    while node & 1:
        node >>= 1
    return node + 1 if node else 0


@inline
def _search(index: Bvh, region: Region, node: int) -> int:
    (low, high), bounds = region, index.bounds
    while node:
        at = np.uint64(node)  # Unsigned, so that numba leaves out its test for a negative index.
        if (
            (bounds[at, _LOW] <= high[0])
            & (bounds[at, _LOW + 1] <= high[1])
            & (bounds[at, _LOW + 2] <= high[2])
            & (bounds[at, _HIGH] >= low[0])
            & (bounds[at, _HIGH + 1] >= low[1])
            & (bounds[at, _HIGH + 2] >= low[2])
        ):
            if node >= len(index.order):
                break
            node *= 2
        else:
            node = _past(node)
    return node


@inline
def first_near(index: Bvh, region: Region) -> int:
    """Return the first leaf whose bounds meet a region."""
    return _search(index, region, 1)


@inline
def next_near(index: Bvh, region: Region, leaf: int) -> int:
    return _search(index, region, _past(leaf))


@inline
def box_of(index: Bvh, leaf: int) -> int:
    return index.order[leaf - len(index.order)]
