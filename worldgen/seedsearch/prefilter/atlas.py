"""The master map of which every world is a window, as bit planes of 32 cells a word.

Between the world's centre and its rim, base height depends only on position plus offset, and so does each biome's patch
noise. Offsets are whole metres and the grid step is 12 m, so all seeds with the same residues sample one lattice.
"""

import functools
import threading
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3, Array4, ReadOnly
from worldgen.compiled.jit import kernel
from worldgen.compiled.lanes import WIDTH, lane_bits, load, splat, store
from worldgen.compiled.threads import in_chunks
from worldgen.game.biomes import ASHLANDS, BLACK_FOREST, DEEP_NORTH, MEADOWS, MISTLANDS, MOUNTAIN, OCEAN, PLAINS, SWAMP
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.terrain.arithmetic import length
from worldgen.terrain.base_height import BASE_LAYERS, FULL_CHANNELS_M, RIM_START_M, base_factors, base_from_factors
from worldgen.terrain.biomes import PATCH_LAYERS, base_bands, in_patches, in_rings, patch_argument
from worldgen.terrain.grid_biomes import (
    BASE_BITS,
    EVERY_ROW,
    TILE_ROWS,
    fill_tile,
    in_world,
    new_tile,
    prepare_band,
    tile_layers,
)
from worldgen.terrain.parameters import MAX_OFFSET_M, TerrainParameters, parameters_of
from worldgen.terrain.perlin import perlin_strip
from worldgen.terrain.regions import in_ashlands, in_north

WORD = 32
# Grid cell k of a world with offset o is lattice cell k + o // 12 + ORIGIN.
ORIGIN = MAX_OFFSET_M // CELL_M + 1
_SIDE = (GRID_SIZE + 2 * ORIGIN) // TILE_ROWS * TILE_ROWS + 2 * TILE_ROWS
_LATTICE_M = ((np.arange(_SIDE) - ORIGIN) * CELL_M + AXIS_M[0]).astype(np.float32)
_PLAIN_DISTANCE_M = 5000.0  # Any distance at which neither the centre nor the rim has an effect.

# The planes of `Atlas.bands`. The first three are those of `BaseHeightRanges`. The centre also needs to know where a
# channel cuts into land, and what is mountain before channels are cut.
LAND_BAND, MOUNTAIN_BAND, SWAMPY_BAND, CHANNELLED, HIGH = _BAND_PLANES = range(5)
UNCUT_HEIGHT, CHANNEL = range(2)  # The planes of `Atlas.factors`.
SWAMP_PATCH, MISTLANDS_PATCH, PLAINS_PATCH, FOREST_PATCH = range(PATCH_LAYERS)  # In the order of `ByPatch`.
# The planes of `Atlas.fixed`. It begins with the ring of each patch, under the patch's number.
BEYOND_MEADOWS, CENTRE, RIM, _IN_ASHLANDS, _IN_NORTH, _IN_WORLD = range(PATCH_LAYERS, PATCH_LAYERS + 6)


class Atlas(NamedTuple):
    """The master map as one class of seeds samples it. A plane has one bit for each cell."""

    bands: Array3[np.int32]  # [plane, lattice row, word]
    factors: Array3[np.float32]  # [plane, lattice row, lattice column]: `base_factors`, for the centre and the rim.
    patches: Array4[np.int32]  # [the offset's residue, patch, lattice row, word]
    fixed: Array3[np.int32]  # [plane, grid row, word]: the same in every world.
    possible: Array3[np.int32]  # [biome index, grid row, word]: where a biome can be at all.


@kernel
def _fill_base(
    terrain: TerrainParameters,
    axis: Array1[np.float32],
    first: int,
    rows: Array3[np.float32],
    tile: Array2[np.float32],
    bands: Array3[np.uint16],
    factors: Array3[np.float32],
) -> None:
    prepare_band(terrain, axis[first : first + TILE_ROWS], rows)
    for column in range(0, len(axis), WIDTH):
        fill_tile(terrain, load(axis, column), rows, TILE_ROWS, BASE_BITS, tile)
        for row in range(TILE_ROWS):
            height, channel = base_factors(tile_layers(tile, 0, row) + tile_layers(tile, 4, row))
            store(factors[UNCUT_HEIGHT, first + row], column, height)
            store(factors[CHANNEL, first + row], column, channel)
            uncut = base_bands(height)
            plain = base_bands(base_from_factors(terrain, height, channel, splat(_PLAIN_DISTANCE_M)))
            masks = plain.land, plain.mountain, plain.swampy, uncut.land & (channel > 0.0), uncut.mountain
            for band, mask in enumerate(masks):
                bands[band, first + row, column // WIDTH] = lane_bits(mask)


@kernel
def _fill_patches(
    terrain: TerrainParameters,
    axis: Array1[np.float32],
    first: int,
    rows: Array3[np.float32],
    tile: Array2[np.float32],
    planes: Array3[np.uint16],
) -> None:
    prepare_band(terrain, axis[first : first + TILE_ROWS], rows)
    for column in range(0, len(axis), WIDTH):
        perlin_strip(patch_argument(terrain.offset_x, load(axis, column)), rows[BASE_LAYERS], EVERY_ROW, tile[0])
        for row in range(TILE_ROWS):
            noise = load(tile[0], row * WIDTH)
            for patch, mask in enumerate(in_patches(terrain, (noise, noise, noise, noise))):
                planes[patch, first + row, column // WIDTH] = lane_bits(mask)


@kernel
def _fill_fixed(terrain: TerrainParameters, axis: ReadOnly[Array1[np.float32]], planes: Array3[np.uint16]) -> None:
    for row in range(len(axis)):
        for column in range(0, len(axis), WIDTH):
            x, z = load(axis, column), splat(axis[row])
            distance_m = length(x, z)
            centre = distance_m < max(FULL_CHANNELS_M, terrain.mountain_gap_m)
            rings, beyond_meadows = in_rings(terrain, x, z, distance_m)
            for plane, mask in enumerate(rings):
                planes[plane, row, column // WIDTH] = lane_bits(mask)
            regions = (
                beyond_meadows,
                centre,
                distance_m > RIM_START_M,
                in_ashlands(x, z),
                in_north(x, z),
                in_world(x, z),
            )
            for plane, mask in enumerate(regions):
                planes[BEYOND_MEADOWS + plane, row, column // WIDTH] = lane_bits(mask)


def _planes(*shape: int) -> Array:
    """Return empty bit planes with one element per 16 cells. Little-endian, they are also words of 32."""
    return np.zeros((*shape[:-1], shape[-1] // WIDTH), np.uint16)


@functools.lru_cache(maxsize=2)
def _base_planes(seed_class: int) -> tuple[Array, Array]:
    offset_x, offset_z = divmod(seed_class, CELL_M)
    terrain = parameters_of(0, 2)._replace(offset_x=offset_x, offset_z=offset_z)
    bands, factors = _planes(len(_BAND_PLANES), _SIDE, _SIDE), np.empty((2, _SIDE, _SIDE), np.float32)
    in_chunks(lambda band: _fill_base(terrain, _LATTICE_M, band.start, *new_tile(), bands, factors), _SIDE, TILE_ROWS)
    return bands.view(np.int32), factors


@functools.lru_cache(maxsize=2)
def _patch_planes(worldgen_version: int) -> Array:
    planes = _planes(CELL_M, PATCH_LAYERS, _SIDE, _SIDE)

    def fill(part: slice) -> None:
        terrain = parameters_of(0, worldgen_version)._replace(offset_x=part.start)
        for first in range(0, _SIDE, TILE_ROWS):
            _fill_patches(terrain, _LATTICE_M, first, *new_tile(), planes[part.start])

    in_chunks(fill, CELL_M, 1)
    return planes.view(np.int32)


@functools.cache
def _fixed_planes(worldgen_version: int) -> tuple[Array, Array]:
    planes = _planes(_IN_WORLD + 1, GRID_SIZE, GRID_SIZE)
    _fill_fixed(parameters_of(0, worldgen_version), AXIS_M, planes)
    fixed = planes.view(np.int32)
    ashlands, north, inside = fixed[_IN_ASHLANDS], fixed[_IN_NORTH], fixed[_IN_WORLD]
    middle = inside & ~ashlands & ~north
    possible = {
        ASHLANDS: inside & ashlands,
        OCEAN: inside & ~ashlands,
        DEEP_NORTH: inside & north,
        MOUNTAIN: middle,
        SWAMP: middle & fixed[SWAMP_PATCH],
        MISTLANDS: middle & fixed[MISTLANDS_PATCH],
        PLAINS: middle & fixed[PLAINS_PATCH],
        BLACK_FOREST: middle & (fixed[FOREST_PATCH] | fixed[BEYOND_MEADOWS]),
        MEADOWS: middle & ~fixed[BEYOND_MEADOWS],
    }
    return fixed, np.stack([possible.get(index, 0 * inside) for index in range(10)])


_building = threading.Lock()


def atlas_of(seed_class: int, worldgen_version: int, *, with_patches: bool = True) -> Atlas:
    """Return a class's atlas, about 220 MB. The last two are kept. Biomes that outrank Swamp need no patches."""
    with _building:
        patches = _patch_planes(worldgen_version) if with_patches else np.zeros((0, 0, 0, 0), np.int32)
        bands, factors = _base_planes(seed_class)
        fixed, possible = _fixed_planes(worldgen_version)
    return Atlas(bands=bands, factors=factors, patches=patches, fixed=fixed, possible=possible)


def forget_atlases() -> None:
    """Give back their memory, before other work that needs much."""
    _base_planes.cache_clear()
    _patch_planes.cache_clear()
