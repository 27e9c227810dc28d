"""One search: its query, its workers, its file, and when it ends."""

import contextlib
import logging
import math
import time
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from worldgen.base import files
from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_HITS
from worldgen.compiled.threads import checked_jobs, one_thread
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Progress, SearchResult
from worldgen.seedsearch.run.file_writer import SearchFileWriter
from worldgen.seedsearch.run.state import Ranking, SearchState
from worldgen.seedsearch.search_file import Header, saved_header

if TYPE_CHECKING:
    from worldgen.seedsearch.run.runner import Workers

RANKING_S = 30.0  # How long a search with preferences runs, if it is not told.

_log = logging.getLogger("worldgen")


class Search:
    """Its options are checked at once. It runs as `steps` is read, and `result` says where that has led."""

    def __init__(
        self,
        query: Query,
        *,
        limit: int | None,
        max_seconds: float | None = None,
        seeds: tuple[str | int, ...] | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        path: files.PathLike | None = None,
        resume: bool = False,
    ) -> None:
        self._limit = None if limit is None else checked_int(limit, "the limit", 1, MAX_HITS)
        self._seconds = (
            None if max_seconds is None else checked_float(max_seconds, "the time limit", 0.001, math.inf, " s")
        )
        self._jobs, self._scheduler = checked_jobs(jobs), scheduler
        if resume and path is None:
            raise InputError("resume=True needs the path of the earlier search's file")
        finite_s = None if self._seconds == math.inf else self._seconds
        began_with = saved_header(Path(path)) if path is not None and resume else None
        self.query = query.as_in_format_1() if began_with and began_with.version == 1 else query
        self.seeds = began_with.seeds if began_with and seeds is None else seeds
        self.query = replace(self.query, promising_first=False) if self.seeds else self.query
        header = Header(self.query.record(), self._limit, finite_s, self.seeds)
        self._began_with = began_with or header
        self._journal = (
            None
            if path is None
            else SearchFileWriter(path, header._replace(version=self._began_with.version), resume=resume)
        )
        self._resuming, self._end_s = resume, self._ending_s()
        # A file keeps as many as it began with, even while fewer are asked for.
        self._tally = SearchState(best_count=(self._began_with.limit or MAX_HITS) if query.prefer else None)
        if self.query.of_format_1 and any(term.footing for term in query.terms()):
            _log.info("In this file, 'walkable' keeps the meaning that it was written with: dry land all the way.")

    def _ending_s(self) -> float:
        """A ranking that is resumed without a time of its own takes the rest of that with which it began."""
        if self._seconds is not None:
            return self._seconds + (self._journal.last.seconds if self._journal else 0.0)
        if self.query.prefer and (self._began_with.max_seconds or not self.seeds):
            return self._began_with.max_seconds or RANKING_S
        return math.inf

    def _has_enough(self) -> bool:
        return not self.query.prefer and self._tally.hit_count >= (self._limit or MAX_HITS)

    def _is_out_of_time(self) -> bool:
        """A ranking that was given no time goes on until it has as many hits as it keeps."""
        timed = self._seconds is not None or self._began_with.max_seconds is not None
        return self._tally.seconds >= self._end_s and (timed or self._tally.hit_count >= (self._limit or 0))

    def share_done(self, step: Progress) -> float:
        """Return how far it has come, from 0 to 1."""
        by_hits = step.hit_count / self._limit if self._limit and not self.query.prefer else 0.0
        return min(
            max(by_hits, step.seconds / self._end_s, step.position / len(self.seeds) if self.seeds else 0.0), 1.0
        )

    def _workers(self) -> "contextlib.AbstractContextManager[Workers]":
        from worldgen.seedsearch.run import workers

        return workers.threads(self._jobs) if self._scheduler is None else workers.cluster(self._scheduler)

    def _keep_more(self, journal: SearchFileWriter, limit: int) -> Generator[Progress, None, None]:
        """Raise a ranking's limit. If it has passed over hits, the settled seeds are searched again for those."""
        from worldgen.seedsearch.run import runner

        tally, best = self._tally, SearchState(best_count=limit)
        if len(tally.hits) != tally.best_count:
            best.hits = tally.hits
        else:
            _log.info("The file kept only the best %d, so its seeds are searched again for %d.", len(tally.hits), limit)
            seeds = self.seeds and self.seeds[: tally.position]
            with (
                self._workers() as pool,
                contextlib.closing(
                    runner.run(self.query, seeds, pool, SearchState(limit), time.perf_counter())
                ) as steps,
            ):
                for step in steps:
                    if step.hit and step.position <= tally.position:
                        best.add_hit(step.hit)
                    if step.position >= tally.position:
                        break
                    yield replace(step, hit=None)
        journal.note_ranking(Ranking(limit, best.hits))
        tally.take_over(Ranking(limit, best.hits))

    def _new_steps(self) -> Generator[Progress, None, None]:
        # These load numba, which a refused query does not wait for.
        from worldgen.seedsearch.run import runner, tasks

        query, journal, tally, began = self.query, self._journal, self._tally, time.perf_counter()
        with self._workers() as pool:
            if self._scheduler is None and not self.seeds:
                with one_thread() if self._jobs == 1 else contextlib.nullcontext():
                    tasks.build_atlas(query, tally.position)
                if query.prefer:  # A ranking's time is all for ranking.
                    pool.submit(tasks.warm_up, query, tally.position).result()
                    began = time.perf_counter()
            if journal:
                journal.begin()
            last = tally.progress()
            try:
                with contextlib.closing(runner.run(query, self.seeds, pool, tally, began)) as running:
                    for step in running:
                        if journal:
                            journal.note(step, tally.misses)
                        last = step
                        yield step
                        if self._has_enough() or self._is_out_of_time():
                            return
            finally:
                if journal:
                    journal.note(replace(last, hit=None), tally.misses, final=True)

    def steps(self) -> Generator[Progress, None, None]:
        """Yield the saved steps, and then new ones as they come."""
        with contextlib.closing(self._journal) if self._journal else contextlib.nullcontext():
            tally, limit = self._tally, self._limit or MAX_HITS
            for saved in self._journal.steps() if self._journal and self._resuming else ():
                tally.replay(saved.progress)
                tally.misses = saved.misses
                if saved.ranking:
                    tally.take_over(saved.ranking)
                yield saved.progress
                if self._has_enough():
                    return
            if self._journal and tally.best_count and tally.best_count < limit:
                yield from self._keep_more(self._journal, limit)
            if not self._is_out_of_time():
                yield from self._new_steps()

    def result(self) -> SearchResult:
        """Return what has been found. Without a hit, that takes a second or two, to find the nearest miss."""
        tally, miss = self._tally, None
        if tally.scanned and not tally.hits:
            from worldgen.seedsearch.nearest_miss import nearest_miss

            miss = nearest_miss(self.query, tally, self.seeds)
        return SearchResult(
            hits=tuple(tally.hits[: self._limit]),
            scanned=tally.scanned,
            seconds=tally.seconds,
            skipped=tally.skipped,
            rejected=tuple(tally.rejected.most_common()),
            nearest_miss=miss,
        )
