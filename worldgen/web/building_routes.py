"""The routes about a dropped blueprint or a base."""

from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route

from worldgen import dispatch
from worldgen.base.checks import checked_int
from worldgen.base.limits import MAX_BLUEPRINT_BYTES
from worldgen.building.blueprint import SUFFIX, mended_stem
from worldgen.building.writing import blueprint_bytes
from worldgen.game.positions import DEFAULT_VIEW_DEG, checked_view
from worldgen.questions.cost import CostResult
from worldgen.questions.fire import FireResult
from worldgen.questions.requests import Request, request_in
from worldgen.questions.stability import StabilityResult
from worldgen.render.buildings.answers import draw_result
from worldgen.render.png import png_bytes
from worldgen.text.blocks import for_page
from worldgen.web.building_cache import BuildingCache
from worldgen.web.building_pictures import colour_key, turned_view
from worldgen.web.endpoints import Download, Query, Queues, WorkQueue, capped, json_response, query_of
from worldgen.web.world_cache import WorldCache

_MAX_VIEW_PX = 1600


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
