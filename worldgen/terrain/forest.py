"""The forest factor, which is the same in every world. Lower means denser.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

import numpy as np

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, Ints, Mask, f32
from worldgen.game.biomes import BLACK_FOREST, MEADOWS, PLAINS
from worldgen.terrain.perlin import perlin

FOREST_BELOW = float(np.float32(1.15))


@routine
def forest_factor(x: Floats, z: Floats) -> Floats:
    x, z = f32(f32(x * f32(0.01)) * f32(0.4)), f32(f32(z * f32(0.01)) * f32(0.4))
    factor, weight = perlin(x, z), 1.0
    for _ in range(2):
        x, z, weight = f32(x * f32(1.6)), f32(z * f32(1.6)), f32(weight * f32(0.7))
        factor = f32(factor + weight * perlin(x, z))
    return factor


@inline
def is_wooded(biome: Ints, factor: Floats) -> Mask:
    """Return where the game's own map paints trees."""
    in_meadows, in_plains = (biome == MEADOWS) & (factor < FOREST_BELOW), (biome == PLAINS) & (factor < f32(0.8))
    return in_meadows | in_plains | (biome == BLACK_FOREST)
