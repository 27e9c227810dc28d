"""Unity's noise against recorded values and the plain formula."""

import numba
import plain
from hypothesis import given, strategies as st

from worldgen.compiled.lanes import splat
from worldgen.terrain.perlin import perlin

noise = numba.njit(lambda x, y: perlin(splat(x), splat(y))[5])


def test_recorded_noise(vectors):
    assert all(plain.bits(noise(float(x), float(y))) == expected for x, y, expected in vectors["perlin_bits"])
    assert max(abs(noise(x, y) - expected) for x, y, expected in vectors["perlin_decimal"]) <= 1e-7


@given(st.floats(-50000, 50000), st.floats(-50000, 50000))
def test_noise_equals_the_plain_form(x, y):
    assert noise(x, y) == plain.perlin(x, y)
