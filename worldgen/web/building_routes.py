"""The routes about a dropped blueprint or a base."""

from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import Route

from worldgen.base import names
from worldgen.base.checks import checked_int
from worldgen.base.limits import MAX_BLUEPRINT_BYTES
from worldgen.building.fire.conditions import FireConditions
from worldgen.game.compass import DEFAULT_VIEW_DEG, checked_view
from worldgen.planner.saved_base import read_base
from worldgen.questions.requests import Request, request_in
from worldgen.render.png import png_bytes
from worldgen.web import building_looks
from worldgen.web.endpoints import Download, Query, Queues, WorkQueue, capped, json_response, query_of
from worldgen.web.workshop import Study, Workshop
from worldgen.web.world_cache import WorldCache

_LARGEST_VIEW_PX = 1600


class _BuildingRequest(Request):
    file: str | None = None
    x: float = 0
    z: float = 0
    ground: float | None = None
    look: str = "stability"
    hazards: bool = False
    turn: float = DEFAULT_VIEW_DEG
    width: int | None = None
    height: int | None = None


def building_routes(worlds: WorldCache, queues: Queues) -> list[Route]:
    """Return the routes."""
    workshop = Workshop()

    def looked_at(query: Query) -> tuple[Study, str, FireConditions]:
        context, rest = worlds.split(query)
        request = request_in(_BuildingRequest, rest)
        look, base = names.resolve(request.look, building_looks.LOOKS, "look"), (request.x, request.z)
        if key := request.file:
            study = workshop.study(key, lambda: workshop.file(key), request.ground)
        else:
            save = context.require_save("a base")
            study = workshop.study((save, base), lambda: read_base(context.stages, save, *base), None)
        saved = study.building.hints.saved
        biome = context.stages.biome_at(*saved.middle) if saved else "meadows"
        return study, look, FireConditions(fire_hazards=request.hazards, biome=biome)

    def view(query: Query) -> Download:
        request = request_in(_BuildingRequest, worlds.split(query)[1])
        heading = checked_view(request.turn)
        if request.width is None or request.height is None:
            return Download(png_bytes(building_looks.sheet(*looked_at(query), heading)))
        width, height = (checked_int(side, "a side", 200, _LARGEST_VIEW_PX) for side in (request.width, request.height))
        return Download(png_bytes(building_looks.turned(*looked_at(query), heading, (width, height))))

    def mended(query: Query) -> Download:
        return Download(looked_at(query)[0].mended_bytes(), "application/octet-stream")

    async def dropped(http: HttpRequest) -> Response:
        name, content = query_of(http).get("name", [""])[0], await capped(http, MAX_BLUEPRINT_BYTES).body()
        key = await queues.run(http, WorkQueue.BUILDINGS, lambda: workshop.take(content, name[-200:]))
        return json_response({"key": key})

    return [
        queues.route("/api/building", lambda query: building_looks.look_at(*looked_at(query)), WorkQueue.BUILDINGS),
        queues.route("/api/building.png", view, WorkQueue.BUILDINGS),
        queues.route("/api/mended", mended, WorkQueue.BUILDINGS),
        Route("/api/blueprint", dropped, methods=["POST"]),
    ]
