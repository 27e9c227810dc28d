"""The height of the ground. Each biome has a dimensionless shape, which is carved, roughened and scaled to metres.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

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
from worldgen.terrain.ashlands import ashlands_shape
from worldgen.terrain.base_height import NOISE_ORIGIN_M, base_height
from worldgen.terrain.carving import Discs, carve
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import fractal, noise
from worldgen.terrain.regions import height_scale_m


@inline
def _detail_coordinate(terrain: TerrainParameters, coordinate: Floats, biome: Ints) -> Floats:
    """Return where the surface noise is read. The rounding snaps it to 1/128 m; swamps are alike in all worlds."""
    return f32(coordinate + NOISE_ORIGIN_M + where(biome == SWAMP, 0.0, 1.0 * terrain.detail_offset))


@routine
def _surface_noise(u: Floats, v: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the hills, and the coarse and fine grain."""
    coarse_grain = noise(u, v, f32(0.1))
    hills = f32(noise(u, v, f32(0.01)) * noise(u, v, f32(0.02)))
    hills = f32(hills + noise(u, v, f32(0.05)) * coarse_grain * hills * 0.5)
    return hills, coarse_grain, noise(u, v, f32(0.4))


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
def _inner_shape(u: Floats, v: Floats, base: Floats, hills: Floats, biome: Ints) -> Floats:
    """Return the uncarved shape of Meadows, Plains, Swamp and Mountain, and that of Black Forest for all others."""
    shape = _rolling(base, hills)
    open_land = (biome == MEADOWS) | (biome == PLAINS)
    if any_lane(open_land):
        shape = where(open_land, _flattened(shape, base, biome == PLAINS), shape)
    if any_lane(biome == SWAMP):
        tussocks = f32(noise(u, v, f32(0.04)) * noise(u, v, f32(0.08)))
        shape = where(biome == SWAMP, f32(f32(0.137) + tussocks * f32(0.03)), shape)
    return where(biome == MOUNTAIN, f32(f32(base + f32(base - f32(0.4))) + hills * f32(0.2)), shape)


@routine
def _cliffs(terrain: TerrainParameters, x: Floats, z: Floats, u: Floats, v: Floats) -> Floats:
    """Return the roughness that Mountain gains where the base height is steep."""
    slope_x = abs(f32(base_height(terrain, f32(x + 1.0), z) - base_height(terrain, f32(x - 1.0), z)))
    slope_z = abs(f32(base_height(terrain, x, f32(z - 1.0)) - base_height(terrain, x, f32(z + 1.0))))
    return noise(u, v, f32(0.2)) * 2.0 * f32(slope_x + slope_z)


@inline
def three_halves_power(value: Floats) -> Floats:
    """Return the game's float32 `pow(value, 1.5)`. This gives the same bits for every float32 from 0 to 4."""
    return f32(value * sqrt(value))


@inline
def _mist_noise(u: Floats, v: Floats, frequency: float) -> Floats:
    return noise(u * frequency, v * frequency, f32(0.7))


@routine
def _mist_spires(u: Floats, v: Floats) -> Floats:
    spires = f32(_mist_noise(u, v, f32(0.02)) * _mist_noise(u, v, f32(0.04)))
    spires = f32(spires + _mist_noise(u, v, f32(0.03)) * _mist_noise(u, v, f32(0.05)) * spires * 0.5)
    return where(spires > 0.0, three_halves_power(abs(spires)), spires)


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


@routine
def _carved_shape(
    terrain: TerrainParameters, discs: Discs, x: Floats, z: Floats, base: Floats, biome: Ints, wanted: Mask
) -> tuple[Floats, Floats]:
    """Return the final shape and the ground mask of every biome but Ocean and Ashlands."""
    u, v = _detail_coordinate(terrain, x, biome), _detail_coordinate(terrain, z, biome)
    hills, coarse_grain, fine_grain = _surface_noise(u, v)
    shape = _inner_shape(u, v, base, hills, biome)
    north, mist, mountain = biome == DEEP_NORTH, biome == MISTLANDS, biome == MOUNTAIN
    if any_lane(north):
        raised = base + f32(0.1)  # The game rounds this for the shape, but not for the flattening.
        shape = where(north, _flattened(_rolling(f32(raised), hills), raised, splat(False)), shape)
    spires = _mist_spires(u, v) if any_lane(mist) else splat(0.0)
    carved = carve(discs, x, z, where(mist, f32(base + spires * f32(0.4)), shape), wanted)

    shape, mask = _grained(carved, coarse_grain, fine_grain), where(north, 0.0, 1.0)
    if any_lane(mist):
        terraces, soil = _mist_terraces(carved, spires, coarse_grain, fine_grain)
        shape, mask = where(mist, terraces, shape), where(mist, soil, mask)
    if any_lane(mountain):
        shape = where(mountain, f32(shape + _cliffs(terrain, x, z, u, v)), shape)
    return shape, mask


@routine
def ground(
    terrain: TerrainParameters, discs: Discs, x: Floats, z: Floats, base: Floats, biome: Ints, coarse: bool
) -> tuple[Floats, Floats]:
    """Return the height in metres and the ground mask that a biome has at 16 points."""
    inside = length(x, z) <= WORLD_RADIUS_M
    ashlands = inside & (biome == ASHLANDS)
    carved = inside & (biome != ASHLANDS) & (biome != OCEAN)
    shape, mask = base, splat(1.0)
    if any_lane(carved):
        land_shape, land_mask = _carved_shape(terrain, discs, x, z, base, biome, carved)
        shape, mask = where(carved, land_shape, shape), where(carved, land_mask, mask)
    if any_lane(ashlands):
        ash_shape, lava = ashlands_shape(terrain, x, z, base, ashlands, coarse)
        shape, mask = where(ashlands, ash_shape, shape), where(ashlands, lava, mask)
    return where(inside, f32(shape * height_scale_m(x, z) + 0.0), OUTSIDE_HEIGHT_M), mask


@inline
def green_mask(terrain: TerrainParameters, x: Floats, z: Floats, biome: Ints) -> Floats:
    """Return the ground mask's green channel, which only the Deep North has."""
    u, v = _detail_coordinate(terrain, x, biome), _detail_coordinate(terrain, z, biome)
    drifts = f32((f32(fractal(f32(u * f32(0.01)), f32(v * f32(0.01)))) + 1.0) / 2.0)
    return where((biome == DEEP_NORTH) & (length(x, z) <= WORLD_RADIUS_M), f32(f32(0.3) + drifts * f32(0.3)), 0.0)


@routine
def first_draft_between(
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
) -> int:
    """Return the first wanted lane whose draft height lies strictly between two limits, or else 64.

    Streams are placed by this height. It has no moats, and older, simpler shapes for the Mistlands, the Deep North
    and the Ashlands. The wanted lanes must lie in the world.
    """
    u, v = _detail_coordinate(terrain, x, biome), _detail_coordinate(terrain, z, biome)
    hills, coarse_grain, fine_grain = _surface_noise(u, v)
    shape = _inner_shape(u, v, base, hills, biome)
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
        now = wanted & (lane_numbers() <= first_lane(wanted & (uncarved_m < below_m)))
        carved = carve(discs, x, z, shape, now & ~ocean)
        carved = where(smooth, carved, _grained(carved, coarse_grain, fine_grain))
        if any_lane(now & mountain):
            carved = where(mountain, f32(carved + _cliffs(terrain, x, z, u, v)), carved)
        between = now & (f32(carved * 200.0) > above_m) & (f32(carved * 200.0) < below_m)
        if any_lane(between):
            return first_lane(between)
        wanted &= ~now
    return first_lane(wanted)
