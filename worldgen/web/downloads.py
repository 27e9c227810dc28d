"""Files and pictures that the page puts together: a new world, waypoints, the guide and a forecast's timeline."""

import base64
import functools
from pathlib import Path

from msgspec import Struct

from worldgen import dispatch
from worldgen.base.names import resolve
from worldgen.base.warning_log import warn
from worldgen.context.context import Context
from worldgen.game.modifier_keys import achievements_warning
from worldgen.game.pin_files import PINNACLE_SUFFIX, pinnacle_file, waypoint_lines
from worldgen.questions.requests import request_in, request_type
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


class PinFiles(Struct, frozen=True):
    """The same points for two mods, each with what a player should know."""

    text: str
    text_advice: list[str]
    pinnacle: str  # As base64.
    pinnacle_advice: list[str]
    pinnacle_name: str


def _waypoints(worlds: WorldCache, query: Query) -> PinFiles:
    """Return the points of the question that `of` names, or else the page's own pins."""
    from worldgen.exports.plans import waypoints_of
    from worldgen.text.pins import advice_on_mods

    context, rest = worlds.split(query)
    question = resolve(rest.pop("of", ["own"])[0], ("own", "find", "route", "sites", "hunt"), "question")
    if question == "own":
        pins = [pin for pin in context.pins if pin.source == "given"]
    else:
        pins = waypoints_of(dispatch.ask(context, request_in(request_type(question), rest)).result, names=True)
    name, packed = f"{question}{PINNACLE_SUFFIX}", base64.b64encode(pinnacle_file(pins)).decode()
    return PinFiles(waypoint_lines(pins), list(advice_on_mods()), packed, list(advice_on_mods([name])), name)


def _share_holdings(worlds: WorldCache, query: Query) -> object:
    from worldgen.web.share.asking import holdings_in_words

    return holdings_in_words(worlds, query)


def download_routes(worlds: WorldCache) -> list[Route]:
    return [
        Route("/api/new-world", functools.partial(_new_world, worlds), WorkQueue.QUICK),
        Route("/api/guide-picture", functools.partial(_guide_picture, worlds), WorkQueue.DRAWINGS),
        Route("/api/forecast-picture", functools.partial(_forecast_picture, worlds), WorkQueue.WORLDS),
        Route("/api/waypoints", functools.partial(_waypoints, worlds), WorkQueue.PLANS),
        Route("/api/share-holdings", functools.partial(_share_holdings, worlds), WorkQueue.PLANS),
    ]
