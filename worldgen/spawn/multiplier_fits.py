"""Which star multipliers some counts of creatures fit."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from worldgen.base.intervals import exact_intervals
from worldgen.spawn.goodness_of_fit import goodness_of_fit, samples_to_tell

LEVEL = 0.01
MULTIPLIERS = (1, 2, 3)
_POWER = 0.8


@dataclass(frozen=True)
class MultiplierFit:
    """How well a tally agrees with one multiplier."""

    star_multiplier: float
    expected: tuple[float, ...]  # Shares by number of stars.
    p_value: float
    fits: bool


@dataclass(frozen=True)
class TallyReport:
    """A tally against each multiplier. Creatures that never have stars are not counted."""

    passed: bool  # Some multiplier fits.
    kills: int
    observed: tuple[int, ...]
    intervals: tuple[tuple[float, float], ...]
    level: float
    fits: tuple[float, ...]
    large_enough: bool  # It rules out all multipliers but one.
    kills_needed: int | None  # An estimate of the tally that tells those that fit apart, four times in five.
    multipliers: tuple[MultiplierFit, ...]
    notes: tuple[str, ...]
    counts: Mapping[str, tuple[int, ...]] = field(default_factory=dict, hash=False)  # All that was read, by stars.


def by_stars(rows: Iterable[Sequence[Any]]) -> tuple[Any, ...]:
    """Return the sums of some rows that go by number of stars, and may end early."""
    return tuple(map(sum, itertools.zip_longest(*rows, fillvalue=0)))


def fit_of(multiplier: float, groups: Sequence[tuple[Sequence[int], Sequence[float]]]) -> MultiplierFit:
    """Test groups of counts, each against its own odds, at a level divided by their number."""
    total = sum(sum(counts) for counts, _ in groups)
    p_value = min(1.0, len(groups) * min(goodness_of_fit(*group) for group in groups)) if groups else 1.0
    expected = by_stars([p * sum(counts) / total for p in odds] for counts, odds in groups)
    return MultiplierFit(multiplier, expected, p_value, p_value >= LEVEL)


def _kills_needed(fitting: list[MultiplierFit]) -> int | None:
    pairs = itertools.permutations(fitting, 2)
    needed = max((samples_to_tell(true.expected, tested.expected, LEVEL, _POWER) for true, tested in pairs), default=0)
    return math.ceil(needed / 10) * 10 if 0 < needed < math.inf else None


def tally_fields(observed: tuple[int, ...], results: Sequence[MultiplierFit]) -> dict[str, Any]:
    """Return the fields of a `TallyReport` that follow from the counts and the fits."""
    kills, fitting = sum(observed), [result for result in results if result.fits]
    needed = _kills_needed(fitting)
    return {
        "kills": kills,
        "observed": observed,
        "intervals": exact_intervals(observed, LEVEL / len(observed)) if observed else (),
        "level": LEVEL,
        "fits": tuple(result.star_multiplier for result in fitting),
        "large_enough": len(fitting) <= 1,
        "kills_needed": needed and max(needed, math.ceil(kills * 0.15) * 10),
        "multipliers": tuple(results),
    }
