"""Trees, rocks and pickables on a zoomed map."""

import functools
from collections import Counter
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from worldgen.base.arrays import Array
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.vegetation import VegetationEntry, vegetation_entries
from worldgen.game.view import View
from worldgen.game.zones import zone_of
from worldgen.planner.standing_objects import standing_objects
from worldgen.render import palette
from worldgen.render.image import editing
from worldgen.render.legend import Legend
from worldgen.render.marks import Picture
from worldgen.saves.save import Save
from worldgen.stages import Stages

_SUPERSAMPLE = 4
_MAX_NAMED = 14
_SMALL_ROCK = "Rock_"


class _Symbol(NamedTuple):
    label: str
    sides: int  # 0 is a circle.
    colour: str
    radius_m: float
    least_px: float


# By kind, in the order in which they are drawn. Mist and other effects are not drawn.
_SYMBOLS = {
    "loose": _Symbol("Loose item", sides=4, colour="#b9b39c", radius_m=0.5, least_px=0.8),
    "deadwood": _Symbol("Log or stump", sides=4, colour="#8a6238", radius_m=0.9, least_px=1.0),
    "rock": _Symbol("Rock", sides=6, colour="#aab0b6", radius_m=1.2, least_px=1.0),
    "shrub": _Symbol("Bush, sapling", sides=0, colour="#7fae52", radius_m=0.9, least_px=1.0),
    "tree": _Symbol("Tree", sides=0, colour="#2a7a40", radius_m=2.1, least_px=1.5),
    "structure": _Symbol("Ruin or bones", sides=4, colour="#f3ead2", radius_m=1.3, least_px=2.0),
    "food": _Symbol("Food or herb", sides=3, colour="#ff5f7e", radius_m=1.5, least_px=2.5),
    "ore": _Symbol("Ore", sides=5, colour="#ffb02e", radius_m=2.2, least_px=3.5),
}


@functools.lru_cache(maxsize=512)
def _sprite(kind: str, radius_px: float, ringed: bool) -> Image.Image:
    symbol, side = _SYMBOLS[kind], 2 * int(radius_px + 2)
    large = Image.new("RGBA", (side * _SUPERSAMPLE,) * 2)
    pen, middle = ImageDraw.Draw(large), side * _SUPERSAMPLE / 2
    rim = (*palette.TEXT, 255) if ringed else (*palette.BACKGROUND, 170)
    for radius, colour in ((radius_px + min(1.1, radius_px * 0.4), rim), (radius_px, ImageColor.getrgb(symbol.colour))):
        if symbol.sides:
            pen.regular_polygon((middle, middle, radius * _SUPERSAMPLE * 1.15), symbol.sides, fill=colour)
        else:
            pen.circle((middle, middle), radius * _SUPERSAMPLE, colour)
    return large.reduce(_SUPERSAMPLE)


def _swatch(kind: str) -> Picture:
    return Picture.of(np.asarray(_sprite(kind, 40, False)), background=None)


def _radius_m(entry: VegetationEntry) -> float:
    boulder = entry.kind == "rock" and not entry.prefab.startswith(_SMALL_ROCK)
    return _SYMBOLS[entry.kind].radius_m * (3.0 if boulder else 1.0)


class VegetationLayer:
    def __init__(self, stages: Stages, view: View, save: Save | None = None) -> None:
        self._view, self._save = view, save
        (x, z), reach_m = view.centre, view.radius_m
        first, last = zone_of(x - reach_m, z - reach_m), zone_of(x + reach_m, z + reach_m)
        objects = standing_objects(stages, first, last, save)
        entries = vegetation_entries(stages.table)
        stones = np.array([entry.prefab.startswith(_SMALL_ROCK) for entry in entries])[objects["entry"]]
        objects = objects[~stones | (objects["y"] > SEA_LEVEL_M - 1)]  # They litter the sea floor, out of sight.
        self._objects = objects[view.shows(objects["x"], objects["z"])]
        counts = Counter(self._objects["entry"].tolist())
        drawn = [(index, entries[index], counts[index]) for index in sorted(counts) if entries[index].kind in _SYMBOLS]
        self._entries = sorted(drawn, key=lambda row: [*_SYMBOLS].index(row[1].kind))

    def draw(self, pixels: Array) -> None:
        with editing(pixels) as image:
            self._paste_all(image)

    def _paste_all(self, image: Image.Image) -> None:
        for position, entry, _ in self._entries:
            radius_px = max(_radius_m(entry) / self._view.metres_per_px, _SYMBOLS[entry.kind].least_px)
            sprite = _sprite(entry.kind, round(radius_px, 1), entry.source != BASE)
            objects = self._objects[self._objects["entry"] == position]
            middles = np.transpose(self._view.pixel(objects["x"], objects["z"]))
            for corner in np.rint(middles - sprite.width / 2).astype(int).tolist():
                image.paste(sprite, tuple(corner), sprite)

    def explain(self, legend: Legend) -> None:
        """List the symbols, and count what a player would come for."""
        legend.heading("Vegetation", "as saved, or else predicted" if self._save else "positions are predicted")
        legend.swatches([(_swatch(kind), symbol.label) for kind, symbol in reversed(_SYMBOLS.items())], per_row=2)
        legend.note("A white rim marks what a variant adds.")
        if self._save:
            legend.note("Where players have been, the map shows what is left in the save.")
        wanted: Counter[tuple[str, str]] = Counter()
        for _, entry, count in self._entries:
            if entry.kind in ("food", "ore") or entry.source != BASE:
                wanted[entry.display_name, entry.kind] += count
        if wanted:
            legend.heading("Food, ore and additions", "about")
        for (name, kind), count in wanted.most_common(_MAX_NAMED):
            legend.counted(_swatch(kind), name, f"{count:,}")
