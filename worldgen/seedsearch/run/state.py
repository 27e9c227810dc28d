"""All that a search has come to know."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from worldgen.seedsearch.results import Hit, Miss, Progress
from worldgen.seedsearch.run.ranking import Ranking
from worldgen.seedsearch.search_file import SavedStep

_KEPT_MISSES = 3


@dataclass
class SearchState:
    """The state of a search. Without a `ranking`, it keeps every hit."""

    ranking: Ranking | None = None
    position: int = 0
    scanned: int = 0
    skipped: int = 0
    hit_count: int = 0
    seconds: float = 0.0
    rejected: Counter[str] = field(default_factory=Counter)
    misses: list[Miss] = field(default_factory=list)  # The nearest first.
    _in_order: list[Hit] = field(default_factory=list)

    @property
    def hits(self) -> list[Hit]:
        return self.ranking.best if self.ranking else self._in_order

    def keeps(self, hit: Hit) -> bool:
        return not self.ranking or self.ranking.keeps(hit)

    def add_hit(self, hit: Hit) -> None:
        self.hit_count += 1
        (self.ranking.add if self.ranking else self._in_order.append)(hit)

    def raise_limit(self, limit: int, held: Iterable[Hit]) -> None:
        """Keep more hits from here on, beginning with those so far."""
        if self.ranking:
            self.ranking = type(self.ranking)(limit, held)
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
        rejected, kept = tuple(self.rejected.most_common()), len(self.hits)
        return Progress(self.position, self.scanned, self.hit_count, self.seconds, hit, self.skipped, rejected, kept)
