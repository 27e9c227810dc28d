"""The shape of the Ashlands and their lava. Float64 nearly throughout, and never carved.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import WIDTH, Floats, Mask, any_lane, f32, load, splat, sqrt, store, where, widen
from worldgen.game.rings import BORDER_CENTRE_M, BORDER_RADIUS_M
from worldgen.terrain.arithmetic import clamp, ease, higher, lower, mix, overlay, polynomial, power, ramp
from worldgen.terrain.base_height import NOISE_ORIGIN_M
from worldgen.terrain.fastnoise import NO_ROW, CellPoints, cellular, cellular_row, simplex
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.perlin import fractal, perlin
from worldgen.terrain.regions import near, wobble
from worldgen.terrain.trigonometry import ERROR, in_doubt

_RIDGE_WIDTH_M = 1000.0

_SWELL_EXPONENT = float(np.float32(1.4))
# Dividing by these brings a swell to within 17 % of the centre, around which the binomial series is short.
_SWELL_STEPS = tuple((step, step**_SWELL_EXPONENT) for step in (1 / 16, 1 / 4, 1 / 2, math.sqrt(1 / 2)))
_SERIES_CENTRE = (1 + math.sqrt(1 / 2)) / 2
_SERIES_CENTRE_POWER = _SERIES_CENTRE**_SWELL_EXPONENT
_SWELL_SERIES = tuple(math.prod((_SWELL_EXPONENT - k) / (k + 1) for k in range(n)) * 1.0 for n in reversed(range(16)))


@inline
def _ridge(x: Floats, z: Floats, wanted: Mask) -> Floats:
    shifted_z = z - BORDER_CENTRE_M + 1200.0
    distance_m = sqrt(x * x + shifted_z * shifted_z)
    crest_m = BORDER_RADIUS_M + wobble(x, z, wanted & near(distance_m, BORDER_RADIUS_M, _RIDGE_WIDTH_M))
    return ease(0.1, 1.0, 1.0 - clamp(abs(distance_m - crest_m) / _RIDGE_WIDTH_M)) * (1.0 - clamp(abs(x) / 7500.0))


@inline
def _noise_coordinate(terrain: TerrainParameters, coordinate: Floats) -> Floats:
    return coordinate + (NOISE_ORIGIN_M + terrain.detail_offset)


@inline
def _crag_octaves(coarse: bool) -> range:
    return range(2 if coarse else 5)


@inline
def _crag_frequency(octave: int) -> float:
    return f32(0.33) * (1 << octave)


@inline
def _with_octave(crags: Floats, octave: int, noise: Floats) -> Floats:
    return crags + (1.0 / (1 << octave)) * ease(0.0, 1.0, noise)


@inline
def crags_at(terrain: TerrainParameters, x: Floats, z: Floats, coarse: bool) -> Floats:
    """Return the noise that breaks the land into crags. The minimap's mask has fewer octaves: `coarse`."""
    u, v, crags = _noise_coordinate(terrain, x), _noise_coordinate(terrain, z), splat(0.0)
    for octave in _crag_octaves(coarse):
        crags = _with_octave(crags, octave, cellular(u, v, _crag_frequency(octave)))
    return crags


@routine
def crags_strip(
    terrain: TerrainParameters, x: Floats, zs: Array, wanted: Array, coarse: bool, kept: CellPoints, out: Array
) -> None:
    """Write the noise of the crags for 16 columns, at the wanted rows."""
    u = _noise_coordinate(terrain, x)
    for octave in _crag_octaves(coarse):
        for slot in range(len(kept.rows)):
            kept.rows[slot] = NO_ROW
        for row in wanted:
            noise = cellular_row(u, _noise_coordinate(terrain, widen(zs[row])), _crag_frequency(octave), kept)
            store(out, row * WIDTH, _with_octave(load(out, row * WIDTH) if octave else splat(0.0), octave, noise))


@inline
def _cracks(u: Floats, v: Floats, octaves: int, wanted: Mask) -> Floats:
    total, scale = splat(0.0), 1.0
    for _ in range(octaves):
        total += (1.0 / scale) * cellular(u, v, 8.0 * scale)
        scale *= 2.0
    return clamp(power(ramp(-1.0, 1.0, total), 4.0, wanted) * 2.0)


@inline
def _swell(u: Floats, v: Floats) -> Floats:
    u, v = u * 0.075 * 0.01, v * 0.075 * 0.01
    total = (simplex(0, u, v) + simplex(1, u * 2.0, v * 2.0) * 0.5) * (1 / 1.5)
    return ramp(-1.0, 1.0, total)


@inline
def estimate_swell_power(swell: Floats) -> Floats:
    """Return `pow(swell, 1.4f)` within `ERROR`, for a swell up to 1. Below 1 / 256 it is NaN, which is in doubt."""
    factor = where(swell < 1 / 256, math.nan, _SERIES_CENTRE_POWER)
    for step, step_power in _SWELL_STEPS:
        small = swell < step
        swell, factor = where(small, swell * (1 / step), swell), where(small, factor * step_power, factor)
    return factor * polynomial(_SWELL_SERIES, swell * (1 / _SERIES_CENTRE) - 1.0)


@routine
def ashlands_shape(
    terrain: TerrainParameters, x: Floats, z: Floats, base: Floats, crags: Floats, wanted: Mask, coarse: bool
) -> tuple[Floats, Floats]:
    """Return the shape and the lava mask in the wanted lanes."""
    u, v = _noise_coordinate(terrain, x), _noise_coordinate(terrain, z)
    ridge = _ridge(x, z, wanted)
    rim = 1.0 - clamp((sqrt(x * x + z * z) - 10150.0) / 600.0)
    shape = mix(base, f32(0.15), 0.75) + mix(ridge, overlay(ridge, ramp(-1.0, 1.0, crags)), 0.5) * 0.5
    sunk, swell = mix(-1.0, shape, ease(0.0, 1.0, rim)), _swell(u, v)
    shape, heat = sunk * estimate_swell_power(swell), splat(0.0)
    may_be_ashore = wanted & ~(shape < 0.17 - ERROR)
    if any_lane(may_be_ashore):
        heat = fractal(f32(u * f32(0.01)), f32(v * f32(0.01))) * mix(0.5, 1.0, ramp(0.0, 0.5, ridge))
        heat = ramp(f32(0.7), 1.0, heat)
    # Without lava the shape is only rounded, so the estimate serves unless that rounding is in doubt.
    exact = (may_be_ashore & (heat > 0.0)) | (wanted & in_doubt(shape, ERROR))
    if not any_lane(exact):
        return f32(shape), splat(0.0)
    shape = where(exact, sunk * power(swell, _SWELL_EXPONENT, exact), shape)

    above_shore = clamp((shape - 0.15 - 0.02) / 0.01)
    molten = wanted & (above_shore > 0.0) & (heat > 0.0)  # Elsewhere the lava is 0, whatever the cracks are.
    lava = overlay(heat * heat, _cracks(u, v, 2 if coarse else 3, molten)) * above_shore
    ripple = perlin(u * 0.05 + 5124.0, v * 0.05 + 5000.0)
    depth = mix(f32(0.01), f32(0.055), clamp(ripple * ripple))
    pool = lower(higher(f32(shape - depth), f32(0.15 + f32(0.01))), 5000.0)
    return f32(mix(shape, pool, lava)), f32(lava)
