"""Markers of our own: a shape with letters or a sign on it."""

import functools
import math
from typing import NamedTuple

from worldgen.render import drawing, palette
from worldgen.render.fonts import font
from worldgen.render.marks import Picture, Pixel

_FINER = 3  # A sprite is this much larger than its marker, so that its letters sit in the very middle.


class Marker(NamedTuple):
    sides: int  # 0 is a circle.
    rotation: int  # Anticlockwise, in degrees. At 0 it stands on a side.
    radius_px: float
    fill: str
    ink: str
    letters: str = ""
    letters_px: float | None = None


def _corners(marker: Marker, middle: float, radius: float) -> list[Pixel]:
    angles = (math.radians(marker.rotation + (corner + 0.5) * 360 / marker.sides) for corner in range(marker.sides))
    return [(middle + radius * math.sin(angle), middle + radius * math.cos(angle)) for angle in angles]


@functools.lru_cache(maxsize=512)
def sprite_of(marker: Marker, scale: float) -> Picture:
    """Return a marker on a transparent square."""
    radius, middle = marker.radius_px * scale * _FINER, _FINER * int(marker.radius_px * scale * 1.2 + 2)
    sprite, ink = Picture(2 * middle, 2 * middle), palette.rgb(marker.ink)
    layers = [(1.2, palette.BACKGROUND), (0.98, palette.rgb(marker.fill))]
    if marker.ink == "#ffffff":  # A dark marker needs a light rim to be seen.
        layers.insert(1, (1.08, ink))
    for share, colour in layers:
        if marker.sides:
            drawing.polygon(sprite, _corners(marker, middle, radius * share), colour)
        else:
            drawing.dot(sprite, (middle, middle), radius * share, colour)
    letters_px = marker.letters_px or (15 if len(marker.letters) == 1 else 12.5)
    drawing.write(sprite, (middle, middle), marker.letters, font(letters_px * scale * _FINER, bold=True), ink, "mm")
    return sprite


def draw_marker(picture: Picture, marker: Marker, scale: float, pixel: Pixel) -> None:
    """Draw a marker with its middle at a point."""
    sprite = sprite_of(marker, scale)
    side = sprite.width // _FINER
    drawing.inset(picture, sprite, (round(pixel[0] - side / 2), round(pixel[1] - side / 2)), (side, side))
