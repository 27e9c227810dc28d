"""Locations on a map, as markers of our own: a shape for the role, and letters for the name."""

import functools
import itertools
import re
from collections import defaultdict
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from worldgen.game.tables.locations import LocationType
from worldgen.render import ink, palette
from worldgen.render.ink import Pixel, Rect
from worldgen.render.legend import Legend
from worldgen.render.map.labels import LabelLayout
from worldgen.render.map.view import View
from worldgen.world import Stages

_SUPERSAMPLE = 4
_MOST_LETTERED = 120  # More of one name than this are drawn small and without letters.
_MOST_LISTED = 24


class _Marker(NamedTuple):
    sides: int  # 0 is a circle.
    rotation: int
    radius_px: float
    fill: str
    ink: str
    letters: str = ""


_ROLES = {
    "start": _Marker(sides=5, rotation=0, radius_px=15.0, fill="#ffffff", ink="#0d131b"),
    "boss": _Marker(sides=4, rotation=45, radius_px=16.5, fill="#7d1219", ink="#ffffff"),
    "trader": _Marker(sides=0, rotation=0, radius_px=11.5, fill="#f2d27a", ink="#0d131b"),
}
_OTHER_FILLS = ("#7fe3ff", "#ffa6e0", "#b8f56a", "#ffb066", "#c9b2ff", "#f4f0e0")
_OTHER_SHAPES = ((4, 0, 13.5), (6, 0, 12.0), (3, 0, 16.0), (3, 180, 16.0), (8, 0, 11.5))  # Sides, rotation, radius.
_LETTERS = {
    "Start temple": "S",
    "Eikthyr": "E",
    "The Elder": "TE",
    "Haldor": "Ha",
    "Hildir": "Hi",
    "The Bog Witch": "W",
}


@functools.lru_cache(maxsize=512)
def _sprite(marker: _Marker, scale: float) -> Image.Image:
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
        face = ink.font((15 if len(marker.letters) == 1 else 12.5) * scale * _SUPERSAMPLE, bold=True)
        pen.text(middle, marker.letters, ImageColor.getrgb(marker.ink), face, "mm")
    return large.reduce(_SUPERSAMPLE)


def letters_of(kind: LocationType) -> str:
    """Return the letters on a type's marker."""
    initials = re.findall(r"\b\w", kind.display_name.removeprefix("The "))
    return _LETTERS.get(kind.display_name) or "".join(initials[: 1 if kind.role else 2])


class PlaceLayer:
    """The locations of some types that are in view."""

    def __init__(
        self, stages: Stages, view: View, kinds: tuple[LocationType, ...], most_lettered: int = _MOST_LETTERED
    ) -> None:
        if view.size_px > 2048:
            self._scale = view.size_px / 2048
        elif view.size_px < 1200 and view.shows_whole_world:
            self._scale = view.ink_scale * 0.8
        else:
            self._scale = view.ink_scale
        self._points: defaultdict[str, list[Pixel]] = defaultdict(list)
        first_kinds: dict[str, LocationType] = {}
        locator = stages.locator(kinds)
        for kind in sorted(kinds, key=lambda kind: [*_ROLES, None].index(kind.role)):
            for location in locator.locations_of(kind):
                at = view.pixel(location.x, location.z)
                if 0 <= min(at) <= max(at) <= view.size_px:
                    self._points[kind.display_name].append(at)
                    first_kinds.setdefault(kind.display_name, kind)
        self._has_candidates = any(kind.has_candidates for kind in first_kinds.values())
        others = zip(itertools.cycle(_OTHER_SHAPES), itertools.cycle(_OTHER_FILLS))
        crowded = sum(map(len, self._points.values())) > 4 * _MOST_LETTERED
        self._markers: dict[str, _Marker] = {}
        for name, kind in first_kinds.items():
            if kind.role:
                self._markers[name] = _ROLES[kind.role]._replace(letters=letters_of(kind))
                continue
            (sides, rotation, radius_px), fill = next(others)
            small = crowded or len(self._points[name]) > most_lettered
            self._markers[name] = _Marker(
                sides=sides,
                rotation=rotation,
                radius_px=radius_px * 0.38 if small else radius_px,
                fill=fill,
                ink="#0d131b",
                letters="" if small else letters_of(kind),
            )

    def draw(self, image: Image.Image, layout: LabelLayout) -> None:
        """Draw the markers, and keep labels off those with letters."""
        for name, marker in reversed(self._markers.items()):
            sprite, side_px = _sprite(marker, self._scale), 1.7 * marker.radius_px * self._scale
            for x, y in self._points[name]:
                image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)
                if marker.letters:
                    layout.taken.append(Rect.around((x, y), side_px, side_px))

    def swatches(self) -> list[tuple[Image.Image, str]]:
        """Return each marker, large, with its name."""
        return [
            (_sprite(marker, 30 / marker.radius_px), name.removeprefix("The "))
            for name, marker in self._markers.items()
        ]

    def explain(self, legend: Legend) -> None:
        """List the markers."""
        if not self._markers:
            return
        legend.heading("Locations")
        listed = [(sprite, name.split()[0] if name.startswith("Kall") else name) for sprite, name in self.swatches()]
        short = all(len(name) <= 12 for _, name in listed)
        legend.swatches(listed[:_MOST_LISTED], per_row=3 if short else 2)
        if len(listed) > _MOST_LISTED:
            legend.note(f"and {len(listed) - _MOST_LISTED} more kinds; pick fewer places")
        if self._has_candidates:
            legend.note("Traders are candidates: the first found stays.")
