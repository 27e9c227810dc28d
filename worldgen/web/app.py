"""The Starlette app. It keeps other web sites out, since any page that the user has open can send it requests."""

import mimetypes
import secrets
from collections.abc import Awaitable, Callable

import anyio.to_thread
from starlette import routing
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from worldgen.base.limits import MAX_BLUEPRINT_BYTES, MAX_PIN_FILE_BYTES, MAX_UPLOAD_BYTES
from worldgen.context.context import Context
from worldgen.game.tables.variant_file import MAX_FILE_BYTES as MAX_TABLE_BYTES
from worldgen.saves.metadata import MAX_FILE_BYTES
from worldgen.web.building_routes import BuildingCache, building_routes
from worldgen.web.cards import card_routes
from worldgen.web.downloads import download_routes
from worldgen.web.endpoints import REFUSED, Query, Route, WorkQueue, json_reply, refusal
from worldgen.web.form_files import DroppedFiles
from worldgen.web.http_routes import Queues, capped, query_of, response_of
from worldgen.web.local_routes import local_routes, world_in_file
from worldgen.web.page_constants import menus
from worldgen.web.routes import world_routes
from worldgen.web.save_store import SaveStore
from worldgen.web.search_process import SearchProcess
from worldgen.web.search_steps import asked_search
from worldgen.web.uploads import hold_world
from worldgen.web.world_cache import WorldCache

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return response_of(json_reply({"error": error.detail}, error.status_code))
    return response_of(refusal(error))


def _is_from_elsewhere(headers: Headers, path: str) -> bool:
    """Browsers send no Origin for a picture. Another site may still link to the page itself."""
    ours = f"http://{headers.get('host')}"
    is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path != "/"
    return is_embedded or headers.get("origin", ours) != ours


def guarded(app: ASGIApp) -> ASGIApp:
    """Return an app that refuses a foreign Host or Origin, and whose page can load nothing from elsewhere."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-cache")
            await send(message)

        is_refused = scope["type"] == "http" and _is_from_elsewhere(Headers(scope=scope), scope["path"])
        forbidden = JSONResponse({"error": "this server answers only its own page"}, 403)
        await (forbidden if is_refused else app)(scope, receive, send_with_headers)

    return TrustedHostMiddleware(checked, ["127.0.0.1", "localhost"])


def get_routes(worlds: WorldCache, buildings: BuildingCache) -> list[Route]:
    """Return the routes for GET."""
    about_worlds = world_routes, local_routes, card_routes, download_routes
    return [*(route for routes in about_worlds for route in routes(worlds)), *building_routes(worlds, buildings)]


def create_app(served: Context, searches: SearchProcess, save_dir: str | None) -> ASGIApp:
    """Return the app. `served` is the world with which the server was started, and has the variant table."""
    store, queues, buildings = SaveStore(save_dir, served.file), Queues(), BuildingCache()
    worlds = WorldCache(served, store)

    async def drop_world(request: Request) -> Response:
        query, body = query_of(request), capped(request, MAX_UPLOAD_BYTES).stream()
        with DroppedFiles(request.headers.get("content-type", "")) as dropped:
            async for block in body:
                await anyio.to_thread.run_sync(dropped.write, block)
            return await queues.respond(
                request, WorkQueue.FILES, lambda: hold_world(store, dropped.finish(), query, secrets.token_hex(6))
            )

    def dropping(
        add: Callable[[Query, bytes], object], limit_bytes: int, queue: WorkQueue
    ) -> Callable[[Request], Awaitable[Response]]:
        """Return the endpoint that takes one file as its body."""

        async def endpoint(request: Request) -> Response:
            query, content = query_of(request), await capped(request, limit_bytes).body()
            return await queues.respond(request, queue, lambda: add(query, content))

        return endpoint

    async def world_file(request: Request) -> Response:
        return response_of(json_reply(world_in_file(await capped(request, MAX_FILE_BYTES).body())))

    async def search(request: Request) -> Response:
        query = dict(query_of(request))
        lines = searches.lines(*asked_search(worlds.table(query.pop("table", [""])[0]), query))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    routes = get_routes(worlds, buildings)
    routes.append(Route("/api/menus", lambda query: menus(worlds.split(query)[0].table, routes), WorkQueue.QUICK))
    posts = {
        "world": drop_world,
        "blueprint": dropping(buildings.add_file, MAX_BLUEPRINT_BYTES, WorkQueue.BUILDINGS),
        "pin-file": dropping(worlds.add_pins, MAX_PIN_FILE_BYTES, WorkQueue.QUICK),
        "table-file": dropping(worlds.add_table, MAX_TABLE_BYTES, WorkQueue.FILES),
        "world-file": world_file,
        "search": search,
    }
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise.
    served_routes = [
        *map(queues.served, routes),
        *(routing.Route(f"/api/{name}", endpoint, methods=["POST"]) for name, endpoint in posts.items()),
        routing.Mount("/fonts", StaticFiles(packages=[("worldgen_data", "fonts")])),
        routing.Mount("/", StaticFiles(packages=[("worldgen.web", "static")], html=True)),
    ]
    handlers = dict.fromkeys([*REFUSED, HTTPException, ClientDisconnect], _refusal)
    return guarded(Starlette(routes=served_routes, exception_handlers=handlers))
