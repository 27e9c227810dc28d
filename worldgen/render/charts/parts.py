"""The parts of a chart with one row per item and horizontal scales."""

import math
from collections.abc import Callable

from worldgen.render import drawing, palette
from worldgen.render.drawing import round_length_m
from worldgen.render.fonts import font
from worldgen.render.marks import Picture, Rect

WIDTH_PX = 1500
ROW_PX = 27
_TICK_PX = 40

Scale = Callable[[float], float]  # From a value to a pixel column.


def sheet(height_px: int, title: str, subtitle: str) -> Picture:
    picture = Picture(WIDTH_PX, height_px, palette.PANEL)
    drawing.write(picture, (40, 48), title, font(32, bold=True))
    drawing.write(picture, (40, 90), subtitle, font(18), palette.QUIET_TEXT)
    return picture


def axis(picture: Picture, box: Rect, title: str, highest: float, form: str = "{:.0%}") -> Scale:
    """Draw a panel's heading and its scale from 0."""
    step = round_length_m(2.5 * max(highest, 0.05) * _TICK_PX / (box.right - box.left))
    step = max(step, 0.01)
    ticks = max(math.ceil(highest / step - 1e-9), 1)

    def column(value: float) -> float:
        return box.left + (box.right - box.left) * value / (ticks * step)

    drawing.write(picture, (box.left, box.top - 50), title, font(20, bold=True), palette.STAR)
    for tick in range(ticks + 1):
        x = round(column(tick * step))
        drawing.fill(picture, (x, round(box.top), x + 1, round(box.bottom)), palette.RULE)
        drawing.write(picture, (x, box.top - 16), form.format(tick * step), font(15), palette.QUIET_TEXT, "mm")
    return column


def bar(picture: Picture, scale: Scale, y: float, value: float, colour: palette.Colour, opacity: float = 0.85) -> None:
    drawing.plate(picture, Rect(scale(0), y - 9, scale(value), y + 9), 2, colour, opacity)


def mark(picture: Picture, scale: Scale, y: float, value: float, span: tuple[float, float]) -> None:
    """Draw a dot on a line."""
    drawing.line(picture, [(scale(span[0]), y), (scale(span[1]), y)], 2, palette.TEXT)
    drawing.dot(picture, (scale(value), y), 5, palette.TEXT)
