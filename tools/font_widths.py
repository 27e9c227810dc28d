"""Write `data/fonts/widths.json`, with which pictures are laid out where there is no Pillow."""

import json
from pathlib import Path

from worldgen.render.fonts import BEYOND_CYRILLIC, Font
from worldgen.render.image import pillow_font

_EM = 2048  # The fonts' own unit.
_SIGNS = "–—‘’“”…−★✓✗"  # noqa: RUF001


def widths() -> dict[str, object]:
    """Return the width of each character that pictures show."""
    characters = "".join(filter(str.isprintable, map(chr, range(ord(BEYOND_CYRILLIC))))) + _SIGNS
    regular, bold = ([round(pillow_font(Font(_EM, bold)).getlength(c)) for c in characters] for bold in (False, True))
    return {"credit": "DejaVu Sans", "em": _EM, "characters": characters, "regular": regular, "bold": bold}


if __name__ == "__main__":
    path = Path(__file__).parents[1] / "data" / "fonts" / "widths.json"
    path.write_text(json.dumps(widths(), separators=(",", ":")) + "\n", newline="\n")
