"""Terrain at scattered points. Coordinates are float32 arrays of one shape; results have that shape."""

from functools import partial

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.jit import kernel
from worldgen.compiled.lanes import WIDTH, load, store
from worldgen.terrain.base_points import base_at, run_on_points
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.carving import Discs
from worldgen.terrain.forest import forest_factor
from worldgen.terrain.heights import GroundSample, green_mask, ground
from worldgen.terrain.parameters import TerrainParameters


@kernel
def _biomes(
    terrain: TerrainParameters,
    x: Array1[np.float32],
    z: Array1[np.float32],
    base: Array1[np.float32],
    out: Array1[np.uint8],
) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, biome_index(terrain, load(x, start), load(z, start), load(base, start)))


@kernel
def _ground(
    terrain: TerrainParameters,
    discs: Discs,
    x: Array1[np.float32],
    z: Array1[np.float32],
    base: Array1[np.float32],
    biome: Array1[np.uint8],
    heights: Array1[np.float32],
    masks: Array1[np.float32],
) -> None:
    for start in range(0, len(x), WIDTH):
        height, mask = ground(terrain, discs, load(x, start), load(z, start), load(base, start), load(biome, start))
        store(heights, start, height)
        store(masks, start, mask)


@kernel
def _green(
    terrain: TerrainParameters,
    x: Array1[np.float32],
    z: Array1[np.float32],
    biome: Array1[np.uint8],
    out: Array1[np.float32],
) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, green_mask(terrain, load(x, start), load(z, start), load(biome, start)))


@kernel
def _forest(x: Array1[np.float32], z: Array1[np.float32], out: Array1[np.float32]) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, forest_factor(load(x, start), load(z, start)))


def biomes_at(terrain: TerrainParameters, x: Array, z: Array, base: Array | None = None) -> Array:
    base = base_at(terrain, x, z) if base is None else base
    return run_on_points(partial(_biomes, terrain), (x, z, base), np.uint8)[0]


def ground_at(
    terrain: TerrainParameters, discs: Discs, x: Array, z: Array, biomes: Array | None = None
) -> GroundSample:
    """Return the ground of the biome at each point, or that of the given biome indices."""
    base = base_at(terrain, x, z)
    biomes = biomes_at(terrain, x, z, base) if biomes is None else biomes
    height_m, mask = run_on_points(partial(_ground, terrain, discs), (x, z, base, biomes), np.float32, np.float32)
    return GroundSample(height_m=height_m, mask=mask)


def green_at(terrain: TerrainParameters, x: Array, z: Array) -> Array:
    """Return the ground mask's green channel."""
    return run_on_points(partial(_green, terrain), (x, z, biomes_at(terrain, x, z)), np.float32)[0]


def forest_at(x: Array, z: Array) -> Array:
    return run_on_points(_forest, (x, z), np.float32)[0]
