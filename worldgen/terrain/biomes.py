"""Which biome a point lies in. Rivers play no part, and Ocean is a biome, not the waterline.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from typing import Any, NamedTuple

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
from worldgen.terrain.base_height import Layers
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import perlin
from worldgen.terrain.regions import in_ashlands, in_north, near, wobble_beside

PATCH_LAYERS = 4


class BaseHeightRanges(NamedTuple):
    """Where the base height lies in each range that matters to a biome."""

    land: Mask  # Above the Ocean, which is far below sea level.
    mountain: Mask
    swampy: Mask


class ByPatch(NamedTuple):
    """One value for each of the four biomes that a noise cuts into patches, in the order of their noise layers."""

    swamp: Any
    mistlands: Any
    plains: Any
    black_forest: Any


@inline
def patch_argument(offset: int, coordinate: Floats) -> Floats:
    """Return either argument of the noise that cuts a biome's ring into patches."""
    return f32(offset + coordinate) * f32(0.001)


@inline
def patch_offsets(terrain: TerrainParameters) -> ByPatch:
    """Return the metres by which each patch noise is shifted."""
    return ByPatch(
        swamp=terrain.offset_x,
        mistlands=terrain.mist_offset,
        plains=terrain.offset_z,
        black_forest=terrain.forest_offset,
    )


@inline
def in_patches(terrain: TerrainParameters, layers: Layers) -> ByPatch:
    """Return where each of the four patch noises is high enough."""
    swamp, mistlands, plains, black_forest = layers
    return ByPatch(
        swamp=swamp > f32(0.6),
        mistlands=mistlands > terrain.mist_level,
        plains=plains > f32(0.4),
        black_forest=black_forest > f32(0.4),
    )


@inline
def base_bands(base: Floats) -> BaseHeightRanges:
    return BaseHeightRanges(land=base > f32(0.02), mountain=base > f32(0.4), swampy=(base > f32(0.05)) & (base < 0.25))


@inline
def _in_ring(distance_m: Floats, ring: Ring, wobble_m: Floats) -> Mask:
    return (distance_m > f32(ring.start_m + wobble_m)) & (distance_m < ring.end_m)


@inline
def in_rings(terrain: TerrainParameters, x: Floats, z: Floats, distance_m: Floats) -> tuple[ByPatch, Mask]:
    """Return which points lie in the rings of the four patches, and which lie beyond the Meadows."""
    nearest_m = splat(BLACK_FOREST_RING.start_m)  # Of the four wavy limits, only the nearest can be in doubt.
    for limit_m in (PLAINS_RING.start_m, MEADOWS_END_M, MISTLANDS_RING.start_m):
        nearest_m = where(distance_m > limit_m - 2 * WOBBLE_M, limit_m, nearest_m)
    wobble_m = splat(0.0)
    if any_lane(near(distance_m, nearest_m, 0.0)):
        wobble_m = f32(wobble_beside(x, z, distance_m - nearest_m))
    rings = ByPatch(
        swamp=(distance_m > SWAMP_START_M) & (distance_m < terrain.swamp_reach_m),
        mistlands=_in_ring(distance_m, MISTLANDS_RING, wobble_m),
        plains=_in_ring(distance_m, PLAINS_RING, wobble_m),
        black_forest=_in_ring(distance_m, BLACK_FOREST_RING, wobble_m),
    )
    return rings, distance_m > f32(MEADOWS_END_M + wobble_m)


@inline
def claims(
    ashlands: Mask, north: Mask, bands: BaseHeightRanges, patches: ByPatch, rings: ByPatch, beyond_meadows: Mask
) -> tuple[Mask, ...]:
    """Return where each biome of `PRECEDENCE` lays claim. Works on masks and on words of many cells alike."""
    return (
        ashlands,
        ~bands.land,
        north,
        bands.mountain,
        patches.swamp & rings.swamp & bands.swampy,
        patches.mistlands & rings.mistlands,
        patches.plains & rings.plains,
        (patches.black_forest & rings.black_forest) | beyond_meadows,
    )


# The first biome that claims a point gets it. What none claims is Meadows.
PRECEDENCE = (ASHLANDS, OCEAN, DEEP_NORTH, MOUNTAIN, SWAMP, MISTLANDS, PLAINS, BLACK_FOREST)


@inline
def biome_from_noise(
    terrain: TerrainParameters, x: Floats, z: Floats, distance_m: Floats, base: Floats, layers: Layers
) -> Ints:
    """Return the biome index, given the base height and the four patch noises."""
    ashlands, bands = in_ashlands(x, z), base_bands(base)
    if not any_lane(bands.land):
        return where(ashlands, ASHLANDS, OCEAN)
    rings, beyond_meadows = in_rings(terrain, x, z, distance_m)
    claimed = claims(ashlands, in_north(x, z), bands, in_patches(terrain, layers), rings, beyond_meadows)
    biome = splat(MEADOWS)
    for rank in range(len(PRECEDENCE) - 1, -1, -1):
        biome = where(claimed[rank], PRECEDENCE[rank], biome)
    return biome


@inline
def may_need_patches(terrain: TerrainParameters, nearest_m: Floats, furthest_m: Floats) -> ByPatch:
    """Return where each patch's ring may be met between two distances from the centre. Elsewhere it is unused."""
    margin_m = WOBBLE_M + 1.0
    return ByPatch(
        swamp=(furthest_m > SWAMP_START_M - margin_m) & (nearest_m < terrain.swamp_reach_m + 1.0),
        mistlands=(furthest_m > MISTLANDS_RING.start_m - margin_m) & (nearest_m < MISTLANDS_RING.end_m + 1.0),
        plains=(furthest_m > PLAINS_RING.start_m - margin_m) & (nearest_m < PLAINS_RING.end_m + 1.0),
        # Beyond the Meadows, Black Forest needs no patch.
        black_forest=(furthest_m > BLACK_FOREST_RING.start_m - margin_m) & (nearest_m < MEADOWS_END_M + margin_m),
    )


@inline
def _patch_noise(offset: int, x: Floats, z: Floats, needed: Mask) -> Floats:
    return perlin(patch_argument(offset, x), patch_argument(offset, z)) if any_lane(needed) else splat(0.0)


@routine
def biome_index(terrain: TerrainParameters, x: Floats, z: Floats, base: Floats) -> Ints:
    offsets, distance_m = patch_offsets(terrain), length(x, z)
    needed, bands = may_need_patches(terrain, distance_m, distance_m), base_bands(base)
    layers = (
        _patch_noise(offsets.swamp, x, z, needed.swamp & bands.swampy),
        _patch_noise(offsets.mistlands, x, z, needed.mistlands & bands.land),
        _patch_noise(offsets.plains, x, z, needed.plains & bands.land),
        _patch_noise(offsets.black_forest, x, z, needed.black_forest & bands.land),
    )
    return biome_from_noise(terrain, x, z, distance_m, base, layers)
