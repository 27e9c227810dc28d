"""The routes about seeds and world files that take more than a question's parameters."""

import base64
import math
from pathlib import Path
from typing import ClassVar

import msgspec
from msgspec import Struct
from starlette.requests import Request as HttpRequest
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from worldgen import dispatch
from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_WEB_HITS
from worldgen.compiled.threads import one_thread
from worldgen.context.context import Context
from worldgen.game.view import View
from worldgen.questions.requests import request_in
from worldgen.questions.requests.search import DEFAULT_HITS, RequestWithConditions, SearchRequest
from worldgen.questions.requests.seeds import WorldsRequest
from worldgen.questions.worlds import listed_world
from worldgen.render.map.start_area import draw_start_area, marks_of
from worldgen.render.png import png_bytes
from worldgen.saves.metadata import MAX_FILE_BYTES, parse_record
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.seed_metrics import figures_of
from worldgen.stages import Stages
from worldgen.text.compare import island_rows, landmark_rows
from worldgen.web.endpoints import Query, Queues, WorkQueue, capped, json_response, query_of
from worldgen.web.search_process import SearchProcess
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
    picture: str  # A data URL.
    figures: list[CardFigure]


def card(context: Context, request: CardRequest) -> Card:
    """Return the card. Its world is not kept, so that a dozen hits do not push out the one that is open."""
    criteria = Criteria.of(request.want, request.avoid, request.prefer, request.preset, context.table)
    stages = Stages(context.seed, context.table)
    figures = figures_of(stages, criteria)
    view = View.of(figures.start, request.radius, _MAP_PX)
    image, _, _ = draw_start_area(stages, view, criteria.names, marks_of(figures), numbered=False)
    rows = [
        CardFigure(label, cell.text, cell.remark, cell.merit if math.isfinite(cell.merit) else None)
        for label, (cell,) in (*island_rows([figures]), *landmark_rows([figures], only_early=True))
    ]
    return Card(f"data:image/png;base64,{base64.b64encode(png_bytes(image)).decode()}", rows)


class _SearchParameters(RequestWithConditions):
    """The part of a `SearchRequest` that HTTP may give: no path and no address."""

    worldgen_version: int | None = None
    start: int | None = None
    limit: int = DEFAULT_HITS


async def _world_file(request: HttpRequest) -> Response:
    content = await capped(request, MAX_FILE_BYTES).body()
    try:
        world = parse_record(content, Path())
    except InputError as error:
        raise InputError(f"this is not a usable world file: {error}; give the world's .fwl or .fwl2 file") from None
    return json_response(listed_world(world, is_upload=True))


def seed_routes(worlds: WorldCache, queues: Queues, searches: SearchProcess) -> list[Route]:
    table = worlds.served.table

    def listed(_: Query) -> object:
        save_dir = worlds.store.save_dir
        return dispatch.ask(Context(), WorldsRequest(None if save_dir is None else str(save_dir))).document()

    def seed_card(query: Query) -> object:
        context, rest = worlds.split(query)
        with one_thread():  # The other cores stay free for the map.
            return dispatch.ask(Context(context.seed, table), request_in(CardRequest, rest), card).document()

    async def search(http: HttpRequest) -> Response:
        given = request_in(_SearchParameters, query_of(http))
        checked_int(given.limit, "the limit", 1, MAX_WEB_HITS)
        answer = dispatch.ask(Context(table=table), msgspec.convert(given, SearchRequest, from_attributes=True))
        return StreamingResponse(searches.lines(answer.result, answer.warnings), media_type="application/x-ndjson")

    return [
        queues.route("/api/worlds", listed, WorkQueue.QUICK),
        queues.route("/api/card", seed_card, WorkQueue.DRAWINGS),
        Route("/api/world-file", _world_file, methods=["POST"]),
        Route("/api/search", search, methods=["POST"]),
    ]
