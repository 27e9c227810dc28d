"""Running a search's units on an executor, and reporting in the one order whatever finishes first."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

from worldgen.seedsearch.order import END, SWEEP
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Progress
from worldgen.seedsearch.run.units import Screened, confirm, screen_stretch

_SHORTEST_STRETCH = 2**12  # In positions; one in 144 holds a seed of the class.
_LONGEST_STRETCH = 2**21
_HEARTBEAT_S = 0.2
_UNITS_PER_CORE = 4


class Workers(NamedTuple):
    """The threads or the cluster on which units of work run."""

    submit: Callable[..., Future[Any]]  # Starts a function with its arguments.
    count_cores: Callable[[], int]
    unit_s: float  # How long a stretch should take: long enough to outweigh the cost of handing it out.


@dataclass(eq=False)
class _Step:
    """A point of the order that is reached once `seed`, if there is one, has been decided."""

    position: int
    scanned: int
    seed: int | None = None
    verdict: Future[Hit | None] | None = None


class _Stretch(NamedTuple):
    """Some positions of the order that have been handed to the screen."""

    first: int
    stop: int
    screening: Future[Screened]


class _Pipeline:
    """The work under way: stretches that are being screened, and the steps that they have led to."""

    def __init__(self, query: Query, workers: Workers, resumed: Progress) -> None:
        self._query, self._workers = query, workers
        self._next, self._scanned, self._stretch = resumed.position, resumed.scanned, _SHORTEST_STRETCH
        self._screens: deque[_Stretch] = deque()
        self._steps: deque[_Step] = deque()

    @property
    def finished(self) -> bool:
        return self._next >= END and not self._screens and not self._steps

    def _collect(self, first: int, stop: int, screened: Screened) -> None:
        self._steps += [_Step(c.position + 1, self._scanned + c.rank, c.seed) for c in screened.candidates]
        self._scanned += screened.seed_count
        self._steps.append(_Step(stop, self._scanned))
        if len(screened.candidates) < _UNITS_PER_CORE and screened.seconds < self._workers.unit_s / 2:
            self._stretch = max(self._stretch, min(2 * (stop - first), _LONGEST_STRETCH))

    def advance(self) -> list[tuple[_Step, Hit | None]]:
        """Keep the workers busy, wait a moment, and return the steps that have been reached."""
        cores, submit = max(self._workers.count_cores(), 1), self._workers.submit
        depth = _UNITS_PER_CORE * cores
        while self._screens and self._screens[0].screening.done():
            first, stop, future = self._screens.popleft()
            self._collect(first, stop, future.result())
        undecided = [
            step for step in self._steps if step.seed is not None and not (step.verdict and step.verdict.done())
        ]
        for step in undecided[: 2 * cores]:
            step.verdict = step.verdict or submit(confirm, self._query, step.seed)
        while self._next < END and len(self._screens) + len(undecided) < depth and len(self._steps) < 100 * depth:
            stop = min(self._next + self._stretch, (self._next // SWEEP + 1) * SWEEP)
            self._screens.append(_Stretch(self._next, stop, submit(screen_stretch, self._query, self._next, stop)))
            self._next = stop

        reached = []
        while self._steps and self._steps[0] not in undecided[:1]:
            step = self._steps.popleft()
            reached.append((step, step.verdict.result() if step.verdict else None))
        if not reached:
            awaited: list[Future[Any]] = [step.verdict for step in undecided if step.verdict]
            wait(
                [*awaited, *(stretch.screening for stretch in itertools.islice(self._screens, 1))],
                _HEARTBEAT_S,
                FIRST_COMPLETED,
            )
        return reached

    def cancel(self) -> None:
        for step in self._steps:
            if step.verdict:
                step.verdict.cancel()
        for stretch in self._screens:
            stretch.screening.cancel()


def run(query: Query, workers: Workers, resumed: Progress, began: float) -> Generator[Progress, None, None]:
    """Yield a step for each hit, and others several times a second, until every seed is decided or this is closed."""
    pipeline = _Pipeline(query, workers, resumed)
    position, scanned, hit_count = resumed.position, resumed.scanned, resumed.hit_count
    try:
        while not pipeline.finished:
            reached = pipeline.advance()
            seconds = resumed.seconds + time.perf_counter() - began
            for step, hit in reached:
                position, scanned = step.position, step.scanned
                if hit:
                    hit_count += 1
                    yield Progress(position, scanned, hit_count, seconds, hit)
            yield Progress(position, scanned, hit_count, seconds)
    finally:
        pipeline.cancel()
