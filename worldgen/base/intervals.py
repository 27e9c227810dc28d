"""Confidence intervals for shares."""

from collections.abc import Sequence

import numpy as np
from scipy.special import betainccinv, betaincinv


def exact_intervals(observed: Sequence[int], alpha: float) -> tuple[tuple[float, float], ...]:
    """Return the Clopper-Pearson interval of each count's share, each missing with a chance of at most `alpha`."""
    counts, total = np.array(observed), sum(observed)
    low = np.where(counts > 0, betaincinv(counts, total - counts + 1, alpha / 2), 0.0)
    high = np.where(counts < total, betainccinv(counts + 1, total - counts, alpha / 2), 1.0)
    return tuple(zip(low.tolist(), high.tolist(), strict=True))
