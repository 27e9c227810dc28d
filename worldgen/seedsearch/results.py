"""What a search and a comparison give."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType, field

from worldgen.game.positions import Position
from worldgen.game.travel import ReachName

CENTRE = "centre"


class QueryRecord(Struct, frozen=True, kw_only=True):
    """What a search asks. Equal queries have equal records. Older files lack the fields that have defaults."""

    want: list[str]
    avoid: list[str]
    prefer: list[str] = field(default_factory=list)
    worldgen_version: int
    exhaustive: bool
    promising_first: bool = False
    start: int
    variant_table: str | None = None  # A digest of a changed table.
    blocked_locations: str | UnsetType | None = UNSET  # A digest of the locations that a changed table blocks.
    like: int | None = None  # The seed integer of `--like`.


class Miss(NamedTuple):
    distance: float  # From being a hit, as `evaluate.distance_of` measures it.
    seed: int | str


@dataclass(frozen=True)
class Match:
    """One of the things that meet a wanted condition."""

    condition: str
    name: str
    distance_m: float  # As the condition measures it.
    go_to: Position
    sector: int | None = None
    land_ha: float | None = None
    measured_from: str = CENTRE  # `centre`, `start`, or the name after `of`.
    size_ha: float | None = None  # With flooded parts. Only for the start island, and where `size` was asked.


@dataclass(frozen=True)
class ScorePart:
    """What one preference adds to a seed's score."""

    preference: str
    aim: str  # `nearer`, `more` or `larger`.
    value: int | float | None  # Metres, a count or hectares. None if the world has no such thing.
    measured_from: str
    points: float
    most_points: float
    go_to: Position | None


@dataclass(frozen=True)
class Hit:
    """A seed that meets a query."""

    text: str
    int: int
    matches: tuple[Match, ...]  # For each wanted condition, the nearest things, as many as its `count`.
    score: float | None = None  # From 0 to 100: the sum of the parts' points. None without preferences.
    parts: tuple[ScorePart, ...] = ()


@dataclass(frozen=True)
class ConditionResult:
    """Whether a world meets a condition, and with what, or else why not."""

    condition: str  # An avoided condition begins with `not`.
    met: bool
    matches: tuple[Match, ...]
    reason: str | None  # Why the condition is not met.
    missed_by: str | None = None  # In words, such as `144 m`, if the miss can be measured.
    shortfall: float = 0.0  # Ranks misses: 0.1 is a limit that is missed by a tenth.


@dataclass(frozen=True)
class NearestMiss:
    """The seed that came closest, of those that a search without hits looked at closely."""

    text: str
    int: int
    conditions: tuple[ConditionResult, ...]


@dataclass(frozen=True)
class Progress:
    """How far a search has come, earlier runs included. `hit` is set when this step found one."""

    position: int = 0  # In the order of seeds. All before it is decided or skipped.
    scanned: int = 0
    hit_count: int = 0  # With preferences: how many were among the best when they were found.
    seconds: float = 0.0
    hit: Hit | None = None
    skipped: int = 0
    rejected: tuple[tuple[str, int], ...] = ()  # Each condition, with the seeds for which it was the first to fail.
    kept: int = 0  # How many hits the result would have now.


@dataclass(frozen=True)
class SearchResult:
    """The hits of a search, in its order or else the best first, and the number of seeds that it decided."""

    hits: tuple[Hit, ...]
    scanned: int
    seconds: float
    skipped: int = 0  # Passed over as unpromising. They are not among the scanned.
    rejected: tuple[tuple[str, int], ...] = ()
    nearest_miss: NearestMiss | None = None  # Only if there is no hit.


@dataclass(frozen=True)
class LandmarkFigures:
    """The boss or trader of one name that is nearest to the start temple. All is None if the world has none."""

    name: str
    distance_m: float | None
    position: Position | None
    reach: ReachName | None
    swim_m: int | None
    on_foot_m: float | None  # To the nearest one that can be walked to, which may be another one.


@dataclass(frozen=True)
class VariantFigures:
    name: str
    count: int
    distance_m: float | None  # From the start temple to the nearest sector's centre.
    on_foot: int  # How many of its sectors can be walked to.
    star_multiplier: float
    start_distance_m: float | None  # The least `start_distance_m` that `variants` gives.


@dataclass(frozen=True)
class SeedFigures:
    """The exact figures of one world."""

    seed_text: str
    seed: int
    start: Position  # The start temple.
    start_island_ha: float  # The island's dry land.
    island_biomes_ha: dict[str, float]
    crypts_on_foot: int
    landmarks: tuple[LandmarkFigures, ...]
    variants: tuple[VariantFigures, ...]
    conditions: tuple[ConditionResult, ...]
    score: float | None
    parts: tuple[ScorePart, ...]
