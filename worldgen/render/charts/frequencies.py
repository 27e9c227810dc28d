"""The chart of how often some variants appear, and how near the start."""

from collections.abc import Sequence

from PIL import Image

from worldgen.base.names import counted
from worldgen.game.version import GAME_VERSION
from worldgen.render import drawing, palette
from worldgen.render.charts import parts
from worldgen.render.drawing import Rect
from worldgen.reports.frequencies import Frequency, Share

_TOP_PX = 130
_HEADING_PX = 125
_ROW_PX = 36


def _draw_shares(image: Image.Image, shares: Sequence[Share], title: str, left: int, top: int) -> None:
    scale = parts.axis(image, Rect(left, top, left + 440, top + _ROW_PX * len(shares)), title, 1.0)
    for line, (label, share) in enumerate(shares):
        y = top + (line + 0.5) * _ROW_PX
        drawing.write(image, (left - 16, y), label, drawing.font(18), anchor="rm")
        parts.bar(image, scale, y, share, palette.multiplier_colour(1))
        drawing.write(image, (scale(share) + 10, y), f"{share:.0%}", drawing.font(17, bold=True))


def draw_frequencies(frequencies: Sequence[Frequency], worlds: int) -> Image.Image:
    """Return the chart, with two panels for each variant."""
    heights_px = [_HEADING_PX + _ROW_PX * max(len(own.by_count), len(own.by_distance)) + 30 for own in frequencies]
    what = (
        drawing.fitted(frequencies[0].variant, drawing.font(32, bold=True), 900)
        if len(frequencies) == 1
        else "each variant"
    )
    subtitle = (
        f"Shares of {counted(worlds, 'world')} of Valheim {GAME_VERSION}. "
        "Distances are from the start temple to the centre of the nearest sector."
    )
    image, top = parts.sheet(_TOP_PX + sum(heights_px), f"How often {what} appears", subtitle), _TOP_PX
    for own, height_px in zip(frequencies, heights_px, strict=True):
        face = drawing.font(20)
        drawing.write(
            image, (40, top + 20), drawing.fitted(own.variant, face, 300) + own.summary.removeprefix(own.variant), face
        )
        _draw_shares(image, own.by_count, "Sectors in a world", 220, top + _HEADING_PX)
        _draw_shares(image, own.by_distance, "The nearest sector", 950, top + _HEADING_PX)
        top += height_px
    return image
