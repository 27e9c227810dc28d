"""Adding marks to a picture."""

import math
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.render import palette
from worldgen.render.fonts import Font
from worldgen.render.marks import Dot, Fill, Inset, Line, Picture, Pixel, Plate, Polygon, Rect, Text
from worldgen.render.palette import Colour


def write(
    picture: Picture,
    pixel: Pixel,
    text: str,
    face: Font,
    colour: Colour = palette.TEXT,
    anchor: str = "lm",
    halo_px: int = 0,
) -> None:
    """Draw one line of text, with a dark halo if it stands on the map."""
    if text:
        at = round(pixel[0]), round(pixel[1])
        picture.marks.append(Text(at, text, face, colour, anchor, halo_px, palette.BACKGROUND))


def fill(picture: Picture, box: tuple[int, int, int, int], colour: Colour) -> None:
    picture.marks.append(Fill(box, colour))


def plate(picture: Picture, box: Rect, radius_px: float, colour: Colour, opacity: float = 1.0) -> None:
    """Draw a filled rectangle with round corners."""
    picture.marks.append(Plate(box, radius_px, colour, opacity))


def dot(picture: Picture, pixel: Pixel, radius_px: float, colour: Colour) -> None:
    picture.marks.append(Dot(pixel, radius_px, colour))


def line(picture: Picture, points: Sequence[Pixel], width_px: float, colour: Colour) -> None:
    picture.marks.append(Line(tuple(points), width_px, colour))


def polygon(picture: Picture, points: Sequence[Pixel], colour: Colour) -> None:
    picture.marks.append(Polygon(tuple(points), colour))


def inset(picture: Picture, other: Picture, corner: tuple[int, int], size: tuple[int, int] | None = None) -> None:
    """Draw another picture, at its own size unless one is given."""
    picture.marks.append(Inset(other, corner, size or other.size))


def round_length_m(at_most_m: float) -> float:
    """Return the greatest of ... 10, 20, 50, 100 ... that does not exceed a length."""
    decade = 10.0 ** math.floor(math.log10(at_most_m))
    return max(factor * decade for factor in (1, 2, 5) if factor * decade <= at_most_m * (1 + 1e-9))


def ramp_colours(stops: list[tuple[int, palette.Colour]], metres: Array) -> Array:
    """Return a ramp's colours at some heights or depths, as rows of red, green and blue."""
    levels, colours = zip(*stops, strict=True)
    return np.column_stack([np.interp(metres, levels, channel) for channel in zip(*colours, strict=True)])
