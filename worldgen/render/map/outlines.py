"""Outlining sectors. They are never tinted, since a tint would give one biome the colour of another."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from worldgen.base.arrays import Array
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M
from worldgen.game.view import View
from worldgen.render import palette
from worldgen.render.drawing import Pixel
from worldgen.variants.cells import cell_of, cells_of, innermost

_LEVELS = np.arange(256) / 255


class SectorMask(NamedTuple):
    """The pixels of one sector, with a margin, and a point well inside the part of it that is in view."""

    corner: tuple[int, int]
    mask: Array
    clear: Array  # As much of it as is not under fog.
    anchor: Pixel


def _outline_px(view: View) -> float:
    return (1.5 if view.metres_per_px > 6 else 2.2) * view.ink_scale


def _shape(grid: Array, number: int, rows: Array, columns: Array, view: View) -> SectorMask | None:
    # The game's look-up gives each cell the square north-east of its sample point.
    middles = AXIS_M[columns] + CELL_M / 2, AXIS_M[rows] + CELL_M / 2
    xs, ys = view.pixel(*middles)  # type: ignore[arg-type]
    half_cell_px = CELL_M / 2 / view.metres_per_px
    seen = (np.minimum(xs, ys) > -half_cell_px) & (np.maximum(xs, ys) < view.size_px + half_cell_px)
    seen &= view.reveals(*middles)
    if not seen.any():
        return None
    xs, ys = np.asarray(xs)[seen].clip(0, view.size_px), np.asarray(ys)[seen].clip(0, view.size_px)
    margin = math.ceil(half_cell_px + 4 * _outline_px(view))
    left, top = int(xs.min()) - margin, int(ys.min()) - margin
    pixel_rows, pixel_columns = view.zs(top, int(ys.max()) + margin + 1), view.xs(left, int(xs.max()) + margin + 1)
    mask = grid[cell_of(pixel_rows)][:, cell_of(pixel_columns)] == number
    core = np.flatnonzero(innermost(rows[seen], columns[seen]))
    middle = core[len(core) // 2]
    clear = mask & view.reveals(pixel_columns, pixel_rows[:, None]) if view.revealed else mask
    return SectorMask((left, top), mask, clear, (float(xs[middle]), float(ys[middle])))


def shapes_in_view(grid: Array, numbers: Iterable[int], view: View) -> dict[int, SectorMask]:
    """Return the shapes of those of the sectors that are in view."""
    shapes = {number: _shape(grid, number, *cells, view) for number, cells in cells_of(grid, numbers).items()}
    return {number: shape for number, shape in shapes.items() if shape}


def _stripes(shape: SectorMask, colours: list[palette.Colour], width_px: int) -> Image.Image:
    height, width = shape.mask.shape
    diagonals = ((np.arange(height + width) + sum(shape.corner)) // width_px % len(colours)).astype(np.uint8)
    stripes = Image.fromarray(np.lib.stride_tricks.sliding_window_view(diagonals, width)[:height].copy())
    stripes.putpalette([channel for colour in colours for channel in colour])
    return stripes.convert("RGB")


def _hatching(shape: SectorMask, line_px: float) -> Image.Image:
    """Return thin lines inside a sector, which cross its stripes and leave most of its ground as it is."""
    height, width = shape.mask.shape
    across = (np.arange(width) - np.arange(height)[:, None] + shape.corner[0] - shape.corner[1]) % round(6 * line_px)
    return Image.fromarray((shape.mask & (across < line_px)).astype(np.uint8) * 200)


def draw_shapes(
    image: Image.Image, view: View, shapes: list[tuple[SectorMask, list[palette.Colour]]], *, hatched: bool
) -> None:
    """Outline sectors. Several colours take turns along the border."""
    # A blurred mask passes one half at the border, so its levels give smooth bands just outside and just inside.
    blur = ImageFilter.GaussianBlur(_outline_px(view))
    blurred = [Image.fromarray(shape.mask.astype(np.uint8) * 255).filter(blur) for shape, _ in shapes]
    casing = np.interp(_LEVELS, [0.02, 0.2, 0.45, 0.6], [0, 210, 210, 0]).astype(int).tolist()
    for (shape, _), mask in zip(shapes, blurred, strict=True):
        image.paste(palette.BACKGROUND, shape.corner, mask.point(casing))
    border = np.interp(_LEVELS, [0.28, 0.45, 0.82, 0.96], [0, 255, 255, 0]).astype(int).tolist()
    for (shape, colours), mask in zip(shapes, blurred, strict=True):
        stripes = _stripes(shape, colours, round(7 * _outline_px(view)))
        image.paste(stripes, shape.corner, mask.point(border))
        if hatched:
            image.paste(stripes, shape.corner, _hatching(shape, max(_outline_px(view), 1)))
