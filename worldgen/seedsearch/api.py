"""`search`: a query, its workers and its file, put together."""

import contextlib
import math
import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace

from worldgen.base import files
from worldgen.base.checks import number, whole_number
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_HITS
from worldgen.compiled.threads import checked_jobs, one_thread
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Progress, SearchResult
from worldgen.seedsearch.run.journal import Journal


def _new_steps(
    query: Query, jobs: int, scheduler: str | None, journal: Journal | None, max_seconds: float
) -> Generator[Progress, None, None]:
    # These load numba, which a refused query does not wait for.
    from worldgen.seedsearch import order
    from worldgen.seedsearch.run import runner, workers
    from worldgen.seedsearch.screen import screen

    began, resumed = time.perf_counter(), journal.last if journal else Progress()
    with workers.threads(jobs) if scheduler is None else workers.cluster(scheduler) as pool:
        if scheduler is None:
            with one_thread() if jobs == 1 else contextlib.nullcontext():
                screen.prepare(query, order.class_at(query.start, resumed.position))
        if journal:
            journal.begin()
        last = resumed
        try:
            with contextlib.closing(runner.run(query, pool, resumed, began)) as running:
                for step in running:
                    if journal:
                        journal.note(step)
                    last = step
                    yield step
                    if step.seconds - resumed.seconds >= max_seconds:
                        return
        finally:
            if journal:
                journal.note(replace(last, hit=None), final=True)


def steps(
    query: Query,
    *,
    limit: int | None,
    max_seconds: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    path: files.PathLike | None = None,
    resume: bool = False,
) -> Generator[Progress, None, None]:
    """Check the options now, and return the search's steps: first the saved ones, then new ones as they come."""
    most_hits = whole_number(MAX_HITS if limit is None else limit, "the limit", 1, MAX_HITS)
    seconds = number(math.inf if max_seconds is None else max_seconds, "the time limit", 0.001, math.inf, " s")
    job_count = checked_jobs(jobs)
    if resume and path is None:
        raise InputError("resume=True needs the path of the earlier search's file")
    saved_limit = None if limit is None else most_hits
    journal = None if path is None else Journal(path, query.record(), resume=resume, limit=saved_limit)

    def all_steps() -> Generator[Progress, None, None]:
        with (
            contextlib.closing(journal) if journal else contextlib.nullcontext(),
            contextlib.closing(_new_steps(query, job_count, scheduler, journal, seconds)) as new,
        ):
            for part in (journal.steps() if journal and resume else (), new):
                for step in part:
                    yield step
                    if step.hit_count >= most_hits:
                        return

    return all_steps()


def search(
    want: Iterable[str] | str = (),
    avoid: Iterable[str] | str = (),
    *,
    limit: int | None = 10,
    max_seconds: float | None = None,
    exhaustive: bool = False,
    start: int = 0,
    worldgen_version: int = 2,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    path: files.PathLike | None = None,
    resume: bool = False,
    on_progress: Callable[[Progress], object] | None = None,
) -> SearchResult:
    """Find seeds that meet every wanted condition and no avoided one. The arguments are those of `worldgen search`.

    `on_progress` is called for each hit and several times a second; an exception from it ends the search.
    """
    query = Query.of(want, avoid, worldgen_version, exhaustive, start, as_table(variant_table))
    running = steps(
        query, limit=limit, max_seconds=max_seconds, jobs=jobs, scheduler=scheduler, path=path, resume=resume
    )
    hits, last = [], Progress()
    with contextlib.closing(running):
        for last in running:
            if last.hit:
                hits.append(last.hit)
            if on_progress:
                on_progress(last)
    return SearchResult(tuple(hits), last.scanned, last.seconds)
