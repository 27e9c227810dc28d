"""What a search gives. Runs without numba."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Match:
    """One of the things that meet a wanted condition."""

    condition: str
    name: str
    distance_m: float  # As the condition measures it.
    go_to: tuple[float, float]
    sector: int | None = None
    land_ha: float | None = None


@dataclass(frozen=True)
class Hit:
    """A seed that meets a query. `matches` has the nearest `count` for each wanted condition."""

    text: str
    int: int
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class Progress:
    """How far a search has come, earlier runs included. `hit` is set when this step found one."""

    position: int = 0  # In the order of seeds. All before it is decided.
    scanned: int = 0
    hit_count: int = 0
    seconds: float = 0.0
    hit: Hit | None = None


@dataclass(frozen=True)
class SearchResult:
    """The hits of a search, in its order, and the number of seeds that it decided."""

    hits: tuple[Hit, ...]
    scanned: int
    seconds: float
