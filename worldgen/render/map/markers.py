"""Markers of our own: a shape with letters or a sign on it."""

import functools
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from worldgen.render import drawing, palette
from worldgen.render.drawing import Pixel

_SUPERSAMPLE = 4


class Marker(NamedTuple):
    sides: int  # 0 is a circle.
    rotation: int
    radius_px: float
    fill: str
    ink: str
    letters: str = ""
    letters_px: float | None = None


@functools.lru_cache(maxsize=512)
def sprite_of(marker: Marker, scale: float) -> Image.Image:
    radius = marker.radius_px * scale * _SUPERSAMPLE
    side = 2 * _SUPERSAMPLE * int(marker.radius_px * scale * 1.2 + 2)
    large = Image.new("RGBA", (side, side), (*palette.BACKGROUND, 0))
    pen, middle = ImageDraw.Draw(large), (side / 2, side / 2)
    layers: list[tuple[float, palette.Colour | str]] = [(1.2, palette.BACKGROUND), (0.98, marker.fill)]
    if marker.ink == "#ffffff":  # A dark marker needs a light rim to be seen.
        layers.insert(1, (1.08, marker.ink))
    for share, colour in layers:
        if marker.sides:
            pen.regular_polygon((*middle, radius * share), marker.sides, marker.rotation, colour)
        else:
            pen.circle(middle, radius * share, colour)
    if marker.letters:
        letters_px = marker.letters_px or (15 if len(marker.letters) == 1 else 12.5)
        face = drawing.font(letters_px * scale * _SUPERSAMPLE, bold=True)
        pen.text(middle, marker.letters, ImageColor.getrgb(marker.ink), face, "mm")
    return large.reduce(_SUPERSAMPLE)


def paste_marker(image: Image.Image, sprite: Image.Image, pixel: Pixel) -> None:
    """Draw a marker's picture with its middle at a point."""
    image.paste(sprite, (round(pixel[0] - sprite.width / 2), round(pixel[1] - sprite.height / 2)), sprite)
