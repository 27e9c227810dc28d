"""Pictures as files."""

import io
import struct
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import putchunk

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.compiled.threads import one_each

try:
    from isal import isal_zlib as zlib
except ModuleNotFoundError:  # It has no wheels for Windows on ARM, so it is not installed there.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}
_BAND_ROWS = 256
_MINUS_ROW_ABOVE = 2  # PNG's filter "Up".


def _filtered(image: Image.Image, band: slice) -> Array:
    """Return some rows as PNG stores them. Above the first row of all, a crop gives the zeros that PNG assumes."""
    pixels = np.asarray(image.crop((0, band.start - 1, image.width, band.stop))).reshape(band.stop - band.start + 1, -1)
    rows = np.empty((len(pixels) - 1, 1 + pixels.shape[1]), np.uint8)
    rows[:, 0] = _MINUS_ROW_ABOVE
    np.subtract(pixels[1:], pixels[:-1], out=rows[:, 1:])
    return rows


def png_bytes(image: Image.Image) -> bytes:
    """Return an RGB or RGBA picture as a PNG.

    Pillow's encoder tries every filter on every row. One filter and ISA-L's deflate take a sixth of its time, for a map
    that is 4% larger. While one band of rows is deflated, another thread filters the next.
    """
    buffer, deflater = io.BytesIO(), zlib.compressobj(2)
    buffer.write(_SIGNATURE)
    putchunk(buffer, b"IHDR", struct.pack(">IIBB3x", *image.size, 8, _COLOUR_TYPES[image.mode]))
    bands = [slice(top, min(top + _BAND_ROWS, image.height)) for top in range(0, image.height, _BAND_ROWS)]
    for rows in one_each(lambda band: _filtered(image, band), bands, 1):
        putchunk(buffer, b"IDAT", deflater.compress(rows.data))
    putchunk(buffer, b"IDAT", deflater.flush())
    putchunk(buffer, b"IEND")
    return buffer.getvalue()


def save_png(image: Image.Image, path: Path) -> None:
    """Write a picture, whole or not at all."""
    files.write_atomic(path, png_bytes(image))
