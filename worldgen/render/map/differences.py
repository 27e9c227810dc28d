"""Where the game's map cache and its save differ from our world."""

import numpy as np
from PIL import ImageDraw

from worldgen.base.arrays import Array
from worldgen.game.view import View
from worldgen.render import palette
from worldgen.render.image import editing
from worldgen.render.legend import Legend
from worldgen.render.map.labels import LabelLayout
from worldgen.render.map.legend_parts import headed_legend
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.scale_and_compass import draw_scale_and_compass
from worldgen.render.marks import Picture
from worldgen.render.pixels import blend
from worldgen.saves.location_check import LocationCheck
from worldgen.saves.verification import MapCacheDiff
from worldgen.stages import Stages
from worldgen.variants.cells import cell_of

_SPREAD_CELLS = 2  # So that a single cell can be seen.


def _draw_cache(pixels: Array, legend: Legend, view: View, comparison: MapCacheDiff) -> None:
    rows, columns = cell_of(view.zs(0, view.size_px)), cell_of(view.xs(0, view.size_px))
    y, x = np.indices((view.size_px,) * 2)
    layers = (
        ("Height, known from before 1.0", comparison.known_height, palette.multiplier_colour(1), (x + y) % 6 < 3),
        ("Height", comparison.height, palette.STAR, (x - y) % 6 < 5),
        ("Biome", comparison.biome, palette.multiplier_colour(3), True),
    )
    legend.heading("Differences from the game's map", "cells")
    for name, cells, colour, pattern in layers:
        if cells is not None:
            legend.counted(colour, name, f"{cells.sum():,}")
            spread = cells.copy()
            if cells.mean() < 0.01:
                for axis in (0, 1) * _SPREAD_CELLS:
                    spread |= np.roll(spread, 1, axis) | np.roll(spread, -1, axis)
            blend(pixels, colour, spread[rows][:, columns] & pattern)
    legend.gap()
    legend.note("The game's map agrees." if comparison.passed else "The game's map does NOT agree.")
    legend.note("It does not show variants.")


def _draw_locations(pixels: Array, legend: Legend, view: View, found: LocationCheck) -> None:
    rows, heights = found.saved.rows, found.heights
    layers = [
        ("Our height", rows[heights.exact | heights.rounded], palette.MET, 1.3),
        ("Laid out on older ground", rows[heights.reshaped | heights.stray], palette.multiplier_colour(1), 2.2),
        ("Another height", rows[heights.different], palette.STAR, 3.5),
    ]
    if found.layout:
        layers.append(("Not in our list", rows[found.layout.extra], palette.LAVA, 3.5))
        layers.append(("Only in our list", found.layout.missing, palette.TEXT, 3.5))
    if found.variants:
        layers.append(("Outside its variant", rows[found.variants.misplaced], palette.multiplier_colour(3), 5))
    legend.heading("The save's locations")
    with editing(pixels) as canvas:
        pen = ImageDraw.Draw(canvas)
        for name, marked, colour, radius_px in layers:
            legend.counted(colour, name, f"{len(marked):,}")
            for _, x, _, z, _ in marked.tolist():
                pen.circle(view.pixel(x, z), radius_px, colour)
    legend.gap()
    legend.note("The save agrees." if found.passed else "The save does NOT agree.")


def draw_differences(stages: Stages, comparison: MapCacheDiff | None, locations: LocationCheck | None) -> Picture:
    """Return a grey map with each kind of difference in its marked colour and pattern."""
    view = View.of(None, None, 1600)
    ground, legend = draw_relief(stages, view, Style(muted=0.9)), headed_legend(stages, view)
    if comparison:
        _draw_cache(ground, legend, view, comparison)
    if locations:
        _draw_locations(ground, legend, view, locations)
    picture = Picture.of(ground)
    draw_scale_and_compass(picture, view, LabelLayout(view))
    return legend.beside(picture)
