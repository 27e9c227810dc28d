"""The routes about a world: one for each question, one for tiles, and one for what the page opens."""

import functools

from worldgen import dispatch
from worldgen.base.checks import checked_int
from worldgen.compiled.threads import one_thread
from worldgen.questions.requests import Request, all_questions, request_in
from worldgen.render.png import png_bytes
from worldgen.web import tiles, world_info
from worldgen.web.endpoints import Query, Reply, Route, WorkQueue
from worldgen.web.world_cache import WorldCache

TILE_PATH = "/tiles/{zoom}/{column}/{row}.png"


class _TileRequest(Request):
    zoom: int
    column: int
    row: int
    layer: str = "biomes"
    edition: str = ""

    def __post_init__(self) -> None:
        checked_int(self.zoom, "the zoom", 0, tiles.FINEST_ZOOM)
        for index in (self.column, self.row):
            checked_int(index, "a tile's column and row", 0, 2**self.zoom - 1)


def _question(worlds: WorldCache, name: str, query: Query) -> object:
    context, rest = worlds.split(query)
    if name == "variants" and context.given_seed is None:
        name, rest = "variant_table", {key: it for key, it in rest.items() if key not in ("locations", "all")}
    if name == "hunt" and rest.keys() & {"x", "z"}:
        rest["from"] = [" ".join(value for axis in "xz" for value in rest.pop(axis, ["0"])), *rest.get("from", ())]
    return dispatch.ask_json(context, name, rest, with_blocks=rest.pop("blocks", None) == ["1"])


def _tile(worlds: WorldCache, query: Query) -> Reply:
    context, rest = worlds.split(query)
    request = request_in(_TileRequest, rest)
    view, style = tiles.tile_view(request.zoom, request.column, request.row), tiles.tile_style(request.layer)
    with one_thread():  # A page asks for many.
        content = png_bytes(tiles.draw_tile(worlds.terrain(context.seed), view, style, context)[..., :3])
    lasts = request.edition == tiles.edition() and context.fog_choice is None
    return Reply(content, caching="private, max-age=3600" if lasts else "no-store")


def world_routes(worlds: WorldCache) -> list[Route]:
    queue_if_slow = {True: WorkQueue.PLANS, False: WorkQueue.WORLDS}
    questions = (
        Route(f"/api/{name}", functools.partial(_question, worlds, name), queue_if_slow[request.is_slow])
        for name, request in all_questions().items()
        if request.is_served
    )
    return [
        Route(TILE_PATH, functools.partial(_tile, worlds), WorkQueue.QUICK),
        *questions,
        Route("/api/opened", functools.partial(world_info.world_info, worlds), WorkQueue.FILES),
    ]
