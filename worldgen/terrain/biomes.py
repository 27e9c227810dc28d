"""Which biome a point lies in. Rivers play no part, and Ocean is a biome, not the waterline."""

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, Ints, Mask, any_lane, f32, splat, where
from worldgen.game.biomes import ASHLANDS, BLACK_FOREST, DEEP_NORTH, MEADOWS, MISTLANDS, MOUNTAIN, OCEAN, PLAINS, SWAMP
from worldgen.game.rings import (
    BLACK_FOREST_RING,
    MEADOWS_END_M,
    MISTLANDS_RING,
    PLAINS_RING,
    SWAMP_START_M,
    WOBBLE_M,
    Ring,
)
from worldgen.terrain.arithmetic import length
from worldgen.terrain.base import Layers
from worldgen.terrain.parameters import Parameters
from worldgen.terrain.perlin import perlin
from worldgen.terrain.regions import in_ashlands, in_north, near, wobble_beside

PATCH_LAYERS = 4


Masks = tuple[Mask, ...]


@inline
def patch_argument(offset: int, coordinate: Floats) -> Floats:
    """Return either argument of the noise that cuts a biome's ring into patches."""
    return f32(offset + coordinate) * f32(0.001)


@inline
def patch_offsets(world: Parameters) -> tuple[int, int, int, int]:
    """Return the offsets of the patches of Swamp, Mistlands, Plains and Black Forest."""
    return world.offset_x, world.mist_offset, world.offset_z, world.forest_offset


@inline
def in_patches(world: Parameters, layers: Layers) -> Masks:
    """Return where each of the four patch noises is high enough."""
    return layers[0] > f32(0.6), layers[1] > world.mist_level, layers[2] > f32(0.4), layers[3] > f32(0.4)


@inline
def base_bands(base: Floats) -> Masks:
    """Return where the base height is above the ocean, is mountain, and suits a swamp."""
    return base > f32(0.02), base > f32(0.4), (base > f32(0.05)) & (base < 0.25)


@inline
def _in_ring(distance_m: Floats, ring: Ring, wobble_m: Floats) -> Mask:
    return (distance_m > f32(ring.start_m + wobble_m)) & (distance_m < ring.end_m)


@inline
def in_rings(world: Parameters, x: Floats, z: Floats, distance_m: Floats) -> Masks:
    """Return which points lie in the rings of the four patches, and which lie beyond the Meadows."""
    nearest_m = splat(BLACK_FOREST_RING.start_m)  # Of the four wavy limits, only the nearest can be in doubt.
    for limit_m in (PLAINS_RING.start_m, MEADOWS_END_M, MISTLANDS_RING.start_m):
        nearest_m = where(distance_m > limit_m - 2 * WOBBLE_M, limit_m, nearest_m)
    wobble_m = splat(0.0)
    if any_lane(near(distance_m, nearest_m, 0.0)):
        wobble_m = f32(wobble_beside(x, z, distance_m - nearest_m))
    return (
        (distance_m > SWAMP_START_M) & (distance_m < world.swamp_reach_m),
        _in_ring(distance_m, MISTLANDS_RING, wobble_m),
        _in_ring(distance_m, PLAINS_RING, wobble_m),
        _in_ring(distance_m, BLACK_FOREST_RING, wobble_m),
        distance_m > f32(MEADOWS_END_M + wobble_m),
    )


@inline
def claims(ashlands: Mask, north: Mask, bands: Masks, patches: Masks, rings: Masks) -> Masks:
    """Return where each biome of `PRECEDENCE` lays claim. Works on masks and on words of many cells alike."""
    land, mountain, swampy = bands
    return (
        ashlands,
        ~land,
        north,
        mountain,
        patches[0] & rings[0] & swampy,
        patches[1] & rings[1],
        patches[2] & rings[2],
        (patches[3] & rings[3]) | rings[4],
    )


# The first biome that claims a point gets it. What none claims is Meadows.
PRECEDENCE = (ASHLANDS, OCEAN, DEEP_NORTH, MOUNTAIN, SWAMP, MISTLANDS, PLAINS, BLACK_FOREST)


@inline
def biome_from_noise(world: Parameters, x: Floats, z: Floats, distance_m: Floats, base: Floats, layers: Layers) -> Ints:
    """Return the biome index, given the base height and the four patch noises."""
    ashlands, bands = in_ashlands(x, z), base_bands(base)
    if not any_lane(bands[0]):
        return where(ashlands, ASHLANDS, OCEAN)
    claimed = claims(ashlands, in_north(x, z), bands, in_patches(world, layers), in_rings(world, x, z, distance_m))
    biome = splat(MEADOWS)
    for rank in range(len(PRECEDENCE) - 1, -1, -1):
        biome = where(claimed[rank], PRECEDENCE[rank], biome)
    return biome


@inline
def may_need_patches(world: Parameters, nearest_m: Floats, furthest_m: Floats) -> Masks:
    """Return where each patch's ring may be met between two distances from the centre. Elsewhere it is unused."""
    margin_m = WOBBLE_M + 1.0
    return (
        (furthest_m > SWAMP_START_M - margin_m) & (nearest_m < world.swamp_reach_m + 1.0),
        (furthest_m > MISTLANDS_RING.start_m - margin_m) & (nearest_m < MISTLANDS_RING.end_m + 1.0),
        (furthest_m > PLAINS_RING.start_m - margin_m) & (nearest_m < PLAINS_RING.end_m + 1.0),
        (furthest_m > BLACK_FOREST_RING.start_m - margin_m)
        & (nearest_m < MEADOWS_END_M + margin_m),  # Then all is forest.
    )


@inline
def _patch_noise(offset: int, x: Floats, z: Floats, needed: Mask) -> Floats:
    return perlin(patch_argument(offset, x), patch_argument(offset, z)) if any_lane(needed) else splat(0.0)


@routine
def biome_index(world: Parameters, x: Floats, z: Floats, base: Floats) -> Ints:
    """Return the biome index at 16 points."""
    (swamp, mist, plains, forest), distance_m = patch_offsets(world), length(x, z)
    needed, (land, _, swampy) = may_need_patches(world, distance_m, distance_m), base_bands(base)
    layers = (
        _patch_noise(swamp, x, z, needed[0] & swampy),
        _patch_noise(mist, x, z, needed[1] & land),
        _patch_noise(plains, x, z, needed[2] & land),
        _patch_noise(forest, x, z, needed[3] & land),
    )
    return biome_from_noise(world, x, z, distance_m, base, layers)
