"""Base heights and biomes on any grid whose lines run along the axes, with the same bits as at scattered points.

On such a grid each noise argument depends on the column alone or on the row alone. The grid is worked in tiles of 16
columns by 64 rows: a layer's cells, fractions and fades are found once per row and once per tile, and its corners stay
in registers while the rows go by. Axes are float32, and results are indexed [z, x].
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import WIDTH, Floats, Ints, Mask, any_lane, f32, load, padded, splat, store, where
from worldgen.compiled.threads import in_chunks
from worldgen.game.biomes import OCEAN
from worldgen.game.grid import GRID_SIZE, WORLD_RADIUS_M
from worldgen.terrain.arithmetic import length
from worldgen.terrain.base_height import (
    BASE_LAYERS,
    Layers,
    base_arguments_x,
    base_arguments_z,
    base_factors,
    base_from_factors,
)
from worldgen.terrain.biomes import PATCH_LAYERS, biome_from_noise, may_need_patches, patch_argument, patch_offsets
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import perlin_strip, prepare_rows

TILE_ROWS = 64
ALL_LAYERS = BASE_LAYERS + PATCH_LAYERS
BASE_BITS = (1 << BASE_LAYERS) - 1
EVERY_ROW = np.arange(TILE_ROWS)
ANY_BIOME = 0  # In place of a biome's index.
NO_BASE = np.empty((0, GRID_SIZE), np.float32)


class BiomesAndBase(NamedTuple):
    """A grid's biome indices, and the base heights from which they and its ground follow."""

    biomes: Array2[np.uint8]
    base: Array1[np.float32]  # [band, `tiled`]. With `clip`, it is unwritten outside the world.


def new_tile() -> tuple[Array, Array]:
    """Return room for a band's prepared rows, [layer, line, row], and a tile's noise, [layer, 16 row + lane]."""
    buffer = np.empty((ALL_LAYERS * TILE_ROWS + 1) * WIDTH, np.float32)
    first = -buffer.ctypes.data // buffer.itemsize % WIDTH  # Lanes that straddle two cache lines are slow.
    return np.empty((ALL_LAYERS, 3, TILE_ROWS), np.float32), buffer[first : first - WIDTH].reshape(ALL_LAYERS, -1)


@inline
def tiled(row: Ints, column: Ints) -> Ints:
    """Return where a point of a band is kept, tile after tile. Going down a tile then reads memory in order."""
    return (column & -WIDTH) * TILE_ROWS + row * WIDTH + (column & WIDTH - 1)


@inline
def _patch_arguments(terrain: TerrainParameters, coordinate: Floats) -> Layers:
    offsets = patch_offsets(terrain)
    return (
        patch_argument(offsets.swamp, coordinate),
        patch_argument(offsets.mistlands, coordinate),
        patch_argument(offsets.plains, coordinate),
        patch_argument(offsets.black_forest, coordinate),
    )


@routine
def prepare_band(terrain: TerrainParameters, zs: Array, rows: Array) -> None:
    """Prepare every layer for a band of rows, whose coordinates fill whole lanes."""
    for start in range(0, len(zs), WIDTH):
        z = load(zs, start)
        for layer, argument in enumerate(base_arguments_z(terrain, z) + _patch_arguments(terrain, z)):
            prepare_rows(argument, rows[layer], start)


@routine
def fill_tile(terrain: TerrainParameters, x: Floats, rows: Array, row_count: int, layers: int, tile: Array) -> None:
    """Compute some noise layers, given as bits, for 16 columns of the band."""
    arguments = base_arguments_x(terrain, x) + _patch_arguments(terrain, x)
    for layer in range(ALL_LAYERS):
        if layers >> layer & 1:
            perlin_strip(arguments[layer], rows[layer], EVERY_ROW[:row_count], tile[layer])


@inline
def tile_layers(tile: Array, first: int, row: int) -> Layers:
    """Return four consecutive noise layers at one row of a tile."""
    i = row * WIDTH
    return load(tile[first], i), load(tile[first + 1], i), load(tile[first + 2], i), load(tile[first + 3], i)


@inline
def in_world(x: Floats, z: Floats) -> Mask:
    """Return which points the game's grid counts as inside the world."""
    return f32(x * x + z * z) <= WORLD_RADIUS_M * WORLD_RADIUS_M


@inline
def _span_from_centre(zs: Array) -> tuple[float, float]:
    nearest, furthest = np.inf, 0.0
    for z in zs:
        nearest, furthest = min(nearest, abs(z)), max(furthest, abs(z))
    return nearest, furthest


@kernel
def _biome_band(
    terrain: TerrainParameters,
    xs: Array1[np.float32],
    zs: Array1[np.float32],
    clip: bool,
    rows: Array3[np.float32],
    tile: Array2[np.float32],
    out: BiomesAndBase,
) -> None:
    prepare_band(terrain, zs, rows)
    nearest_z, furthest_z = _span_from_centre(zs)
    for column in range(0, len(xs), WIDTH):
        x = load(xs, column)
        if clip and not any_lane(in_world(x, nearest_z)):
            continue
        layers = BASE_BITS
        for patch, needed in enumerate(may_need_patches(terrain, length(x, nearest_z), length(x, furthest_z))):
            layers |= any_lane(needed) << BASE_LAYERS + patch
        fill_tile(terrain, x, rows, len(out.biomes), layers, tile)
        for row in range(len(out.biomes)):
            z = splat(zs[row])
            distance_m = length(x, z)
            height, channel = base_factors(tile_layers(tile, 0, row) + tile_layers(tile, 4, row))
            base = base_from_factors(terrain, height, channel, distance_m)
            biome = biome_from_noise(terrain, x, z, distance_m, base, tile_layers(tile, BASE_LAYERS, row))
            store(out.base, tiled(row, column), base)
            store(out.biomes[row], column, where(in_world(x, z), biome, OCEAN) if clip else biome)


def biomes_on_grid(terrain: TerrainParameters, xs: Array, zs: Array, *, clip: bool = True) -> BiomesAndBase:
    """Return biomes and base heights. With `clip`, all outside the world is Ocean, as on the game's grid."""
    columns = padded(xs)
    biomes = np.full((len(zs), len(columns)), OCEAN, np.uint8)
    base = np.empty((-(-len(zs) // TILE_ROWS), TILE_ROWS * len(columns)), np.float32)

    def work(band: slice) -> None:
        out = BiomesAndBase(biomes[band], base[band.start // TILE_ROWS])
        _biome_band(terrain, columns, padded(zs[band]), clip, *new_tile(), out)

    in_chunks(work, len(zs), TILE_ROWS)
    return BiomesAndBase(biomes=np.ascontiguousarray(biomes[:, : len(xs)]), base=base)
