"""Which star multipliers some counts of creatures fit."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.base.intervals import exact_intervals
from worldgen.game.catalogue import resolve_creature
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import most_stars
from worldgen.game.tables.variants import VariantTable
from worldgen.spawn.goodness_of_fit import goodness_of_fit, samples_to_tell
from worldgen.spawn.odds import star_odds
from worldgen.spawn.star_reports import MultiplierFit, TallyReport
from worldgen.spawn.tally import MAX_COUNT, checked_kill

LEVEL = 0.01
MULTIPLIERS = (1, 2, 3)
MAX_TOLD_APART = 2  # Kills with more stars count as this many: both passed the same first rolls.
_POWER = 0.8
_Report = TypeVar("_Report", bound=TallyReport)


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


def report_of(report: type[_Report], observed: tuple[int, ...], fits: Sequence[MultiplierFit], **rest: Any) -> _Report:
    """Return a report with the fields that follow from the counts and the fits, and with the `rest`."""
    kills, fitting = sum(observed), [fit for fit in fits if fit.fits]
    needed = _kills_needed(fitting)
    return report(
        kills=kills,
        observed=observed,
        intervals=exact_intervals(observed, LEVEL / len(observed)) if observed else (),
        level=LEVEL,
        fits=tuple(fit.star_multiplier for fit in fitting),
        large_enough=len(fitting) <= 1,
        kills_needed=needed and max(needed, math.ceil(kills * 0.15) * 10),
        multipliers=tuple(fits),
        **rest,
    )


def fit_tally(tally: Mapping[tuple[str, int], int], settings: SpawnSettings, table: VariantTable) -> TallyReport:
    """Test kills by creature and stars against the multipliers 1, 2, 3 and a table's own."""
    read = defaultdict[str, Counter[int]](Counter)
    for kill, count in tally.items():
        creature, stars = checked_kill(kill[0], checked_int(kill[1], "a number of stars", 0, 10), table)
        read[creature][stars] += checked_int(count, "a count", 0, MAX_COUNT)
    by_most_stars: dict[int, list[int]] = {}
    for creature in sorted(read):
        most = min(most_stars(resolve_creature(creature, table)), MAX_TOLD_APART)
        for stars, count in read[creature].items():
            if count and most:
                by_most_stars.setdefault(most, [0] * (most + 1))[min(stars, most)] += count
    if not by_most_stars:
        raise InputError("the tally has no kill of a creature that can have stars")
    fits = [
        fit_of(multiplier, [(counts, star_odds(multiplier, settings, most)) for most, counts in by_most_stars.items()])
        for multiplier in sorted({*MULTIPLIERS, *(variant.star_multiplier for variant in table)})
    ]
    counts = {name: tuple(kills[n] for n in range(max(MAX_TOLD_APART, *kills) + 1)) for name, kills in read.items()}
    observed, passed = by_stars(by_most_stars.values()), any(fit.fits for fit in fits)
    return report_of(TallyReport, observed, fits, passed=passed, counts=counts, settings=settings)
