import pytest
from scipy import stats

from worldgen.base.intervals import exact_intervals


@pytest.mark.parametrize("counts", [(0, 9), (3, 7), (160, 33, 7)])
def test_intervals_against_scipys_binomial_test(counts):
    for count, interval in zip(counts, exact_intervals(counts, 0.05), strict=True):
        assert interval == pytest.approx(tuple(stats.binomtest(count, sum(counts)).proportion_ci(0.95)))
