"""Our PNG encoder against Pillow's decoder."""

import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from worldgen.render.png import png_bytes


def image_data(content):
    parts, start = [], 8
    while start < len(content):
        length, kind = struct.unpack_from(">I4s", content, start)
        parts += [content[start + 8 : start + 8 + length]] * (kind == b"IDAT")
        start += length + 12
    return b"".join(parts)


@pytest.mark.parametrize("seed", range(20))
def test_a_png_holds_the_very_pixels(seed):
    random = np.random.default_rng(seed)
    shape = (*((1, 1) if seed < 2 else random.integers(1, [700, 200])), 3 + seed % 2)
    pixels = random.integers(0, random.choice([2, 256]), shape, dtype=np.uint8)
    content = png_bytes(pixels)
    Image.open(io.BytesIO(content)).verify()
    assert np.array_equal(Image.open(io.BytesIO(content)), pixels)
    assert len(zlib.decompress(image_data(content))) == pixels.size + len(pixels)  # Pillow skips its checksum.


def test_without_isal_as_on_windows_on_arm():
    code = "import sys; sys.modules['isal'] = None; import numpy; from worldgen.render.png import png_bytes; "
    code += "sys.stdout.buffer.write(png_bytes(numpy.full((2, 3, 3), (1, 2, 3), 'u1')))"
    content = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert np.array_equal(Image.open(io.BytesIO(content)), [[(1, 2, 3)] * 3] * 2)
