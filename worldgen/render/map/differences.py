"""Where the game's map cache differs from our world."""

import numpy as np
from PIL import Image

from worldgen.render import palette
from worldgen.render.map.furniture import draw_furniture
from worldgen.render.map.labels import LabelLayout
from worldgen.render.map.legend_parts import headed_legend
from worldgen.render.map.relief import Style, draw_relief
from worldgen.render.map.view import View
from worldgen.saves.verification import Comparison
from worldgen.variants.cells import cell_of
from worldgen.world import World, stages_of

_SPREAD_CELLS = 2  # So that a single cell can be seen.


def draw_differences(world: World, comparison: Comparison) -> Image.Image:
    """Return a grey map with each kind of difference in its own colour and pattern."""
    view = View.of(None, None, 1600)
    image, legend = draw_relief(stages_of(world), view, Style(muted=0.9)), headed_legend(world, view)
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
            image.paste(colour, mask=Image.fromarray(spread[rows][:, columns] & pattern))
    draw_furniture(image, view, LabelLayout(view))
    legend.gap()
    legend.note("The game's map agrees." if comparison.passed else "The game's map does NOT agree.")
    legend.note("It does not show variants.")
    return legend.beside(image)
