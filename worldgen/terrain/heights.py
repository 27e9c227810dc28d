"""The height of the ground. Each biome has a dimensionless shape, which is carved, roughened and scaled to metres.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array2
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import (
    Floats,
    Ints,
    Mask,
    any_lane,
    ceil,
    f32,
    first_lane,
    lane_numbers,
    splat,
    sqrt,
    where,
)
from worldgen.game.biomes import ASHLANDS, DEEP_NORTH, MEADOWS, MISTLANDS, MOUNTAIN, OCEAN, PLAINS, SWAMP
from worldgen.game.grid import OUTSIDE_HEIGHT_M, WORLD_RADIUS_M
from worldgen.terrain.arithmetic import clamp, higher, length, mix, ramp
from worldgen.terrain.ashlands import ashlands_shape, crags_at
from worldgen.terrain.base_height import NOISE_ORIGIN_M, Layers, base_height
from worldgen.terrain.carving import LOWEST_BED, Discs, RiverInfluence, carved, water_at
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import four_noises, fractal, noise, perlin
from worldgen.terrain.regions import height_scale_m

CARVED = ~(1 << OCEAN | 1 << ASHLANDS)  # The biomes that have roughness, rivers and streams.
SURFACE_LAYERS = 5


class Roughness(NamedTuple):
    """The noise on the surface of all carved land."""

    hills: Floats
    coarse_grain: Floats
    fine_grain: Floats


class HeightNoises(NamedTuple):
    """What a height needs beside the base. Points and grids each have their own quickest way to these."""

    roughness: Roughness
    water: RiverInfluence
    spires: Floats  # Used only in the Mistlands,
    cliffs: Floats  # the Mountain,
    crags: Floats  # and the Ashlands.


class GroundSample(NamedTuple):
    """Heights in metres, and the ground mask: lava in the Ashlands, soil in the Mistlands."""

    height_m: Array2[np.float32]
    mask: Array2[np.float32]


@inline
def detail_coordinate(terrain: TerrainParameters, coordinate: Floats, biome: Ints) -> Floats:
    """Return where the surface noise is read. The rounding snaps it to 1/128 m; swamps are alike in all worlds."""
    return f32(coordinate + NOISE_ORIGIN_M + where(biome == SWAMP, 0.0, 1.0 * terrain.detail_offset))


@inline
def surface_arguments(u: Floats) -> Layers:
    """Return either argument of each layer of the roughness."""
    return u * f32(0.01), u * f32(0.02), u * f32(0.05), u * f32(0.1), u * f32(0.4)


@inline
def _layered(broad_a: Floats, broad_b: Floats, fine_a: Floats, fine_b: Floats) -> Floats:
    broad = f32(broad_a * broad_b)
    return f32(broad + fine_a * fine_b * broad * 0.5)


@inline
def roughness_from(layers: Layers) -> Roughness:
    return Roughness(_layered(layers[0], layers[1], layers[2], layers[3]), coarse_grain=layers[3], fine_grain=layers[4])


@routine
def roughness_at(u: Floats, v: Floats) -> Roughness:
    a, b = surface_arguments(u), surface_arguments(v)
    return roughness_from((*four_noises(a, b), perlin(a[4], b[4])))


@inline
def _grained(shape: Floats, coarse_grain: Floats, fine_grain: Floats) -> Floats:
    return f32(f32(shape + coarse_grain * f32(0.01)) + fine_grain * f32(0.003))


@inline
def _rolling(base: Floats, hills: Floats) -> Floats:
    return f32(base + hills * f32(0.1))


@inline
def _flattened(shape: Floats, base: Floats, plains: Mask) -> Floats:
    """Press down what rises above the shore. Plains differ from Meadows only in the order of two products."""
    excess = f32(shape - f32(0.15))
    lowness = 1.0 - f32(clamp(base / f32(0.4)))
    cut = where(plains, excess * lowness * 0.75, excess * (lowness * 0.75))
    return where(excess > 0.0, f32(shape - cut), shape)


@routine
def _inner_shape(terrain: TerrainParameters, x: Floats, z: Floats, base: Floats, hills: Floats, biome: Ints) -> Floats:
    """Return the uncarved shape of Meadows, Plains, Swamp and Mountain, and that of Black Forest for all others."""
    shape = _rolling(base, hills)
    open_land = (biome == MEADOWS) | (biome == PLAINS)
    if any_lane(open_land):
        shape = where(open_land, _flattened(shape, base, biome == PLAINS), shape)
    if any_lane(biome == SWAMP):
        u, v = detail_coordinate(terrain, x, SWAMP), detail_coordinate(terrain, z, SWAMP)
        tussocks = f32(noise(u, v, f32(0.04)) * noise(u, v, f32(0.08)))
        shape = where(biome == SWAMP, f32(f32(0.137) + tussocks * f32(0.03)), shape)
    return where(biome == MOUNTAIN, f32(f32(base + f32(base - f32(0.4))) + hills * f32(0.2)), shape)


@inline
def _cliff_noise(terrain: TerrainParameters, x: Floats, z: Floats) -> Floats:
    return noise(detail_coordinate(terrain, x, MOUNTAIN), detail_coordinate(terrain, z, MOUNTAIN), f32(0.2))


@routine
def cliffs_at(terrain: TerrainParameters, x: Floats, z: Floats) -> Floats:
    """Return the roughness that Mountain gains where the base height is steep."""
    slope_x = abs(f32(base_height(terrain, f32(x + 1.0), z) - base_height(terrain, f32(x - 1.0), z)))
    slope_z = abs(f32(base_height(terrain, x, f32(z - 1.0)) - base_height(terrain, x, f32(z + 1.0))))
    return _cliff_noise(terrain, x, z) * 2.0 * f32(slope_x + slope_z)


@inline
def three_halves_power(value: Floats) -> Floats:
    """Return the game's float32 `pow(value, 1.5)`. This gives the same bits for every float32 from 0 to 4."""
    return f32(value * sqrt(value))


@inline
def spire_arguments(u: Floats) -> Layers:
    """Return either argument of each layer of the Mistlands' spires."""
    scale = f32(0.7)
    return u * f32(0.02) * scale, u * f32(0.04) * scale, u * f32(0.03) * scale, u * f32(0.05) * scale


@inline
def spires_from(layers: Layers) -> Floats:
    spires = _layered(*layers)
    return where(spires > 0.0, three_halves_power(abs(spires)), spires)


@inline
def _spires_at(u: Floats, v: Floats) -> Floats:
    a, b = spire_arguments(u), spire_arguments(v)
    return spires_from(four_noises(a, b))


@inline
def _mist_terraces(shape: Floats, spires: Floats, coarse_grain: Floats, fine_grain: Floats) -> tuple[Floats, Floats]:
    """Return the Mistlands' final shape, stepped where it is rock, and the mask of ground that plants grow on."""
    rock = f32(clamp(spires * 7.0))
    shape = f32(shape + coarse_grain * f32(0.03) * rock)
    shape = f32(shape + fine_grain * f32(0.01) * rock)
    smooth = f32(shape + fine_grain * f32(0.002))
    stepped = f32(ceil(f32(shape * 400.0)) / 400.0)
    soil = f32(f32(1.0 - rock * f32(1.2)) - (1.0 - f32(ramp(f32(0.1), f32(0.3), rock))))
    return f32(mix(smooth, stepped, rock)), soil


@inline
def _carved_shape(
    terrain: TerrainParameters, x: Floats, z: Floats, base: Floats, biome: Ints, noises: HeightNoises
) -> tuple[Floats, Floats]:
    """Return the final shape and the ground mask of every biome but Ocean and Ashlands."""
    hills, coarse_grain, fine_grain = noises.roughness
    shape = _inner_shape(terrain, x, z, base, hills, biome)
    north, mist = biome == DEEP_NORTH, biome == MISTLANDS
    if any_lane(north):
        raised = base + f32(0.1)  # The game rounds this for the shape, but not for the flattening.
        shape = where(north, _flattened(_rolling(f32(raised), hills), raised, splat(False)), shape)
    bare = carved(where(mist, f32(base + noises.spires * f32(0.4)), shape), noises.water)

    shape, mask = _grained(bare, coarse_grain, fine_grain), where(north, 0.0, 1.0)
    if any_lane(mist):
        terraces, soil = _mist_terraces(bare, noises.spires, coarse_grain, fine_grain)
        shape, mask = where(mist, terraces, shape), where(mist, soil, mask)
    if any_lane(biome == MOUNTAIN):
        shape = where(biome == MOUNTAIN, f32(shape + noises.cliffs), shape)
    return shape, mask


@inline
def is_among(biome: Ints, biomes: int) -> Mask:
    """Return whether a biome index is one of some, given as a bit for each."""
    return (1 << biome) & biomes != 0


@inline
def ground_from(
    terrain: TerrainParameters,
    x: Floats,
    z: Floats,
    inside: Mask,
    base: Floats,
    biome: Ints,
    noises: HeightNoises,
    coarse: bool,
) -> tuple[Floats, Floats]:
    """Return the height in metres and the ground mask at 16 points. Those not `inside` the world have neither."""
    ashlands, land = inside & (biome == ASHLANDS), inside & is_among(biome, CARVED)
    shape, mask = base, splat(1.0)
    if any_lane(land):
        land_shape, land_mask = _carved_shape(terrain, x, z, base, biome, noises)
        shape, mask = where(land, land_shape, shape), where(land, land_mask, mask)
    if any_lane(ashlands):
        ash_shape, lava = ashlands_shape(terrain, x, z, base, noises.crags, ashlands, coarse)
        shape, mask = where(ashlands, ash_shape, shape), where(ashlands, lava, mask)
    return f32(shape * height_scale_m(x, z) + 0.0), mask


@routine
def ground(
    terrain: TerrainParameters, discs: Discs, x: Floats, z: Floats, base: Floats, biome: Ints
) -> tuple[Floats, Floats]:
    """Return the height in metres and the ground mask that a biome has at 16 scattered points."""
    inside, none = length(x, z) <= WORLD_RADIUS_M, splat(0.0)
    u, v = detail_coordinate(terrain, x, biome), detail_coordinate(terrain, z, biome)
    land = inside & is_among(biome, CARVED)
    noises = HeightNoises(
        roughness=roughness_at(u, v) if any_lane(land) else Roughness(none, none, none),
        water=water_at(discs, x, z, land),
        spires=_spires_at(u, v) if any_lane(land & (biome == MISTLANDS)) else none,
        cliffs=cliffs_at(terrain, x, z) if any_lane(land & (biome == MOUNTAIN)) else none,
        crags=crags_at(terrain, x, z, False) if any_lane(inside & (biome == ASHLANDS)) else none,
    )
    height_m, mask = ground_from(terrain, x, z, inside, base, biome, noises, False)
    return where(inside, height_m, OUTSIDE_HEIGHT_M), mask


@inline
def green_mask(terrain: TerrainParameters, x: Floats, z: Floats, biome: Ints) -> Floats:
    """Return the ground mask's green channel, which only the Deep North has."""
    u, v = detail_coordinate(terrain, x, biome), detail_coordinate(terrain, z, biome)
    drifts = f32((f32(fractal(f32(u * f32(0.01)), f32(v * f32(0.01)))) + 1.0) / 2.0)
    return where((biome == DEEP_NORTH) & (length(x, z) <= WORLD_RADIUS_M), f32(f32(0.3) + drifts * f32(0.3)), 0.0)


@routine
def drafts_between(
    terrain: TerrainParameters,
    discs: Discs,
    x: Floats,
    z: Floats,
    base: Floats,
    biome: Ints,
    wanted: Mask,
    second_pass: bool,
    above_m: float,
    below_m: float,
    only_first: bool,
) -> Mask:
    """Return the wanted lanes whose draft height lies strictly between two limits: at least the first, or all.

    Streams are placed by this height. It has no moats, and older, simpler shapes for the Mistlands, the Deep North
    and the Ashlands. The wanted lanes must lie in the world.
    """
    u, v = detail_coordinate(terrain, x, biome), detail_coordinate(terrain, z, biome)
    hills, coarse_grain, fine_grain = roughness_at(u, v)
    shape = _inner_shape(terrain, x, z, base, hills, biome)
    ashlands, mountain, ocean = biome == ASHLANDS, biome == MOUNTAIN, biome == OCEAN
    shape = where(ashlands, _grained(f32(shape + f32(0.1)), coarse_grain, fine_grain), shape)
    north = f32(base + f32(0.1)) if second_pass else base
    north = f32(f32(north + higher(f32(north - f32(0.4)), 0.0)) + hills * f32(0.2))
    shape = where(biome == DEEP_NORTH, f32(north * f32(1.2)), where(ocean, base, shape))
    smooth = ashlands | ocean

    # Carving is the slow part, and it only lowers. So carve no further than the next lane that is likely to win.
    uncarved_m = f32(where(smooth, shape, _grained(shape, coarse_grain, fine_grain)) * 200.0)
    wanted &= mountain | (uncarved_m > above_m)
    while any_lane(wanted):
        now = wanted & (lane_numbers() <= first_lane(wanted & (uncarved_m < below_m) & only_first))
        draft = carved(shape, water_at(discs, x, z, now & ~ocean & (shape > LOWEST_BED)))
        draft = where(smooth, draft, _grained(draft, coarse_grain, fine_grain))
        # Cliffs lower the ground only where their noise is negative, so most mountains are too high whatever they are.
        if any_lane(now & mountain) and any_lane(
            now & mountain & ((f32(draft * 200.0) < below_m) | (_cliff_noise(terrain, x, z) < 0.0))
        ):
            draft = where(mountain, f32(draft + cliffs_at(terrain, x, z)), draft)
        between = now & (f32(draft * 200.0) > above_m) & (f32(draft * 200.0) < below_m)
        if any_lane(between):
            return between
        wanted &= ~now
    return wanted
