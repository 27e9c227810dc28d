"""The parts of a chart with one row per item and horizontal scales."""

import math
from collections.abc import Callable

from PIL import Image

from worldgen.render import drawing, palette
from worldgen.render.drawing import Rect, round_length_m

WIDTH_PX = 1500
ROW_PX = 27
_TICK_PX = 40

Scale = Callable[[float], float]  # From a value to a pixel column.


def sheet(height_px: int, title: str, subtitle: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH_PX, height_px), palette.PANEL)
    drawing.write(image, (40, 48), title, drawing.font(32, bold=True))
    drawing.write(image, (40, 90), subtitle, drawing.font(18), palette.QUIET_TEXT)
    return image


def axis(image: Image.Image, box: Rect, title: str, highest: float, form: str = "{:.0%}") -> Scale:
    """Draw a panel's heading and its scale from 0."""
    step = round_length_m(2.5 * max(highest, 0.05) * _TICK_PX / (box.right - box.left))
    step = max(step, 0.01)
    ticks = max(math.ceil(highest / step - 1e-9), 1)

    def column(value: float) -> float:
        return box.left + (box.right - box.left) * value / (ticks * step)

    drawing.write(image, (box.left, box.top - 50), title, drawing.font(20, bold=True), palette.STAR)
    for tick in range(ticks + 1):
        x = round(column(tick * step))
        image.paste(palette.RULE, (x, round(box.top), x + 1, round(box.bottom)))
        drawing.write(image, (x, box.top - 16), form.format(tick * step), drawing.font(15), palette.QUIET_TEXT, "mm")
    return column


def bar(
    image: Image.Image, scale: Scale, y: float, value: float, colour: palette.Colour, opacity: float = 0.85
) -> None:
    drawing.plate(image, Rect(scale(0), y - 9, scale(value), y + 9), 2, colour, opacity)


def mark(image: Image.Image, scale: Scale, y: float, value: float, span: tuple[float, float]) -> None:
    """Draw a dot on a line."""
    drawing.line(image, [(scale(span[0]), y), (scale(span[1]), y)], 2, palette.TEXT)
    drawing.dot(image, (scale(value), y), 5, palette.TEXT)
