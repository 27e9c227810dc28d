"""A route: a planned trip with its times, its risks and its directions."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import VARIANT
from worldgen.game.grid import LOWEST_WADED_M
from worldgen.game.positions import Position
from worldgen.game.travel import PULL_FROM_M, SHIPS
from worldgen.planner.directions import Direction, directions
from worldgen.planner.find import Found, accuracies, described
from worldgen.planner.hazards import Crossing, Hazard, Risks
from worldgen.planner.legs import PORTAL, Leg
from worldgen.planner.places import PlaceFinder
from worldgen.planner.segment_checks import ends_at, heights_at
from worldgen.planner.transport import PortalLimit, Transport
from worldgen.planner.travel_grid import BEFORE
from worldgen.planner.trips import Target, TripPlanner, Visit, cost_of
from worldgen.planner.voyage_times import Departure, best_departure, in_the_wind
from worldgen.planner.ways import WayFinder
from worldgen.vegetation.accuracy import Accuracy

Obstacle = Literal[
    "no_such_thing", "goal_past_edge", "origin_past_edge", "burning_sea", "goal_in_water", "origin_in_water", "cut_off"
]


@dataclass(frozen=True)
class Stop:
    """A place on the way to the goal."""

    name: str  # The thing's name. A position that was given second is `Stop 2`.
    x: float
    z: float
    certainty: str | None  # As in `Found`.
    legs: int  # The number of legs before this stop.
    time_s: float | None  # Since leaving. A stop itself takes no time.
    names: tuple[str, ...] = ()  # As in `Found`.


@dataclass(frozen=True)
class Route:
    """The way between two places. Without a way there are no legs, the figures are None, and the exit status is 0."""

    origin: Position
    goal: Position | None  # None if no thing of that name is known, or if a stop cannot be reached.
    ship: str | None  # The first ship that is sailed, or else the one that may be sailed.
    reachable: bool
    reason: str | None = None  # Why there is no way, in words.
    length_m: float | None = None
    time_s: float | None = None  # A rough time, for jogging without a rest. None if a leg is unknown.
    legs: tuple[Leg, ...] = ()
    variants: tuple[str, ...] = ()  # The variants that are crossed.
    crossings: tuple[Crossing, ...] = ()  # In the order met.
    warnings: tuple[str, ...] = ()  # The hazards and the dangerous crossings, in words.
    destination: Found | None = None  # What lies at the goal, if it was given by name.
    accuracy: Accuracy | None = None  # Of the destination, if that is a predicted resource.
    obstacle: Obstacle | None = None  # Why there is no way.
    hazards: tuple[Hazard, ...] = ()
    missing: tuple[str, ...] = ()  # The names of the goal or the stop, if no such thing is known.
    on_foot_s: float | None = None  # The time without a boat, if that was asked for and this is a short voyage.
    certainty: str = "estimate"
    stops: tuple[Stop, ...] = ()  # In the order visited, without the origin and the goal.
    # The stop that cannot be reached, counted from 1 in the order given. None for the goal.
    failed_stop: int | None = None
    failed_from: Position | None = None  # The start of the part that has no way.
    failed_to: Position | None = None  # The end of the part that has no way.
    directions: tuple[Direction, ...] = ()
    # The time that portals save. None if no portal is taken, or if a time is unknown.
    portals_saved_s: float | None = None
    needs_portals: bool = False  # Whether there is no way without portals.
    portal_limit: PortalLimit | None = None  # Why some or all portals may not be taken.
    has_boats: bool = False  # Whether the save has a boat that may be used.
    # The time of leaving, on the world's clock. Without a time, voyages have the mean wind.
    start_s: float | None = None
    # Only with a time. A trip without a voyage has one departure, and a trip through fog has none.
    departures: tuple[Departure, ...] = ()
    best_wait_s: float | None = None  # The `wait_s` of the best departure.


class Itinerary(NamedTuple):
    """Where to go. The last target is the goal."""

    targets: Sequence[Target]
    any_order: bool = False
    start_s: float | None = None


def _obstacle(ways: WayFinder, start: complex, end: complex | None) -> Obstacle:
    known, ship = ways.known, ways.means.ship

    def is_in_water(point: complex) -> bool:
        if not known.is_ground_known(point.real, point.imag) or heights_at(known.stages, point) >= LOWEST_WADED_M:
            return False
        return not len(ends_at(known.stages, ways.grid(ship), point, [BEFORE]).states)

    if end is None:
        return "no_such_thing"
    if max(abs(start), abs(end)) > PULL_FROM_M:
        return "goal_past_edge" if abs(end) > PULL_FROM_M else "origin_past_edge"
    sectors = known.sectors_at([start.real, end.real], [start.imag, end.imag])
    if ship and not ship.fireproof and any(sector and sector.biome == Biome.ASHLANDS for sector in sectors):
        return "burning_sea"
    return "goal_in_water" if is_in_water(end) else "origin_in_water" if is_in_water(start) else "cut_off"


def total_s(legs: Sequence[Leg]) -> float | None:
    times_s = [leg.time_s for leg in legs if leg.time_s is not None]
    return sum(times_s, 0.0) if len(times_s) == len(legs) else None


def _legs(visits: Sequence[Visit]) -> list[Leg]:
    return [leg for visit in visits if visit.way for leg in visit.way.legs]


def _stops(visits: Sequence[Visit], legs: Sequence[Leg]) -> tuple[Stop, ...]:
    counts = itertools.accumulate(len(visit.way.legs) if visit.way else 0 for visit in visits)
    return tuple(
        Stop(
            thing[1].name if thing else f"Stop {target + 1}",
            point.real,
            point.imag,
            thing and thing[1].certainty,
            count,
            total_s(legs[:count]),
            thing[1].names if thing else (),
        )
        for (target, point, thing, _), count in zip(visits[:-1], counts, strict=False)
        if point is not None
    )


def _with_goal(route: Route, known: KnownWorld, visit: Visit) -> Route:
    route = replace(route, goal=_position(visit.point))
    if not visit.thing:
        return route
    [destination] = described(known, [visit.thing], route.origin, route.origin)
    return replace(route, destination=destination, accuracy=next(iter(accuracies(known.stages, [visit.thing])), None))


def _with_legs(route: Route, ways: WayFinder, visits: Sequence[Visit]) -> Route:
    known, legs, departures = ways.known, _legs(visits), list[Departure]()
    if route.start_s is not None:
        legs, departures = in_the_wind(known.stages, ways.grid, legs, route.start_s)
    risks = Risks(known, ((leg, ways.grid(SHIPS[leg.ship] if leg.ship else ways.means.ship)) for leg in legs))
    crossings, stops = tuple(risks.crossings(ways.means.avoided)), _stops(visits, legs)
    return replace(
        route,
        ship=next((leg.ship for leg in legs if leg.ship), route.ship),
        reachable=True,
        length_m=sum((leg.length_m for leg in legs), 0.0),
        time_s=total_s(legs),
        legs=tuple(legs),
        variants=tuple(crossing.name for crossing in crossings if crossing.kind == VARIANT),
        crossings=crossings,
        hazards=tuple(risks.hazards()),
        stops=stops,
        directions=tuple(directions(known, legs, [stop.legs for stop in stops])),
        departures=tuple(departures),
        best_wait_s=best_departure(departures).wait_s if departures else None,
    )


def _without_portals(
    places: PlaceFinder, ways: WayFinder, transport: Transport, visits: Sequence[Visit]
) -> list[Visit]:
    """Plan a trip again, to the same places in the same order."""
    points = [visit.point for visit in visits if visit.point is not None]
    again = TripPlanner(places, ways, transport._replace(passages=()), points).in_order(range(len(points) - 1))
    return [visit._replace(way=other.way) for visit, other in zip(visits, again, strict=False)]


def _with_saving(route: Route, ways: WayFinder, without: Sequence[Visit]) -> Route:
    if not without[-1].way:
        return replace(route, needs_portals=True)
    legs = _legs(without)
    if route.start_s is not None:
        legs, _ = in_the_wind(ways.known.stages, ways.grid, legs, route.start_s, [0])
    if (without_s := total_s(legs)) is None or route.time_s is None:
        return route
    return replace(route, portals_saved_s=without_s - route.time_s)


def _position(place: Target | None) -> Position | None:
    return (place.real, place.imag) if isinstance(place, complex) else None


def _failed(route: Route, ways: WayFinder, visits: Sequence[Visit], targets: Sequence[Target]) -> Route:
    last, start = visits[-1], (visits[-2].point or 0j) if visits[1:] else complex(*route.origin)
    target = targets[last.target]
    if last.target < len(targets) - 1:
        route = replace(route, failed_stop=last.target + 1, goal=_position(targets[-1]))
    return replace(
        route,
        obstacle=_obstacle(ways, start, last.point),
        missing=tuple(name.name for name in target) if last.point is None and isinstance(target, tuple) else (),
        failed_from=_position(start),
        failed_to=_position(last.point),
    )


def plan_route(places: PlaceFinder, ways: WayFinder, transport: Transport, itinerary: Itinerary) -> Route:
    """Return the best route from a transport's home."""
    targets, origin, ship = itinerary.targets, (transport.home.real, transport.home.imag), ways.means.ship
    planner = TripPlanner(places, ways, transport, targets)
    visits = planner.in_best_order() if itinerary.any_order else planner.in_order(range(len(targets) - 1))
    route = Route(origin, None, ship and ship.name, False, has_boats=bool(transport.boats), start_s=itinerary.start_s)
    if visits[-1].target == len(targets) - 1:
        route = _with_goal(route, ways.known, visits[-1])
    if not visits[-1].way:
        return _failed(route, ways, visits, targets)
    if all(leg.mode != PORTAL for leg in _legs(visits)):
        return _with_legs(route, ways, visits)
    without = _without_portals(places, ways, transport, visits)
    if cost_of(without) <= cost_of(visits) and total_s(_legs(without)) is not None:  # A portal left the boat behind.
        return _with_legs(route, ways, without)
    return _with_saving(_with_legs(route, ways, visits), ways, without)
