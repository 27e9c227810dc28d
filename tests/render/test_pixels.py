"""Blurring, blending, halving and the widths of text, against Pillow."""

import json

import font_widths
import numpy as np
import pytest
from PIL import Image, ImageFilter

from worldgen.base import datafiles
from worldgen.render.fonts import font
from worldgen.render.image import pillow_font
from worldgen.render.pixels import blend, blurred, halved


@pytest.mark.parametrize("seed", range(20))
def test_a_blur_is_gaussian(seed):
    random = np.random.default_rng(seed)
    mask, sigma_px = (
        np.kron(random.random(random.integers(1, 9, 2)) < 0.5, np.ones((7, 5), bool)),
        random.uniform(0.5, 20),
    )
    expected = Image.fromarray(mask.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(sigma_px))
    assert abs(blurred(mask, sigma_px).astype(int) - np.asarray(expected)).max() <= 1


@pytest.mark.parametrize("seed", range(20))
def test_blending_stops_at_the_edges(seed):
    random = np.random.default_rng(seed)
    pixels, mask = random.integers(0, 256, (30, 40, 3), np.uint8), random.integers(0, 256, (25, 20), np.uint8)
    expected, corner = Image.fromarray(pixels).copy(), tuple(random.integers(-30, 45, 2).tolist())
    expected.paste((200, 10, 99), corner, Image.fromarray(mask))
    blend(pixels, (200, 10, 99), mask, range(256), corner)
    assert np.array_equal(pixels, expected)


def test_halving():
    pixels = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
    assert np.array_equal(halved(pixels), Image.fromarray(pixels).reduce(2))


def test_the_table_of_widths_is_that_of_the_fonts():
    assert json.loads(datafiles.read_bytes("fonts/widths.json")) == font_widths.widths()


@pytest.mark.parametrize("face", [font(size, bold=bold) for size in (12, 17, 42) for bold in (False, True)])
def test_text_is_about_as_wide_as_pillow_draws_it(face):
    for text in ("Fortress Mountain ★×3", "Höhle von Åsa…", "Дом 1,234 m"):
        assert face.width_px(text) == pytest.approx(pillow_font(face).getlength(text), rel=0.04)
