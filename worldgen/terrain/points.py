"""Terrain at scattered points. Coordinates are float32 arrays of one shape; results have that shape."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import kernel
from worldgen.compiled.lanes import WIDTH, load, padded, store
from worldgen.compiled.threads import in_chunks
from worldgen.terrain.base_height import base_height
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.carving import Discs
from worldgen.terrain.forest import forest_factor
from worldgen.terrain.heights import green_mask, ground
from worldgen.terrain.parameters import TerrainParameters

_CHUNK = 1024 * WIDTH


class GroundSample(NamedTuple):
    """Heights in metres, and the ground mask: lava in the Ashlands, soil in the Mistlands."""

    height_m: Array
    mask: Array


@kernel
def _base(terrain: TerrainParameters, x: Array, z: Array, out: Array) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, base_height(terrain, load(x, start), load(z, start)))


@kernel
def _biomes(terrain: TerrainParameters, x: Array, z: Array, base: Array, out: Array) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, biome_index(terrain, load(x, start), load(z, start), load(base, start)))


@kernel
def _ground(
    terrain: TerrainParameters,
    discs: Discs,
    x: Array,
    z: Array,
    base: Array,
    biome: Array,
    heights: Array,
    masks: Array,
) -> None:
    for start in range(0, len(x), WIDTH):
        height, mask = ground(terrain, discs, load(x, start), load(z, start), load(base, start), load(biome, start))
        store(heights, start, height)
        store(masks, start, mask)


@kernel
def _green(terrain: TerrainParameters, x: Array, z: Array, biome: Array, out: Array) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, green_mask(terrain, load(x, start), load(z, start), load(biome, start)))


@kernel
def _forest(x: Array, z: Array, out: Array) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, forest_factor(load(x, start), load(z, start)))


def _run(function: Callable[..., None], inputs: Sequence[Array], *output_types: type) -> list[Array]:
    """Run a kernel over arrays of any one shape, on all threads."""
    flat = [padded(array) for array in inputs]
    outputs: list[Array] = [np.empty(len(flat[0]), dtype) for dtype in output_types]
    in_chunks(lambda part: function(*(array[part] for array in flat + outputs)), len(flat[0]), _CHUNK)
    return [array[: inputs[0].size].reshape(inputs[0].shape) for array in outputs]


def base_at(terrain: TerrainParameters, x: Array, z: Array) -> Array:
    return _run(partial(_base, terrain), (x, z), np.float32)[0]


def biomes_at(terrain: TerrainParameters, x: Array, z: Array, base: Array | None = None) -> Array:
    base = base_at(terrain, x, z) if base is None else base
    return _run(partial(_biomes, terrain), (x, z, base), np.uint8)[0]


def ground_at(
    terrain: TerrainParameters, discs: Discs, x: Array, z: Array, biomes: Array | None = None
) -> GroundSample:
    """Return the ground of the biome at each point, or that of the given biome indices."""
    base = base_at(terrain, x, z)
    biomes = biomes_at(terrain, x, z, base) if biomes is None else biomes
    height_m, mask = _run(partial(_ground, terrain, discs), (x, z, base, biomes), np.float32, np.float32)
    return GroundSample(height_m=height_m, mask=mask)


def green_at(terrain: TerrainParameters, x: Array, z: Array) -> Array:
    """Return the ground mask's green channel."""
    return _run(partial(_green, terrain), (x, z, biomes_at(terrain, x, z)), np.float32)[0]


def forest_at(x: Array, z: Array) -> Array:
    return _run(_forest, (x, z), np.float32)[0]
