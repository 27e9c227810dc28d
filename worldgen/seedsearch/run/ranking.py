"""The hits that a search with preferences keeps.

A worker is told the score that its seed must beat, and may be told long before the seed's turn. So that score must
never fall. Only then are the hits the same with any number of workers.
"""

import bisect
import math
from collections.abc import Iterable

from worldgen.seedsearch.lands import SAME_LAND_M, Offsets, are_near, offsets_of
from worldgen.seedsearch.results import Hit


def _score(hit: Hit) -> float:
    return hit.score or 0.0


class Ranking:
    """The `count` hits of the highest score. Of equal scores, the earlier stays."""

    def __init__(self, count: int, hits: Iterable[Hit] = ()) -> None:
        self.count = count
        self.best: list[Hit] = []
        self.least_score = -math.inf  # What any further hit must beat.
        for hit in hits:
            self.add(hit)

    @property
    def held(self) -> list[Hit]:
        """All the hits from which an equal ranking can be made."""
        return self.best

    def score_to_beat(self, seed: int) -> float:
        return self.least_score

    def keeps(self, hit: Hit) -> bool:
        return _score(hit) > self.score_to_beat(hit.int)

    def add(self, hit: Hit) -> None:
        bisect.insort(self.best, hit, key=lambda kept: -_score(kept))
        del self.best[self.count :]
        if len(self.best) == self.count:
            self.least_score = _score(self.best[-1])


class RankingOfLands(Ranking):
    """The best hit of each of the `count` best lands.

    One better hit can replace several, if it lies between them. So more hits are held than are shown.
    """

    def __init__(self, count: int, hits: Iterable[Hit] = ()) -> None:
        self._offsets: dict[int, Offsets] = {}
        self._held: list[Hit] = []
        super().__init__(count, hits)

    @property
    def held(self) -> list[Hit]:
        return self._held

    def score_to_beat(self, seed: int) -> float:
        here = offsets_of(seed)
        return max([self.least_score, *(_score(it) for it in self._held if are_near(here, self._offsets[it.int]))])

    def _best_apart(self, apart_m: float) -> list[Hit]:
        chosen: list[Hit] = []
        for hit in sorted(self._held, key=lambda it: -_score(it)):
            if not any(are_near(self._offsets[hit.int], self._offsets[it.int], apart_m) for it in chosen):
                chosen.append(hit)
        return chosen[: self.count]

    def add(self, hit: Hit) -> None:
        self._offsets[hit.int] = offsets_of(hit.int)
        self._held.append(hit)
        self.best = self._best_apart(SAME_LAND_M)
        # No one hit can replace two that lie twice as far apart, so none below these will ever be shown.
        if len(lasting := self._best_apart(2 * SAME_LAND_M)) == self.count:
            self.least_score = max(self.least_score, _score(lasting[-1]))
