"""The Starlette app. It keeps other web sites out, since any page that the user has open can send it requests."""

import mimetypes

import anyio.to_thread
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from worldgen.base import files, warning_log
from worldgen.base.errors import InputError, KernelError
from worldgen.base.limits import MAX_UPLOAD_BYTES
from worldgen.context.context import Context
from worldgen.questions.answer import to_plain
from worldgen.text.errors import error_for_page
from worldgen.web.building_routes import building_routes
from worldgen.web.endpoints import Queues, WorkQueue, capped, json_response, query_of
from worldgen.web.routes import world_routes
from worldgen.web.save_store import SaveStore, StoredWorld
from worldgen.web.search_process import SearchProcess
from worldgen.web.seed_routes import seed_routes
from worldgen.web.uploads import DroppedFiles, dropped_world
from worldgen.web.world_cache import WorldCache
from worldgen.web.world_info import address_of

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_response({"error": error.detail}, error.status_code)
    if isinstance(error, MemoryError):
        return json_response({"error": "this computer is out of memory"}, 503)
    if isinstance(error, KernelError):
        return json_response({"error": str(error)}, 503)
    if isinstance(error, OSError):
        return json_response({"error": f"this computer cannot do that now: {files.os_error_text(error)}"}, 503)
    return json_response({"error": error_for_page(error) if isinstance(error, InputError) else str(error)}, 400)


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
        refusal = JSONResponse({"error": "this server answers only its own page"}, 403)
        await (refusal if is_refused else app)(scope, receive, send_with_headers)

    return TrustedHostMiddleware(checked, ["127.0.0.1", "localhost"])


def create_app(served: Context, searches: SearchProcess, save_dir: str | None) -> ASGIApp:
    """Return the app. `served` is the world with which the server was started, and has the variant table."""
    store, queues = SaveStore(save_dir, served.file), Queues()
    worlds = WorldCache(served, store)

    async def drop(request: Request) -> Response:
        """Hold the world whose files are in a form. Of several, list the names, unless `world` is one of them.

        Characters without a world belong to the one that `save` names.
        """
        query, body = query_of(request), capped(request, MAX_UPLOAD_BYTES).stream()
        [name], [key] = query.get("world", [None])[:1], query.get("save", [""])[:1]
        with DroppedFiles(request.headers.get("content-type", "")) as dropped, warning_log.collecting(quiet=True):
            async for block in body:
                await anyio.to_thread.run_sync(dropped.write, block)
            found = await queues.run(
                request,
                WorkQueue.FILES,
                lambda: dropped_world(dropped.finish(), name, store.find(key) if key else None),
            )
            if not isinstance(found, StoredWorld):
                return json_response({"worlds": found})
            store.keep(found)
            return json_response(warning_log.with_warnings(to_plain(address_of(found))))

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry can say otherwise.
    routes = [
        *world_routes(worlds, queues),
        *seed_routes(worlds, queues, searches),
        *building_routes(worlds, queues),
        Route("/api/world", drop, methods=["POST"]),
        Mount("/", StaticFiles(packages=[("worldgen.web", "static")], html=True)),
    ]
    errors = InputError, HTTPException, ClientDisconnect, OSError, MemoryError, KernelError
    return guarded(Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, _refusal)))
