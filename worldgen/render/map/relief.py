"""The ground itself: biome colours, hill shading, sea depth, forest, lava and the distance rings."""

import functools
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Ints,
    any_lane,
    floor,
    gather,
    load,
    splat,
    sqrt,
    store,
    truncate,
    where,
    widen,
)
from worldgen.compiled.threads import in_chunks
from worldgen.game.biomes import ASHLANDS, BY_INDEX, MEADOWS, MISTLANDS, MOUNTAIN, PLAINS, SWAMP
from worldgen.game.grid import SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.view import View
from worldgen.render import palette
from worldgen.render.drawing import ramp_colours
from worldgen.stages import Stages
from worldgen.terrain.arithmetic import clamp, higher, lower
from worldgen.terrain.forest import FOREST_BELOW, forest_factor, is_wooded
from worldgen.terrain.grid_biomes import TILE_ROWS

MUTED = {"variants": 0.1, "stars": 0.5, "vegetation": 0.3}  # By layer.
_Rgb = tuple[Floats, Floats, Floats]
_RAMP_STEPS_PER_M = 4
_RAMP_STEPS = 2048
_SAND, _LAVA, _BACKGROUND = (
    (1.0 * r, 1.0 * g, 1.0 * b) for r, g, b in (palette.SAND, palette.LAVA, palette.BACKGROUND)
)
_OUTSIDE = int.from_bytes([*palette.BACKGROUND, 255], "little", signed=True)


class Style(NamedTuple):
    by_height: bool = False
    muted: float = 0.0  # From 0 to 1, so that what is drawn on top stands out.
    ring_step_m: float = 0.0
    ring_width_px: float = 1.0


class _Colours(NamedTuple):
    """Tables of packed colours: three by biome index, and two by height."""

    open_ground: Array1[np.int32]
    covered: Array1[np.int32]
    shallows: Array1[np.int32]
    sea: Array1[np.int32]
    altitude: Array1[np.int32]


def _packed(colours: object) -> Array:
    return (np.rint(np.asarray(colours)) @ [1, 1 << 8, 1 << 16]).astype(np.int32)


@functools.cache
def _colour_tables() -> _Colours:
    by_biome = [palette.BIOMES.get(biome, (palette.BACKGROUND,) * 3) for biome in BY_INDEX]
    metres = np.arange(_RAMP_STEPS) / _RAMP_STEPS_PER_M
    open_ground, covered, shallows = map(_packed, zip(*by_biome, strict=True))
    sea, altitude = (_packed(ramp_colours(stops, metres)) for stops in (palette.SEA, palette.ALTITUDES))
    return _Colours(open_ground, covered, shallows, sea, altitude)


@inline
def _unpacked(packed: Ints) -> _Rgb:
    return widen(packed & 255), widen(packed >> 8 & 255), widen(packed >> 16 & 255)


@inline
def _towards(colour: _Rgb, other: _Rgb, share: Floats) -> _Rgb:
    return (
        colour[0] + (other[0] - colour[0]) * share,
        colour[1] + (other[1] - colour[1]) * share,
        colour[2] + (other[2] - colour[2]) * share,
    )


@inline
def _on_ramp(ramp: Array, metres: Floats) -> _Rgb:
    return _unpacked(gather(ramp, truncate(lower(higher(metres * _RAMP_STEPS_PER_M, 0.0), _RAMP_STEPS - 1.0))))


@inline
def _ground_colour(colours: _Colours, x: Floats, z: Floats, biome: Ints, altitude_m: Floats, lava: Floats) -> _Rgb:
    forest = forest_factor(x, z)
    open_land = (biome == MEADOWS) | (biome == PLAINS)
    cover = where(open_land, where(is_wooded(biome, forest), 1.0, 0.0), clamp((FOREST_BELOW - forest) * 2.5 + 0.5))
    cover = where(biome == MOUNTAIN, clamp((125.0 - altitude_m) * (1 / 90)), cover)
    colour = _towards(_unpacked(gather(colours.open_ground, biome)), _unpacked(gather(colours.covered, biome)), cover)
    sandy = (biome != SWAMP) & (biome != MISTLANDS) & (biome < ASHLANDS)
    colour = _towards(colour, _SAND, where(sandy, clamp(1.0 - altitude_m * 0.8) * 0.6, 0.0))
    return _towards(colour, _LAVA, where(biome == ASHLANDS, clamp(lava * 2.0 - 0.5) * 0.85, 0.0))


@inline
def _shaded(colour: _Rgb, slope_x: Floats, slope_z: Floats, strength: Floats) -> _Rgb:
    """Light the ground from the north-west."""
    light = (slope_x - slope_z) * strength
    light = light / (1.0 + abs(light))
    return _towards(
        _towards(colour, (255.0, 252.0, 235.0), higher(light, 0.0) * 0.45),
        (14.0, 20.0, 42.0),
        higher(0.0 - light, 0.0) * 0.7,
    )


@inline
def _finished(colour: _Rgb, style: Style, distance_m: Floats, px_per_m: float) -> Ints:
    grey = (colour[0] * 0.3 + colour[1] * 0.55 + colour[2] * 0.15) * 0.55
    colour = _towards(colour, (grey, grey * 1.04, grey * 1.15), splat(style.muted))
    if style.ring_step_m:
        ring_m = higher(floor(distance_m * (1 / style.ring_step_m) + 0.5), 1.0) * style.ring_step_m
        on_ring = clamp(style.ring_width_px / 2 + 0.5 - abs(distance_m - ring_m) * px_per_m)
        colour = _towards(colour, (255.0, 255.0, 255.0), on_ring * 0.3)
    colour = _towards(colour, _BACKGROUND, clamp((distance_m - WORLD_RADIUS_M) * px_per_m + 1.0))
    return truncate(colour[0] + 0.5) | truncate(colour[1] + 0.5) << 8 | truncate(colour[2] + 0.5) << 16 | -1 << 24


@kernel
def _paint(
    colours: _Colours,
    style: Style,
    px_per_m: float,
    xs: Array1[np.float32],
    zs: Array1[np.float32],
    biomes: Array2[np.uint8],
    heights: Array2[np.float32],
    lava: Array2[np.float32],
    out: Array2[np.int32],
) -> None:
    """Colour a band. The inputs have one more row and column on each side than `out`, for the slopes."""
    for row in range(1, len(zs) - 1):
        for column in range(1, out.shape[1], WIDTH):
            x, z, biome = load(xs, column), splat(zs[row]), load(biomes[row], column)
            distance_m = sqrt(x * x + z * z)
            if not any_lane(distance_m < WORLD_RADIUS_M):
                store(out[row - 1], column - 1, splat(_OUTSIDE))
                continue
            altitude_m = load(heights[row], column) - SEA_LEVEL_M
            rise_x = (load(heights[row], column + 1) - load(heights[row], column - 1)) * 0.5
            rise_z = (load(heights[row - 1], column) - load(heights[row + 1], column)) * 0.5
            dry = clamp(altitude_m / (abs(rise_x) + abs(rise_z) + 1e-3) + 0.5)  # A smooth shoreline.
            colour = _on_ramp(colours.sea, 0.0 - altitude_m)
            if not style.by_height:
                shallow = clamp(1.0 + altitude_m * (1 / 9))
                colour = _towards(colour, _unpacked(gather(colours.shallows, biome)), shallow)
            if any_lane(dry > 0.0):
                if style.by_height:
                    land = _on_ramp(colours.altitude, altitude_m)
                else:
                    land = _ground_colour(colours, x, z, biome, altitude_m, load(lava[row], column))
                strength = where(biome == MISTLANDS, 0.4, 0.9) * px_per_m
                colour = _towards(colour, _shaded(land, rise_x, rise_z, strength), dry)
            store(out[row - 1], column - 1, _finished(colour, style, distance_m, px_per_m))


def draw_relief(stages: Stages, view: View, style: Style) -> Array:
    """Return the ground of a view, sampled afresh at each pixel, with four channels."""
    width = view.size_px + -view.size_px % WIDTH
    pixels = np.empty((view.size_px, width), np.int32)
    xs, colours = view.xs(-1, width + 1), _colour_tables()

    def paint_band(band: slice) -> None:
        zs = view.zs(band.start - 1, band.stop + 1)
        biomes, ground = stages.sample(xs, zs, masks=True)
        _paint(colours, style, 1 / view.metres_per_px, xs, zs, biomes, ground.height_m, ground.mask, pixels[band])

    in_chunks(paint_band, view.size_px, TILE_ROWS - 2)
    return np.ascontiguousarray(pixels[:, : view.size_px]).view(np.uint8).reshape(view.size_px, view.size_px, 4)
