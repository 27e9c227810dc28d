"""Where a support can be joined to a piece.

The tables lack the game's snap points. Those of walls, floors, beams and roofs are their corners and ends on a
half-metre grid, so we take them from the colliders.
"""

import functools
import itertools

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.layout import bounds_of, lay_out
from worldgen.building.model import Piece
from worldgen.game.tables.pieces import piece_types

_GRID_M = 0.5
_OFF_GRID_M = 0.21
_THIN_M = 0.65  # A piece snaps along the middle of a thinner side.
_SIGNS = np.array(list(itertools.product((-1, 1), repeat=3)))


@functools.cache
def prefab_bounds(prefab: str) -> tuple[Array, Array]:
    """Return the middle of a piece in its own frame, and half its size."""
    low, high = bounds_of(lay_out([Piece(prefab)]))
    return (low + high) / 2, (high - low) / 2


@functools.cache
def snap_points(prefab: str) -> Array:
    """Return the points in a piece's own frame. Furniture has none, and is given the spot on which it stands."""
    kind, boxes = piece_types()[prefab], lay_out([Piece(prefab)]).boxes
    (middle, half), axes = prefab_bounds(prefab), np.eye(3)
    underside = (middle - half * (0, 1, 0))[None]
    if len(boxes) == 1:
        middle, half, axes = boxes["centre"][0], boxes["half"][0], boxes["axes"][0]
    is_pillar = any(word in prefab for word in ("pillar", "column"))
    half = np.where((2 * half <= _THIN_M) | (is_pillar & (half < half.max())), 0, half)
    corners = middle + _SIGNS * half @ axes
    points = np.round(corners / _GRID_M) * _GRID_M
    points = np.unique(points[(abs(points - corners) <= _OFF_GRID_M).all(1)] + 0.0, axis=0)
    if len(points) and not all(collider.is_box for collider in kind.colliders):
        points = points[points[:, 1] == points[:, 1].min()]  # A mesh may not fill the top of its box.
    return points if kind.gives_support and len(points) > 1 else underside
