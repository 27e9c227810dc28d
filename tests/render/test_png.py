"""Our PNG encoder against Pillow's decoder."""

import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from worldgen.render.png import png_bytes


@pytest.mark.parametrize("seed", range(20))
def test_a_png_holds_the_very_pixels(seed):
    random = np.random.default_rng(seed)
    shape = (*((1, 1) if seed < 2 else random.integers(1, [700, 200])), 3 + seed % 2)
    pixels = random.integers(0, random.choice([2, 256]), shape, dtype=np.uint8)
    content = png_bytes(pixels)
    Image.open(io.BytesIO(content)).verify()
    assert np.array_equal(Image.open(io.BytesIO(content)), pixels)


def test_without_isal_as_on_windows_on_arm():
    code = "import sys; sys.modules['isal'] = None; import numpy; from worldgen.render.png import png_bytes; "
    code += "sys.stdout.buffer.write(png_bytes(numpy.full((2, 3, 3), (1, 2, 3), 'u1')))"
    content = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert np.array_equal(Image.open(io.BytesIO(content)), [[(1, 2, 3)] * 3] * 2)
