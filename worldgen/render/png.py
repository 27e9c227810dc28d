"""Pictures as files."""

import io
import struct
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import putchunk

from worldgen.base import files

try:
    from isal import isal_zlib as zlib
except ModuleNotFoundError:  # It has no wheels for Windows on ARM, so it is not installed there.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}
_MINUS_ROW_ABOVE = 2  # PNG's filter "Up".


def png_bytes(image: Image.Image) -> bytes:
    """Return an RGB or RGBA picture as a PNG.

    Pillow's encoder tries every filter on every row. One filter and ISA-L's deflate take a sixth of its time, for a map
    that is 4% larger.
    """
    pixels = np.asarray(image).reshape(image.height, -1)
    rows = np.empty((image.height, 1 + pixels.shape[1]), np.uint8)
    rows[:, 0], rows[0, 1:] = _MINUS_ROW_ABOVE, pixels[0]
    np.subtract(pixels[1:], pixels[:-1], out=rows[1:, 1:])
    buffer = io.BytesIO()
    buffer.write(_SIGNATURE)
    putchunk(buffer, b"IHDR", struct.pack(">IIBB3x", *image.size, 8, _COLOUR_TYPES[image.mode]))
    putchunk(buffer, b"IDAT", zlib.compress(rows.data, 2))
    putchunk(buffer, b"IEND")
    return buffer.getvalue()


def save_png(image: Image.Image, path: Path) -> None:
    """Write a picture, whole or not at all."""
    files.write_whole(path, png_bytes(image))
