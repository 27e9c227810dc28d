"""The routes about a dropped blueprint or a base, with the picture that the page turns.

The last few blueprints and answers are kept, so that turning a building only draws.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from cachetools import LRUCache
from msgspec import Struct

from worldgen import dispatch
from worldgen.base.checks import checked_int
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
from worldgen.questions.requests.buildings import CostRequest
from worldgen.questions.stability import StabilityResult
from worldgen.render import palette
from worldgen.render.buildings import views
from worldgen.render.buildings.answers import draw_result
from worldgen.render.buildings.fire import mark_fireplaces, risk_paint, unharmed_key
from worldgen.render.buildings.plan import plan_view
from worldgen.render.buildings.stability import support_key, support_paint
from worldgen.render.marks import Picture
from worldgen.text.blocks import for_page
from worldgen.web.endpoints import Query, Reply, Route, WorkQueue, name_and_key
from worldgen.web.pictures import picture_for_page
from worldgen.web.sent_files import SentFiles
from worldgen.web.world_cache import WorldCache

_MAX_FILES = 4
_LOOKS = "stability", "repair", "cost", "fire"
_MAX_VIEW_PX = 1600


class BuildingCache:
    """One thread uses it at a time."""

    def __init__(self) -> None:
        self._files = SentFiles[Building](_MAX_FILES, "worldgen no longer holds that blueprint; drop it again")
        self._answers: LRUCache[Hashable, Answer[Any, Any]] = LRUCache(len(_LOOKS))

    def add_file(self, query: Query, content: bytes) -> dict[str, str]:
        """Read the file that has a `name`, and return the `key` by which the page names it."""
        name, key = name_and_key(query, content)
        self._files[key] = building_in(content, name)
        return {"key": key}

    def _file(self, wanted: type, key: Any) -> Building:
        if wanted is not Building:
            raise TypeError  # `parse_request` words the refusal.
        return building_in(example_bytes(), EXAMPLE) if key == EXAMPLE else self._files[key]

    def answer(self, context: Context, query: Query) -> Answer[Any, Any]:
        """Answer the question that a query's `look` names. The other parameters are those of its request.

        With `mended`, a cost is that of a blueprint after its repair, and takes the parameters of that.
        """
        texts = dict(query)
        look = resolve(texts.pop("look", _LOOKS)[0], _LOOKS, "look")
        key = context.given_seed, context.save, context.fog_choice, look, repr(sorted(texts.items()))
        if key not in self._answers:
            self._answers[key] = dispatch.ask(context, self._request(look, texts))
        return self._answers[key]

    def _request(self, look: str, texts: dict[str, Sequence[str]]) -> Request:
        if texts.pop("mended", ()) and look == "cost":
            return CostRequest(self.answer(Context(), {**texts, "look": ["repair"]}).result.building)
        if look == "cost":
            texts.pop("ground", None)  # It is for the picture.
        if look == "repair":
            look, texts["repair"] = "stability", ["1"]
        positions = {name: texts.pop(name) for name in texts.keys() & {"base", "site", "at"}}
        request_type = all_questions()[look]
        return parse_request(request_type, arguments_in(request_type, texts) | positions, self._file)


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


def turned_view(result: StabilityResult | FireResult, heading: float, size_px: tuple[int, int]) -> Picture:
    if isinstance(result, StabilityResult):
        return views.angled_view(support_paint(result.stability, len(result.added)), heading, size_px)[0]
    picture, camera = views.angled_view(risk_paint(result.report, result.spread), heading, size_px)
    mark_fireplaces(picture, camera, result.report, [])
    return picture


class _ViewRequest(Request):
    """Without a size, the picture is the one that the command writes."""

    turn: float = DEFAULT_VIEW_DEG
    width: int | None = None
    height: int | None = None
    plan: bool = False  # A repair from above.


def building_routes(worlds: WorldCache, cache: BuildingCache) -> list[Route]:
    def pictured(query: Query) -> StabilityResult | FireResult:
        """A cost has no picture of its own, and is shown beside that of the building's stability or repair."""
        context, rest = worlds.split(query)
        result = cache.answer(context, rest).result
        if not isinstance(result, CostResult):
            return result
        look = "repair" if rest.pop("mended", ()) else "stability"
        return cache.answer(context if "base" in rest else Context(), {**rest, "look": [look]}).result

    def described(query: Query) -> object:
        answer, result = cache.answer(*worlds.split(query)), pictured(query)
        more = {
            "blocks": for_page(dispatch.describe(answer)),
            "key": colour_key(result),
            "may_fall": isinstance(result, StabilityResult) and result.stability.most_falling > 0,
            "file_name": mended_stem(result.building, result.building.name) + SUFFIX,
        }
        return answer.document(more)

    def picture(query: Query) -> object:
        rest = dict(query)
        view = request_in(
            _ViewRequest, {name: rest.pop(name) for name in query.keys() & {"turn", "width", "height", "plan"}}
        )
        heading = checked_view(view.turn)
        if view.width is not None and view.height is not None:
            width, height = (checked_int(side, "a side", 200, _MAX_VIEW_PX) for side in (view.width, view.height))
            result = pictured(rest)
            if view.plan and isinstance(result, StabilityResult) and result.repair:
                return picture_for_page(plan_view(result.repair, (width, height)))
            return picture_for_page(turned_view(result, heading, (width, height)))
        return picture_for_page(draw_result(pictured(rest), heading))

    def mended(query: Query) -> Reply:
        building = pictured({**query, "look": ["repair"]}).building
        return Reply(blueprint_bytes(building, mended_stem(building, building.name)), "application/octet-stream")

    return [
        Route("/api/building", described, WorkQueue.BUILDINGS),
        Route("/api/building-picture", picture, WorkQueue.BUILDINGS),
        Route("/api/mended", mended, WorkQueue.BUILDINGS),
    ]
