"""Rays through a building: what they hit, roofs and cover.

Source: the game's `Cover`.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.building.boxes import BOX, TIE_M, point_along, ray_hit
from worldgen.building.bvh import Bvh, box_of, first_near, next_near, region_around
from worldgen.building.ground import height_at
from worldgen.building.model import Ground
from worldgen.building.structure import Structure
from worldgen.building.support import NONE
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.game.tables.pieces import Vector

_ROOF_BALL_M = 0.1 - TIE_M  # A fire stands exactly 0.1 m off a surface.
_SKY: Vector = (0.0, 100.0, 0.0)
_COVER_FROM_M, _COVER_TO_M = 0.5, 30.0


class Colliders(NamedTuple):
    """A building's colliders and its ground."""

    boxes: Annotated[Array, BOX]
    tree: Bvh
    ground: Ground
    present: Array1[np.bool_]  # By piece: whether it is still there.


def colliders_of(structure: Structure) -> Colliders:
    layout = structure.layout
    return Colliders(layout.boxes, layout.tree, structure.footing.ground, present=np.ones(len(layout.parts), bool))


@routine
def first_solid(
    space: Colliders, start: Vector, way: Vector, ball_m: float, roofs: bool, ignored: int
) -> tuple[int, float]:
    """Move a ball along a way. Return the first piece hit, other than `ignored`, and the free share of the way."""
    region, piece, free = region_around(start, point_along(start, way, 1.0), ball_m), NONE, 1.0
    leaf = first_near(space.tree, region)
    while leaf:
        box, leaf = space.boxes[box_of(space.tree, leaf)], next_near(space.tree, region, leaf)
        if (box.is_roof if roofs else box.solid) and box.piece != ignored and space.present[box.piece]:
            share = ray_hit(box, start, way, ball_m)[0]
            if share < free:
                piece, free = box.piece, share
    return piece, free


@inline
def roof_over(space: Colliders, point: Vector, ignored: int) -> int:
    """Return the piece that keeps the rain off a point, or `NONE`."""
    return first_solid(space, point, _SKY, _ROOF_BALL_M, True, ignored)[0]


@inline
def ceiling_over(space: Colliders, point: Vector, ignored: int) -> tuple[int, float]:
    """Return the first solid piece straight above a point, leaky or not, and how far up it is."""
    piece, free = first_solid(space, point, _SKY, 0.0, False, ignored)
    return piece, free * _SKY[1]


@inline
def _covers(space: Colliders, point: Vector, direction: Vector, ignored: int) -> bool:
    start = point_along(point, direction, _COVER_FROM_M)
    way = point_along((0.0, 0.0, 0.0), direction, _COVER_TO_M - _COVER_FROM_M)
    hit = first_solid(space, start, way, 0.0, False, ignored)[0] != NONE
    for step in range(0 if hit else 60):
        x, y, z = point_along(start, way, (step + 1) / 60)
        hit |= y < height_at(space.ground, x, z)
    return hit


@kernel
def shelter_at(space: Colliders, point: Vector, ignored: int) -> tuple[bool, float, float]:
    """Return whether a point has a roof, the share of 17 rays that hit something, and the headroom."""
    hits = np.int64(_covers(space, point, (0.0, 1.0, 0.0), ignored))
    for ray in range(16):
        turn, tilt = ray // 2 * math.pi / 4, ray % 2 * math.pi / 4
        level = math.cos(tilt)
        hits += _covers(space, point, (level * math.sin(turn), math.sin(tilt), level * math.cos(turn)), ignored)
    return roof_over(space, point, ignored) != NONE, hits / 17, ceiling_over(space, point, ignored)[1]
