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

from worldgen.base import files, warning_log
from worldgen.base.errors import InputError, page_text
from worldgen.base.limits import MAX_BLUEPRINT_BYTES, MAX_UPLOAD_BYTES, MAX_WEB_HITS
from worldgen.compiled.threads import one_thread
from worldgen.game.seeds import MAX_SEED, MIN_SEED
from worldgen.render.png import png_bytes
from worldgen.saves.folders import without_account
from worldgen.saves.metadata import MAX_FILE_BYTES
from worldgen.seedsearch.query.query import Query
from worldgen.web import answers, tiles
from worldgen.web.guard import guarded
from worldgen.web.menus import edition
from worldgen.web.opening import address_of
from worldgen.web.page_routes import held_of, page_questions
from worldgen.web.query_string import SEED, QueryString, capped
from worldgen.web.questions import Download, Lane, Question
from worldgen.web.routes import questions, tile_named
from worldgen.web.searches import Searches
from worldgen.web.shelf import HeldWorld
from worldgen.web.uploads import DroppedFiles, dropped_world
from worldgen.web.workshop import Workshop
from worldgen.web.worlds import Worlds

Endpoint = Callable[[Request], Awaitable[Response]]

_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def _json(record: Any, status: int = 200) -> Response:
    text = without_account(json.dumps(record, allow_nan=False))
    return Response(text, status, {"Cache-Control": "no-store"}, "application/json")


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    if isinstance(error, MemoryError):
        return _json({"error": "this computer is out of memory"}, 503)
    if isinstance(error, OSError):
        return _json({"error": f"this computer cannot do that now: {files.os_error_text(error)}"}, 503)
    return _json({"error": page_text(error) if isinstance(error, InputError) else str(error)}, 400)


def _static_routes() -> list[Route]:
    """Give each of the page's files a route of its own, so that no request names a file."""

    def route(path: str, content: bytes, media_type: str) -> Route:
        async def endpoint(_: Request) -> Response:
            return Response(content, headers={"Cache-Control": "no-cache"}, media_type=media_type)

        return Route(path.removesuffix("index.html"), endpoint)

    root = resources.files("worldgen.web") / "static"
    return [
        route(prefix + file.name, file.read_bytes(), media_type)
        for prefix, folder in (("/", root), *((f"/{name}/", root / name) for name in ("map", "tools", "vendor")))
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
    def __init__(self, worlds: Worlds, searches: Searches, workshop: Workshop) -> None:
        self._worlds, self._searches, self._workshop = worlds, searches, workshop
        self._turns = {lane: anyio.Semaphore(lane.width) for lane in Lane}

    def of(self, question: Question) -> Endpoint:
        """Return the endpoint that answers a question."""

        async def endpoint(request: Request) -> Response:
            asked = QueryString(request, question.parameters)
            with warning_log.collecting(quiet=True):
                found = await _in_turn(request, self._turns[question.lane], lambda: question.answer(asked))
                if isinstance(found, Download):
                    return Response(found.content, headers={"Cache-Control": "no-store"}, media_type=found.media_type)
                return _json(warning_log.with_warnings(found))

        return endpoint

    async def tile(self, request: Request) -> Response:
        """A tile, drawn on one core, since a page asks for many. With a `save`, it has that world's fog."""
        asked, view = QueryString(request, (*SEED, "layer", "edition", "save")), tile_named(**request.path_params)

        def draw() -> bytes:
            style, held = tiles.tile_style(asked.text("layer", default="biomes")), held_of(self._worlds, asked)
            with one_thread():
                fog = held.fog if held else None
                return png_bytes(tiles.draw_tile(self._worlds.terrain(asked.seed()), view, style, fog))

        content = await _in_turn(request, self._turns[Lane.QUICK], draw)
        lasts = asked.texts("edition") == [edition()] and "save" not in asked
        caching = {"Cache-Control": "private, max-age=3600" if lasts else "no-store"}
        return Response(content, headers=caching, media_type="image/png")

    async def world_file(self, request: Request) -> Response:
        """What an uploaded world file says."""
        return _json(answers.world_file(await capped(request, MAX_FILE_BYTES).body()))

    async def dropped_world(self, request: Request) -> Response:
        """Hold the world whose files are in a form. Of several, list the names, unless `world` is one of them."""
        asked, body = QueryString(request, ("world",)), capped(request, MAX_UPLOAD_BYTES).stream()
        with DroppedFiles(request.headers.get("content-type", "")) as dropped, warning_log.collecting(quiet=True):
            async for block in body:
                await anyio.to_thread.run_sync(dropped.write, block)
            choice = asked.text("world") if "world" in asked else None
            found = await _in_turn(request, self._turns[Lane.FILES], lambda: dropped_world(dropped.finish(), choice))
            if not isinstance(found, HeldWorld):
                return _json({"worlds": found})
            self._worlds.shelf.keep(found)
            return _json(warning_log.with_warnings(address_of(found)))

    async def dropped_blueprint(self, request: Request) -> Response:
        """Hold the blueprint that is the body. Its `name` is only shown, and tells its format."""
        name, content = QueryString(request, ("name",)).text("name"), await capped(request, MAX_BLUEPRINT_BYTES).body()
        key = await _in_turn(request, self._turns[Lane.WORKSHOP], lambda: self._workshop.take(content, name[-200:]))
        return _json({"key": key})

    async def search(self, request: Request) -> Response:
        """A search, as a stream of JSON lines."""
        asked = QueryString(request, ("want", "avoid", "prefer", "worldgen_version", "start", "limit"))
        start, limit = asked.whole("start", MIN_SEED, MAX_SEED, 0), asked.whole("limit", 1, MAX_WEB_HITS, 10)
        query = Query.of(
            want=asked.texts("want"),
            avoid=asked.texts("avoid"),
            worldgen_version=asked.version(),
            exhaustive=False,
            start=start,
            table=self._worlds.table,
            prefer=asked.texts("prefer"),
        )
        return StreamingResponse(self._searches.lines(query, limit), media_type="application/x-ndjson")


def create_app(worlds: Worlds, searches: Searches, save_dir: str | None) -> ASGIApp:
    """Return the app."""
    workshop = Workshop()
    ends, answered = (
        _Endpoints(worlds, searches, workshop),
        questions(worlds, save_dir) + page_questions(worlds, workshop),
    )
    routes = [
        Route("/tiles/{zoom}/{column}/{row}.png", ends.tile),
        *(Route(question.path, ends.of(question)) for question in answered),
        Route("/api/world-file", ends.world_file, methods=["POST"]),
        Route("/api/page/world", ends.dropped_world, methods=["POST"]),
        Route("/api/page/blueprint", ends.dropped_blueprint, methods=["POST"]),
        Route("/api/search", ends.search, methods=["POST"]),
        *_static_routes(),
    ]
    refusals: dict[Any, Any] = dict.fromkeys(
        (InputError, HTTPException, ClientDisconnect, OSError, MemoryError), _refusal
    )
    return guarded(Starlette(routes=routes, exception_handlers=refusals))
