"""Painting a picture with Pillow. The page paints the same marks in `web/static/tools/painting.js`."""

import contextlib
import functools
import io
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from worldgen.base import datafiles, files
from worldgen.base.arrays import Array
from worldgen.render import palette
from worldgen.render.fonts import Font
from worldgen.render.marks import Dot, Fill, Inset, Line, Picture, Pixel, Plate, Polygon, Text
from worldgen.render.palette import Colour
from worldgen.render.png import png_of_rows

_font_file = functools.cache(datafiles.read_bytes)
_FINER = 3  # Pillow's shapes have hard edges, so they are drawn this much larger and then reduced.


@functools.lru_cache(maxsize=32)
def pillow_font(font: Font) -> ImageFont.FreeTypeFont:
    file = io.BytesIO(_font_file(font.file_name))
    return ImageFont.truetype(file, font.size_px, layout_engine=ImageFont.Layout.BASIC)


def _stamp(
    image: Image.Image,
    points: Sequence[Pixel],
    margin_px: float,
    colour: Colour,
    draw: Callable[[ImageDraw.ImageDraw, list[Pixel]], object],
) -> None:
    """Draw a smooth shape through some points."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs) - margin_px), math.floor(min(ys) - margin_px)
    width, height = math.ceil(max(xs) + margin_px) - left + 1, math.ceil(max(ys) + margin_px) - top + 1
    mask = Image.new("L", (width * _FINER, height * _FINER))
    draw(ImageDraw.Draw(mask), [((x - left) * _FINER, (y - top) * _FINER) for x, y in points])
    image.paste(colour, (left, top), mask.reduce(_FINER))


def _paint_shape(image: Image.Image, mark: Plate | Dot | Line | Polygon) -> None:
    match mark:
        case Plate(box, radius_px, colour, opacity):
            radius, ink = radius_px * _FINER, round(255 * opacity)
            _stamp(image, [box[:2], box[2:]], 0, colour, lambda pen, ends: pen.rounded_rectangle(ends, radius, ink))
        case Dot(at, radius_px, colour):
            _stamp(image, [at], radius_px, colour, lambda pen, middles: pen.circle(middles[0], radius_px * _FINER, 255))
        case Line(points, width_px, colour):
            width = max(round(width_px * _FINER), 1)
            _stamp(image, points, width_px, colour, lambda pen, path: pen.line(path, 255, width, joint="curve"))
        case Polygon(points, colour):
            _stamp(image, points, 0, colour, lambda pen, path: pen.polygon(path, 255))


def _resized(picture: Picture, size: tuple[int, int]) -> Image.Image:
    image = to_image(picture)
    return image if size == image.size else image.resize(size)


def to_image(picture: Picture) -> Image.Image:
    """Return a picture in RGB, or in RGBA if its background is transparent."""
    mode, background = ("RGB", picture.background) if picture.background else ("RGBA", (*palette.BACKGROUND, 0))
    image = Image.new(mode, picture.size, background)
    if picture.pixels is not None:
        image.paste(Image.fromarray(picture.pixels))
    sprite_of = functools.cache(_resized)  # A marker can be drawn thousands of times.
    for mark in picture.marks:
        match mark:
            case Text(at, text, font, colour, anchor, halo_px, halo):
                pen = ImageDraw.Draw(image)
                pen.text(at, text, colour, pillow_font(font), anchor, stroke_width=halo_px, stroke_fill=halo)
            case Fill(box, colour):
                image.paste(colour, box)
            case Inset(other, corner, size) if other.background:
                image.paste(_resized(other, size), corner)
            case Inset(other, corner, size):
                image.paste(sprite_of(other, size), corner, sprite_of(other, size))
            case _:
                _paint_shape(image, mark)
    return image


@contextlib.contextmanager
def editing(pixels: Array) -> Iterator[Image.Image]:
    """Yield a map's pixels for Pillow to draw on. That is for pictures that the page never shows."""
    image = Image.fromarray(pixels).convert("RGB")
    yield image
    pixels[:] = np.asarray(image.convert("RGBA"))


def png_file(picture: Picture) -> bytes:
    """Return a picture as the content of a PNG file."""
    image = to_image(picture)
    return png_of_rows(image.size, len(image.mode), lambda top, bottom: image.crop((0, top, image.width, bottom)))


def save_png(picture: Picture, path: Path) -> None:
    """Write a picture, whole or not at all."""
    files.write_atomic(path, png_file(picture))
