"""Pictures as the page gets them: pixels as PNG, and marks as data, which `static/tools/painting.js` paints."""

import base64
from typing import Any

from worldgen.render.marks import Inset, Mark, Picture, Text
from worldgen.render.png import png_bytes


def _mark_for_page(mark: Mark) -> dict[str, Any]:
    fields = {"type": type(mark).__name__, **mark._asdict()}
    if isinstance(mark, Text):
        return fields | {"font": mark.font._asdict(), "width_px": mark.font.width_px(mark.text)}
    return fields | {"picture": picture_for_page(mark.picture)} if isinstance(mark, Inset) else fields


def picture_for_page(picture: Picture) -> dict[str, Any]:
    """Return a picture's JSON."""
    return {
        "width": picture.width,
        "height": picture.height,
        "background": picture.background,
        "png": None if picture.pixels is None else base64.b64encode(png_bytes(picture.pixels)).decode(),
        "marks": [_mark_for_page(mark) for mark in picture.marks],
    }
