"""Pixels as PNG.

Pillow's encoder tries every filter on every row. One filter and ISA-L's deflate take a sixth of its time, for a map
that is 4% larger.
"""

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
_ZLIB_HEADER = b"\x78\x01"
_COLOUR_TYPES = {3: 2, 4: 6}  # By the number of channels.
_BAND_ROWS = 128
_MINUS_ROW_ABOVE = 2  # PNG's filter "Up".


def _chunk(kind: bytes, content: bytes = b"") -> bytes:
    checksum = zlib.crc32(content, zlib.crc32(kind))
    return b"".join([struct.pack(">I", len(content)), kind, content, struct.pack(">I", checksum)])


def png_of_rows(size: tuple[int, int], channels: int, rows_between: Callable[[int, int], object]) -> bytes:
    """Return a PNG of RGB or RGBA pixels. Bands of rows are deflated on all threads, and joined into one stream."""
    width, height = size

    def deflated(top: int) -> tuple[Array, bytes]:
        bottom = min(top + _BAND_ROWS, height)
        pixels = np.asarray(rows_between(max(top - 1, 0), bottom)).reshape(-1, width * channels)
        rows = np.empty((len(pixels), 1 + width * channels), np.uint8)
        rows[:, 0], rows[0, 1:] = _MINUS_ROW_ABOVE, pixels[0]
        np.subtract(pixels[1:], pixels[:-1], out=rows[1:, 1:])
        rows, deflater = rows[top - bottom :], zlib.compressobj(2, wbits=-zlib.MAX_WBITS)
        content = deflater.compress(rows.data) + deflater.flush(zlib.Z_SYNC_FLUSH if bottom < height else zlib.Z_FINISH)
        return rows, _chunk(b"IDAT", content)

    header = _chunk(b"IHDR", struct.pack(">IIBB3x", *size, 8, _COLOUR_TYPES[channels]))
    parts, checksum = [_SIGNATURE, header, _chunk(b"IDAT", _ZLIB_HEADER)], zlib.adler32(b"")
    for rows, chunk in one_each(deflated, range(0, height, _BAND_ROWS), thread_count()):
        parts.append(chunk)
        checksum = zlib.adler32(rows.data, checksum)
    return b"".join([*parts, _chunk(b"IDAT", struct.pack(">I", checksum)), _chunk(b"IEND")])


def png_bytes(pixels: Array) -> bytes:
    """Return a PNG of bytes in [row, column, channel]."""
    height, width, channels = pixels.shape
    return png_of_rows((width, height), channels, lambda top, bottom: pixels[top:bottom])
