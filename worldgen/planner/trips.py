"""A trip: the ways from an origin by some stops to a goal. A boat stays where it was left. A position is x + z i."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from worldgen.game.catalogue import ResolvedName
from worldgen.game.travel import PULL_FROM_M
from worldgen.planner.find import Listed
from worldgen.planner.links import Network
from worldgen.planner.lower_bounds import bounds_on_foot
from worldgen.planner.placed_things import CANDIDATE, SearchArea
from worldgen.planner.places import PlaceFinder
from worldgen.planner.segment_checks import nearest_cell
from worldgen.planner.transport import Transport
from worldgen.planner.ways import Way, WayFinder

Target: TypeAlias = complex | tuple[ResolvedName, ...]  # A position, or any thing of some names.

_TRIED, _TRIED_WITHOUT_BOAT = 8, 30  # Of a name's things.
_LOOKED_AT_WITH_PORTALS = 500
_CELL_COST = 300  # On foot.
_MOST_EXTRA_WAYS = 10  # That are planned to choose among likely orders.


class Visit(NamedTuple):
    target: int
    point: complex | None  # None if nothing of its names is known.
    thing: Listed | None
    way: Way | None  # From the visit before. None if there is none, which ends the trip.


def cost_of(visits: Sequence[Visit]) -> float:
    return sum(visit.way.cost if visit.way else np.inf for visit in visits)


class TripPlanner:
    """Plans trips from one origin, to some targets of which the last is the goal. They share what they begin with."""

    def __init__(self, places: PlaceFinder, ways: WayFinder, transport: Transport, targets: Sequence[Target]) -> None:
        self._places, self._ways, self._transport, self._targets = places, ways, transport, targets
        self._planned: dict[tuple[int, ...], Visit] = {}

    def _candidates(
        self, target: Target, here: complex, visited: Sequence[complex | None]
    ) -> dict[complex, Listed | None]:
        """Return the likeliest things of a target that no stop has been at: the nearest, through portals too."""
        if isinstance(target, complex):
            return {target: None}
        ways, passages = self._ways, self._transport.passages
        tried = _TRIED if ways.means.ship else _TRIED_WITHOUT_BOAT
        area = SearchArea((here.real, here.imag), limit=_LOOKED_AT_WITH_PORTALS if passages else tried + len(visited))
        things = {complex(it.x, it.z): (name, it) for name in target for it in self._places.nearest(name, area)}
        points = np.array([point for point in things if point not in visited] or [*things], complex)
        portals = Network.of(ways.portals(ways.grid(ways.means.ship), passages)).portals
        costs = bounds_on_foot(int(nearest_cell(np.array(here))), nearest_cell(points), portals, _CELL_COST)
        order = np.lexsort((abs(points - here).round(3), costs.round(), abs(points) > PULL_FROM_M))
        return {point: things[point] for point in points[order[:tried]].tolist()}

    @staticmethod
    def _met_trader(target: Target, before: Sequence[Visit]) -> dict[complex, Listed | None]:
        """The game builds only the first candidate that a player comes near, so a second visit goes there too."""
        met = [it.thing for it in before if it.thing and it.thing[1].certainty == CANDIDATE and target == it.thing[:1]]
        return {complex(thing.x, thing.z): (name, thing) for name, thing in met[:1]}

    def _visit(self, target: int, before: Sequence[Visit]) -> Visit:
        last = before[-1] if before else None
        here, transport = (
            (last.point or 0j, last.way.transport) if last and last.way else (self._transport.home, self._transport)
        )
        candidates = self._met_trader(self._targets[target], before) or self._candidates(
            self._targets[target], here, [visit.point for visit in before]
        )
        goals = [point for point in candidates if abs(point) <= PULL_FROM_M]
        way = self._ways.way(here, goals, transport) if goals and abs(here) <= PULL_FROM_M else None
        point = goals[way.goal] if way else next(iter(candidates), None)
        return Visit(target, point, None if point is None else candidates[point], way)

    def in_order(self, stops: Sequence[int], most: float = np.inf) -> list[Visit]:
        """Return the visits to the stops and the goal. They end early once their cost has reached `most`."""
        order, visits = (*stops, len(self._targets) - 1), list[Visit]()
        for count, target in enumerate(order, 1):
            if order[:count] not in self._planned:
                self._planned[order[:count]] = self._visit(target, visits)
            visits.append(self._planned[order[:count]])
            if cost_of(visits) >= most:
                break
        return visits

    def in_best_order(self) -> list[Visit]:
        """Estimate which orders are best, with each name's nearest thing, and plan those few and the given one."""
        from worldgen.planner.stop_order import likely_orders

        points = [self._transport.home]
        for target in self._targets:
            points += itertools.islice(self._candidates(target, points[0], points[1:]), 1)
        stops = range(len(self._targets) - 1)
        if len(stops) < 2 or len(points) <= len(self._targets) or max(map(abs, points)) > PULL_FROM_M:
            return self.in_order(stops)
        first, *others = likely_orders(self._ways, np.array(points), self._transport)
        best, most_planned = self.in_order(first), len(self._targets) + _MOST_EXTRA_WAYS
        best = min(best, self.in_order(stops, cost_of(best)), key=cost_of)
        for order in others:
            unplanned = 1 + sum(order[:count] not in self._planned for count in range(1, len(order) + 1))
            if len(self._planned) + unplanned <= most_planned:
                best = min(best, self.in_order(order, cost_of(best)), key=cost_of)
        return best
