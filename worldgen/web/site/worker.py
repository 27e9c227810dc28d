"""One worker's answers. It does a single job at a time, and imports only what its jobs need."""

import functools
import re
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, Any

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.context.context import Context
from worldgen.game.tables.locations import location_types
from worldgen.questions.answer import to_plain
from worldgen.questions.requests.checks import SelftestRequest
from worldgen.web.endpoints import REFUSED, Query, Reply, Route, parsed_query, refusal, reply_of
from worldgen.web.routes import TILE_PATH, world_routes
from worldgen.web.save_store import SaveStore
from worldgen.web.world_cache import WorldCache

if TYPE_CHECKING:
    from worldgen.web.building_routes import BuildingCache

DroppedFile = tuple[str, Iterable[Any]]  # Its path, and its content as JavaScript's array buffers.
_MOMENT_S = 0.15
_TILE = re.compile(TILE_PATH.format(**{name: rf"(?P<{name}>\d+)" for name in ("zoom", "column", "row")}))


def _content_of(files: Iterable[DroppedFile]) -> bytes:
    return b"".join(block.to_bytes() for _, blocks in files for block in blocks)


class SiteWorker:
    """Answers the routes that the page uses.

    `encode_tile` takes RGBA pixels, their side and a quality from 0 to 1. It gives a file's media type and base64.
    """

    def __init__(self, encode_tile: Callable[[bytes, int, float], Awaitable[tuple[str, str]]]) -> None:
        # A worker's memory never shrinks, so it keeps few worlds.
        self._worlds = WorldCache(Context(), SaveStore(None), with_grids=1, terrain_only=2)
        self._routes, self._encode_tile = {route.path: route for route in world_routes(self._worlds)}, encode_tile

    @functools.cached_property
    def _buildings(self) -> "BuildingCache":
        from worldgen.web.building_routes import BuildingCache

        return BuildingCache()

    def _route(self, path: str) -> Route:
        if path in ("/api/card", "/api/verdict"):
            from worldgen.web.cards import card_routes

            return next(route for route in card_routes(self._worlds) if route.path == path)
        if path not in self._routes:
            from worldgen.web.downloads import download_routes

            self._routes |= {route.path: route for route in download_routes(self._worlds)}
        if path not in self._routes:
            from worldgen.web.building_routes import building_routes

            self._routes |= {route.path: route for route in building_routes(self._worlds, self._buildings)}
        if path not in self._routes:
            raise InputError("there is no such route")
        return self._routes[path]

    def _dropped_world(self, query: Query, files: Iterable[DroppedFile]) -> object:
        """The page chooses the world's `key`, since it hands the same files to each worker that needs them.

        `uses_opened` tells it that the files were only characters, which are of no use without the world in `save`.
        """
        from worldgen.saves.temporary import TemporaryTree
        from worldgen.web.uploads import add_dropped, hold_world

        tree, store, [key] = TemporaryTree(), self._worlds.store, query["key"]
        opened = store.find(query["save"][0]) if "save" in query else None
        try:
            for name, blocks in files:
                add_dropped(tree, name, (block.to_bytes() for block in blocks))
            answer = to_plain(hold_world(store, tree, query, key))
        finally:
            tree.delete()
        held = store.find(key)
        return {**answer, "uses_opened": bool(held and opened and held.file is opened.file)}

    def _place_more_locations(self, query: Query) -> dict[str, bool]:
        """Go on placing a world's locations for a moment. A save has them already."""
        stages, until = self._worlds.split(query)[0].stages, time.perf_counter() + _MOMENT_S
        for location_type in (
            () if stages.saved or stages.locations_error else location_types()[stages.placer.types_done :]
        ):
            stages.placer.rows_of(location_type)
            if time.perf_counter() > until:
                return {"done": False}
        return {"done": True}

    def _work(self, path: str, query: Query, files: Iterable[DroppedFile]) -> object:
        if tile := _TILE.fullmatch(path):
            return self._routes[TILE_PATH].answer({**query, **{name: [it] for name, it in tile.groupdict().items()}})
        if path == "/api/world":
            return self._dropped_world(query, files)
        if path == "/api/blueprint":
            return self._buildings.add_file(query, _content_of(files))
        if path == "/api/pin-file":
            return self._worlds.add_pins(query, _content_of(files))
        if path == "/api/table-file":
            return self._worlds.add_table(query, _content_of(files))
        if path == "/api/menus":
            from worldgen.web.page_constants import menus

            return menus(self._worlds.split(query)[0].table, ())  # The page knows already which routes are slow.
        if path == "/api/place-more-locations":
            return self._place_more_locations(query)
        if path == "/api/selftest":
            return dispatch.ask(Context(), SelftestRequest()).document()
        return self._route(path).answer(query)

    async def _share(self, query: Query) -> Reply:
        from worldgen.web.share.asking import asked_share
        from worldgen.web.share.page import shared_page
        from worldgen.web.share.tiles import QUALITY, Ground, each_tile

        (context, request, trip), media_type, tiles = asked_share(self._worlds, query), "", {}
        for name, pixels in each_tile(context, lambda pixels: pixels):
            media_type, tiles[name] = await self._encode_tile(pixels.tobytes(), len(pixels), QUALITY / 100)
        make = functools.partial(shared_page, ground_of=lambda _: Ground(media_type, tiles), trip=trip)
        return Reply(dispatch.ask(context, request, make).result.content, "application/octet-stream")

    async def answer(self, path: str, query_text: str, files: Iterable[DroppedFile]) -> Reply:
        """Answer a request. `files` are those that were dropped."""
        try:
            query = parsed_query(query_text.encode())
            if path == "/api/share":
                return await self._share(query)
            return reply_of(lambda: self._work(path, query, files))
        except MemoryError:
            raise  # The page ends this worker.
        except REFUSED as error:
            return refusal(error)
