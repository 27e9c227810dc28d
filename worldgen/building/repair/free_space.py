"""Where there is room for a support: outside all pieces, doorways, stairs and flames."""

import re
from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.building.boxes import BOX, overlap, region_of, vector
from worldgen.building.bvh import Bvh, box_of, bvh_of, first_near, next_near
from worldgen.building.fire.raycast import Colliders, colliders_of, first_solid
from worldgen.building.layout import rotation_matrices
from worldgen.building.model import Piece
from worldgen.building.repair.snaps import prefab_bounds
from worldgen.building.structure import Structure
from worldgen.building.support import NONE
from worldgen.compiled.jit import kernel
from worldgen.game.tables.fire import fireplace_types
from worldgen.game.tables.pieces import piece_types

_BEFORE_DOOR_M = 2.0
_HEADROOM_M = 2.0
_BESIDE_FLAME_M = 0.3
_RAY_RADIUS_M = 0.1  # So that a ray down a corner meets the floor below.


def _kept_free(prefab: str) -> tuple[Array, Array] | None:
    """Return the middle and the half size of the space that a piece needs around it, in its own frame."""
    if prefab not in piece_types() or not piece_types()[prefab].colliders:
        return None
    middle, half = prefab_bounds(prefab)
    if re.search("door|gate", prefab, re.IGNORECASE):
        return middle, half + _BEFORE_DOOR_M * np.eye(3)[0 if half[0] < half[2] else 2]
    if prefab in fireplace_types():
        half = half + np.array([_BESIDE_FLAME_M, 0, _BESIDE_FLAME_M])
    elif not re.search("stair|ladder", prefab):
        return None
    headroom = np.array([0, _HEADROOM_M / 2, 0])
    return middle + headroom, half + headroom


def _kept_free_boxes(pieces: tuple[Piece, ...]) -> Array:
    spaces = {prefab: _kept_free(prefab) for prefab in {piece.prefab for piece in pieces}}
    needy = [(piece, space) for piece in pieces if (space := spaces[piece.prefab])]
    boxes = np.zeros(len(needy), BOX)
    for box, (piece, (middle, half)) in zip(boxes, needy, strict=True):
        turn = rotation_matrices(np.array([piece.rotation]))[0]
        box["centre"], box["axes"] = piece.position + turn @ (middle * piece.scale), turn.T
        box["half"] = abs(half * piece.scale)
    return boxes


@kernel
def _mark_clear(
    obstacles: Annotated[Array, BOX], tree: Bvh, boxes: Annotated[Array, BOX], clear: Array1[np.bool_]
) -> None:
    for number in range(len(boxes)):
        region = region_of(boxes[number], 0.0)
        leaf = first_near(tree, region)
        while leaf and not overlap(boxes[number], obstacles[box_of(tree, leaf)]):
            leaf = next_near(tree, region, leaf)
        clear[number] = not leaf


@kernel
def _cast(
    space: Colliders,
    starts: Array2[np.float64],
    ways: Array2[np.float64],
    pieces: Array1[np.int64],
    free: Array1[np.float64],
) -> None:
    for ray in range(len(starts)):
        pieces[ray], free[ray] = first_solid(space, vector(starts[ray]), vector(ways[ray]), _RAY_RADIUS_M, False, NONE)


class FreeSpace:
    def __init__(self, structure: Structure) -> None:
        self._space = colliders_of(structure)
        self._obstacles = np.concatenate(
            [structure.layout.boxes, _kept_free_boxes(structure.building.pieces)], dtype=BOX
        )
        self._tree = bvh_of(self._obstacles)

    def are_clear(self, boxes: Array) -> Array:
        clear = np.empty(len(boxes), bool)
        _mark_clear(self._obstacles, self._tree, boxes, clear)
        return clear

    def first_hits(self, starts: Array, ways: Array) -> tuple[Array, Array]:
        """Return the piece that each ray meets first, or `NONE`, and after how many metres."""
        starts, ways = (np.array(vectors, float, order="C") for vectors in np.broadcast_arrays(starts, ways))
        pieces, free = np.empty(len(starts), np.int64), np.empty(len(starts))
        _cast(self._space, starts, ways, pieces, free)
        return pieces, free * np.linalg.norm(ways, axis=1) + _RAY_RADIUS_M
