"""The game's minimap: what it stores for each cell of its grid.

Source: the game's `Minimap`, as described in SeedLab.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3, ReadOnly
from worldgen.compiled.jit import kernel
from worldgen.compiled.lanes import WIDTH, f32, load, splat, store, where
from worldgen.game.biomes import ASHLANDS, MISTLANDS
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import OUTSIDE_GRID_HEIGHT_M, OUTSIDE_HEIGHT_M, SEA_LEVEL_M
from worldgen.game.rings import BORDER_CENTRE_M, BORDER_RADIUS_M
from worldgen.terrain.arithmetic import clamp, length, smooth_step
from worldgen.terrain.carving import Discs
from worldgen.terrain.forest import forest_factor, is_wooded
from worldgen.terrain.grid_biomes import biomes_on_grid
from worldgen.terrain.grid_heights import ground_rows
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.regions import near, wobble


class Minimap(NamedTuple):
    """Biome indices, float16 heights and the 8-bit RGB mask, each indexed [z, x]."""

    biomes: Array
    heights: Array
    mask: Array


@kernel
def _fill_mask(
    axis: ReadOnly[Array1[np.float32]],
    biomes: Array2[np.uint8],
    heights: Array2[np.float32],
    lava: Array2[np.float32],
    channels: Array3[np.float32],
) -> None:
    for row in range(len(axis)):
        for column in range(0, len(axis), WIDTH):
            x, z, biome = load(axis, column), splat(axis[row]), load(biomes[row], column)
            land, forest = load(heights[row], column) >= SEA_LEVEL_M, forest_factor(x, z)
            shifted_z = z - BORDER_CENTRE_M
            distance_m = length(x, shifted_z)
            # Here, unlike anywhere else, the game takes the wobble at the shifted position.
            border_m = BORDER_RADIUS_M + wobble(x, shifted_z, near(distance_m, BORDER_RADIUS_M, 300.0))
            red = where(land & is_wooded(biome, forest), 1.0, 0.0)
            green = where(land & (biome == MISTLANDS), f32(1.0 - smooth_step(f32(1.1), f32(1.3), forest)), 0.0)
            blue = where(land, where(biome == ASHLANDS, load(lava[row], column), 0.0), (distance_m - border_m) / 300.0)
            for channel, value in enumerate((red, green, f32(blue))):
                store(channels[channel, row], column, clamp(value) * 255.0)


def to_half(values: Array) -> Array:
    """Round float32 to float16 as Unity does, with ties away from zero where NumPy takes them to even."""
    return (values.astype(np.float64) * (1 + 2.0**-30)).astype(np.float16)


def minimap(terrain: TerrainParameters, discs: Discs) -> Minimap:
    """Return what the game's map cache holds for a world."""
    lowland = biomes_on_grid(terrain, AXIS_M, AXIS_M, clip=False)
    biomes = lowland.biomes
    heights = ground_rows(terrain, discs, AXIS_M, AXIS_M, lowland).height_m
    # The game computes the mask with fewer octaves than the heights, so this is a second pass.
    lava = ground_rows(terrain, discs, AXIS_M, AXIS_M, lowland, masks=True, coarse=True).mask
    heights[heights == OUTSIDE_GRID_HEIGHT_M] = OUTSIDE_HEIGHT_M
    channels = np.empty((3, *biomes.shape), np.float32)
    _fill_mask(AXIS_M, biomes, heights, lava, channels)
    return Minimap(biomes=biomes, heights=to_half(heights), mask=np.moveaxis(np.rint(channels).astype(np.uint8), 0, -1))
