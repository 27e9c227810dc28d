"""The panel beside the map: a list of rows, laid out in as many columns as it needs."""

import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.render import drawing, palette
from worldgen.render.drawing import ramp_colours
from worldgen.render.fonts import fitted, font
from worldgen.render.marks import Picture, Rect
from worldgen.render.variant_badges import VariantBadge, draw_badge

_COLUMN_PX = 460
_MARGIN_PX = 36
_LEAST_HEIGHT_PX = 700

Swatch = palette.Colour | Picture


class _Row(NamedTuple):
    height_px: float
    draw: Callable[[Picture, Rect], None]
    stays_with_next: bool = False


class Legend:
    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._rows: list[_Row] = []

    def _add(self, height_px: float, draw: Callable[[Picture, Rect], None], stays_with_next: bool = False) -> None:
        self._rows.append(_Row(height_px * self._scale, draw, stays_with_next))

    def title(self, text: str) -> None:
        """Add a large line. The text may be a user's."""
        for size_px in (42, 34, 26):
            face = font(size_px * self._scale, bold=True)
            shown = fitted(text, face, _COLUMN_PX * self._scale)
            if not shown.endswith("…"):
                break
        self._add(56, lambda picture, box: drawing.write(picture, (box.left, box.middle[1]), shown, face))

    def note(self, text: str) -> None:
        """Add small print, wrapped to the column."""
        face = font(17 * self._scale)
        lines = textwrap.wrap(text, 49)

        def draw(picture: Picture, box: Rect) -> None:
            for number, line in enumerate(lines):
                y = box.top + (number + 0.5) * 25 * self._scale
                drawing.write(picture, (box.left, y), line, face, palette.QUIET_TEXT)

        self._add(25 * len(lines), draw)

    def gap(self) -> None:
        self._add(14, lambda picture, box: None)

    def heading(self, text: str, aside: str = "") -> None:
        """Add the heading of a group, with a word for its right-hand column."""

        def draw(picture: Picture, box: Rect) -> None:
            y, face = box.bottom - 19 * self._scale, font(15 * self._scale, bold=True)
            drawing.write(picture, (box.left, y), text.upper(), face, palette.QUIET_TEXT)
            drawing.write(picture, (box.right, y), aside, font(15 * self._scale), palette.QUIET_TEXT, "rm")
            rule_y = round(box.bottom - 6 * self._scale)
            rule = round(box.left), rule_y, round(box.right), rule_y + max(round(self._scale), 1)
            drawing.fill(picture, rule, palette.RULE)

        self._add(45, draw, stays_with_next=True)

    def variant(self, badge: VariantBadge, count: str, *, present: bool) -> None:
        """Add a variant's badge, name, star multiplier and count."""
        scale = self._scale

        def draw(picture: Picture, box: Rect) -> None:
            y, face, bold = box.middle[1], font(20 * scale), font(18 * scale, bold=True)
            colour = palette.TEXT if present else palette.FAINT_TEXT
            badge_box = Rect.around((box.left + 17 * scale, y), 34 * scale, 25 * scale)
            draw_badge(picture, badge_box, badge, None if present else colour)
            name = fitted(badge.name, face, 270 * scale)
            drawing.write(picture, (box.left + 46 * scale, y), name, face, colour)
            star_colour = palette.STAR if present else colour
            drawing.write(picture, (box.right - 78 * scale, y), badge.stars, bold, star_colour, "rm")
            drawing.write(picture, (box.right, y), count, face, colour, "rm")

        self._add(32, draw)

    def swatches(self, entries: Sequence[tuple[Swatch, str]], per_row: int = 3) -> None:
        scale = self._scale
        for first in range(0, len(entries), per_row):

            def draw(picture: Picture, box: Rect, first: int = first) -> None:
                for position, (swatch, name) in enumerate(entries[first : first + per_row]):
                    x, y = box.left + position * (box.right - box.left) / per_row, box.middle[1]
                    self._swatch(picture, x, y, swatch)
                    drawing.write(picture, (x + 30 * scale, y), name, font(18 * scale))

            self._add(30, draw)

    def figure(self, name: str, figure: str) -> None:
        self.counted(None, name, figure)

    def counted(self, swatch: Swatch | None, name: str, figure: str) -> None:
        """Add a named colour or symbol with a figure at the right."""

        def draw(picture: Picture, box: Rect) -> None:
            y, face = box.middle[1], font(19 * self._scale)
            name_x = box.left
            if swatch is not None:
                self._swatch(picture, box.left, y, swatch)
                name_x += 32 * self._scale
            drawing.write(picture, (name_x, y), name, face)
            drawing.write(picture, (box.right, y), figure, face, anchor="rm")

        self._add(31, draw)

    def _swatch(self, picture: Picture, left: float, y: float, swatch: Swatch) -> None:
        side = round((28 if isinstance(swatch, Picture) else 22) * self._scale)
        if isinstance(swatch, Picture):
            drawing.inset(picture, swatch, (round(left - 3 * self._scale), round(y - side / 2)), (side, side))
        else:
            drawing.plate(picture, Rect.around((left + side / 2, y), side, side * 0.9), side / 5, swatch)

    def ramp(self, stops: list[tuple[int, palette.Colour]]) -> None:
        """Add a colour ramp with its stops evenly spaced and labelled."""

        def draw(picture: Picture, box: Rect) -> None:
            width, levels = round(box.right - box.left), [level for level, _ in stops]
            metres = np.interp(np.linspace(0, len(stops) - 1, width), range(len(stops)), levels)
            bar = Picture.of(ramp_colours(stops, metres).astype(np.uint8)[None])
            drawing.inset(picture, bar, (round(box.left), round(box.top + 4)), (width, round(24 * self._scale)))
            for position, level in enumerate(levels):
                anchor = "lm" if position == 0 else "rm" if position == len(levels) - 1 else "mm"
                pixel = box.left + width * position / (len(levels) - 1), box.top + 45 * self._scale
                drawing.write(picture, pixel, str(level), font(17 * self._scale), anchor=anchor)

        self._add(60, draw)

    def beside(self, picture: Picture) -> Picture:
        """Return a picture with the legend to its right."""
        margin, width = _MARGIN_PX * self._scale, _COLUMN_PX * self._scale
        height = max(picture.height, round(_LEAST_HEIGHT_PX * self._scale))
        boxes, left, top = [], picture.width + margin, margin
        for row, following in zip(self._rows, [*self._rows[1:], self._rows[-1]], strict=True):
            next_px = following.height_px if row.stays_with_next else 0
            if top + row.height_px + next_px > height - margin / 2:
                left, top = left + width + margin, margin
            boxes.append(Rect(left, top, left + width, top + row.height_px))
            top += row.height_px
        whole = Picture(round(left + width + margin), height, palette.PANEL, picture.pixels, [*picture.marks])
        drawing.fill(whole, (picture.width, 0, whole.width, height), palette.PANEL)  # Marks can reach past the edge.
        drawing.fill(whole, (0, picture.height, picture.width, height), palette.BACKGROUND)
        for row, box in zip(self._rows, boxes, strict=True):
            row.draw(whole, box)
        return whole
