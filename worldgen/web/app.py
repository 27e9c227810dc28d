"""The routes."""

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
from worldgen.reports.headers import Record
from worldgen.reports.saves import worlds_report
from worldgen.saves.finding import list_worlds
from worldgen.saves.metadata import MAX_FILE_BYTES
from worldgen.seedsearch.query.query import Query
from worldgen.web import answers, pictures
from worldgen.web.guard import guarded
from worldgen.web.parameters import SEED, SETTINGS, Parameters, capped_body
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
    def __init__(self, worlds: Worlds, searches: Searches, save_dir: str | None) -> None:
        self._worlds, self._searches, self._save_dir = worlds, searches, save_dir
        self._slow, self._quick = anyio.Semaphore(_WHOLE_WORLD_JOBS), anyio.Semaphore(thread_count())

    def of(self, answer: Callable[[Worlds, Parameters], Any], *allowed: str, slow: bool = True) -> Endpoint:
        """Return the endpoint of a function that gives a record or a PNG."""

        async def endpoint(request: Request) -> Response:
            asked = Parameters(request, allowed)
            found = await _in_turn(request, self._slow if slow else self._quick, lambda: answer(self._worlds, asked))
            return Response(found, media_type="image/png") if isinstance(found, bytes) else _json(found)

        return endpoint

    def saved_worlds(self, _: Worlds, __: Parameters) -> Record:
        """This computer's worlds."""
        return worlds_report(list_worlds(self._save_dir))

    async def tile(self, request: Request) -> Response:
        """A tile, drawn on one core, since a page asks for many."""
        asked, view = Parameters(request, (*SEED, "layer")), pictures.tile_view(**request.path_params)

        def draw() -> bytes:
            with one_thread():
                return pictures.tile(self._worlds, asked, view)

        content = await _in_turn(request, self._quick, draw)
        return Response(content, headers={"Cache-Control": "private, max-age=3600"}, media_type="image/png")

    async def world_file(self, request: Request) -> Response:
        """An uploaded world."""
        return _json(answers.world_file(await capped_body(request, MAX_FILE_BYTES)))

    async def search(self, request: Request) -> Response:
        """A search, as a stream of JSON lines."""
        asked = Parameters(request, ("want", "avoid", "worldgen_version", "start", "limit"))
        start, limit = asked.whole("start", MIN_SEED, MAX_SEED, 0), asked.whole("limit", 1, MAX_WEB_HITS, 10)
        query = Query.of(asked.texts("want"), asked.texts("avoid"), asked.version(), False, start, self._worlds.table)
        return StreamingResponse(self._searches.lines(query, limit), media_type="application/x-ndjson")


def create_app(worlds: Worlds, searches: Searches, save_dir: str | None) -> ASGIApp:
    """Return the app."""
    ends = _Endpoints(worlds, searches, save_dir)
    picture = "size", "x", "z", "radius", "variant", "layer", "places", "rings"
    routes = [
        Route("/tiles/{zoom}/{column}/{row}.png", ends.tile),
        Route("/api/map.png", ends.of(pictures.picture, *SEED, *SETTINGS, *picture)),
        Route("/api/seed", ends.of(answers.seed, *SEED, slow=False)),
        Route("/api/menus", ends.of(answers.menus, slow=False)),
        Route("/api/worlds", ends.of(ends.saved_worlds, slow=False)),
        Route("/api/variants", ends.of(answers.variants, *SEED, *SETTINGS)),
        Route("/api/outlines", ends.of(answers.outlines, *SEED, *SETTINGS)),
        Route("/api/at", ends.of(answers.at, *SEED, *SETTINGS, "x", "z")),
        Route("/api/locations", ends.of(answers.locations, *SEED, "type")),
        Route("/api/hunt", ends.of(answers.hunt, *SEED, *SETTINGS, "creature", "stars", "x", "z", "limit")),
        Route("/api/world-file", ends.world_file, methods=["POST"]),
        Route("/api/search", ends.search, methods=["POST"]),
        *_static_routes(),
    ]
    refusals: dict[Any, Any] = dict.fromkeys((InputError, HTTPException, ClientDisconnect), _refusal)
    return guarded(Starlette(routes=routes, exception_handlers=refusals))
