"""The shape of the Ashlands and their lava. Float64 nearly throughout, and never carved.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import Floats, Mask, any_lane, f32, splat, sqrt
from worldgen.game.rings import BORDER_CENTRE_M, BORDER_RADIUS_M
from worldgen.terrain.arithmetic import clamp, ease, higher, lower, mix, overlay, power, ramp
from worldgen.terrain.base_height import NOISE_ORIGIN_M
from worldgen.terrain.fastnoise import cellular, simplex
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import fractal, perlin
from worldgen.terrain.regions import near, wobble

_RIDGE_WIDTH_M = 1000.0


@inline
def _ridge(x: Floats, z: Floats, wanted: Mask) -> Floats:
    shifted_z = z - BORDER_CENTRE_M + 1200.0
    distance_m = sqrt(x * x + shifted_z * shifted_z)
    crest_m = BORDER_RADIUS_M + wobble(x, z, wanted & near(distance_m, BORDER_RADIUS_M, _RIDGE_WIDTH_M))
    return ease(0.1, 1.0, 1.0 - clamp(abs(distance_m - crest_m) / _RIDGE_WIDTH_M)) * (1.0 - clamp(abs(x) / 7500.0))


@inline
def _crags(u: Floats, v: Floats, octaves: int) -> Floats:
    total, scale = splat(0.0), 1.0
    for _ in range(octaves):
        total += (1.0 / scale) * ease(0.0, 1.0, cellular(u, v, f32(0.33) * scale))
        scale *= 2.0
    return ramp(-1.0, 1.0, total)


@inline
def _cracks(u: Floats, v: Floats, octaves: int, wanted: Mask) -> Floats:
    total, scale = splat(0.0), 1.0
    for _ in range(octaves):
        total += (1.0 / scale) * cellular(u, v, 8.0 * scale)
        scale *= 2.0
    return clamp(power(ramp(-1.0, 1.0, total), 4.0, wanted) * 2.0)


@inline
def _swell(u: Floats, v: Floats, wanted: Mask) -> Floats:
    u, v = u * 0.075 * 0.01, v * 0.075 * 0.01
    total = (simplex(0, u, v) + simplex(1, u * 2.0, v * 2.0) * 0.5) * (1 / 1.5)
    return power(ramp(-1.0, 1.0, total), f32(1.4), wanted)


@routine
def ashlands_shape(
    terrain: TerrainParameters, x: Floats, z: Floats, base: Floats, wanted: Mask, coarse: bool
) -> tuple[Floats, Floats]:
    """Return the shape and the lava mask in the wanted lanes. The minimap's mask has fewer octaves: `coarse`."""
    u, v = x + (NOISE_ORIGIN_M + terrain.detail_offset), z + (NOISE_ORIGIN_M + terrain.detail_offset)
    ridge = _ridge(x, z, wanted)
    rim = 1.0 - clamp((sqrt(x * x + z * z) - 10150.0) / 600.0)
    shape = mix(base, f32(0.15), 0.75) + mix(ridge, overlay(ridge, _crags(u, v, 2 if coarse else 5)), 0.5) * 0.5
    shape = mix(-1.0, shape, ease(0.0, 1.0, rim)) * _swell(u, v, wanted)

    above_shore = clamp((shape - 0.15 - 0.02) / 0.01)
    if not any_lane(wanted & (above_shore > 0.0)):
        return f32(shape), splat(0.0)
    heat = fractal(f32(u * f32(0.01)), f32(v * f32(0.01))) * mix(0.5, 1.0, ramp(0.0, 0.5, ridge))
    heat = ramp(f32(0.7), 1.0, heat)
    molten = wanted & (above_shore > 0.0) & (heat > 0.0)  # Elsewhere the lava is 0, whatever the cracks are.
    lava = overlay(heat * heat, _cracks(u, v, 2 if coarse else 3, molten)) * above_shore
    ripple = perlin(u * 0.05 + 5124.0, v * 0.05 + 5000.0)
    depth = mix(f32(0.01), f32(0.055), clamp(ripple * ripple))
    pool = lower(higher(f32(shape - depth), f32(0.15 + f32(0.01))), 5000.0)
    return f32(mix(shape, pool, lava)), f32(lava)
