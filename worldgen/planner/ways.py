"""The best way from one place to the next, with at most one voyage. A position is x + z i."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import ASHLANDS
from worldgen.game.catalogue import ResolvedName
from worldgen.game.grid import CELL_M, LOWEST_WADED_M
from worldgen.game.sailing import mean_speed_m_s
from worldgen.game.travel import Ship
from worldgen.planner.astar import PathSearch, RouteEndpoints, nothing_barred
from worldgen.planner.legs import SAIL, UNKNOWN, Leg, legs_on_foot, sailing_leg
from worldgen.planner.links import NO_HARBOUR, Network
from worldgen.planner.lower_bounds import NEVER
from worldgen.planner.path_legs import BESIDE_M, GridPath, legs_of
from worldgen.planner.risks import careful_paces, with_risks
from worldgen.planner.segment_checks import (
    StepCheck,
    are_climbs,
    are_passable,
    ends_at,
    heights_at,
    is_afloat,
    nearest_cell,
    point_of,
)
from worldgen.planner.transport import Boat, Passage, Transport, boarding_cells, harbour_near, portal_cells
from worldgen.planner.travel_grid import (
    ABOARD,
    AFTER,
    BEFORE,
    CELLS,
    FOG,
    KIND,
    WADED,
    TravelGrid,
    plain_paces,
    travel_grid,
)

_DIRECT_M = 3 * CELL_M  # A shorter way would only be bent by the grid.
_ABOARD_M = 40  # Whoever is afloat so near a boat is in it.
# Those who have a boat build another only if it saves so much, in hundredths of a second.
_NEW_BOAT_OVER_WALK, _NEW_BOAT_OVER_OURS = 100 * 600, 100 * 1800


class Means(NamedTuple):
    """How one travels, and which biomes and variants one goes round if one can."""

    ship: Ship | None  # The kind of a new boat.
    depth_m: float  # What a ship needs.
    swim_m: float  # The widest swim.
    avoided: Sequence[ResolvedName]
    is_careful: bool = True


class Way(NamedTuple):
    legs: list[Leg]
    goal: int  # Which of the goals it reaches.
    cost: int  # Its time with all that is no time but counts, in hundredths of a second.
    transport: Transport  # Afterwards.


class _Found(NamedTuple):
    path: GridPath
    goal: int
    cost: int

    @property
    def voyage(self) -> Array:
        """The states aboard."""
        return self.path.states[self.path.states // CELLS == ABOARD]


def _boat_under(point: complex, boats: Sequence[Boat]) -> Boat | None:
    return min(
        (it for it in boats if abs(it.point - point) <= _ABOARD_M), key=lambda it: abs(it.point - point), default=None
    )


def _after_voyage(way: Way, boat: Boat, landing: complex) -> Way:
    """Return a way with its first voyage marked by where the boat comes from, and with the boat left at a landing."""
    first = next((leg for leg in way.legs if leg.ship), None)
    boats = (*(it for it in way.transport.boats if it is not boat), Boat(boat.ship, landing, None))
    legs = [replace(leg, boat=boat.source) if leg is first else leg for leg in way.legs]
    return way._replace(legs=legs, transport=way.transport._replace(boats=boats))


class WayFinder:
    """Finds ways in one known world, on grids that it makes once."""

    def __init__(self, known: KnownWorld, means: Means) -> None:
        self.known, self.means, self._lava, self._barred = known, means, False, nothing_barred()
        self._grids: dict[bool, TravelGrid] = {}
        self._boarded: dict[tuple[bool, Boat], list[tuple[int, int, int]]] = {}
        self._portals: dict[tuple[bool, tuple[Passage, ...]], dict[tuple[int, int], Passage]] = {}

    def grid(self, ship: Ship | None, *, through_fog: bool = False) -> TravelGrid:
        known, means, fireproof = self.known, self.means, bool(ship and ship.fireproof)
        if fireproof not in self._grids:
            plain = travel_grid(known, ship or means.ship, means.depth_m, means.swim_m, means.avoided, lava=self._lava)
            self._grids[fireproof] = with_risks(known, plain)
        paces = careful_paces(ship) if means.is_careful else plain_paces(ship)
        return self._grids[fireproof]._replace(paces=paces, through_fog=through_fog)

    def _is_known(self, point: complex) -> bool:
        return self.known.is_whole or bool(self.known.is_ground_known(point.real, point.imag))

    def portals(self, grid: TravelGrid, passages: tuple[Passage, ...]) -> dict[tuple[int, int], Passage]:
        """Return the passages that a grid can use, by their cells."""
        if (key := (grid.through_fog, passages)) not in self._portals:
            usable = [it for it in passages if grid.through_fog or all(map(self._is_known, it[:2]))]
            self._portals[key] = portal_cells(grid, usable)
        return self._portals[key]

    def _boardings(self, grid: TravelGrid, boat: Boat) -> list[tuple[int, int, int]]:
        if (key := (grid.through_fog, boat)) not in self._boarded:
            is_known = self._is_known(boat.point)
            usable, stages = [boat] * (is_known or grid.through_fog), self.known.stages if is_known else None
            self._boarded[key] = list(boarding_cells(grid, usable, stages))
        return self._boarded[key]

    def _ends(self, grid: TravelGrid, point: complex, phases: Sequence[int], transport: Transport) -> RouteEndpoints:
        """A place in the water beside a portal is taken to lie on its jetty."""
        ends = RouteEndpoints(*np.zeros((2, 0), np.int64))
        if self._is_known(point):
            ends = ends_at(self.known.stages, grid, point, phases)
            for cells, passage in self.portals(grid, transport.passages).items():
                for number, end in zip(cells, (passage.entry, passage.exit), strict=True):
                    if abs(end - point) <= BESIDE_M and heights_at(self.known.stages, point) < LOWEST_WADED_M:
                        states = np.array(phases, np.int64) * CELLS + number
                        return RouteEndpoints(states, np.zeros(len(states), np.int64))
        cell = nearest_cell(np.array([point]))
        if grid.through_fog and grid.kinds[cell[0]] == FOG and not len(ends.states):
            states = np.array([*phases, ABOARD], np.int64) * CELLS + cell
            return RouteEndpoints(states, np.zeros(len(states), np.int64))
        return ends

    def _starts(self, grid: TravelGrid, origin: complex, transport: Transport, *, launches: bool) -> RouteEndpoints:
        starts = self._ends(grid, origin, [BEFORE], transport)
        is_in_boat = _boat_under(origin, transport.boats) and (
            not self._is_known(origin) or is_afloat(self.known.stages, grid, origin)
        )
        usable = (starts.states // CELLS != ABOARD) | bool(launches or is_in_boat)
        return RouteEndpoints(starts.states[usable], starts.costs[usable])

    def _search(
        self,
        ship: Ship | None,
        origin: complex,
        goals: Sequence[complex],
        transport: Transport,
        through_fog: bool,
        most: int,
    ) -> _Found | None:
        """Search with the boats of a transport, which are all of one kind, or else with a new one."""
        grid, launches = self.grid(ship, through_fog=through_fog), bool(ship and not transport.boats)
        starts = self._starts(grid, origin, transport, launches=launches)
        each = [self._ends(grid, goal, [BEFORE, AFTER], transport) for goal in goals]
        ends = RouteEndpoints(*map(np.concatenate, zip(*each, strict=True)))
        if not (len(starts.states) and len(ends.states)):
            return None
        portals = self.portals(grid, transport.passages)
        boats = {row: boat for boat in transport.boats for row in self._boardings(grid, boat)}
        harbour = harbour_near(grid, transport.home) if launches else NO_HARBOUR
        network = Network.of(portals, boats, harbour)
        links = network.links
        way = PathSearch(grid, network, self._barred).way(starts, ends, StepCheck(self.known.stages, grid, links), most)
        if not way:
            return None
        pairs = zip(links.starts.tolist(), links.ends.tolist(), strict=True)
        things: list[Passage | Boat] = [*portals.values(), *portals.values(), *boats.values()]
        goal = np.argmin([it.costs[it.states == way[0][-1]].min(initial=NEVER) for it in each])
        return _Found(GridPath(grid, ship, way[0], dict(zip(pairs, things, strict=True))), int(goal), way[1])

    def _best(
        self, origin: complex, goals: Sequence[complex], transport: Transport, through_fog: bool, most: int = NEVER
    ) -> _Found | None:
        """Try each kind of boat that there is, and then a new one."""
        best = None
        for ship in sorted({boat.ship for boat in transport.boats}, key=mean_speed_m_s, reverse=True):
            of_kind = transport._replace(boats=tuple(boat for boat in transport.boats if boat.ship == ship))
            best = self._search(ship, origin, goals, of_kind, through_fog, best.cost if best else most) or best
        penalty, without_boats = 0, transport
        if transport.boats:
            penalty = _NEW_BOAT_OVER_WALK if best and not len(best.voyage) else _NEW_BOAT_OVER_OURS
            without_boats = Transport(origin, transport.passages)
        most = (best.cost if best else most) - penalty
        new = self._search(self.means.ship, origin, goals, without_boats, through_fog, most) if most > 0 else None
        return new._replace(cost=new.cost + penalty) if new else best

    def _best_under_fog(self, origin: complex, goals: Sequence[complex], transport: Transport) -> _Found | None:
        """Keep to known ground, unless it has no way, or a portal or a boat in the fog halves the cost."""
        found = self._best(origin, goals, transport, through_fog=False)
        if not found:
            return self._best(origin, goals, transport, through_fog=True)
        hidden: set[Passage | Boat] = {
            it for it in transport.passages if not all(map(self._is_known, (it.entry, it.exit)))
        }
        hidden |= {it for it in transport.boats if not self._is_known(it.point)}
        other = self._best(origin, goals, transport, True, found.cost // 2) if hidden else None
        return other if other and any(link in hidden for _, link in other.path.jumps) else found

    def _direct(self, origin: complex, goals: Sequence[complex], transport: Transport) -> Way | None:
        """Return the straight line to the nearest goal, if that is close and will do."""
        number = int(abs(np.array(goals) - origin).argmin())
        stages, goal, ends = self.known.stages, goals[number], np.array([[origin], [goals[number]]])
        if origin == goal:
            return Way([], number, 0, transport)
        if abs(goal - origin) > _DIRECT_M or not (self._is_known(origin) and self._is_known(goal)):
            return None
        grid = self.grid(self.means.ship)
        afloat = is_afloat(stages, grid, origin) and is_afloat(stages, grid, goal)
        afloat = afloat and all(abs(it.entry - origin) > BESIDE_M for it in transport.passages)
        if are_climbs(stages, *ends)[0] or not are_passable(stages, grid, *ends, sailed=afloat, boarding=False)[0]:
            return None
        way = Way([], number, round(100 * abs(goal - origin) * float(grid.paces.min())), transport)
        if not (afloat and self.means.ship):
            return way._replace(legs=list(legs_on_foot(stages, ends[:, 0])))
        boat = _boat_under(origin, transport.boats) or Boat(self.means.ship, origin, "new")
        return _after_voyage(way._replace(legs=[sailing_leg(boat.ship, ends[:, 0])]), boat, goal)

    def _meets_ashlands(self, path: GridPath) -> bool:
        cells = path.states % CELLS
        return bool(
            (self.known.stages.biome_grid.ravel()[cells[path.grid.kinds[cells] & KIND >= WADED]] == ASHLANDS).any()
        )

    def way(self, origin: complex, goals: Sequence[complex], transport: Transport) -> Way | None:
        """Return the best way to any of some goals."""
        if direct := self._direct(origin, goals, transport):
            return direct
        is_whole = self.known.is_whole
        found = (
            self._best(origin, goals, transport, False) if is_whole else self._best_under_fog(origin, goals, transport)
        )
        if not found:
            return None
        if not self._lava and self._meets_ashlands(found.path):
            self._lava, self._grids = True, {}
            return self.way(origin, goals, transport)
        path, goal = found.path, goals[found.goal]
        way = Way(list(legs_of(self.known, path, origin, goal)), found.goal, found.cost, transport)
        if not (path.ship and len(found.voyage) and any(leg.mode in (SAIL, UNKNOWN) for leg in way.legs)):
            return way
        boat = next((link for _, link in path.jumps if isinstance(link, Boat)), None)
        if not boat and found.voyage[0] == path.states[0]:
            boat = _boat_under(origin, [it for it in transport.boats if it.ship == path.ship])
        landing = complex(point_of(found.voyage[-1]))
        if way.legs and way.legs[-1].mode == SAIL:
            landing = goal
        return _after_voyage(way, boat or Boat(path.ship, origin, "new"), landing)
