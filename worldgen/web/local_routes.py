"""The routes that only the server has: those about this computer's worlds, and those that need Pillow."""

import functools
from pathlib import Path

from worldgen import dispatch
from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_MAP_PX, MIN_MAP_PX
from worldgen.compiled.threads import one_thread
from worldgen.context.context import Context
from worldgen.questions.requests import arguments_in, parse_request
from worldgen.questions.requests.files import MapRequest
from worldgen.questions.requests.seeds import WorldsRequest
from worldgen.questions.worlds import listed_world
from worldgen.render.image import png_file
from worldgen.render.map.picture import draw_map
from worldgen.saves.metadata import parse_record
from worldgen.web import world_info
from worldgen.web.endpoints import Query, Reply, Route, WorkQueue
from worldgen.web.share.asking import asked_share
from worldgen.web.share.page import shared_page
from worldgen.web.world_cache import WorldCache, split_query

_LARGEST_PICTURE_PX = MAX_MAP_PX // 2


def _picture(worlds: WorldCache, query: Query) -> Reply:
    context, rest = worlds.split(query)
    centre = [value for axis in "xz" for value in rest.pop(axis, ())] or None
    if centre and len(centre) != 2:
        raise InputError("give the map's centre as one x and one z")
    request = parse_request(MapRequest, arguments_in(MapRequest, rest) | {"centre": centre})
    if request.size is not None:
        checked_int(request.size, "the map's size", MIN_MAP_PX, _LARGEST_PICTURE_PX, " px")
    return Reply(png_file(dispatch.ask(context, request, draw_map).result))


def _share(worlds: WorldCache, query: Query) -> Reply:
    with one_thread():  # The other cores stay free for the map.
        context, request, trip = asked_share(worlds, query)
        answer = dispatch.ask(context, request, functools.partial(shared_page, trip=trip))
    return Reply(answer.result.content, "application/octet-stream")


def _address(worlds: WorldCache, query: Query) -> world_info.Address:
    if not (stored := worlds.store.find(split_query(query)[0].save or "", afresh=True)):
        raise InputError("that world is no longer on this computer")
    return world_info.address_of(stored)


def _listed(worlds: WorldCache, _: Query) -> object:
    save_dir = worlds.store.save_dir
    return dispatch.ask(Context(), WorldsRequest(None if save_dir is None else str(save_dir))).document()


def world_in_file(content: bytes) -> object:
    """Return the entry of `worlds` for the content of a world's record."""
    try:
        world = parse_record(content, Path())
    except InputError as error:
        raise InputError(f"this is not a usable world file: {error}; give the world's .fwl or .fwl2 file") from None
    return listed_world(world, is_upload=True)


def local_routes(worlds: WorldCache) -> list[Route]:
    return [
        Route("/api/map.png", functools.partial(_picture, worlds)),
        Route("/api/share", functools.partial(_share, worlds), WorkQueue.DRAWINGS),
        Route("/api/worlds", functools.partial(_listed, worlds), WorkQueue.QUICK),
        Route("/api/stored", lambda _: world_info.listed_worlds(worlds.store), WorkQueue.FILES),
        Route("/api/address", functools.partial(_address, worlds), WorkQueue.FILES),
    ]
