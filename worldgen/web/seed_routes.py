"""The routes about seeds and world files."""

import functools
from pathlib import Path

from starlette.requests import Request as HttpRequest
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_WEB_HITS
from worldgen.compiled.threads import one_thread
from worldgen.game.seeds import MAX_SEED, MIN_SEED
from worldgen.questions.requests import Request, request_in
from worldgen.reports.headers import Record, seed_header
from worldgen.reports.saves import uploaded_world_report, worlds_report
from worldgen.saves.locate import list_worlds
from worldgen.saves.metadata import MAX_FILE_BYTES, parse_record
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.query.query import Query as SearchQuery
from worldgen.web.endpoints import Query, Queues, WorkQueue, capped, json_response, query_of
from worldgen.web.search_process import SearchProcess
from worldgen.web.seed_cards import card
from worldgen.web.world_cache import WorldCache


class _Conditions(Request):
    want: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()


class _CardRequest(_Conditions):
    radius: float = 0


class _SearchRequest(_Conditions):
    worldgen_version: int = 2
    start: int = 0
    limit: int = 10


def _seed(worlds: WorldCache, query: Query) -> Record:
    context, rest = worlds.split(query)
    request_in(Request, rest)
    saved = ["the locations are those of your save, and all else is predicted"] * bool(context.save)
    return seed_header(context.seed) | {"warnings": saved + context.warnings(())}


def _card(worlds: WorldCache, query: Query) -> Record:
    context, rest = worlds.split(query)
    request = request_in(_CardRequest, rest)
    criteria = Criteria.of(request.want, request.avoid, request.prefer, None, context.table)
    with one_thread():  # The other cores stay free for the map.
        return card(context.seed, context.table, criteria, request.radius)


async def _world_file(request: HttpRequest) -> Response:
    content = await capped(request, MAX_FILE_BYTES).body()
    try:
        world = parse_record(content, Path())
    except InputError as error:
        raise InputError(f"this is not a usable world file: {error}; give the world's .fwl or .fwl2 file") from None
    return json_response(uploaded_world_report(world))


def seed_routes(worlds: WorldCache, queues: Queues, searches: SearchProcess) -> list[Route]:
    """Return the routes."""

    async def search(http: HttpRequest) -> Response:
        request = request_in(_SearchRequest, query_of(http))
        query = SearchQuery.of(
            want=request.want,
            avoid=request.avoid,
            worldgen_version=request.worldgen_version,
            exhaustive=False,
            start=checked_int(request.start, "start", MIN_SEED, MAX_SEED),
            table=worlds.served.table,
            prefer=request.prefer,
        )
        lines = searches.lines(query, checked_int(request.limit, "limit", 1, MAX_WEB_HITS))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    return [
        queues.route("/api/seed", functools.partial(_seed, worlds), WorkQueue.QUICK),
        queues.route("/api/worlds", lambda _: worlds_report(list_worlds(worlds.store.save_dir)), WorkQueue.QUICK),
        queues.route("/api/card", functools.partial(_card, worlds), WorkQueue.DRAWINGS),
        Route("/api/world-file", _world_file, methods=["POST"]),
        Route("/api/search", search, methods=["POST"]),
    ]
