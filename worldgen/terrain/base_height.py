"""The base height: the continents, from which biomes and heights follow. 200 times it is roughly metres.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, any_lane, f32, where
from worldgen.game.rings import MOUNTAIN_RISE_M
from worldgen.terrain.arithmetic import length, mix, ramp, smooth_step
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import four_noises

NOISE_ORIGIN_M = 100000.0
RIM_START_M = 10000.0
FULL_CHANNELS_M = 1000.0

BASE_LAYERS = 8
Layers = tuple[Floats, ...]


@inline
def _noise_arguments(shifted: Floats, first_phase: float, second_phase: float) -> Layers:
    return (
        shifted * f32(0.002) * 0.5,
        shifted * f32(0.003) * 0.5,
        shifted * f32(0.002),
        shifted * f32(0.003),
        shifted * f32(0.005),
        shifted * f32(0.01),
        shifted * f32(0.002) * 0.25 + first_phase,
        shifted * f32(0.002) * 0.25 + second_phase,
    )


@inline
def base_arguments_x(terrain: TerrainParameters, x: Floats) -> Layers:
    """Return the first argument of each noise layer."""
    return _noise_arguments(x + (NOISE_ORIGIN_M + terrain.offset_x), f32(0.123), f32(0.321))


@inline
def base_arguments_z(terrain: TerrainParameters, z: Floats) -> Layers:
    """Return the second argument of each noise layer."""
    return _noise_arguments(z + (NOISE_ORIGIN_M + terrain.offset_z), f32(0.15123), f32(0.231))


@inline
def base_factors(layers: Layers) -> tuple[Floats, Floats]:
    """Return the height before sea channels are cut, and the share of it (0 ... 1) that they cut away."""
    coarse_a, coarse_b, medium_a, medium_b, fine_a, fine_b, channel_a, channel_b = layers
    height = f32(coarse_a * coarse_b)
    height = f32(height + medium_a * medium_b * height * f32(0.9))
    height = f32(height + fine_a * fine_b * 0.5 * height)
    channel = f32(1.0 - f32(ramp(f32(0.02), f32(0.12), abs(f32(channel_a - channel_b)))))
    return f32(height - f32(0.07)), channel


@inline
def base_from_factors(terrain: TerrainParameters, height: Floats, channel: Floats, distance_m: Floats) -> Floats:
    """Cut the channels, drop the world's rim, and keep both channels and mountains away from the centre."""
    if any_lane(distance_m < FULL_CHANNELS_M):
        channel = f32(channel * smooth_step(744.0, FULL_CHANNELS_M, distance_m))
    height = f32(height * (1.0 - channel))
    if any_lane(distance_m > RIM_START_M):
        height = f32(mix(height, f32(-0.2), f32(ramp(RIM_START_M, 10500.0, distance_m))))
        height = f32(mix(height, -2.0, f32(ramp(10490.0, 10500.0, distance_m))))
    held_down = (distance_m < terrain.mountain_gap_m) & (height > f32(0.28))
    if any_lane(held_down):
        capped = f32(mix(f32(0.28), f32(0.38), f32(ramp(f32(0.28), f32(0.38), height))))
        release = f32(ramp(terrain.mountain_gap_m - MOUNTAIN_RISE_M, terrain.mountain_gap_m, distance_m))
        height = where(held_down, f32(mix(capped, height, release)), height)
    return height + 0.0  # The game's sum turns a negative zero into a positive one.


@routine
def base_height(terrain: TerrainParameters, x: Floats, z: Floats) -> Floats:
    across, along = base_arguments_x(terrain, x), base_arguments_z(terrain, z)
    layers = four_noises(across[:4], along[:4]) + four_noises(across[4:], along[4:])
    height, channel = base_factors(layers)
    return base_from_factors(terrain, height, channel, length(x, z))
