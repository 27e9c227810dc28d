"""Heights at some cells of the game's grid, for questions that do not need all of it."""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import WIDTH, Floats, Ints, Mask, any_lane, gather, load, padded, splat, store, where
from worldgen.compiled.threads import in_chunks
from worldgen.game.biomes import BLACK_FOREST, MEADOWS, MOUNTAIN, PLAINS, SWAMP
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import GRID_SIZE, OUTSIDE_GRID_HEIGHT_M, SEA_LEVEL_M
from worldgen.terrain.arithmetic import length, lower
from worldgen.terrain.base_height import base_from_factors, base_height
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.carving import NO_RUN, Discs, cell_slot
from worldgen.terrain.grid_biomes import ANY_BIOME, NO_BASE, TILE_ROWS, in_world, tiled
from worldgen.terrain.heights import ground
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.regions import height_scale_m

_CHUNK = 1024 * WIDTH
_ROW_BITS = GRID_SIZE.bit_length() - 1
# Sea level is 0.15. A noise lies between -0.21 and 1.14, so hills take at most 0.04 from the base, and the grain 0.003.
_SURELY_DRY_BASE = 0.2
_FULL_SCALE_M = 200.0


class KnownFactors(NamedTuple):
    """The `base_factors` of every cell, if someone has them already. They save eight noises a cell."""

    height: Array1[np.float32]  # Both are flat. Cell (row, column) is at `first + row * row_length + column`.
    channel: Array1[np.float32]
    first: int
    row_length: int


NO_FACTORS = KnownFactors(height=np.empty(0, np.float32), channel=np.empty(0, np.float32), first=0, row_length=0)


class CellGround(NamedTuple):
    """All that decides the height of a cell."""

    terrain: TerrainParameters
    discs: Discs
    factors: KnownFactors = NO_FACTORS
    base: Array2[np.float32] = NO_BASE  # Or the base height itself, as the grid's `BiomesAndBase` has it.


@inline
def _may_be_lowered(discs: Discs, x: Floats, z: Floats) -> Mask:
    """Return which points of the world lie near a river, a stream or a moat."""
    return (gather(discs.first_run, cell_slot(x, z)) != NO_RUN) | (height_scale_m(x, z) != _FULL_SCALE_M)


@inline
def _surely_dry(discs: Discs, x: Floats, z: Floats, base: Floats, biomes: Ints) -> Mask:
    """Return where no surface noise can sink the ground, and no river or moat is near."""
    rolling = (biomes == MEADOWS) | (biomes == BLACK_FOREST) | (biomes == PLAINS) | (biomes == MOUNTAIN)
    high = rolling & (base >= _SURELY_DRY_BASE) & in_world(x, z)
    if any_lane(~high):
        return high
    return ~_may_be_lowered(discs, x, z)


@routine
def heights_of(source: CellGround, rows: Ints, columns: Ints, biome: int, capped: bool) -> Floats:
    """Return the heights of 16 cells, which all lie in the biome of this index unless it is `ANY_BIOME`.

    If `capped`, dry land is given as sea level. For much of it, that takes no noise.
    """
    terrain, known, x, z = source.terrain, source.factors, gather(AXIS_M, columns), gather(AXIS_M, rows)
    if biome == SWAMP:  # Its height does not depend on the base.
        base = splat(0.0)
    elif len(source.base):
        index = (rows & -TILE_ROWS) * GRID_SIZE + tiled(rows & TILE_ROWS - 1, columns)
        base = where(in_world(x, z), gather(source.base, index), 0.0)
    elif known.row_length:
        index = known.first + rows * known.row_length + columns
        base = base_from_factors(terrain, gather(known.height, index), gather(known.channel, index), length(x, z))
    else:
        base = base_height(terrain, x, z)
    biomes = biome_index(terrain, x, z, base) if biome == ANY_BIOME else splat(biome)
    if capped and not any_lane(~_surely_dry(source.discs, x, z, base, biomes)):
        return splat(SEA_LEVEL_M)
    heights_m, _ = ground(terrain, source.discs, x, z, base, biomes)
    return where(in_world(x, z), lower(heights_m, SEA_LEVEL_M) if capped else heights_m, OUTSIDE_GRID_HEIGHT_M)


@kernel
def _heights(source: CellGround, cells: Array1[np.int32], biome: int, capped: bool, out: Array1[np.float32]) -> None:
    for first in range(0, len(cells), WIDTH):
        lanes = load(cells, first)
        store(out, first, heights_of(source, lanes >> _ROW_BITS, lanes & GRID_SIZE - 1, biome, capped))


def cell_heights(source: CellGround, cells: Array, biome: int = ANY_BIOME, *, capped: bool = False) -> Array:
    """Return the heights of cells that are given as row * 2048 + column."""
    lanes = padded(cells.astype(np.int32, copy=False))
    out = np.empty(len(lanes), np.float32)
    in_chunks(lambda part: _heights(source, lanes[part], biome, capped, out[part]), len(lanes), _CHUNK)
    return out[: len(cells)]


def are_dry(source: CellGround, cells: Array, biome: int) -> Array:
    """Return which cells of one biome lie at or above sea level."""
    return cell_heights(source, cells, biome, capped=True) >= SEA_LEVEL_M


@kernel
def _near_water(discs: Discs, cells: Array1[np.int32], out: Array1[np.uint8]) -> None:
    for first in range(0, len(cells), WIDTH):
        lanes = load(cells, first)
        x, z = gather(AXIS_M, lanes & GRID_SIZE - 1), gather(AXIS_M, lanes >> _ROW_BITS)
        store(out, first, where(_may_be_lowered(discs, x, z), 1, 0))


def near_water(discs: Discs, cells: Array) -> Array:
    """Return which of some cells of the world lie near a river, a stream or a moat."""
    lanes = padded(cells)
    out = np.empty(len(lanes), np.uint8)
    _near_water(discs, lanes, out)
    return out[: len(cells)].view(np.bool_)
