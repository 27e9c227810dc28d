"""The card on which the page shows a search's hit beside the others."""

import math
from typing import Any, ClassVar

from msgspec import Struct

from worldgen import dispatch
from worldgen.compiled.threads import one_thread
from worldgen.context.context import Context
from worldgen.game.view import View
from worldgen.questions.requests import request_in
from worldgen.questions.requests.search import RequestWithConditions
from worldgen.render.map.start_area import draw_start_area, marks_of
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.seed_metrics import figures_of
from worldgen.stages import Stages
from worldgen.text.compare import island_rows, landmark_rows
from worldgen.web.endpoints import Query, Route, WorkQueue
from worldgen.web.pictures import picture_for_page
from worldgen.web.world_cache import WorldCache

_MAP_PX = 480


class CardRequest(RequestWithConditions):
    needs_seed: ClassVar[bool] = True
    radius: float = 0


class CardFigure(Struct, frozen=True):
    label: str
    text: str
    remark: str
    merit: float | None  # Higher is better.


class Card(Struct, frozen=True):
    picture: dict[str, Any]
    figures: list[CardFigure]


def card(context: Context, request: CardRequest) -> Card:
    """Return the card. Its world is not kept, so that a dozen hits do not push out the one that is open."""
    criteria = Criteria.of(request.want, request.avoid, request.prefer, request.preset, context.table)
    stages = Stages(context.seed, context.table)
    figures = figures_of(stages, criteria)
    view = View.of(figures.start, request.radius, _MAP_PX)
    picture, _, _ = draw_start_area(stages, view, criteria.names, marks_of(figures), numbered=False)
    rows = [
        CardFigure(label, cell.text, cell.remark, cell.merit if math.isfinite(cell.merit) else None)
        for label, (cell,) in (*island_rows([figures]), *landmark_rows([figures], only_early=True))
    ]
    return Card(picture_for_page(picture), rows)


def card_route(worlds: WorldCache) -> Route:
    def answer(query: Query) -> object:
        context, rest = worlds.split(query)
        with one_thread():  # The other cores stay free for the map.
            return dispatch.ask(Context(context.seed, context.table), request_in(CardRequest, rest), card).document()

    return Route("/api/card", answer, WorkQueue.DRAWINGS)
