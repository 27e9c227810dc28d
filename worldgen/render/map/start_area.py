"""The map of one seed in a comparison: its start island, its variants, and what its conditions matched."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.regions import group_numbers
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import START_ISLAND, groups, resolve_types, types_by_name
from worldgen.game.grid import CELL_M, GRID_SIZE, LOWEST_WADED_M
from worldgen.game.positions import Position
from worldgen.game.tables.locations import LANDMARKS
from worldgen.game.view import View
from worldgen.render import drawing, palette
from worldgen.render.map.labels import LabelLayout, draw_labels
from worldgen.render.map.place_layer import PlaceLayer
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.scale_and_compass import draw_scale_bar
from worldgen.render.map.variant_layer import VariantLayer
from worldgen.render.marks import Picture, Pixel, Rect
from worldgen.render.pixels import blend, blurred
from worldgen.render.variant_badges import VariantBadge
from worldgen.seedsearch.results import SeedFigures
from worldgen.stages import Stages
from worldgen.variants.cells import cell_of

_DIMMING = 0.5  # Of all that is not the start island.
_RING_PX = 15


def marks_of(figures: SeedFigures) -> list[Position]:
    """Return the places with which a seed meets its conditions and earns its points."""
    matches = [match.go_to for result in figures.conditions for match in result.matches if match.name != START_ISLAND]
    scored = [part.go_to for part in figures.parts if part.go_to and part.go_to != figures.start]
    return list(dict.fromkeys(matches + scored))


def _light_island(pixels: Array, stages: Stages, view: View) -> None:
    rows, columns = (cell_of(axis(0, view.size_px) + CELL_M / 2) for axis in (view.zs, view.xs))
    on_island = stages.island(LOWEST_WADED_M).holds(rows[:, None] * GRID_SIZE + columns)
    blend(pixels, palette.BACKGROUND, blurred(on_island, 1.2), np.interp(range(256), [0, 85], [255 * _DIMMING, 0]))


def _draw_rings(picture: Picture, layout: LabelLayout, marks: Sequence[Pixel]) -> None:
    """Marks whose rings would overlap share one."""
    pixels = np.array(marks).reshape(-1, 2)
    which = group_numbers(len(pixels), *np.nonzero(np.linalg.norm(pixels[:, None] - pixels, axis=2) < 2 * _RING_PX))
    for group in (pixels[which == number] for number in np.unique(which)):
        x, y = (group.min(axis=0) + group.max(axis=0)) / 2
        radius_px = np.linalg.norm(group - (x, y), axis=1).max() + _RING_PX
        around = [
            (x + radius_px * math.cos(angle), y + radius_px * math.sin(angle)) for angle in np.linspace(0, 6.5, 60)
        ]
        drawing.line(picture, around, 5, palette.BACKGROUND)
        drawing.line(picture, around, 2.4, palette.STAR)
        layout.taken.append(Rect.around((x, y), 2 * radius_px, 2 * radius_px))


def draw_start_area(
    stages: Stages, view: View, names: Collection[str], marks: Sequence[Position], *, numbered: bool = True
) -> tuple[Picture, set[VariantBadge], list[tuple[Picture, str]]]:
    """Return the map, and for a legend the variants and the markers that it shows.

    `names` are spelled out or added. Other variants get their numbers, which are of no use without that legend.
    """
    types = resolve_types([LANDMARKS, *(name for name in names if name in types_by_name() or name in groups())])
    places = PlaceLayer(KnownWorld(stages), view, types, most_lettered=12)
    ground, layout = draw_relief(stages, view, Style()), LabelLayout(view)
    variants = VariantLayer(KnownWorld(stages), view, {variant.name for variant in stages.table})
    variants.draw(ground, layout)
    _light_island(ground, stages, view)
    wanted = VariantLayer(KnownWorld(stages), view, set(names))
    wanted.draw(ground, layout)  # Those that were asked for are never dim.
    picture = Picture.of(ground)
    _draw_rings(picture, layout, [view.pixel(*mark) for mark in marks])
    places.draw(picture, layout)
    draw_scale_bar(picture, view, layout)
    draw_labels(picture, layout, (variants if numbered else wanted).short_labels(names), view.ink_scale)
    return picture, variants.badges_in_view(), places.swatches()
