"""The two fonts, and how wide a text is in them. `tools/font_widths.py` writes the table of widths."""

import functools
from typing import NamedTuple

from worldgen.base import datafiles, names

LONGEST_TEXT = 200  # In one line.
BEYOND_CYRILLIC = "\u0530"  # Users' text from here on is shown as escapes.


@functools.lru_cache(maxsize=32)
def _widths_px(size_px: int, bold: bool) -> dict[str, int]:
    table = datafiles.shared_json("fonts/widths.json")
    widths = table["bold" if bold else "regular"]
    return dict(zip(table["characters"], (round(size_px * width / table["em"]) for width in widths), strict=True))


class Font(NamedTuple):
    """DejaVu Sans at a size."""

    size_px: int
    bold: bool

    @property
    def file_name(self) -> str:
        return f"fonts/DejaVuSans{'-Bold' * self.bold}.ttf"

    def width_px(self, text: str) -> int:
        """Return a text's width without kerning, which makes it a little narrower."""
        widths = _widths_px(*self)
        return sum(widths.get(character, self.size_px) for character in text)


def font(size_px: float, *, bold: bool = False) -> Font:
    return Font(round(size_px), bold)


def fitted(text: str, face: Font, width_px: float) -> str:
    """Return users' text in a form that the font can show and that fits a width."""
    text = "".join(
        c if c < BEYOND_CYRILLIC else c.encode("unicode_escape").decode() for c in names.printable(text[:LONGEST_TEXT])
    )
    while len(text) > 1 and face.width_px(text) > width_px:
        text = text.removesuffix("…")[:-1] + "…"
    return text
