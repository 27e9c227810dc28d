"""What players have left in a world, on a map. Things that stand close together share a label. Nothing is named."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.view import View
from worldgen.render import drawing, palette
from worldgen.render.fonts import font
from worldgen.render.legend import Legend
from worldgen.render.map.labels import Label, LabelLayout
from worldgen.render.map.markers import Marker, draw_marker, sprite_of
from worldgen.render.marks import Picture, Pixel, Rect
from worldgen.render.pixels import blend
from worldgen.saves.bases import built_pieces
from worldgen.saves.player_objects import FINDERS
from worldgen.saves.save import Save

_MAX_LABELS = 300
_MAX_LINKS = 300
_TOGETHER_PX, _TOGETHER_M = 30, 50
_PIECES_UP_TO_M_PER_PX = 2.5
_BUILT = (122, 74, 38)
_LINK = Marker(sides=0, rotation=0, radius_px=2.4, fill="#7fe3ff", ink="#0d131b")
SAVED_LOOKS = {
    kind: (name, Marker(sides=0, rotation=0, radius_px=12.0, fill=fill, ink="#0d131b", letters=sign, letters_px=size))
    for kind, name, sign, size, fill in (
        ("bases", "Bases", "⌂", 22, "#ffb066"),
        ("portals", "Portals", "◎", 20, _LINK.fill),
        ("beds", "Beds", "☾", 20, "#c9b2ff"),
        ("boats", "Boats", "⚓", 19, "#f4f0e0"),
        ("carts", "Carts", "☸", 20, "#d8c08a"),
        ("tombstones", "Tombstones", "†", 18, "#ff8f8f"),
        ("tamed", "Tamed animals", "♥", 17, "#ffa6e0"),
        ("chests", "Chests", "▣", 18, "#e0a86a"),
    )
}


class _Signs:
    """A row with a sign for each kind, and its count if there are several."""

    def __init__(self, counts: Counter[str], scale: float) -> None:
        self._scale, self._face = scale, font(16 * scale, bold=True)
        self._parts = [(SAVED_LOOKS[kind][1], f"{count:,}" if count > 1 else "") for kind, count in counts.items()]
        self.width = round(sum(self._width_px(text) for _, text in self._parts) + 4 * scale)
        self.height = round(32 * scale)

    def _width_px(self, text: str) -> float:
        return 28 * self._scale + (self._face.width_px(text) + 6 * self._scale if text else 0)

    def draw(self, picture: Picture, box: Rect) -> None:
        drawing.plate(picture, box, self.height / 2, palette.BACKGROUND, 0.9)
        x, y = box.left + 2 * self._scale, box.middle[1]
        for marker, text in self._parts:
            draw_marker(picture, marker, self._scale, (x + 14 * self._scale, y))
            drawing.write(picture, (x + 29 * self._scale, y), text, self._face)
            x += self._width_px(text)


def _leaders(pixels: Array, reach_px: float) -> Array:
    """Return for each point the first that is near it. The reach grows until few enough are left."""
    leaders, left = np.zeros(len(pixels), np.intp), np.arange(len(pixels))
    for _ in range(_MAX_LABELS):
        near = np.hypot(*(pixels[left] - pixels[left[:1]]).T) <= reach_px
        leaders[left[near]], left = left[:1], left[~near]
    return _leaders(pixels, 1.5 * reach_px) if len(left) else leaders


def _piece_pixels(save: Save, view: View) -> Array | None:
    """Return which pixels are built on, if the view is close enough to show that. A piece is taken to be 2 m wide."""
    if view.metres_per_px > _PIECES_UP_TO_M_PER_PX:
        return None
    x, _, z = built_pieces(save.data.objects).positions.T
    shown, side = view.shows(x, z), max(round(2 / view.metres_per_px), 2)
    built = np.zeros((view.size_px,) * 2, np.bool_)
    for left, top in np.unique(np.transpose(view.pixel(x[shown], z[shown])).astype(int) - side // 2, axis=0).tolist():
        built[max(top, 0) : top + side, max(left, 0) : left + side] = True
    return built


class SavedLayer:
    """The things of some kinds that are in view."""

    def __init__(self, save: Save, view: View, kinds: Sequence[str]) -> None:
        self._scale, self._day = view.ink_scale * 1.15, save.day
        things = [(kind, thing) for kind in kinds for thing in FINDERS[kind](save.data.objects)]
        shown = view.shows([thing.x for _, thing in things], [thing.z for _, thing in things])
        things = list(itertools.compress(things, shown))
        pixels = [view.pixel(thing.x, thing.z) for _, thing in things]
        reach_px = max(_TOGETHER_PX * self._scale, _TOGETHER_M / view.metres_per_px)
        anchors = [pixels[leader] for leader in _leaders(np.reshape(pixels, (-1, 2)), reach_px)]
        self._dots = {(round(x), round(y)): kind for (x, y), (kind, _) in zip(pixels[::-1], things[::-1], strict=True)}
        self._pieces = _piece_pixels(save, view) if "bases" in kinds else None
        self._counts = Counter(kind for kind, _ in things)
        self._groups = defaultdict[Pixel, Counter[str]](Counter)
        for anchor, (kind, _) in zip(anchors, things, strict=True):
            self._groups[anchor][kind] += 1
        portals = [(thing, pixel) for pixel, (kind, thing) in zip(anchors, things, strict=True) if kind == "portals"]
        drawn_at = {(portal.x, portal.z): pixel for portal, pixel in portals}
        ends = {(pixel, drawn_at.get(portal.partner, pixel)) for portal, pixel in portals}
        self._links = sorted((here, there) for here, there in ends if here < there)[:_MAX_LINKS]

    def draw_pieces(self, pixels: Array, layout: LabelLayout) -> None:
        """Colour what is built."""
        if self._pieces is not None:
            blend(pixels, _BUILT, self._pieces)
            layout.avoid((0, 0), self._pieces)

    def draw(self, picture: Picture) -> None:
        """Draw a dotted line between each pair of portals, and a dot on each thing."""
        for here, there in self._links:
            for pixel in np.linspace(here, there, math.ceil(math.dist(here, there) / (11 * self._scale)) + 1).tolist():
                draw_marker(picture, _LINK, self._scale, pixel)
        for pixel, kind in self._dots.items():
            draw_marker(picture, SAVED_LOOKS[kind][1]._replace(radius_px=5.0, letters=""), self._scale, pixel)

    def labels(self) -> list[tuple[Pixel, Label]]:
        return [(anchor, _Signs(counts, self._scale)) for anchor, counts in self._groups.items()]

    def explain(self, legend: Legend) -> None:
        """Count the things in view."""
        legend.heading(f"Saved on day {self._day}", "in view")
        counts = self._counts.items()
        legend.swatches(
            [(sprite_of(SAVED_LOOKS[kind][1], 2.5), f"{SAVED_LOOKS[kind][0]}: {n:,}") for kind, n in counts], per_row=2
        )
        if self._pieces is not None and self._pieces.any():
            legend.note("Brown is what players have built.")
        if self._links:
            legend.note("A dotted line joins two portals.")
        if not self._counts:
            legend.note("Nothing that was asked for is in view.")
