"""In which orders a trip's stops are worth trying.

The costs between the stops are estimated on the world shrunk to a quarter, where a cell stands for 48 m.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.threads import side_by_side
from worldgen.game.grid import CELL_M, GRID_SIZE, SEA_LEVEL_M
from worldgen.game.sailing import mean_speed_m_s
from worldgen.planner.astar import PathSearch, RouteEndpoints
from worldgen.planner.links import NO_HARBOUR, Network
from worldgen.planner.lower_bounds import NEVER
from worldgen.planner.transport import Transport, boarding_cells, harbour_near, nearest_cells, portal_cells
from worldgen.planner.travel_grid import ABOARD, AFTER, BEFORE, CELLS, TravelGrid
from worldgen.planner.ways import WayFinder

_SCALE = 4
_REACH_M = 3 * CELL_M  # From a place to its cell, on the shrunk grid.
_UNSEEN_COST_M = 100  # For each straight metre of a way that the shrunk grid lacks.
_CLOSE = 1.1  # Estimates are no better than this.
_KEPT = 6  # Orders.


def _shrunk(grid: TravelGrid) -> TravelGrid:
    """Return a grid with every fourth cell, around its middle. What lay at a position lies at a quarter of it."""
    middle = slice(first := (GRID_SIZE - GRID_SIZE // _SCALE) // 2, GRID_SIZE - first)
    taken = slice(_SCALE // 2, None, _SCALE)
    kinds, heights = np.zeros((GRID_SIZE, GRID_SIZE), np.uint8), np.zeros((GRID_SIZE, GRID_SIZE), np.float32)
    kinds[middle, middle] = grid.kinds.reshape(kinds.shape)[taken, taken]
    heights[middle, middle] = SEA_LEVEL_M + (grid.heights.reshape(kinds.shape)[taken, taken] - SEA_LEVEL_M) / _SCALE
    return grid._replace(
        kinds=kinds.ravel(),
        heights=heights.ravel(),
        paces=grid.paces * _SCALE,
        swim_m=grid.swim_m / _SCALE,
        boarding_swim_m=max(grid.boarding_swim_m / _SCALE, CELL_M),
    )


def _estimated_costs(finder: WayFinder, points: Array, transport: Transport) -> Array:
    """Return the costs from each point but the last to each point. Whoever sails to a stop has the boat there."""
    ship = max((boat.ship for boat in transport.boats), key=mean_speed_m_s, default=finder.means.ship)
    grid = _shrunk(finder.grid(ship, through_fog=not finder.known.is_whole))
    passages = [it._replace(entry=it.entry / _SCALE, exit=it.exit / _SCALE) for it in transport.passages]
    portals = portal_cells(grid, passages, _REACH_M)
    boats = boarding_cells(grid, [boat._replace(point=boat.point / _SCALE) for boat in transport.boats], None, _REACH_M)
    shrunk = (points / _SCALE).tolist()
    on_foot, afloat = (
        [nearest_cells(grid, it, afloat=wet, reach_m=_REACH_M, slack_m=CELL_M / 2) for it in shrunk]
        for wet in (False, True)
    )
    walked = [BEFORE * CELLS + cells for cells in on_foot]
    sailed = [
        AFTER * CELLS + dry if len(dry) else ABOARD * CELLS + wet for dry, wet in zip(on_foot, afloat, strict=True)
    ]

    def costs_from(index: int, has_boat: bool) -> Array:
        launches = ship and (has_boat or not boats)
        harbour = harbour_near(grid, shrunk[index if has_boat else 0], _SCALE) if launches else NO_HARBOUR
        starts = walked[index] if len(walked[index]) else sailed[index]
        search = PathSearch(grid, Network.of(portals, boats, harbour))
        costs_of = search.costs_from(RouteEndpoints(starts, np.zeros(len(starts), np.int64)), NEVER)
        return np.array([[costs_of(states).min(initial=NEVER) for states in ends] for ends in (walked, sailed)])

    first = costs_from(0, False)
    jobs = [(index, bool(first[0, index] >= first[1, index])) for index in range(1, len(points) - 1)]
    halves = jobs[: len(jobs) // 2], jobs[len(jobs) // 2 :]
    rest = side_by_side(
        lambda: [costs_from(*job) for job in halves[0]], lambda: [costs_from(*job) for job in halves[1]]
    )
    costs = np.min([first, *rest[0], *rest[1]], axis=1)
    return np.where(costs < NEVER, costs, np.rint(_UNSEEN_COST_M * abs(points[:-1, None] - points)))


def cheapest_orders(costs: Sequence[Sequence[float]], kept: int) -> list[tuple[float, tuple[int, ...]]]:
    """Return the cheapest orders of the points between the first and the last, by Held and Karp's method."""
    stops, goal = range(1, len(costs)), len(costs)
    best: dict[tuple[frozenset[int], int], list[tuple[float, tuple[int, ...]]]] = {(frozenset(), 0): [(0, ())]}
    for count in stops:
        for visited in map(frozenset, itertools.combinations(stops, count)):
            for last in visited:
                before = visited - {last}
                orders = (
                    (cost + costs[previous][last], (*order, last))
                    for previous in before or [0]
                    for cost, order in best[before, previous]
                )
                best[visited, last] = sorted(orders)[:kept]
    whole = ((cost + costs[last][goal], order) for last in stops for cost, order in best[frozenset(stops), last])
    return sorted(whole)[:kept]


def likely_orders(finder: WayFinder, points: Array, transport: Transport) -> list[tuple[int, ...]]:
    """Return the orders that may be the best, the likeliest first.

    The points are the origin, at least two stops, and the goal. The stops count from 0.
    """
    orders = cheapest_orders(_estimated_costs(finder, points, transport).tolist(), _KEPT)
    return [tuple(stop - 1 for stop in order) for cost, order in orders if cost <= _CLOSE * orders[0][0]]
