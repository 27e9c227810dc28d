"""The tests of a zone's points that come before the relief: distance, biome, altitude and forest.

A point that passes them takes 22 draws, and any other takes 2. So a point's position depends on all points before it.
The likeliest positions are tested at once.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

import math
from typing import NamedTuple

import numpy as np

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Ints,
    Mask,
    any_lane,
    f32,
    first_lane,
    gather,
    lane_numbers,
    load,
    splat,
    sqrt,
    where,
    widen,
)
from worldgen.game.biomes import BY_INDEX, OCEAN
from worldgen.game.grid import SEA_LEVEL_M, ZONE_M
from worldgen.game.zones import ZONE_REACH
from worldgen.locations.records import PlacingState, TypeTask
from worldgen.rng import between, unit_of
from worldgen.terrain.arithmetic import within
from worldgen.terrain.base_height import base_height
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.forest import forest_factor
from worldgen.terrain.heights import ground

ANY_BIOME = -1  # As flags.
_FLAGS = np.array(BY_INDEX, np.int32)
# The draws from a zone's first point to the points that are likeliest to be tried.
_FORESEEN = np.array([0, 2, 4, 6, 8, 10, 22, 24, 26, 44, 46, 66, 68, 88, 90, 110], np.int32)
DRAWS_FORESEEN = int(_FORESEEN[-1]) + 2


class Points(NamedTuple):
    """The points that a zone would have at the draws of `_FORESEEN`."""

    first_drawn: int
    passes: Mask
    x: Floats
    y: Floats
    z: Floats
    mask: Floats


@routine
def ground_in(state: PlacingState, x: Floats, z: Floats, wanted: Mask, biomes: int) -> tuple[Ints, Floats, Floats]:
    """Return the biome's flag, the height and the ground mask of the wanted points that lie in some biomes.

    Other points have the flag 0.
    """
    base = base_height(state.terrain, x, z)
    biome = biome_index(state.terrain, x, z, base)
    flag = where(wanted, gather(_FLAGS, biome) & biomes, 0)
    biome = where(flag != 0, biome, OCEAN)  # The Ocean's height takes no work, so the other lanes are given that.
    height_m, mask = ground(state.terrain, state.discs, x, z, base, biome)
    return flag, height_m, mask


@inline
def _zone_centre(state: PlacingState, i: int, j: int) -> np.recarray:
    """Return the ground at a zone's centre. It is measured once, with that of its neighbours in the row."""
    side = len(state.occupied)
    column, row_start = i + ZONE_REACH, (j + ZONE_REACH) * side
    if not state.centres[row_start + column].biome:
        first = column & -WIDTH
        x = widen((lane_numbers() + first - ZONE_REACH) * ZONE_M)
        flag, y, mask = ground_in(state, x, splat(1.0 * j * ZONE_M), splat(True), ANY_BIOME)
        for lane in range(min(WIDTH, side - first)):
            centre = state.centres[row_start + first + lane]
            centre.biome, centre.y, centre.mask = flag[lane], y[lane], mask[lane]
    return state.centres[row_start + column]


@routine
def foresee(state: PlacingState, task: TypeTask, i: int, j: int, drawn: int) -> Points:
    """Test the points of a zone that are likeliest to follow from some draw on."""
    rule, margin_m, at = task.rules[0], np.float64(task.rules[0].margin_m), load(_FORESEEN, 0) + drawn
    x = f32(i * ZONE_M + between(-margin_m, margin_m, unit_of(gather(state.words, at))))
    z = f32(j * ZONE_M + between(-margin_m, margin_m, unit_of(gather(state.words, at + 1))))
    passes = within(f32(sqrt(f32(x * x + z * z))), rule.distance_m)
    if any_lane(passes) and rule.forest[1] < math.inf:
        passes &= within(forest_factor(x, z), rule.forest)
    y = mask = splat(0.0)
    if any_lane(passes):
        if margin_m:
            flag, y, mask = ground_in(state, x, z, passes, rule.biomes)
        else:  # Every point is the zone's centre.
            centre = _zone_centre(state, i, j)
            flag, y, mask = splat(centre.biome & rule.biomes), splat(centre.y), splat(centre.mask)
        passes &= (flag != 0) & within(f32(y - SEA_LEVEL_M), rule.altitude_m)
    return Points(drawn, passes, x, y, z, mask)


@inline
def lane_at(points: Points, drawn: int) -> int:
    """Return the lane of the point at some draw. It is beyond `WIDTH` if that point was not foreseen."""
    return first_lane(load(_FORESEEN, 0) == drawn - points.first_drawn)
