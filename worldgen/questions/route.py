"""`route`: the best way to a position or a thing, by any stops."""

from dataclasses import replace

from worldgen.base.warning_log import warn
from worldgen.context.context import Context
from worldgen.game.clock import given_time
from worldgen.game.dangers import resolve_ground
from worldgen.game.travel import DEFAULT_SHIP, OUR_SHIPS, SHIPS
from worldgen.planner.find import place_finder
from worldgen.planner.legs import SAIL
from worldgen.planner.places import PlaceFinder
from worldgen.planner.route import Itinerary, Route, plan_route, total_s
from worldgen.planner.transport import PortalLimit, Transport, saved_boats, saved_passages
from worldgen.planner.trips import Target
from worldgen.planner.ways import Means, WayFinder
from worldgen.questions.requests.plans import RouteRequest

_WALKED_UP_TO_M = 6000  # For a voyage no longer than this, the walk is worked out too.


def _transport(context: Context, request: RouteRequest) -> tuple[Transport, PortalLimit | None]:
    home, save = complex(*request.origin_in(context)), context.save
    if not (save and save.complete and request.wants_objects):
        if request.wants_objects and context.file and context.file.objects_error:
            warn("the save's portals and boats cannot be read, so this route uses none of them")
        return Transport(home), None
    passages, limit = saved_passages(save, carrying_ore=request.carrying_ore) if request.portals else ((), None)
    boats = tuple(boat for boat in saved_boats(save) if request.ship in (OUR_SHIPS, boat.ship.name))
    return Transport(home, passages, boats), limit


def _targets(places: PlaceFinder, request: RouteRequest, home: complex) -> list[Target]:
    """On a trip with stops, the origin's name means the origin itself, so that it can be a round trip."""
    origin = places.resolve(request.origin) if request.stops and isinstance(request.origin, str) else None
    targets: list[Target] = [places.resolve_place(it) if isinstance(it, str) else complex(*it) for it in request.stops]
    targets.append(
        places.resolve_place(request.names) if request.x is None or request.z is None else complex(request.x, request.z)
    )
    return [home if target == origin else target for target in targets]


def answer(context: Context, request: RouteRequest) -> Route:
    """Return the route, with the time that it would take without a boat if it is a short voyage."""
    known, places = context.known, place_finder(context.known, far_ends=True)
    ship = SHIPS.get(DEFAULT_SHIP if request.ship == OUR_SHIPS else str(request.ship))
    means = Means(
        ship, request.depth_m, request.swim_m, resolve_ground(request.avoid, context.table), not request.quickest
    )
    (transport, limit), start = _transport(context, request), given_time(request.day, request.time_s)
    targets = _targets(places, request, transport.home)
    start = context.saved_time_s if start is None else start
    way = plan_route(places, WayFinder(known, means), transport, Itinerary(targets, request.any_order, start))
    is_short_voyage = any(leg.mode == SAIL for leg in way.legs) and (way.length_m or 0) < _WALKED_UP_TO_M
    if request.compare_walk and way.goal and is_short_voyage and not way.stops:
        on_foot = WayFinder(known, means._replace(ship=None)).way(
            transport.home, [complex(*way.goal)], transport._replace(boats=())
        )
        way = replace(way, on_foot_s=total_s(on_foot.legs) if on_foot else None)
    return replace(way, portal_limit=limit)
