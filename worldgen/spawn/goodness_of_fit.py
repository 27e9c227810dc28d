"""Tests of counts against probabilities."""

import functools
from collections.abc import Sequence

import numpy as np
from scipy import stats

from worldgen.base.arrays import Array

# Below this expected count, the far tail of the chi-squared approximation is too light for a corrected level.
_LARGE_COUNT = 1000
# With more, as a modded creature can have, the outcomes are too many to list. Each count is then tested on its own, at
# a level divided by their number.
_MAX_EXACT_OUTCOMES = 3


@functools.lru_cache(maxsize=32)
def _outcomes(total: int, odds: tuple[float, ...]) -> tuple[Array, Array]:
    """Return the sorted log-probabilities of all outcomes that are not vanishingly rare, and their running sums."""
    ranges = [np.arange(*np.add(stats.binom.interval(1 - 1e-15, total, p), [0, 1]), dtype=int) for p in odds[1:]]
    rest = np.stack(np.meshgrid(*ranges), axis=-1).reshape(-1, len(ranges))
    rest = rest[rest.sum(axis=1) <= total]
    logs = np.sort(stats.multinomial.logpmf(np.column_stack([total - rest.sum(axis=1), rest]), total, odds))
    return logs, np.exp(logs).cumsum()


def goodness_of_fit(observed: Sequence[int], odds: Sequence[float]) -> float:
    """Return the p-value: by Pearson's chi-squared test for large counts, and the exact multinomial test for small."""
    if any(count and not p for count, p in zip(observed, odds, strict=True)):
        return 0.0
    kept, counts = zip(*sorted(((p, n) for p, n in zip(odds, observed, strict=True) if p), reverse=True), strict=True)
    total = sum(counts)
    if len(kept) == 1 or not total:
        return 1.0
    if total * min(kept) >= _LARGE_COUNT:
        return float(stats.chisquare(counts, total * np.array(kept)).pvalue)
    if len(kept) > _MAX_EXACT_OUTCOMES:
        each = (stats.binomtest(count, total, p).pvalue for count, p in zip(counts, kept, strict=True))
        return min(float(len(kept) * min(each)), 1.0)
    logs, sums = _outcomes(total, kept)
    no_likelier = np.searchsorted(logs, stats.multinomial.logpmf(counts, total, kept) + 1e-7)
    return min(float(sums[no_likelier - 1]), 1.0) if no_likelier else 0.0


def samples_to_tell(true_odds: Sequence[float], tested_odds: Sequence[float], alpha: float, power: float) -> float:
    """Estimate how many samples a test needs to reject wrong odds with some probability."""
    effect = sum((true - tested) ** 2 / tested for true, tested in zip(true_odds, tested_odds, strict=True) if tested)
    freedom, shifts = len(true_odds) - 1, np.arange(1, 400) / 4
    enough = stats.ncx2.sf(stats.chi2.isf(alpha, freedom), freedom, shifts) >= power
    return float(shifts[enough.argmax()] / effect) if effect else np.inf
