"""Fonts, and the smooth shapes that Pillow does not draw by itself."""

import functools
import io
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from worldgen.base import datafiles, names
from worldgen.base.arrays import Array
from worldgen.render import palette
from worldgen.render.palette import Colour

Pixel = tuple[float, float]  # From the left and from the top.

_SUPERSAMPLE = 3


class Rect(NamedTuple):
    """A rectangle in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: Pixel, width: float, height: float) -> "Rect":
        """Return the rectangle of this size with its middle at a point."""
        return cls(point[0] - width / 2, point[1] - height / 2, point[0] + width / 2, point[1] + height / 2)

    @property
    def middle(self) -> Pixel:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlaps(self, other: "Rect") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def nearest(self, point: Pixel) -> Pixel:
        """Return the point of the rectangle that is nearest to another."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


@functools.lru_cache(maxsize=32)
def _font(size_px: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = io.BytesIO(datafiles.read_bytes(f"fonts/DejaVuSans{'-Bold' if bold else ''}.ttf"))
    return ImageFont.truetype(file, size_px, layout_engine=ImageFont.Layout.BASIC)


def font(size_px: float, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    return _font(round(size_px), bold)


def fitted(text: str, face: ImageFont.FreeTypeFont, width_px: float) -> str:
    """Return users' text in a form that the font can show and that fits a width."""
    beyond_cyrillic = "\u0530"
    text = "".join(
        c if c < beyond_cyrillic else c.encode("unicode_escape").decode() for c in names.printable(text[:200])
    )
    while len(text) > 1 and face.getlength(text) > width_px:
        text = text.removesuffix("…")[:-1] + "…"
    return text


def write(
    image: Image.Image,
    pixel: Pixel,
    text: str,
    face: ImageFont.FreeTypeFont,
    colour: Colour = palette.TEXT,
    anchor: str = "lm",
    halo_px: int = 0,
) -> None:
    """Draw one line of text, with a dark halo if it stands on the map."""
    position = round(pixel[0]), round(pixel[1])
    ImageDraw.Draw(image).text(
        position, text, colour, face, anchor, stroke_width=halo_px, stroke_fill=palette.BACKGROUND
    )


def _stamp(
    image: Image.Image,
    points: Sequence[Pixel],
    margin_px: float,
    colour: Colour,
    opacity: float,
    draw: Callable[[ImageDraw.ImageDraw, list[Pixel], int], object],
) -> None:
    """Draw a shape through some points at a larger scale, and paste it reduced."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs) - margin_px), math.floor(min(ys) - margin_px)
    width, height = math.ceil(max(xs) + margin_px) - left + 1, math.ceil(max(ys) + margin_px) - top + 1
    mask = Image.new("L", (width * _SUPERSAMPLE, height * _SUPERSAMPLE))
    enlarged = [((x - left) * _SUPERSAMPLE, (y - top) * _SUPERSAMPLE) for x, y in points]
    draw(ImageDraw.Draw(mask), enlarged, round(255 * opacity))
    image.paste(colour, (left, top), mask.reduce(_SUPERSAMPLE))


def plate(image: Image.Image, box: Rect, radius_px: float, colour: Colour, opacity: float = 1.0) -> None:
    """Draw a filled rectangle with round corners."""
    radius = radius_px * _SUPERSAMPLE
    corners = [(box.left, box.top), (box.right, box.bottom)]
    _stamp(image, corners, 0, colour, opacity, lambda pen, ends, ink: pen.rounded_rectangle(ends, radius, ink))


def dot(image: Image.Image, pixel: Pixel, radius_px: float, colour: Colour) -> None:
    radius = radius_px * _SUPERSAMPLE
    _stamp(image, [pixel], radius_px, colour, 1.0, lambda pen, middles, ink: pen.circle(middles[0], radius, ink))


def line(image: Image.Image, points: Sequence[Pixel], width_px: float, colour: Colour) -> None:
    width = max(round(width_px * _SUPERSAMPLE), 1)
    _stamp(image, points, width_px, colour, 1.0, lambda pen, path, ink: pen.line(path, ink, width, joint="curve"))


def polygon(image: Image.Image, points: Sequence[Pixel], colour: Colour) -> None:
    _stamp(image, points, 0, colour, 1.0, lambda pen, path, ink: pen.polygon(path, ink))


def round_length_m(at_most_m: float) -> float:
    """Return the greatest of ... 10, 20, 50, 100 ... that does not exceed a length."""
    decade = 10.0 ** math.floor(math.log10(at_most_m))
    return max(factor * decade for factor in (1, 2, 5) if factor * decade <= at_most_m * (1 + 1e-9))


def ramp_colours(stops: list[tuple[int, palette.Colour]], metres: Array) -> Array:
    """Return a ramp's colours at some heights or depths, as rows of red, green and blue."""
    levels, colours = zip(*stops, strict=True)
    return np.column_stack([np.interp(metres, levels, channel) for channel in zip(*colours, strict=True)])
