"""What the tests of star rates give."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from worldgen.game.modifiers import SpawnSettings


@dataclass(frozen=True)
class StarCheck:
    """Many rolls of one creature under one variant. The lists are indexed by the number of stars."""

    variant: str | None  # None for no variant.
    creature: str
    star_multiplier: float
    expected: tuple[float, ...]
    observed: tuple[int, ...]
    # Exact confidence intervals. All of a report's intervals hold together at its `level`.
    intervals: tuple[tuple[float, float], ...]
    p_value: float
    passed: bool


@dataclass(frozen=True)
class StarReport:
    """The checks of the simulated rolls."""

    passed: bool
    samples: int  # The number of rolls in each check.
    level: float  # The significance level of all checks together.
    level_per_check: float  # `level` divided by the number of checks (Bonferroni). A check fails below it.
    checks: tuple[StarCheck, ...]
    settings: SpawnSettings
    accuracy: str = "statistical"


@dataclass(frozen=True)
class MultiplierFit:
    star_multiplier: float
    expected: tuple[float, ...]  # Shares by number of stars.
    p_value: float
    fits: bool


@dataclass(frozen=True)
class TallyReport:
    """A tally of kills against each multiplier, for `--observed`. Creatures that never have stars are not counted."""

    passed: bool  # Whether some multiplier fits.
    kills: int
    observed: tuple[int, ...]  # Counts by number of stars.
    intervals: tuple[tuple[float, float], ...]  # Confidence intervals, by number of stars.
    level: float
    fits: tuple[float, ...]  # The multipliers that fit.
    large_enough: bool  # Whether the tally rules out all multipliers but one.
    kills_needed: int | None  # An estimate of the kills that tell the fitting multipliers apart, four times in five.
    multipliers: tuple[MultiplierFit, ...]
    # All that was read, by creature and then by number of stars.
    counts: Mapping[str, tuple[int, ...]] = field(hash=False)
    settings: SpawnSettings
    notes: tuple[str, ...] = ()
    accuracy: str = "statistical"


@dataclass(frozen=True)
class StarGroup:
    """The creatures of a save that had the same odds."""

    rule: str  # Why they had these odds.
    star_multiplier: float | None  # Where they spawned. None if it made no difference.
    creatures: tuple[str, ...]
    observed: tuple[int, ...]  # Counts by number of stars.
    expected: tuple[float, ...]  # Counts by number of stars.
    p_value: float


@dataclass(frozen=True)
class SaveStarReport(TallyReport):
    """A save's wild creatures, for `--world`.

    `kills` and `observed` count the creatures whose stars were left to chance. Each of `multipliers` is a factor on
    the odds that are predicted for each creature's place. `passed` is for ×1.
    """

    groups: tuple[StarGroup, ...] = ()
    left_out: Mapping[str, int] = field(default_factory=dict, hash=False)  # Counts by reason.
    with_variants: bool = False  # Whether the predicted odds include the variants.
