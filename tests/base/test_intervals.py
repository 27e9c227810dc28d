"""Our tails of distributions, against scipy's."""

import numpy as np
import pytest
from scipy import special, stats

from worldgen.base.intervals import exact_intervals
from worldgen.seedsearch.partial_world.likelihood import chance_of_at_least


@pytest.mark.parametrize("total", [1, 2, 10, 333, 10**5, 10**8])
@pytest.mark.parametrize("alpha", [0.5, 0.05, 1e-9])
def test_intervals_are_those_of_clopper_and_pearson(total, alpha):
    for count in {0, 1, total - 1, total, *np.random.default_rng(total).integers(0, total + 1, 4).tolist()}:
        low = stats.beta.ppf(alpha / 2, count, total - count + 1) if count else 0
        high = stats.beta.isf(alpha / 2, count + 1, total - count) if count < total else 1
        assert exact_intervals([count, total - count], alpha)[0] == pytest.approx((low, high), rel=1e-6, abs=1e-15)


@pytest.mark.parametrize("count", [1, 2, 9, 60, 900, 10**9])
def test_poisson_tails_keep_their_digits(count):
    means = 10 ** np.random.default_rng(count).uniform(-4, 3, 300)
    assert chance_of_at_least(count, means) == pytest.approx(special.gammainc(count, means), rel=1e-9, abs=1e-30)
