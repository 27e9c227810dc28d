"""The few numbers in which one world differs from another.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.jit import inline, kernel
from worldgen.game.rings import MOUNTAIN_GAP_M, SWAMP_END_M
from worldgen.rng import draw_int, new_generator, restart

MAX_OFFSET_M = 10000


class TerrainParameters(NamedTuple):
    """Seven draws from the seed, in the order drawn, and three constants of the world-gen version."""

    offset_x: int  # Shifts the base height along x, and the Swamp mask.
    offset_z: int  # Shifts the base height along z, and the Plains mask.
    forest_offset: int
    detail_offset: int
    river_seed: int
    stream_seed: int
    mist_offset: int
    mountain_gap_m: float
    mist_level: float
    swamp_reach_m: float


@inline
def draw_offset(rng: Array) -> int:
    """Draw one of the offsets by which a world is shifted on the noise."""
    return draw_int(rng, -MAX_OFFSET_M, MAX_OFFSET_M)


@inline
def draw_parameters(rng: Array, seed: int, worldgen_version: int) -> TerrainParameters:
    restart(rng, seed)
    return TerrainParameters(
        offset_x=draw_offset(rng),
        offset_z=draw_offset(rng),
        forest_offset=draw_offset(rng),
        detail_offset=draw_offset(rng),
        river_seed=draw_int(rng, -(2**31), 2**31 - 1),
        stream_seed=draw_int(rng, -(2**31), 2**31 - 1),
        mist_offset=draw_offset(rng),
        mountain_gap_m=MOUNTAIN_GAP_M[worldgen_version],
        mist_level=0.5 if worldgen_version < 2 else np.float64(np.float32(0.4)),
        swamp_reach_m=SWAMP_END_M[worldgen_version],
    )


@kernel
def _parameters(rng: Array1[np.int64], seed: int, worldgen_version: int) -> TerrainParameters:
    return draw_parameters(rng, seed, worldgen_version)


def parameters_of(seed: int, worldgen_version: int) -> TerrainParameters:
    return _parameters(new_generator(), seed, worldgen_version)


Parameters = TerrainParameters  # Worlds that the first release pickled name the record so.
