"""Pixels as PNG.

Pillow's encoder tries every filter on every row. One filter and ISA-L's deflate take a sixth of its time, for a map
that is 4% larger.
"""

import binascii
import struct
from collections.abc import Callable

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.threads import one_each, thread_count

try:
    from isal import isal_zlib as zlib
except ModuleNotFoundError:  # It has no wheels for Windows on ARM, nor for a browser.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {3: 2, 4: 6}  # By the number of channels.
_BAND_ROWS = 256
_MINUS_ROW_ABOVE = 2  # PNG's filter "Up".


def _chunk(kind: bytes, content: bytes = b"") -> bytes:
    checksum = binascii.crc32(content, binascii.crc32(kind))
    return b"".join([struct.pack(">I", len(content)), kind, content, struct.pack(">I", checksum)])


def png_of_rows(size: tuple[int, int], channels: int, rows_between: Callable[[int, int], object]) -> bytes:
    """Return a PNG of RGB or RGBA pixels. While one band of rows is deflated, other threads filter the next."""
    width, height = size

    def filtered(top: int) -> Array:
        bottom = min(top + _BAND_ROWS, height)
        pixels = np.asarray(rows_between(max(top - 1, 0), bottom)).reshape(-1, width * channels)
        rows = np.empty((len(pixels), 1 + width * channels), np.uint8)
        rows[:, 0], rows[0, 1:] = _MINUS_ROW_ABOVE, pixels[0]
        np.subtract(pixels[1:], pixels[:-1], out=rows[1:, 1:])
        return rows[top - bottom :]

    deflater = zlib.compressobj(2)
    parts = [_SIGNATURE, _chunk(b"IHDR", struct.pack(">IIBB3x", *size, 8, _COLOUR_TYPES[channels]))]
    for rows in one_each(filtered, range(0, height, _BAND_ROWS), min(thread_count(), 2)):
        parts.append(_chunk(b"IDAT", deflater.compress(rows.data)))
    return b"".join([*parts, _chunk(b"IDAT", deflater.flush()), _chunk(b"IEND")])


def png_bytes(pixels: Array) -> bytes:
    """Return a PNG of bytes in [row, column, channel]."""
    height, width, channels = pixels.shape
    return png_of_rows((width, height), channels, lambda top, bottom: pixels[top:bottom])
