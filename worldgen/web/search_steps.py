"""A search as the page asks for it, and the JSON lines in which it is told."""

import json

import msgspec
from msgspec import Struct

from worldgen import dispatch
from worldgen.base.checks import checked_int
from worldgen.base.limits import MAX_WEB_HITS
from worldgen.context.context import Context
from worldgen.game.tables.variants import VariantTable
from worldgen.questions.answer import to_plain
from worldgen.questions.requests import request_in
from worldgen.questions.requests.search import DEFAULT_HITS, RequestWithConditions, SearchRequest
from worldgen.questions.search import Rejection, rejections
from worldgen.seedsearch.results import Hit, Progress
from worldgen.seedsearch.run.search import Search
from worldgen.text.search import Reason, reasons, tally, verdict
from worldgen.web.endpoints import Query

_LEAST_GAP_S = 0.2


class _SearchParameters(RequestWithConditions):
    """The part of a `SearchRequest` that the page may give: no path and no address."""

    worldgen_version: int | None = None
    start: int | None = None
    like: str | None = None
    limit: int = DEFAULT_HITS


class SearchStep(Struct, frozen=True):
    scanned: int
    skipped: int
    seconds: float
    share_done: float
    rejected: list[Rejection]
    tally: str  # All the above in words.
    hit: Hit | None
    reasons: list[Reason] | None
    ranking: list[int] | None  # With a ranking's hit: the integers of the best so far, the best first.
    verdict: str | None  # Why the first of those is best.


def json_line(document: object) -> bytes:
    return json.dumps(to_plain(document)).encode() + b"\n"


def asked_search(table: VariantTable, query: Query) -> tuple[Search, bytes]:
    """Return the search that some parameters ask for, and its first line."""
    given = request_in(_SearchParameters, query)
    checked_int(given.limit, "the limit", 1, MAX_WEB_HITS)
    answer = dispatch.ask(Context(table=table), msgspec.convert(given, SearchRequest, from_attributes=True))
    return answer.result, json_line({"query": answer.result.query.record(), "warnings": answer.warnings})


class StepLines:
    """Tells of every hit, and of a few other steps a second."""

    def __init__(self, search: Search) -> None:
        self._search, self._told_s = search, -_LEAST_GAP_S

    def of(self, step: Progress) -> bytes:
        """Return a step's line, or nothing."""
        if not step.hit and step.seconds < self._told_s + _LEAST_GAP_S:
            return b""
        search, self._told_s = self._search, step.seconds
        counts = step.scanned, step.skipped, step.seconds, search.share_done(step), rejections(step.rejected)
        why = reasons(search.query, step.hit) if step.hit else None
        ranking = [hit.int for hit in search.hits_so_far()] if step.hit and search.query.prefer else None
        why_best = verdict(search) if ranking else None
        return json_line(SearchStep(*counts, tally(search, step), step.hit, why, ranking, why_best))
