"""Confidence intervals for shares."""

import itertools
import math
from collections.abc import Sequence


def _chance_of_at_least(count: int, total: int, share: float) -> float:
    """Return a binomial distribution's upper tail, for a share that is at most `count / total`.

    It is an incomplete beta function. Source: its continued fraction, 8.17.22 in NIST's Digital Library of Mathematical
    Functions, evaluated by Lentz's method.
    """
    a, b = count, total - count + 1
    log_ways = math.lgamma(total + 1) - math.lgamma(a + 1) - math.lgamma(b)
    fraction, above, below = 1.0, 1.0, 0.0
    for step in itertools.count(1):
        m = step // 2
        term = share * (-(a + m) * (a + b + m) if step % 2 else m * (b - m)) / ((a + step - 1) * (a + step))
        above, below = 1 + term / above, 1 / (1 + term * below)
        fraction *= above * below
        if abs(above * below - 1) < 1e-15:
            break
    return math.exp(log_ways + a * math.log(share) + b * math.log1p(-share)) / fraction


def _least_share(count: int, total: int, chance: float) -> float:
    """Return the share at which so many or more come up with some chance, which is below a half."""
    low, high = 0.0, count / total if count else 0.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if _chance_of_at_least(count, total, middle) < chance else (low, middle)
    return low


def exact_intervals(observed: Sequence[int], alpha: float) -> tuple[tuple[float, float], ...]:
    """Return the Clopper-Pearson interval of each count's share, each missing with a chance of at most `alpha`."""
    counts = [int(count) for count in observed]
    total = sum(counts)
    return tuple(
        (_least_share(count, total, alpha / 2), 1 - _least_share(total - count, total, alpha / 2)) for count in counts
    )
