import math

import numba
import numpy as np
import pytest

from worldgen.compiled.lanes import WIDTH, load, splat, store
from worldgen.terrain.trigonometry import ERROR, estimate_sine, rounded_angle, rounded_sine, rounded_sine_and_cosine


@numba.njit
def on_lanes(y, x):
    out, every = np.empty((5, len(y))), splat(True)
    for start in range(0, len(y), WIDTH):
        store(out[0], start, estimate_sine(load(y, start)))
        store(out[1], start, rounded_sine(load(y, start), every))
        sine, cosine = rounded_sine_and_cosine(load(y, start), every)
        store(out[2], start, sine)
        store(out[3], start, cosine)
        store(out[4], start, rounded_angle(load(y, start), load(x, start), every))
    return out


def check(y, x):
    y, x = np.resize(y, -len(y) // WIDTH * -WIDTH), np.resize(x, -len(y) // WIDTH * -WIDTH)
    estimate, *rounded = on_lanes(y, x)
    exact = [*[list(map(math.sin, y))] * 2, list(map(math.cos, y)), list(map(math.atan2, y, x))]
    assert abs(estimate - exact[0]).max() < ERROR / 10
    assert np.float32(rounded).tobytes() == np.float32(exact).tobytes()


@pytest.mark.parametrize("seed", range(3))
def test_random_angles_round_as_the_c_library_does(seed):
    rng = np.random.default_rng(seed)
    check(rng.uniform(-100, 100, 300_000), rng.normal(size=300_000) * 10.0 ** rng.integers(-3, 5, 300_000))


def test_zeros_axes_and_diagonals():
    special = [0.0, -0.0, 1e-30, -1e-30, 1.0, -1.0, *(k * math.pi / 2 for k in range(-5, 6))]
    check(*map(np.ravel, np.meshgrid(special, special)))


def test_results_on_a_rounding_boundary():
    below = np.random.default_rng(0).uniform(0.01, 0.99, 20_000).astype(np.float32)
    boundary = (below.astype(float) + np.nextafter(below, np.float32(1))) / 2
    for angles in (np.arcsin(boundary) + 20 * math.pi, np.arccos(boundary), np.tan(boundary)):
        check(angles, np.ones(len(angles)))
