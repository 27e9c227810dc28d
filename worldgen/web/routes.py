"""The routes about a world: one for each question, and those for pictures, stored worlds and the shared file."""

import functools

from starlette.routing import Route

from worldgen import dispatch
from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_MAP_PX, MIN_MAP_PX
from worldgen.compiled.threads import one_thread
from worldgen.questions.requests import Request, all_questions, arguments_in, parse_request, request_in
from worldgen.questions.requests.files import MapRequest, ShareRequest
from worldgen.render.map.picture import draw_map
from worldgen.render.png import png_bytes
from worldgen.web import tiles, world_info
from worldgen.web.endpoints import Download, Query, Queues, WorkQueue
from worldgen.web.page_constants import edition, menus
from worldgen.web.share.page import shared_page
from worldgen.web.world_cache import WorldCache, split_query

_LARGEST_PICTURE_PX = MAX_MAP_PX // 2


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
        name, _ = "variant_table", rest.pop("locations", None)
    if name == "hunt" and rest.keys() & {"x", "z"}:
        rest["from"] = [" ".join(value for axis in "xz" for value in rest.pop(axis, ["0"])), *rest.get("from", ())]
    return dispatch.ask_json(context, name, rest, with_blocks=rest.pop("blocks", None) == ["1"])


def _picture(worlds: WorldCache, query: Query) -> Download:
    context, rest = worlds.split(query)
    centre = [value for axis in "xz" for value in rest.pop(axis, ())] or None
    if centre and len(centre) != 2:
        raise InputError("give the map's centre as one x and one z")
    request = parse_request(MapRequest, arguments_in(MapRequest, rest) | {"centre": centre})
    if request.size is not None:
        checked_int(request.size, "the map's size", MIN_MAP_PX, _LARGEST_PICTURE_PX, " px")
    return Download(png_bytes(dispatch.ask(context, request, draw_map).result))


def _tile(worlds: WorldCache, query: Query) -> Download:
    context, rest = worlds.split(query)
    request = request_in(_TileRequest, rest)
    view, style = tiles.tile_view(request.zoom, request.column, request.row), tiles.tile_style(request.layer)
    with one_thread():  # A page asks for many.
        content = png_bytes(tiles.draw_tile(worlds.terrain(context.seed), view, style, context))
    lasts = request.edition == edition() and context.fog_choice is None
    return Download(content, caching="private, max-age=3600" if lasts else "no-store")


def _share(worlds: WorldCache, query: Query) -> Download:
    context, rest = worlds.split(query)
    with one_thread():  # The other cores stay free for the map.
        answer = dispatch.ask(context, request_in(ShareRequest, rest), shared_page)
    return Download(answer.result, "application/octet-stream")


def _address(worlds: WorldCache, query: Query) -> world_info.Address:
    if not (stored := worlds.store.find(split_query(query)[0].save or "", afresh=True)):
        raise InputError("that world is no longer on this computer")
    return world_info.address_of(stored)


def _menus(worlds: WorldCache, queues: Queues) -> dict[str, object]:
    slow = [path.removeprefix("/api/") for path in queues.slow_paths]
    return menus(worlds.served.table) | {"slow": slow}


def world_routes(worlds: WorldCache, queues: Queues) -> list[Route]:
    queue_if_slow = {True: WorkQueue.PLANS, False: WorkQueue.WORLDS}
    questions = (
        queues.route(f"/api/{name}", functools.partial(_question, worlds, name), queue_if_slow[request.is_slow])
        for name, request in all_questions().items()
        if request.is_served
    )
    return [
        queues.route("/tiles/{zoom}/{column}/{row}.png", functools.partial(_tile, worlds), WorkQueue.QUICK),
        *questions,
        queues.route("/api/map.png", functools.partial(_picture, worlds)),
        queues.route("/api/share", functools.partial(_share, worlds), WorkQueue.DRAWINGS),
        queues.route("/api/menus", lambda _: _menus(worlds, queues), WorkQueue.QUICK),
        queues.route("/api/stored", lambda _: world_info.listed_worlds(worlds.store), WorkQueue.FILES),
        queues.route("/api/address", functools.partial(_address, worlds), WorkQueue.FILES),
        queues.route("/api/opened", functools.partial(world_info.world_info, worlds), WorkQueue.FILES),
    ]
