"""Painting fog over a map."""

import math
from dataclasses import replace

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.limits import MIN_MAP_RADIUS_M
from worldgen.context.context import Context
from worldgen.game.grid import CELL_M
from worldgen.game.view import WHOLE_WORLD_M, View
from worldgen.render import palette
from worldgen.render.pixels import blend, blurred
from worldgen.stages import Stages

_MARGIN = 1.15  # Leaves room for labels around what is clear.


def under_fog(context: Context, view: View) -> View:
    return replace(view, revealed=context.fog.is_clear) if context.fog else view


def view_of_clear(square: tuple[float, float, float], size_px: int | None) -> View:
    """Return a view of the square that holds all that is clear."""
    x, z, radius_m = square
    radius_m = max(math.ceil(radius_m * _MARGIN / 10) * 10, 4 * MIN_MAP_RADIUS_M)
    if radius_m >= WHOLE_WORLD_M:
        return View.of(None, None, size_px)
    return View.of((round(x), round(z)), radius_m, size_px or (1600 if radius_m < 800 else None))


def sectors_in_sight(stages: Stages, view: View) -> Array:
    """Return the numbers of the sectors that a view with fog shows. Without fog, those of the whole world."""
    if not view.revealed:
        return np.arange(len(stages.sectors))
    sectors = stages.sectors_on(view.xs(0, view.size_px), view.zs(0, view.size_px))
    return np.flatnonzero(np.bincount(sectors[view.clear_pixels]))


def draw_fog(pixels: Array, view: View) -> None:
    """Paint over all that is hidden. The soft edge lies inside what is clear."""
    clear = view.clear_pixels
    softness_px = min(max(0.6 * CELL_M / view.metres_per_px, 1.0), 10 * view.ink_scale)
    blend(pixels, palette.FOG, blurred(clear, softness_px) * clear, np.interp(range(256), [100, 235], [255, 0]))
