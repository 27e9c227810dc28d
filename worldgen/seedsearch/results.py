"""What a search gives. Runs without numba."""

from dataclasses import dataclass

CENTRE = "centre"


@dataclass(frozen=True)
class Match:
    """One of the things that meet a wanted condition."""

    condition: str
    name: str
    distance_m: float  # As the condition measures it.
    go_to: tuple[float, float]
    sector: int | None = None
    land_ha: float | None = None
    measured_from: str = CENTRE  # Or `start`, or the name after `of`.
    size_ha: float | None = None  # Flooded parts included. Given for the start island, and where `size` was asked.


@dataclass(frozen=True)
class ScorePart:
    """What one preference adds to a seed's score."""

    preference: str
    aim: str  # `nearer`, `more` or `larger`.
    value: float | None  # Metres, a count or hectares. None if the world has no such thing.
    measured_from: str
    points: float
    most_points: float
    go_to: tuple[float, float] | None


@dataclass(frozen=True)
class Hit:
    """A seed that meets a query. `matches` has the nearest `count` for each wanted condition."""

    text: str
    int: int
    matches: tuple[Match, ...]
    score: float | None = None  # From 0 to 100, if there are preferences. It is the sum of the parts' points.
    parts: tuple[ScorePart, ...] = ()


@dataclass(frozen=True)
class ConditionResult:
    """Whether a world meets a condition, and with what, or else why not."""

    condition: str  # That of an avoided one begins with `not`.
    met: bool
    matches: tuple[Match, ...]
    reason: str | None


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


@dataclass(frozen=True)
class SearchResult:
    """The hits of a search, in its order or else the best first, and the number of seeds that it decided."""

    hits: tuple[Hit, ...]
    scanned: int
    seconds: float
    skipped: int = 0  # Passed over as unpromising. They are not among the scanned.
    rejected: tuple[tuple[str, int], ...] = ()
    nearest_miss: NearestMiss | None = None  # Only if there is no hit.
