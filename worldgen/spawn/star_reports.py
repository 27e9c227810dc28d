"""What the tests of star rates give."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from worldgen.game.modifiers import SpawnSettings


@dataclass(frozen=True)
class StarCheck:
    """Many rolls of one creature under one variant. The tuples are indexed by number of stars."""

    variant: str | None
    creature: str
    star_multiplier: float
    expected: tuple[float, ...]
    observed: tuple[int, ...]
    intervals: tuple[tuple[float, float], ...]  # Exact, and all of a report's hold together at its overall level.
    p_value: float
    passed: bool


@dataclass(frozen=True)
class StarReport:
    """All checks. A check fails below `level_per_check`, the overall level divided by their number (Bonferroni)."""

    passed: bool
    samples: int
    level: float
    level_per_check: float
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
    counts: Mapping[str, tuple[int, ...]] = field(hash=False)  # All that was read, by stars.
    settings: SpawnSettings
    notes: tuple[str, ...] = ()
    accuracy: str = "statistical"


@dataclass(frozen=True)
class StarGroup:
    """The creatures of a save that had the same odds."""

    rule: str  # Why they had these odds.
    star_multiplier: float | None  # Where they spawned. None if it made no difference.
    creatures: tuple[str, ...]
    observed: tuple[int, ...]  # By number of stars.
    expected: tuple[float, ...]  # Counts too.
    p_value: float


@dataclass(frozen=True)
class SaveStarReport(TallyReport):
    """A save's wild creatures. `kills` counts those whose stars were left to chance, and `passed` is for ×1.

    Each of `multipliers` is a factor on top of what is predicted for each creature's place.
    """

    groups: tuple[StarGroup, ...] = ()
    left_out: Mapping[str, int] = field(default_factory=dict, hash=False)  # By reason.
    with_variants: bool = False
