"""Counting the zones in which something could stand, from the atlas alone. It ranks seeds, and rejects none."""

import math
import threading
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, splat
from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, GRID_SIZE, WORLD_RADIUS_M, ZONE_M
from worldgen.rng import new_generator
from worldgen.seedsearch.prefilter.atlas import CHANNEL, ORIGIN, UNCUT_HEIGHT, WORD, Atlas
from worldgen.seedsearch.prefilter.compile_query import reach_of
from worldgen.seedsearch.prefilter.masks import Window, fill_mask, window_of
from worldgen.seedsearch.query.world_protocol import SuitableGround
from worldgen.terrain.base_height import base_from_factors
from worldgen.terrain.parameters import TerrainParameters, draw_parameters

ANYWHERE = np.empty(0, np.uint16)

_REACH = int(WORLD_RADIUS_M // ZONE_M) - 1  # So that the zones around each lie in the world's window too.
# The row or column that is nearest to each zone's centre, from the zone at -_REACH - 1 on.
_CELLS = np.abs(AXIS_M - np.arange(-_REACH - 1, _REACH + 2)[:, None] * ZONE_M).argmin(axis=1)
_OFF_CENTRE_M = 12.0  # How far from its zone's centre a large location usually stands.


class _Probe(NamedTuple):
    """`SuitableGround` of one biome, as the kernel reads them."""

    biome: int  # Its index, or 0 for any.
    nearest_m: float
    farthest_m: float
    least_base: float
    around: int  # How many zones to each side must have the same biome.
    reach: int
    worldgen_version: int


class _MaskPerThread(threading.local):
    def __init__(self) -> None:
        self.mask = np.zeros((GRID_SIZE, GRID_SIZE // WORD), np.int32)


_per_thread = _MaskPerThread()


@inline
def _has_biome(mask: Array, j: int, i: int, around: int) -> bool:
    for row in range(j - around, j + around + 1):
        for column in range(i - around, i + around + 1):
            if not mask[_CELLS[row], _CELLS[column] // WORD] >> _CELLS[column] % WORD & 1:
                return False
    return True


@inline
def _base(atlas: Atlas, terrain: TerrainParameters, row: int, column: int, distance_m: float) -> float:
    row, column = row + terrain.offset_z // CELL_M + ORIGIN, column + terrain.offset_x // CELL_M + ORIGIN
    height, channel = atlas.factors[UNCUT_HEIGHT, row, column], atlas.factors[CHANNEL, row, column]
    return base_from_factors(terrain, splat(1.0 * height), splat(1.0 * channel), splat(distance_m))[0]


@kernel
def _count(
    atlas: Atlas,
    probe: _Probe,
    rng: Array1[np.int64],
    seeds: Array1[np.int64],
    island: Array1[np.uint16],
    mask: Array2[np.int32],
    counts: Array1[np.int64],
) -> None:
    span, window = min(int(probe.farthest_m // ZONE_M), _REACH), window_of(probe.reach)
    for index, seed in enumerate(seeds):
        terrain = draw_parameters(rng, seed, probe.worldgen_version)
        for row in _CELLS[_REACH - span : _REACH + 3 + span]:
            if probe.biome and window.first_row <= row < window.stop_row:  # Only the rows through zones' centres.
                fill_mask(atlas, terrain, probe.biome, Window(row, row + 1, window.first_word, window.stop_word), mask)
        for j in range(_REACH + 1 - span, _REACH + 2 + span):
            for i in range(_REACH + 1 - span, _REACH + 2 + span):
                squared_m = ZONE_M**2 * ((i - _REACH - 1) ** 2 + (j - _REACH - 1) ** 2)
                if not probe.nearest_m**2 <= squared_m <= probe.farthest_m**2:
                    continue
                row, column = _CELLS[j], _CELLS[i]
                if len(island) and not island[(row * GRID_SIZE + column) // WIDTH] >> column % WIDTH & 1:
                    continue
                if not probe.biome or _has_biome(mask, j, i, probe.around):
                    counts[index] += _base(atlas, terrain, row, column, math.sqrt(squared_m)) >= probe.least_base


def _least_base(biome: Biome, height_m: float) -> float:
    """Return about the base height at which a biome's hills reach a height. A Swamp's ground does not depend on it."""
    if biome == Biome.SWAMP:
        return 0.0
    return (height_m / 200 + 0.4) / 2 - 0.07 if biome == Biome.MOUNTAIN else height_m / 200 - 0.025


def count_zones(
    atlas: Atlas, worldgen_version: int, sites: SuitableGround, seeds: Array, island: Array = ANYWHERE
) -> Array:
    """Return how many zones of some ground each seed has. `island` has the groups of cells that they must lie in."""
    counts, farthest_m = np.zeros(len(seeds), np.int64), min(sites.ring_m[1] + _OFF_CENTRE_M, WORLD_RADIUS_M)
    for biome in list(sites.biomes) or [Biome(0)]:
        probe = _Probe(
            biome=biome.index,
            nearest_m=float(sites.ring_m[0]),
            farthest_m=float(farthest_m),
            least_base=_least_base(biome, sites.lowest_m),
            around=int(sites.inland),
            reach=reach_of(farthest_m + 2 * ZONE_M),
            worldgen_version=worldgen_version,
        )
        _count(atlas, probe, new_generator(), seeds, island, _per_thread.mask, counts)
    return counts
