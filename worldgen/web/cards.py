"""Seeds side by side in the page: a card for each, and then the verdict on all."""

import functools
import math
import threading
from typing import Any, ClassVar

import cachetools
from msgspec import Struct

from worldgen import dispatch
from worldgen.base.warning_log import warn
from worldgen.compiled.threads import one_thread
from worldgen.context.context import Context
from worldgen.game.seeds import Seed, text_warnings
from worldgen.game.view import View
from worldgen.questions.compare import SeedComparison
from worldgen.questions.requests import request_in
from worldgen.questions.requests.search import CompareRequest, RequestWithConditions
from worldgen.render.map.start_area import draw_start_area, marks_of
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.results import Hit, SeedFigures
from worldgen.seedsearch.seed_metrics import figures_of
from worldgen.stages import Stages
from worldgen.text.blocks import Block, for_page
from worldgen.text.compare import criteria_rows, describe_ranking, island_rows, landmark_rows
from worldgen.text.search import Reason, reasons
from worldgen.text.verdicts import best_of, standing
from worldgen.web.endpoints import Query, Route, WorkQueue
from worldgen.web.pictures import picture_for_page
from worldgen.web.world_cache import WorldCache

_MAP_PX = 480
_RADII_M = 3200.0, 6000.0  # The least and the most that a card shows around the start.
_MARGIN_M = 300.0


class CardRequest(RequestWithConditions):
    needs_seed: ClassVar[bool] = True


class CardFigure(Struct, frozen=True):
    label: str
    text: str
    remark: str
    merit: float | None  # Higher is better.
    met: bool | None  # For a condition.


class Card(Struct, frozen=True):
    picture: dict[str, Any]
    figures: list[CardFigure]
    score: float | None
    reasons: list[Reason]
    failures: list[str]


class Verdict(Struct, frozen=True):
    best: list[int]  # Seed integers.
    order: list[str]  # The texts, the best first.
    blocks: list[Block]


def _criteria(context: Context, request: RequestWithConditions) -> Criteria:
    return Criteria.of(request.want, request.avoid, request.prefer, request.preset, context.table)


@cachetools.cached(cachetools.LRUCache(64), lambda it, criteria: (it.seed, it.table, criteria), threading.Lock())
def _figures(stages: Stages, criteria: Criteria) -> SeedFigures:
    """The verdict takes the figures of the cards. Their worlds are not kept, so as not to push out the open one."""
    return figures_of(stages, criteria)


def _radius_m(criteria: Criteria) -> float:
    """All cards of some conditions have one scale, which shows what can match."""
    terms = [*(term for condition in criteria.want for term in condition.terms), *(it.term for it in criteria.prefer)]
    farthest_m = max((term.within_m for term in terms if math.isfinite(term.within_m)), default=0.0)
    return min(max(farthest_m + _MARGIN_M, _RADII_M[0]), _RADII_M[1])


def card(context: Context, request: CardRequest) -> Card:
    criteria, stages = _criteria(context, request), Stages(context.seed, context.table)
    figures = _figures(stages, criteria)
    view = View.of(figures.start, _radius_m(criteria), _MAP_PX)
    picture, _, _ = draw_start_area(stages, view, criteria.names, marks_of(figures), numbered=False)
    alone = SeedComparison((figures,), context.seed.worldgen_version, context.table, criteria)
    rows = [
        CardFigure(label, cell.text, cell.remark, cell.merit if math.isfinite(cell.merit) else None, cell.met)
        for label, (cell,) in (
            *criteria_rows(alone),
            *island_rows([figures]),
            *landmark_rows([figures], only_early=True),
        )
    ]
    matches = tuple(match for result in figures.conditions if result.met for match in result.matches)
    why = reasons(criteria._replace(avoid=()), Hit(figures.seed_text, figures.seed, matches, parts=figures.parts))
    failures = [result.reason for result in figures.conditions if result.reason]
    return Card(picture_for_page(picture), rows, figures.score, why, failures)


def verdict(context: Context, request: CompareRequest) -> Verdict:
    criteria, seeds = _criteria(context, request), [Seed.of(seed) for seed in request.seeds]
    warn(*(warning for seed in seeds for warning in text_warnings(seed.typed)))
    figures = tuple(_figures(Stages(seed, context.table), criteria) for seed in seeds)
    comparison = SeedComparison(figures, seeds[0].worldgen_version, context.table, criteria)
    order = [it.seed_text for it in sorted(figures, key=standing)]
    return Verdict([it.seed for it in best_of(comparison)], order, for_page(describe_ranking(comparison)))


def _answer(worlds: WorldCache, request_type: type[RequestWithConditions], make: Any, query: Query) -> object:
    context, rest = worlds.split(query)
    with one_thread():  # The other cores stay free for the map.
        return dispatch.ask(Context(context.given_seed, context.table), request_in(request_type, rest), make).document()


def card_routes(worlds: WorldCache) -> list[Route]:
    return [
        Route("/api/card", functools.partial(_answer, worlds, CardRequest, card), WorkQueue.DRAWINGS),
        Route("/api/verdict", functools.partial(_answer, worlds, CompareRequest, verdict), WorkQueue.DRAWINGS),
    ]
