"""What `sites` returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BaseSite:
    """A place for a base. The score and the merits run from 0 to 100, and compare places; they measure nothing."""

    x: float
    z: float
    score: float
    reasons: tuple[str, ...]
    merits: dict[str, float]  # By criterion, before the weights.
    biome: str
    variants: tuple[str, ...]
    relief_m: float
    altitude_m: float  # Of the lowest ground.
    distance_m: float  # From the start temple.
    reach: str
    swim_m: int | None


@dataclass(frozen=True)
class SiteRanking:
    """Sites, the best first. If there are none, `reason` says why."""

    sites: tuple[BaseSite, ...]
    weights: dict[str, float]
    reason: str | None = None
