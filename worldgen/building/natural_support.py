"""Which pieces of a saved base rest on a rock or a tree. Their shapes are known only roughly, so the save decides."""

from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array1, indices_of, record_type
from worldgen.building.boxes import gap_to_segment, vector
from worldgen.building.bvh import box_of, first_near, next_near, region_around
from worldgen.building.contacts import groups_of
from worldgen.building.layout import Layout
from worldgen.building.structure import Structure
from worldgen.building.support import ALL_WAVES, NONE, settle
from worldgen.compiled.jit import kernel

_BESIDE_M, _BESIDE_SHARE = 2.0, 0.25  # The second is of a capsule's radius: the larger, the less sure its shape.
_AS_NEAR_M = 0.5
_MAX_ROUNDS = 8
_AT_MAXIMUM = 0.9999

# A part of a rock or a tree. One that is `vague` may not be there at all, and only explains why a piece does not fall.
CAPSULE = record_type(start=(float, 3), end=(float, 3), radius_m=float, vague=bool)


@kernel
def _find_nearest(
    layout: Layout,
    capsules: Annotated[Array, CAPSULE],
    numbers: Array1[np.int64],
    nearest: Array1[np.int64],
    gaps_m: Array1[np.float64],
) -> None:
    for number in numbers:
        start, end, radius_m = vector(capsules[number].start), vector(capsules[number].end), capsules[number].radius_m
        beside_m = _BESIDE_M + _BESIDE_SHARE * radius_m
        region = region_around(start, end, radius_m + beside_m)
        leaf = first_near(layout.tree, region)
        while leaf:
            box, leaf = layout.boxes[box_of(layout.tree, leaf)], next_near(layout.tree, region, leaf)
            gap_m = max(gap_to_segment(box, start, end) - radius_m, 0.0)
            if gap_m < min(beside_m, gaps_m[box.piece]):
                nearest[box.piece], gaps_m[box.piece] = number, gap_m


def _least_in_group(groups: Array, chosen: Array, values: Array) -> Array:
    least = np.full(len(groups), np.inf)
    np.minimum.at(least, groups[chosen], values[chosen])
    return least[groups]


def resting_on(structure: Structure, capsules: Array) -> Array:
    """Return, by piece, the capsule on which we take it to rest, or `NONE`.

    A piece beside one rests on it if the game stored more support for it than anything else explains, or if it would
    otherwise fall. It does stand in the save.
    """
    parts, count = structure.layout.parts, len(structure.layout.parts)
    nearest, gaps_m = np.full(count, NONE, np.int64), np.full(count, np.inf)
    _find_nearest(structure.layout, capsules, indices_of(~capsules["vague"]), nearest, gaps_m)
    is_sure = nearest != NONE
    vague_gaps_m = np.where(is_sure, 0, np.inf)
    _find_nearest(structure.layout, capsules, indices_of(capsules["vague"]), nearest, vague_gaps_m)
    gaps_m = np.where(is_sure, gaps_m, vague_gaps_m)
    stored = np.array([piece.stored_support for piece in structure.building.pieces], float) / np.fmax(
        parts["max_support"], 1
    )
    beside, resting = (nearest != NONE) & ~(stored < _AT_MAXIMUM), np.zeros(count, bool)
    # The game also stores the maximum for pieces that it has not worked out. Then all of a building have it.
    groups = groups_of(structure.contacts, parts["modelled"])
    worked_out = np.isin(groups, groups[stored < _AT_MAXIMUM]) & (stored >= _AT_MAXIMUM)
    for _ in range(_MAX_ROUNDS):
        frame = structure.frame(also_grounded=resting)
        settle(frame, ALL_WAVES)
        falls = frame.loads["wave"] > 0
        too_weak = worked_out & is_sure & (frame.loads["support"] < _AT_MAXIMUM * parts["max_support"])
        chosen, groups = beside & (falls | too_weak), groups_of(structure.contacts, falls | too_weak)
        if not chosen.any():
            break
        resting |= chosen & (too_weak | (gaps_m <= _least_in_group(groups, chosen, gaps_m) + _AS_NEAR_M))
    return np.where(resting, nearest, NONE)
