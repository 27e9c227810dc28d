"""What `sites` takes and returns."""

from dataclasses import dataclass

from worldgen.game.positions import Position
from worldgen.game.travel import ReachName

DEFAULT_WEIGHTS = {
    "level": 3.0,
    "harbour": 2.0,
    "biomes": 2.0,
    "resources": 2.0,
    "start": 3.0,
    "variants": 1.0,
    "safety": 3.0,
    "near": 4.0,  # Only if something is to be near.
}
PLOT_M = 40  # Across the round plot that a base is taken to need.
DEFAULT_SITES = 5
DEFAULT_APART_M, DEFAULT_NEAR_M, DEFAULT_AVOID_M = 600.0, 500.0, 300.0
HARBOUR_M, VARIANT_M = 250, 800  # Farther than these, a thing counts for nothing.
SAFE_M = 150  # Creatures spawn up to 80 m from a player, and then roam.
LONGEST_TRIP_S = 1200


@dataclass(frozen=True)
class Neighbour:
    """The nearest thing of a name that counted for a site, or against it."""

    criterion: str
    name: str
    x: float
    z: float


@dataclass(frozen=True)
class BaseSite:
    """A place for a base. The score and the merits run from 0 to 100. They only compare places."""

    x: float
    z: float
    score: float
    reasons: tuple[str, ...]  # One for each of the merits, in words.
    merits: dict[str, float]  # By criterion, before the weights.
    biome: str
    variants: tuple[str, ...]
    relief_m: float  # From the lowest ground to the highest.
    altitude_m: float  # Of the lowest ground.
    distance_m: float  # From the origin.
    reach: ReachName | None
    swim_m: int | None
    neighbours: tuple[Neighbour, ...]
    trip_s: float | None  # From the origin. None if the trip takes more than `LONGEST_TRIP_S` s, or if no way is known.
    trip_by_boat: bool


@dataclass(frozen=True)
class UnmetWish:
    """The name, as typed, that ruled out the last sites."""

    name: str
    is_wanted: bool  # True for `--near`, and false for `--avoid`.
    is_missing: bool  # Whether nothing of that name is known.
    is_first: bool  # False if earlier wishes had ruled out some sites.


@dataclass(frozen=True)
class SiteRanking:
    """Places for a base."""

    sites: tuple[BaseSite, ...]  # The best first.
    weights: dict[str, float]  # The weights that were used, by criterion.
    origin: Position
    reason: str | None = None  # Why there is no site, in words.
    unmet: UnmetWish | None = None
    certainty: str = "estimate"
    is_origin_in_water: bool = False  # Only set if no site lies within a walk.
