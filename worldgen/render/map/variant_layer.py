"""The variants on a map: their sectors, their labels and their part of the legend.

Sectors are outlined and never tinted, since a tint would give one biome the colour of another.
"""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M
from worldgen.game.view import View
from worldgen.render import palette
from worldgen.render.legend import Legend
from worldgen.render.map.labels import Label, LabelLayout
from worldgen.render.marks import Pixel
from worldgen.render.palette import multiplier_colour
from worldgen.render.pixels import blend, blurred
from worldgen.render.variant_badges import BadgeNumbers, BadgeStack, VariantBadge, badges_of
from worldgen.variants.cells import cell_of, cells_of, innermost

_LEVELS = np.arange(256) / 255
# Labels spell names out while they take no more than this share of the map.
_MAX_LABEL_SHARE = 0.1
_MAX_NAMED = 30  # More names than this would hide the land.
_MAX_IN_LABEL = 12  # Only a changed table can stack more on one sector.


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
    shapes = {number: _shape(grid, number, *cells, view) for number, cells in cells_of(grid, numbers).items()}
    return {number: shape for number, shape in shapes.items() if shape}


def _hatching(shape: SectorMask, line_px: float) -> Array:
    """Return thin lines inside a sector, which cross its stripes and leave most of its ground as it is."""
    height, width = shape.mask.shape
    across = (np.arange(width) - np.arange(height)[:, None] + shape.corner[0] - shape.corner[1]) % round(6 * line_px)
    return shape.mask & (across < line_px)


def draw_shapes(
    pixels: Array, view: View, shapes: list[tuple[SectorMask, list[palette.Colour]]], *, hatched: bool
) -> None:
    """Outline sectors. Several colours take turns along the border."""
    # A blurred mask passes one half at the border, so its levels give smooth bands just outside and just inside.
    masks = [blurred(shape.mask, _outline_px(view)) for shape, _ in shapes]
    casing = np.interp(_LEVELS, [0.02, 0.2, 0.45, 0.6], [0, 210, 210, 0])
    for (shape, _), mask in zip(shapes, masks, strict=True):
        blend(pixels, palette.BACKGROUND, mask, casing, shape.corner)
    border = np.interp(_LEVELS, [0.28, 0.45, 0.82, 0.96], [0, 255, 255, 0])
    for (shape, colours), mask in zip(shapes, masks, strict=True):
        stripes = np.repeat(colours, round(7 * _outline_px(view)), axis=0)
        blend(pixels, stripes, mask, border, shape.corner)
        if hatched:
            blend(pixels, stripes, _hatching(shape, max(_outline_px(view), 1)), (0, 200), shape.corner)


class VariantLayer:
    """Some of a world's variants, as far as they are in view."""

    def __init__(self, known: KnownWorld, view: View, names: set[str], layer: str = "variants") -> None:
        self._view, self._is_fogged, stages = view, not known.is_whole, known.stages
        self._badges = {name: badge for name, badge in badges_of(stages.table).items() if name in names}
        if layer == "stars":
            for name, badge in self._badges.items():
                self._badges[name] = badge._replace(colour=multiplier_colour(badge.star_multiplier))
        self._all_named = len(self._badges) < len(stages.table)
        self._hatched = self._all_named and view.metres_per_px > 2  # A few sectors must be found among all the land.
        self._by_sector: dict[int, list[VariantBadge]] = {}
        for variant, number in known.assignments:
            if variant.name in names:
                self._by_sector.setdefault(number, []).append(self._badges[variant.name])
        self._shapes = shapes_in_view(stages.sector_grid, self._by_sector, view)
        self._roomy = len(self._shapes) < 20
        self._is_crowded = len(self._shapes) > _MAX_NAMED

    def draw(self, pixels: Array, layout: LabelLayout, *, may_hatch: bool = True) -> None:
        colours = ([badge.colour for badge in self._by_sector[number]] for number in self._shapes)
        draw_shapes(
            pixels,
            self._view,
            list(zip(self._shapes.values(), colours, strict=True)),
            hatched=self._hatched and may_hatch,
        )
        if self._view.metres_per_px > 2:  # Zoomed in, sectors are far larger than labels, which can then lie on them.
            for shape in self._shapes.values():
                layout.avoid(shape.corner, shape.clear)

    def _labelled(self, sector: int) -> list[VariantBadge]:
        return sorted(self._by_sector[sector])[:_MAX_IN_LABEL]

    def labels(self) -> list[tuple[Pixel, Label]]:
        if self._is_crowded:
            return self._sparse_labels()
        scale = self._view.ink_scale * (1.3 if self._roomy else 1.12)
        for with_names in (True, False):
            labels: list[tuple[Pixel, Label]] = [
                (shape.anchor, BadgeStack(self._labelled(number), scale, with_names=with_names, in_full=self._roomy))
                for number, shape in self._shapes.items()
            ]
            if sum(label.width * label.height for _, label in labels) <= _MAX_LABEL_SHARE * self._view.size_px**2:
                break
        return labels

    def _sparse_labels(self) -> list[tuple[Pixel, Label]]:
        """Name the sector of each variant that raises stars that is nearest to the middle. Others get only numbers."""
        scale, middle = self._view.ink_scale, (self._view.size_px / 2,) * 2
        labels, named = list[tuple[Pixel, Label]](), set[VariantBadge]()
        for number, shape in sorted(self._shapes.items(), key=lambda pair: math.dist(pair[1].anchor, middle)):
            badges = self._labelled(number)
            first = [badge for badge in badges if badge.star_multiplier > 1 and badge not in named]
            named.update(first)
            if first:
                labels.append((shape.anchor, BadgeStack(first, scale * 1.12, with_names=True, in_full=False)))
            if others := [badge for badge in badges if badge not in first]:
                labels.append((shape.anchor, BadgeNumbers(others, scale)))
        return labels

    def short_labels(self, spelled_out: Collection[str]) -> list[tuple[Pixel, Label]]:
        """Return labels that are only numbers, except that a sector with some variants is named after those."""
        labels: list[tuple[Pixel, Label]] = []
        for number, shape in self._shapes.items():
            named = [badge for badge in self._by_sector[number] if badge.name in spelled_out][:_MAX_IN_LABEL]
            stack = BadgeStack(named, self._view.ink_scale * 1.25, with_names=True, in_full=True) if named else None
            labels.append((shape.anchor, stack or BadgeNumbers(self._labelled(number), self._view.ink_scale)))
        return labels

    def badges_in_view(self) -> set[VariantBadge]:
        return {badge for number in self._shapes for badge in self._by_sector[number]}

    def explain(self, legend: Legend) -> None:
        """List the variants. A zoomed map lists only those in view, unless the user named them and no fog lies."""
        in_world = Counter(badge for badges in self._by_sector.values() for badge in badges)
        in_view = Counter(badge for number in self._shapes for badge in self._by_sector[number])
        fog = self._is_fogged
        whole = self._view.shows_whole_world and not fog
        listed = [badge for badge in self._badges.values() if whole or (self._all_named and not fog) or in_view[badge]]
        for group, badges in itertools.groupby(listed, lambda badge: badge.group):
            legend.heading(group, "areas" if whole else "areas in view")
            for badge in badges:
                if not in_world[badge]:
                    count = "none"
                elif whole or fog:
                    count = f"{in_view[badge] if fog else in_world[badge]}"
                else:
                    count = f"{in_view[badge]} of {in_world[badge]}"
                legend.variant(badge, count, present=bool(in_view[badge]))
        legend.gap()
        if not listed:
            legend.note(f"No {'known ' * fog}{'chosen ' * self._all_named}variant lies in this view.")
        if any(badge.stars for badge in listed):
            legend.note("★× multiplies a creature's chance of each star.")
        if any(len(self._by_sector[number]) > _MAX_IN_LABEL for number in self._shapes):
            legend.note(f"A label shows at most {_MAX_IN_LABEL} variants.")
        if any(len(self._by_sector[number]) > 1 for number in self._shapes):
            legend.note("A striped border marks several variants.")
        if self._is_crowded and any(badge.stars for badge in listed):
            legend.note("Only the nearest area of each ★ variant is named.")
