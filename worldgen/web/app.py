"""The Starlette app."""

import mimetypes

import anyio.to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from worldgen.base import files, warning_log
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_UPLOAD_BYTES
from worldgen.context.context import Context
from worldgen.questions.answer import to_plain
from worldgen.text.errors import error_for_page
from worldgen.web.building_routes import building_routes
from worldgen.web.endpoints import Queues, WorkQueue, capped, json_response, query_of
from worldgen.web.guard import guarded
from worldgen.web.routes import world_routes
from worldgen.web.save_store import SaveStore, StoredWorld
from worldgen.web.search_process import SearchProcess
from worldgen.web.seed_routes import seed_routes
from worldgen.web.uploads import DroppedFiles, dropped_world
from worldgen.web.world_cache import WorldCache
from worldgen.web.world_info import address_of


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_response({"error": error.detail}, error.status_code)
    if isinstance(error, MemoryError):
        return json_response({"error": "this computer is out of memory"}, 503)
    if isinstance(error, OSError):
        return json_response({"error": f"this computer cannot do that now: {files.os_error_text(error)}"}, 503)
    return json_response({"error": error_for_page(error) if isinstance(error, InputError) else str(error)}, 400)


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
    errors = InputError, HTTPException, ClientDisconnect, OSError, MemoryError
    return guarded(Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, _refusal)))
