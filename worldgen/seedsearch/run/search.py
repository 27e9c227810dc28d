"""One search: its query, its workers, its file, and when it ends."""

import contextlib
import logging
import math
import time
from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path

from worldgen.base.limits import LONGEST_RANKING_S, MAX_HITS, RANKING_S
from worldgen.compiled.threads import one_thread
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Progress, SearchResult
from worldgen.seedsearch.run.ranking import Ranking, RankingOfLands
from worldgen.seedsearch.run.state import SearchState
from worldgen.seedsearch.run.workers import Workers, open_workers
from worldgen.seedsearch.search_file import Header, SearchFile

_log = logging.getLogger("worldgen")


class Search:
    """A search that is ready to `run`. `resumed` is the header of the file at `path`, if it goes on with that."""

    def __init__(
        self,
        query: Query,
        *,
        limit: int | None,
        max_seconds: float | None,
        seeds: tuple[str | int, ...] | None,
        jobs: int,
        scheduler: str | None,
        path: Path | None,
        resumed: Header | None,
    ) -> None:
        self.query, self.limit, self.seeds = query, limit, seeds
        self._max_seconds, self._jobs, self._scheduler = max_seconds, jobs, scheduler
        finite_s = None if max_seconds == math.inf else max_seconds
        header = Header(query=query.record(), limit=limit, max_seconds=finite_s, seeds=seeds)
        self._began_with = resumed or header
        self.file = None if path is None else SearchFile(path, header, resume=bool(resumed))
        self._end_s = self._ending_s()
        # A file keeps as many as it began with, even while fewer are asked for.
        self.ranks_lands = bool(query.prefer and query.ranks_lands and not seeds)
        self._new_ranking = RankingOfLands if self.ranks_lands else Ranking
        self._state = SearchState(self._new_ranking(self._began_with.limit or MAX_HITS) if query.prefer else None)
        self._has_run = self.was_interrupted = False
        self._result: SearchResult | None = None

    def _ending_s(self) -> float:
        """A ranking that is resumed without a time of its own takes the rest of that with which it began."""
        if self._max_seconds is not None:
            return self._max_seconds + (self.file.last.seconds if self.file else 0.0)
        if self.query.prefer and (self._began_with.max_seconds or not self.seeds):
            return self._began_with.max_seconds or RANKING_S
        return math.inf

    def _has_enough(self) -> bool:
        return not self.query.prefer and self._state.hit_count >= (self.limit or MAX_HITS)

    def _share_of_time(self, step: Progress) -> float:
        """A ranking that was given no time goes on for more hits. There may be too few, so that has a limit."""
        if self._max_seconds is not None or self._began_with.max_seconds is not None or not self.limit:
            return step.seconds / self._end_s
        longest_s = LONGEST_RANKING_S if self.query.file_version >= 3 else math.inf
        return min(step.seconds / self._end_s, max(step.kept / self.limit, step.seconds / longest_s))

    def share_done(self, step: Progress) -> float:
        """Return how far it has come, from 0 to 1."""
        by_hits = step.hit_count / self.limit if self.limit and not self.query.prefer else 0.0
        by_list = step.position / len(self.seeds) if self.seeds else 0.0
        return min(max(by_hits, by_list, self._share_of_time(step)), 1.0)

    def _keep_more(self, file: SearchFile, ranking: Ranking, limit: int) -> Generator[Progress, None, None]:
        """Raise a ranking's limit. If it has passed over hits, the settled seeds are searched again for those."""
        from worldgen.seedsearch.run import runner

        state = self._state
        if ranking.least_score > -math.inf:
            _log.info("The file kept only the best %d, so its seeds are searched again for %d.", ranking.count, limit)
            ranking = self._new_ranking(limit)
            seeds = self.seeds and self.seeds[: state.position]
            with open_workers(self._jobs, self._scheduler) as workers:
                steps = runner.run(
                    self.query, seeds, workers, SearchState(self._new_ranking(limit)), time.perf_counter()
                )
                with contextlib.closing(steps):
                    for step in steps:
                        if step.hit and step.position <= state.position:
                            ranking.add(step.hit)
                        if step.position >= state.position:
                            break
                        yield replace(step, hit=None)
        file.save_ranking(limit, ranking.held)
        state.raise_limit(limit, ranking.held)

    def _new_steps(self) -> Generator[Progress, None, None]:
        from worldgen.compiled import loading
        from worldgen.seedsearch.run import runner, tasks  # noqa: F401 - its kernels are prepared too

        query, state = self.query, self._state
        if self._scheduler is None:
            loading.loader().prepare()  # Compiling is no part of the search's time.
        began = time.perf_counter()
        with open_workers(self._jobs, self._scheduler) as workers:
            if self._scheduler is None and not self.seeds:
                with one_thread() if self._jobs == 1 else contextlib.nullcontext():
                    tasks.build_atlas(query, state.position)
                if query.prefer:  # A ranking's time is all for ranking.
                    workers.submit(tasks.warm_up, query, state.position).result()
                    began = time.perf_counter()
            yield from self.steps_on(workers, began)

    def steps_on(self, workers: Workers, began: float | None = None) -> Generator[Progress, None, None]:
        """Yield new steps, on workers that are ready. The time counts from `began`, or else from the first step."""
        from worldgen.seedsearch.run import runner

        file, state = self.file, self._state
        if file:
            file.begin()
        last, steps = state.progress(), runner.run(self.query, self.seeds, workers, state, began or time.perf_counter())
        try:
            with contextlib.closing(steps):
                for step in steps:
                    if file:
                        file.save(step, state.misses)
                    last = step
                    yield step
                    if self._has_enough() or self._share_of_time(step) >= 1:
                        return
        finally:
            if file:
                file.save(replace(last, hit=None), state.misses, final=True)

    def _steps(self) -> Generator[Progress, None, None]:
        state, limit = self._state, self.limit or MAX_HITS
        for saved in self.file.steps() if self.file else ():
            state.replay(saved)
            yield state.progress(saved.hit)
            if self._has_enough():
                return
        if self.file and state.ranking and state.ranking.count < limit:
            yield from self._keep_more(self.file, state.ranking, limit)
        if self._share_of_time(state.progress()) < 1:
            yield from self._new_steps()

    def hits_so_far(self) -> list[Hit]:
        """Return the hits that the result would have now."""
        return self._state.hits[: self.limit]

    def close(self) -> None:
        """Leave the file to other searches."""
        if self.file:
            self.file.close()

    def run(self, on_progress: Callable[[Progress], object] | None = None) -> None:
        """Report the saved steps, and then new ones as they come. An exception from `on_progress` ends the search."""
        self._has_run = True
        try:
            with contextlib.closing(self), contextlib.closing(self._steps()) as steps:
                for step in steps:
                    if on_progress:
                        on_progress(step)
        except KeyboardInterrupt:
            self.was_interrupted = True
            raise

    def result(self) -> SearchResult:
        """Return what has been found, having run if need be. Without a hit, the nearest miss takes a second or two."""
        if not self._has_run:
            self.run()
        if not self._result:
            state, miss = self._state, None
            if state.scanned and not state.hits:
                from worldgen.seedsearch.nearest_miss import nearest_miss

                miss = nearest_miss(self.query, state, self.seeds)
            hits, rejected = tuple(self.hits_so_far()), tuple(state.rejected.most_common())
            self._result = SearchResult(hits, state.scanned, state.seconds, state.skipped, rejected, miss)
        return self._result
