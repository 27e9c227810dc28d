"""The base height at scattered points, which every world needs for its lakes. `points` has the rest."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.jit import kernel
from worldgen.compiled.lanes import WIDTH, load, padded, store
from worldgen.compiled.threads import in_chunks
from worldgen.terrain.base_height import base_height
from worldgen.terrain.parameters import TerrainParameters

_CHUNK = 1024 * WIDTH


@kernel
def _base(terrain: TerrainParameters, x: Array1[np.float32], z: Array1[np.float32], out: Array1[np.float32]) -> None:
    for start in range(0, len(x), WIDTH):
        store(out, start, base_height(terrain, load(x, start), load(z, start)))


def run_on_points(function: Callable[..., None], inputs: Sequence[Array], *output_types: type) -> list[Array]:
    """Run a kernel over arrays of any one shape, on all threads."""
    flat = [padded(array) for array in inputs]
    outputs: list[Array] = [np.empty(len(flat[0]), dtype) for dtype in output_types]
    in_chunks(lambda part: function(*(array[part] for array in flat + outputs)), len(flat[0]), _CHUNK)
    return [array[: inputs[0].size].reshape(inputs[0].shape) for array in outputs]


def base_at(terrain: TerrainParameters, x: Array, z: Array) -> Array:
    return run_on_points(partial(_base, terrain), (x, z), np.float32)[0]
