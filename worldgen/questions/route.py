"""`route`: the quickest way to a position or a thing."""

from dataclasses import replace

from worldgen.context.context import Context
from worldgen.game.dangers import resolve_ground
from worldgen.game.travel import resolve_ship
from worldgen.planner.find import place_finder
from worldgen.planner.legs import SAIL
from worldgen.planner.route import Means, Route, route, route_to
from worldgen.questions.requests.plans import RouteRequest

_WALKED_UP_TO_M = 6000  # For a voyage no longer than this, the walk is worked out too.


def answer(context: Context, request: RouteRequest) -> Route:
    """Return the route, with the time that it would take without a boat if it is a short voyage."""
    known, avoided = context.known, resolve_ground(request.avoid, context.table)
    means = Means(resolve_ship(request.ship), request.depth_m, request.swim_m, avoided)
    origin = request.origin_in(context)
    if request.x is None or request.z is None:
        finder = place_finder(known)
        way = route_to(finder, origin, finder.resolve(request.names), means)
    else:
        way = route(known, origin, (request.x, request.z), means)
    is_short_voyage = any(leg.mode == SAIL for leg in way.legs) and (way.length_m or 0) < _WALKED_UP_TO_M
    if request.compare_walk and way.goal and is_short_voyage:
        return replace(way, on_foot_s=route(known, origin, way.goal, means._replace(ship=None)).time_s)
    return way
