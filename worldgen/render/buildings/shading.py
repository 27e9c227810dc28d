"""Colouring a view's pixels, which are bytes of [row, column, channel]: the faces that are seen, and the ground."""

import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3
from worldgen.building.boxes import dot, minus, point_along
from worldgen.building.ground import ground_of, height_at
from worldgen.building.model import Ground
from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.threads import in_chunks
from worldgen.game.tables.pieces import Vector
from worldgen.render import palette
from worldgen.render.buildings.depth_buffer import Camera, DepthBuffer
from worldgen.render.drawing import round_length_m

_CHUNK = 256
_SLOPE_M = 0.5
_Rgb = tuple[float, float, float]


def _rgb(colour: palette.Colour) -> _Rgb:
    return 1.0 * colour[0], 1.0 * colour[1], 1.0 * colour[2]


@inline
def _towards(colour: _Rgb, other: _Rgb, share: float) -> _Rgb:
    return point_along(colour, minus(other, colour), share)


@inline
def _put(pixels: Array, row: int, column: int, colour: _Rgb, light: float) -> None:
    for channel in range(3):
        pixels[row, column, channel] = min(colour[channel] * light, 255.0)


@inline
def _blend(pixels: Array, row: int, column: int, colour: _Rgb, opacity: float) -> None:
    under = 1.0 * pixels[row, column, 0], 1.0 * pixels[row, column, 1], 1.0 * pixels[row, column, 2]
    _put(pixels, row, column, _towards(under, colour, opacity), 1.0)


@kernel
def _tint(pixels: Array3[np.uint8], where: Array2[np.bool_], colour: _Rgb, opacity: float) -> None:
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            if where[row, column]:
                _blend(pixels, row, column, colour, opacity)


def tint(pixels: Array, where: Array, colour: palette.Colour, opacity: float) -> None:
    """Lay a colour over the pixels of a mask of their shape."""
    assert where.shape == pixels.shape[:2]
    _tint(pixels, np.ascontiguousarray(where), _rgb(colour), opacity)


class FaceLooks(NamedTuple):
    """By face, as `DepthBuffer` numbers them. Each array has one row more, for where no face is seen."""

    colours: Array2[np.float64]
    pieces: Array1[np.int32]
    striped: Array1[np.bool_]


@kernel
def _shade(
    faces: Array2[np.int32],
    looks: FaceLooks,
    stripes: Array1[np.bool_],
    stripe: _Rgb,
    edge_light: float,
    rows: tuple[int, int],
    out: Array3[np.uint8],
) -> None:
    for row in range(*rows):
        for column in range(faces.shape[1]):
            face = faces[row, column]
            colour = looks.colours[face, 0], looks.colours[face, 1], looks.colours[face, 2]
            if looks.striped[face] and stripes[row + column]:
                colour = _towards(colour, stripe, 0.6)
            left, above = faces[row, max(column - 1, 0)], faces[max(row - 1, 0), column]
            on_edge = looks.pieces[left] != looks.pieces[face] or looks.pieces[above] != looks.pieces[face]
            _put(out, row, column, colour, edge_light if on_edge else 1.0)


def shaded(sight: DepthBuffer, looks: FaceLooks, stripes: Array, edge_light: float) -> Array:
    """Return the pixels of what is seen, with darker edges between pieces. `stripes` is by row plus column."""
    pixels, stripe = np.empty((*sight.faces.shape, 3), np.uint8), _rgb(palette.TEXT)
    assert len(stripes) >= sum(sight.faces.shape)
    in_chunks(
        lambda rows: _shade(sight.faces, looks, stripes, stripe, edge_light, (rows.start, rows.stop), pixels),
        len(pixels),
        _CHUNK,
    )
    return pixels


class _GroundPlate(NamedTuple):
    """A rectangle of ground, and how it looks."""

    surface: Ground  # The ground, or the sea where that hides it.
    ground: Ground
    sea_m: float
    middle: Vector
    radii_m: tuple[float, float]
    square_m: float
    squares: tuple[_Rgb, _Rgb]
    water: _Rgb
    is_sloped: bool


@inline
def _plate_colour(plate: _GroundPlate, x: float, z: float) -> _Rgb:
    ground = plate.ground
    colour = plate.squares[(math.floor(x / plate.square_m) + math.floor(z / plate.square_m)) & 1]
    if plate.is_sloped:  # Light it from the south-west.
        rise = height_at(ground, x + _SLOPE_M, z + _SLOPE_M) - height_at(ground, x - _SLOPE_M, z - _SLOPE_M)
        colour = point_along(colour, colour, 0.2 + min(max(0.5 * rise, -0.5), 0.7))
    depth_m = plate.sea_m - height_at(ground, x, z)
    return _towards(colour, plate.water, min(0.6 + depth_m / 3, 1.0)) if depth_m > 0 else colour


@kernel
def _draw_plate(
    plate: _GroundPlate, camera: Camera, depths: Array2[np.float32], columns: tuple[int, int], pixels: Array3[np.uint8]
) -> None:
    """Each column of pixels sees one upright plane, so walk along the ground in it, from near to far."""
    step_m, level = camera.metres_per_px, (-camera.right[2], 0.0, camera.right[0])
    middle, radius_m = plate.middle, math.hypot(*plate.radii_m)
    for column in range(*columns):
        start = point_along(camera.corner, camera.right, (column + 0.5) * step_m)
        start, highest = point_along(start, level, dot(minus(middle, start), level) - radius_m), -1
        for step in range(int(2 * radius_m / step_m)):
            x, _, z = point_along(start, level, step * step_m)
            if abs(x - middle[0]) > plate.radii_m[0] or abs(z - middle[2]) > plate.radii_m[1]:
                continue
            offset = minus((x, height_at(plate.surface, x, z), z), camera.corner)
            top = min(max(int(dot(offset, camera.down) / step_m), 0), camera.height_px)
            highest = top if highest < 0 else highest
            for row in range(top, highest):
                if dot(offset, camera.forward) < depths[row, column] - 0.02:
                    _blend(pixels, row, column, _plate_colour(plate, x, z), 0.86)
            highest = min(highest, top)


def draw_plate(
    pixels: Array,
    sight: DepthBuffer,
    camera: Camera,
    ground: Ground,
    sea_m: float,
    surface_m: float,
    box: tuple[Array, Array],
) -> None:
    """Draw the ground in a box as squares, with the sea's surface at `surface_m`. What is buried shows through."""
    (low, high), (even, odd) = box, palette.BUILDING_GROUND
    (x, y, z), (half_x, _, half_z) = ((low + high) / 2).tolist(), ((high - low) / 2).tolist()
    plate = _GroundPlate(
        surface=ground_of(np.maximum(ground.heights, surface_m), *ground[:3]),
        ground=ground,
        sea_m=float(sea_m),
        middle=(x, y, z),
        radii_m=(half_x, half_z),
        square_m=max(2.0, float(round_length_m(camera.metres_per_px * 60))),
        squares=(_rgb(even), _rgb(odd)),
        water=_rgb(palette.BUILDING_WATER),
        is_sloped=bool(ground.heights.min() < ground.top_m),
    )
    in_chunks(
        lambda part: _draw_plate(plate, camera, sight.depth, (part.start, part.stop), pixels), camera.width_px, _CHUNK
    )
