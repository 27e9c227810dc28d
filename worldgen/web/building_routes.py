"""The routes about a dropped blueprint or a base, with the picture that the page turns.

The last few blueprints and answers are kept, so that turning a building only draws.
"""

import hashlib
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache
from msgspec import Struct
from PIL import Image
from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route

from worldgen import dispatch
from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_BLUEPRINT_BYTES
from worldgen.base.names import resolve
from worldgen.building.blueprint import EXAMPLE, SUFFIX, building_in, example_bytes, mended_stem
from worldgen.building.model import Building
from worldgen.building.writing import blueprint_bytes
from worldgen.context.context import Context
from worldgen.game.positions import DEFAULT_VIEW_DEG, checked_view
from worldgen.questions.answer import Answer
from worldgen.questions.cost import CostResult
from worldgen.questions.fire import FireResult
from worldgen.questions.requests import Request, all_questions, arguments_in, parse_request, request_in
from worldgen.questions.stability import StabilityResult
from worldgen.render import palette
from worldgen.render.buildings import views
from worldgen.render.buildings.answers import draw_result
from worldgen.render.buildings.fire import mark_fireplaces, risk_paint, unharmed_key
from worldgen.render.buildings.stability import support_key, support_paint
from worldgen.render.png import png_bytes
from worldgen.text.blocks import for_page
from worldgen.web.endpoints import Download, Query, Queues, WorkQueue, capped, json_response, query_of
from worldgen.web.world_cache import WorldCache

_MAX_FILES = 4
_LOOKS = "stability", "repair", "cost", "fire"
_MAX_VIEW_PX = 1600


class BuildingCache:
    """One thread uses it at a time."""

    def __init__(self) -> None:
        self._files: LRUCache[str, Building] = LRUCache(_MAX_FILES)
        self._answers: LRUCache[Hashable, Answer[Any, Any]] = LRUCache(len(_LOOKS))

    def add_file(self, content: bytes, name: str) -> str:
        """Read a file, and return the key by which the page names it."""
        key = hashlib.sha256(content + ascii(name).encode()).hexdigest()[:10]
        self._files[key] = building_in(content, name)
        return key

    def _file(self, wanted: type, key: Any) -> Building:
        if wanted is not Building:
            raise TypeError  # `parse_request` words the refusal.
        if key != EXAMPLE and key not in self._files:
            raise InputError("worldgen no longer holds that blueprint; drop it again")
        return building_in(example_bytes(), EXAMPLE) if key == EXAMPLE else self._files[key]

    def answer(self, context: Context, query: Query) -> Answer[Any, Any]:
        """Answer the question that a query's `look` names. The other parameters are those of its request."""
        texts = dict(query)
        look = resolve(texts.pop("look", _LOOKS)[0], _LOOKS, "look")
        if look == "cost":
            texts.pop("ground", None)  # It is for the picture.
        key = context.given_seed, context.save, context.fog_choice, look, repr(sorted(texts.items()))
        if key not in self._answers:
            if look == "repair":
                look, texts["repair"] = "stability", ["1"]
            positions = {name: texts.pop(name) for name in texts.keys() & {"base", "site", "at"}}
            request_type = all_questions()[look]
            request = parse_request(request_type, arguments_in(request_type, texts) | positions, self._file)
            self._answers[key] = dispatch.ask(context, request)
        return self._answers[key]


class KeyEntry(Struct, frozen=True):
    colour: str
    name: str


def colour_key(result: StabilityResult | FireResult) -> list[KeyEntry]:
    if isinstance(result, FireResult):
        risks = [(colour, f"Lost in {share}% of runs" if share else "Rarely lost") for share, colour in palette.RISK]
        entries = risks[::-1] * result.spread.possible + unharmed_key(result.report, result.spread)
    else:
        counts = [(palette.ADDED, "Added", len(result.added)), *support_key(result.stability, len(result.added))]
        entries = [(colour, f"{name}: {count:,}") for colour, name, count in counts if count]
    return [KeyEntry(palette.css(colour), name) for colour, name in entries]


def turned_view(result: StabilityResult | FireResult, heading: float, size_px: tuple[int, int]) -> Image.Image:
    if isinstance(result, StabilityResult):
        return views.angled_view(support_paint(result.stability, len(result.added)), heading, size_px)[0]
    image, camera = views.angled_view(risk_paint(result.report, result.spread), heading, size_px)
    mark_fireplaces(image, camera, result.report, [])
    return image


class _ViewRequest(Request):
    """Without a size, the picture is the one that the command writes."""

    turn: float = DEFAULT_VIEW_DEG
    width: int | None = None
    height: int | None = None


def building_routes(worlds: WorldCache, queues: Queues) -> list[Route]:
    cache = BuildingCache()

    def pictured(query: Query) -> StabilityResult | FireResult:
        """A cost has no picture of its own, and is shown beside that of the building's stability."""
        result = cache.answer(*worlds.split(query)).result
        return pictured({**query, "look": ["stability"]}) if isinstance(result, CostResult) else result

    def described(query: Query) -> object:
        answer, result = cache.answer(*worlds.split(query)), pictured(query)
        more = {
            "blocks": for_page(dispatch.describe(answer)),
            "key": colour_key(result),
            "may_fall": isinstance(result, StabilityResult) and result.stability.most_falling > 0,
            "file_name": mended_stem(result.building, result.building.name) + SUFFIX,
        }
        return answer.document(more)

    def picture(query: Query) -> Download:
        rest = dict(query)
        view = request_in(_ViewRequest, {name: rest.pop(name) for name in query.keys() & {"turn", "width", "height"}})
        heading = checked_view(view.turn)
        if view.width is not None and view.height is not None:
            width, height = (checked_int(side, "a side", 200, _MAX_VIEW_PX) for side in (view.width, view.height))
            return Download(png_bytes(turned_view(pictured(rest), heading, (width, height))))
        return Download(png_bytes(draw_result(pictured(rest), heading)))

    def mended(query: Query) -> Download:
        building = pictured({**query, "look": ["repair"]}).building
        return Download(blueprint_bytes(building, mended_stem(building, building.name)), "application/octet-stream")

    async def dropped(http: HttpRequest) -> Response:
        name, content = query_of(http).get("name", [""])[0], await capped(http, MAX_BLUEPRINT_BYTES).body()
        key = await queues.run(http, WorkQueue.BUILDINGS, lambda: cache.add_file(content, name[-200:]))
        return json_response({"key": key})

    return [
        queues.route("/api/building", described, WorkQueue.BUILDINGS),
        queues.route("/api/building.png", picture, WorkQueue.BUILDINGS),
        queues.route("/api/mended", mended, WorkQueue.BUILDINGS),
        Route("/api/blueprint", dropped, methods=["POST"]),
    ]
