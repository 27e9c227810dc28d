"""Running a search's units on an executor, and reporting in the one order whatever finishes first."""

import itertools
import time
from collections import Counter, deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from worldgen.seedsearch.evaluate import Verdict
from worldgen.seedsearch.order import END, SWEEP
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Progress
from worldgen.seedsearch.run.likeliest_first import BLOCK, rank_block
from worldgen.seedsearch.run.state import SearchState
from worldgen.seedsearch.run.tasks import BatchResult, Checkpoint, decide_candidate, decide_listed, screen_stretch
from worldgen.seedsearch.run.workers import Workers

_SHORTEST_STRETCH = 2**12  # In positions; one in 144 holds a seed of the class.
_LONGEST_STRETCH = 2**21
_UNITS_PER_CORE = 4


@dataclass(eq=False)
class _Step:
    """A stop of the order, and the deciding of its seed once that has begun."""

    stop: Checkpoint
    verdict: Future[Verdict] | None = None

    @property
    def is_reached(self) -> bool:
        return self.stop.seed is None or (self.verdict is not None and self.verdict.done())


class _Stretch(NamedTuple):
    """Some positions of the order that have been handed to the screen."""

    length: int
    screening: Future[BatchResult]


class _Pipeline:
    """The work under way: stretches that are being screened, and the steps that they have led to."""

    def __init__(self, query: Query, seeds: Sequence[int | str] | None, workers: Workers, state: SearchState) -> None:
        self._query, self._seeds, self._workers, self._state = query, seeds, workers, state
        self._next, self._end = state.position, END if seeds is None else len(seeds)
        self._stretch = _SHORTEST_STRETCH
        self._screens: deque[_Stretch] = deque()
        self._steps: deque[_Step] = deque()

    @property
    def finished(self) -> bool:
        return self._next >= self._end and not self._screens and not self._steps

    def _collect(self, length: int, screened: BatchResult) -> None:
        self._steps += map(_Step, screened.stops)
        if len(screened.stops) <= _UNITS_PER_CORE and screened.seconds < self._workers.unit_s / 2:
            self._stretch = max(self._stretch, min(2 * length, _LONGEST_STRETCH))

    def _hand_out_stretch(self) -> None:
        first, submit = self._next, self._workers.submit
        if self._seeds is not None:
            self._next = first + 1
            self._steps.append(_Step(Checkpoint(self._next, Counter(), seed=self._seeds[first])))
            return
        if self._query.promising_first and self._query.can_skip:
            self._next, unit = (first // BLOCK + 1) * BLOCK, rank_block
        else:
            self._next, unit = min(first + self._stretch, (first // SWEEP + 1) * SWEEP), screen_stretch
        self._screens.append(_Stretch(self._next - first, submit(unit, self._query, first, self._next)))

    def _hand_out_seed(self, step: _Step) -> None:
        unit, state, seed = decide_candidate if self._seeds is None else decide_listed, self._state, step.stop.seed
        least_score = state.ranking.score_to_beat(seed) if state.ranking and isinstance(seed, int) else 0.0
        step.verdict = self._workers.submit(unit, self._query, seed, least_score, not state.hit_count)

    def advance(self) -> list[tuple[Checkpoint, Verdict | None]]:
        """Keep the workers busy, wait a moment, and return the stops that have been reached."""
        cores = max(self._workers.count_cores(), 1)
        depth = _UNITS_PER_CORE * cores
        while self._screens and self._screens[0].screening.done():
            length, future = self._screens.popleft()
            self._collect(length, future.result())
        undecided = [step for step in self._steps if not step.is_reached]
        for step in undecided[: 2 * cores]:
            if not step.verdict:
                self._hand_out_seed(step)
        while self._next < self._end and len(self._screens) + len(undecided) < depth and len(self._steps) < 100 * depth:
            self._hand_out_stretch()

        reached = []
        while self._steps and self._steps[0].is_reached:
            step = self._steps.popleft()
            reached.append((step.stop, step.verdict.result() if step.verdict else None))
        if not reached:
            awaited: list[Future[Any]] = [step.verdict for step in undecided if step.verdict]
            awaited += (stretch.screening for stretch in itertools.islice(self._screens, 1))
            wait(awaited, self._workers.wait_s, FIRST_COMPLETED)
        return reached

    def cancel(self) -> None:
        for step in self._steps:
            if step.verdict:
                step.verdict.cancel()
        for stretch in self._screens:
            stretch.screening.cancel()


def _count(state: SearchState, stop: Checkpoint, verdict: Verdict | None) -> Hit | None:
    """Add a stop to the state. Return its hit, if it has one that is kept."""
    state.position = stop.position
    state.scanned += stop.rejected.total() + (verdict is not None)
    state.skipped += stop.skipped
    state.rejected += stop.rejected
    if verdict and verdict.failed and stop.seed is not None:
        state.rejected[verdict.failed] += 1
        state.add_miss(verdict.distance, stop.seed)
    if not (verdict and verdict.hit and state.keeps(verdict.hit)):
        return None
    state.add_hit(verdict.hit)
    return verdict.hit


def run(
    query: Query, seeds: Sequence[int | str] | None, workers: Workers, state: SearchState, began: float
) -> Generator[Progress, None, None]:
    """Yield a step for each hit, and others several times a second, until every seed is decided or this is closed.

    It goes through `seeds`, or else through all seeds, from where the state stands.
    """
    pipeline, earlier_s = _Pipeline(query, seeds, workers, state), state.seconds
    try:
        while not pipeline.finished:
            reached = pipeline.advance()
            state.seconds = earlier_s + time.perf_counter() - began
            for stop, verdict in reached:
                if hit := _count(state, stop, verdict):
                    yield state.progress(hit)
            yield state.progress()
    finally:
        pipeline.cancel()
