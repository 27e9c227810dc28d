"""All that a search has come to know."""

import bisect
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from worldgen.seedsearch.results import Hit, Miss, Progress
from worldgen.seedsearch.search_file import SavedStep

_KEPT_MISSES = 3


@dataclass
class SearchState:
    """The state of a search. With a `best_count`, it keeps only so many hits, those of the highest score."""

    best_count: int | None = None
    position: int = 0
    scanned: int = 0
    skipped: int = 0
    hit_count: int = 0
    seconds: float = 0.0
    rejected: Counter[str] = field(default_factory=Counter)
    hits: list[Hit] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)  # The nearest first.

    @property
    def least_score(self) -> float:
        """What a further hit must beat to be kept."""
        return self.hits[-1].score or 0.0 if len(self.hits) == self.best_count else 0.0

    def keeps(self, hit: Hit) -> bool:
        """Return whether a hit is good enough. Of equal scores, the earlier stays."""
        return len(self.hits) != self.best_count or (hit.score or 0.0) > self.least_score

    def add_hit(self, hit: Hit) -> None:
        """Count a hit, and keep it if it is among the best."""
        self.hit_count += 1
        if self.best_count:
            bisect.insort(self.hits, hit, key=lambda kept: -(kept.score or 0.0))
            del self.hits[self.best_count :]
        else:
            self.hits.append(hit)

    def raise_limit(self, limit: int, best: Iterable[Hit]) -> None:
        """Keep more hits from here on, beginning with the best so far."""
        self.best_count, self.hits = limit, list(best)
        self.hit_count = max(self.hit_count, len(self.hits))

    def add_miss(self, distance: float, seed: int | str) -> None:
        """Keep a rejected seed if it is among the nearest to being a hit."""
        if math.isfinite(distance):
            self.misses = sorted([*self.misses, Miss(distance, seed)], key=lambda miss: miss.distance)[:_KEPT_MISSES]

    def replay(self, step: SavedStep) -> None:
        self.position, self.seconds = step.position, step.seconds
        self.scanned, self.skipped = step.scanned, step.skipped
        self.rejected, self.misses = Counter(step.rejected), list(step.misses)
        if step.hit:
            self.add_hit(step.hit)
        if step.limit and step.best is not None:
            self.raise_limit(step.limit, step.best)

    def progress(self, hit: Hit | None = None) -> Progress:
        rejected = tuple(self.rejected.most_common())
        return Progress(self.position, self.scanned, self.hit_count, self.seconds, hit, self.skipped, rejected)
