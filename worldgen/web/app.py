"""The Starlette app: it turns requests into work on threads, a few at a time, and answers into responses."""

import json
from collections.abc import Awaitable, Callable
from importlib import resources
from typing import Any

import anyio
import anyio.to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_WEB_HITS
from worldgen.compiled.threads import one_thread, thread_count
from worldgen.game.seeds import MAX_SEED, MIN_SEED
from worldgen.saves.metadata import MAX_FILE_BYTES
from worldgen.seedsearch.query.query import Query
from worldgen.web import answers, pictures
from worldgen.web.guard import guarded
from worldgen.web.query_string import SEED, QueryString, capped_body
from worldgen.web.routes import Question, questions, tile_named
from worldgen.web.searches import Searches
from worldgen.web.worlds import Worlds

Endpoint = Callable[[Request], Awaitable[Response]]

_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_WHOLE_WORLD_JOBS = 2  # At once. Each takes up to 100 MB while it runs.


def _json(record: Any, status: int = 200) -> Response:
    return Response(json.dumps(record, allow_nan=False), status, {"Cache-Control": "no-store"}, "application/json")


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    return _json({"error": str(error)}, 400)


def _static_routes() -> list[Route]:
    """Give each of the page's files a route of its own, so that no request names a file."""

    def route(path: str, content: bytes, media_type: str) -> Route:
        async def endpoint(_: Request) -> Response:
            return Response(content, headers={"Cache-Control": "no-cache"}, media_type=media_type)

        return Route(path.removesuffix("index.html"), endpoint)

    root = resources.files("worldgen.web") / "static"
    return [
        route(prefix + file.name, file.read_bytes(), media_type)
        for prefix, folder in (("/", root), ("/vendor/", root / "vendor"))
        for file in folder.iterdir()
        if (media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
    ]


async def _in_turn(request: Request, turns: anyio.Semaphore, work: Callable[[], Any]) -> Any:
    """Do some work on a thread, unless the browser has moved on while it waited."""
    async with turns:
        if await request.is_disconnected():
            raise ClientDisconnect
        return await anyio.to_thread.run_sync(work)


class _Endpoints:
    def __init__(self, worlds: Worlds, searches: Searches) -> None:
        self._worlds, self._searches = worlds, searches
        self._slow, self._quick = anyio.Semaphore(_WHOLE_WORLD_JOBS), anyio.Semaphore(thread_count())

    def of(self, question: Question) -> Endpoint:
        """Return the endpoint that answers a question."""
        turns = self._slow if question.needs_whole_world else self._quick

        async def endpoint(request: Request) -> Response:
            asked = QueryString(request, question.parameters)
            found = await _in_turn(request, turns, lambda: question.answer(asked))
            return Response(found, media_type="image/png") if isinstance(found, bytes) else _json(found)

        return endpoint

    async def tile(self, request: Request) -> Response:
        """A tile, drawn on one core, since a page asks for many."""
        asked, view = QueryString(request, (*SEED, "layer")), tile_named(**request.path_params)

        def draw() -> bytes:
            style = pictures.tile_style(asked.text("layer", default="biomes"))
            with one_thread():
                return pictures.tile(self._worlds, view=view, style=style, seed=asked.seed())

        content = await _in_turn(request, self._quick, draw)
        return Response(content, headers={"Cache-Control": "private, max-age=3600"}, media_type="image/png")

    async def world_file(self, request: Request) -> Response:
        """What an uploaded world file says."""
        return _json(answers.world_file(await capped_body(request, MAX_FILE_BYTES)))

    async def search(self, request: Request) -> Response:
        """A search, as a stream of JSON lines."""
        asked = QueryString(request, ("want", "avoid", "worldgen_version", "start", "limit"))
        start, limit = asked.whole("start", MIN_SEED, MAX_SEED, 0), asked.whole("limit", 1, MAX_WEB_HITS, 10)
        query = Query.of(
            want=asked.texts("want"),
            avoid=asked.texts("avoid"),
            worldgen_version=asked.version(),
            exhaustive=False,
            start=start,
            table=self._worlds.table,
        )
        return StreamingResponse(self._searches.lines(query, limit), media_type="application/x-ndjson")


def create_app(worlds: Worlds, searches: Searches, save_dir: str | None) -> ASGIApp:
    """Return the app."""
    ends = _Endpoints(worlds, searches)
    routes = [
        Route("/tiles/{zoom}/{column}/{row}.png", ends.tile),
        *(Route(question.path, ends.of(question)) for question in questions(worlds, save_dir)),
        Route("/api/world-file", ends.world_file, methods=["POST"]),
        Route("/api/search", ends.search, methods=["POST"]),
        *_static_routes(),
    ]
    refusals: dict[Any, Any] = dict.fromkeys((InputError, HTTPException, ClientDisconnect), _refusal)
    return guarded(Starlette(routes=routes, exception_handlers=refusals))
