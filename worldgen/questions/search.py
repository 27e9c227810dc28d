"""`search`: seeds that meet some conditions.

A search can take days. So `ask` only checks it and returns it ready to run, with its warnings. The front end then
calls `run`, and shows each step as it comes.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from msgspec import UNSET, Struct

from worldgen.base.limits import MAX_HITS
from worldgen.base.warning_log import warn
from worldgen.compiled.threads import checked_jobs
from worldgen.context.context import Context
from worldgen.game.seeds import text_warnings
from worldgen.questions.requests.search import DEFAULT_HITS, DEFAULT_PRESET_HITS, SearchRequest
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.seed_lists import listed_seeds
from worldgen.seedsearch.results import Hit, NearestMiss, QueryRecord
from worldgen.seedsearch.run.search import Search
from worldgen.seedsearch.search_file import Header, saved_header, saved_steps

_DEFAULTS = QueryRecord(want=[], avoid=[], worldgen_version=2, exhaustive=False, start=0)


class Rejection(Struct, frozen=True):
    """How many seeds failed a condition. Each seed counts under the first condition that it was seen to fail."""

    condition: str
    seeds: int


class SearchReport(Struct, frozen=True):
    """What a search asked, how far it came, and what it found."""

    query: QueryRecord
    scanned: int  # The number of seeds that were judged.
    skipped: int  # The number of seeds that were passed over as unpromising.
    seconds: float
    interrupted: bool
    hits: tuple[Hit, ...]  # In the order searched. With preferences, the best first.
    rejected: list[Rejection]
    nearest_miss: NearestMiss | None  # Only without hits.


def rejections(counts: Iterable[tuple[str, int]]) -> list[Rejection]:
    """Return pairs of a condition and a count as JSON has them."""
    return [Rejection(*pair) for pair in counts]


class ReportedSearch(Search):
    """A search whose JSON document is its result."""

    def document(self) -> SearchReport:
        result = self.result()
        return SearchReport(
            query=self.query.record(),
            scanned=result.scanned,
            skipped=result.skipped,
            seconds=result.seconds,
            interrupted=self.was_interrupted,
            hits=result.hits,
            rejected=rejections(result.rejected),
            nearest_miss=result.nearest_miss,
        )


def _query(context: Context, request: SearchRequest, usual: QueryRecord, *, is_list: bool) -> Query:
    """`usual` has what the request leaves out."""
    source = request if request.want or request.avoid or request.prefer or request.preset is not None else usual
    return Query.of(
        source.want,
        source.avoid,
        usual.worldgen_version if request.worldgen_version is None else request.worldgen_version,
        usual.exhaustive if request.exhaustive is None else request.exhaustive,
        usual.start if request.start is None else request.start,
        context.table,
        source.prefer,
        usual.promising_first if request.promising_first is None else request.promising_first,
        preset=request.preset,
        for_list=is_list,
        like=usual.like if request.like is None else request.like,
    )


def _default_limit(request: SearchRequest, query: Query, resumed: Header | None, *, is_list: bool) -> int | None:
    if query.prefer:
        return resumed.limit if resumed else DEFAULT_PRESET_HITS if request.preset else DEFAULT_HITS
    if request.max_seconds is not None or (is_list and not (resumed and resumed.limit)):
        return None
    if not (resumed and request.path):
        return DEFAULT_HITS
    saved = sum(bool(step.hit) for step, _ in saved_steps(Path(request.path)))
    return min(saved + DEFAULT_HITS if resumed.limit is None else max(resumed.limit, saved), MAX_HITS)


def answer(context: Context, request: SearchRequest) -> ReportedSearch:
    """Return the search, which has not run yet. It holds its file until it has run or is closed."""
    path = None if request.path is None else Path(request.path)
    resumed = saved_header(path) if path and request.resume else None
    seeds = resumed.seeds if resumed else None
    is_list = request.seeds is not None or bool(seeds)
    query = _query(context, request, resumed.query if resumed else _DEFAULTS, is_list=is_list)
    if request.seeds is not None:
        seeds = listed_seeds(request.seeds, query.worldgen_version)
    if resumed:
        query = query.as_in_format(resumed.version)
        if resumed.version == 1 and any(term.reach for term in query.terms()):
            warn("this file was written when 'walkable' meant dry land all the way, and it keeps that meaning")
    if isinstance(request.like, str):
        warn(*text_warnings(request.like))
    if query.worldgen_version < 2 and any(term.needs_start for term in query.terms()):
        warn("worlds made before 1.0 keep the locations they had; these hits hold for worlds made anew")
    return ReportedSearch(
        replace(query, promising_first=False) if seeds else query,
        limit=_default_limit(request, query, resumed, is_list=is_list) if request.limit is UNSET else request.limit,
        max_seconds=request.max_seconds,
        seeds=seeds,
        jobs=checked_jobs(request.jobs),
        scheduler=request.scheduler,
        path=path,
        resumed=resumed,
    )
