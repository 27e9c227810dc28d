"""A picture as data: pixels, and the marks on them. `image.py` paints it with Pillow, and the page on a canvas."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from worldgen.base.arrays import Array
from worldgen.render.fonts import Font
from worldgen.render.palette import Colour

Pixel = tuple[float, float]  # From the left and from the top.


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


class Text(NamedTuple):
    """One line. Its middle lies at the height of `at`."""

    at: tuple[int, int]
    text: str
    font: Font
    colour: Colour
    anchor: str  # `lm`, `mm` or `rm`: whether its left end, its middle or its right end lies at `at`.
    halo_px: int
    halo: Colour


class Fill(NamedTuple):
    """A rectangle of whole pixels."""

    box: tuple[int, int, int, int]
    colour: Colour


class Plate(NamedTuple):
    """A rectangle with round corners."""

    box: Rect
    radius_px: float
    colour: Colour
    opacity: float


class Dot(NamedTuple):
    at: Pixel
    radius_px: float
    colour: Colour


class Line(NamedTuple):
    points: tuple[Pixel, ...]
    width_px: float
    colour: Colour


class Polygon(NamedTuple):
    points: tuple[Pixel, ...]
    colour: Colour


class Inset(NamedTuple):
    """Another picture, stretched to a size."""

    picture: "Picture"
    corner: tuple[int, int]
    size: tuple[int, int]


Mark: TypeAlias = Text | Fill | Plate | Dot | Line | Polygon | Inset


@dataclass(eq=False)
class Picture:
    """The background is painted first, then the pixels from the top left corner, and then the marks in their order."""

    width: int
    height: int
    background: Colour | None = None  # None is transparent.
    pixels: Array | None = None  # Bytes of [row, column, channel]: red, green, blue, and perhaps opacity.
    marks: list[Mark] = field(default_factory=list)

    @classmethod
    def of(cls, pixels: Array, background: Colour | None = (0, 0, 0)) -> "Picture":
        """Return the picture that some pixels fill."""
        return cls(pixels.shape[1], pixels.shape[0], background, pixels)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height
