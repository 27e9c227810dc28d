"""Files and pictures that the page puts together: a new world, waypoints, the guide and a forecast's timeline."""

import base64
import functools
from pathlib import Path

from msgspec import Struct

from worldgen import dispatch
from worldgen.base.warning_log import warn
from worldgen.context.context import Context
from worldgen.game.modifier_keys import achievements_warning
from worldgen.questions.requests import request_in
from worldgen.questions.requests.plans import RouteRequest
from worldgen.questions.requests.seeds import NewWorldRequest
from worldgen.questions.requests.weather import ForecastRequest
from worldgen.questions.requests.world import VariantsRequest
from worldgen.text.blocks import Block, Paragraph
from worldgen.text.modifiers import modifiers_text
from worldgen.web.endpoints import Query, Route, WorkQueue
from worldgen.web.world_cache import WorldCache


class ZippedWorld(Struct, frozen=True):
    zip: str  # As base64.
    blocks: list[Block]


def _zipped_world(context: Context, request: NewWorldRequest) -> ZippedWorld:
    from worldgen.questions.new import planned_world
    from worldgen.saves.creating import zipped
    from worldgen.text.new import describe_use

    world = planned_world(context, request, Path())
    warn(*filter(None, [achievements_warning(world.keys)]))
    blocks = [Paragraph(f"Modifiers: {modifiers_text(world.modifiers)}."), *describe_use(world.name)]
    return ZippedWorld(base64.b64encode(zipped(world)).decode(), blocks)


def _new_world(worlds: WorldCache, query: Query) -> object:
    context, rest = worlds.split(query)
    return dispatch.ask(Context(context.seed), request_in(NewWorldRequest, rest), _zipped_world).document()


def _guide_picture(worlds: WorldCache, query: Query) -> object:
    from worldgen.render.guide.world_guide import world_guide
    from worldgen.web.pictures import picture_for_page

    context, rest = worlds.split(query)
    return picture_for_page(world_guide(dispatch.ask(context, request_in(VariantsRequest, rest))))


def _forecast_picture(worlds: WorldCache, query: Query) -> object:
    from worldgen.render.charts.timeline import timeline
    from worldgen.web.pictures import picture_for_page

    context, rest = worlds.split(query)
    return picture_for_page(timeline(dispatch.ask(context, request_in(ForecastRequest, rest)).result, is_narrow=True))


def _route_waypoints(worlds: WorldCache, query: Query) -> object:
    from worldgen.exports.plans import waypoint_text

    context, rest = worlds.split(query)
    return {"text": waypoint_text(dispatch.ask(context, request_in(RouteRequest, rest)).result)}


def download_routes(worlds: WorldCache) -> list[Route]:
    return [
        Route("/api/new-world", functools.partial(_new_world, worlds), WorkQueue.QUICK),
        Route("/api/guide-picture", functools.partial(_guide_picture, worlds), WorkQueue.DRAWINGS),
        Route("/api/forecast-picture", functools.partial(_forecast_picture, worlds), WorkQueue.WORLDS),
        Route("/api/route-waypoints", functools.partial(_route_waypoints, worlds), WorkQueue.PLANS),
    ]
