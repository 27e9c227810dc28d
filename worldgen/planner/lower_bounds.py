"""The least that a way from its origin to a state can cost, as A* needs it.

A source is a square of cells with the least cost of getting there: the origin, a boat, or the exit of a portal. The
bound of a state is the least, over the sources of its phase, of that cost and a straight way on at the quickest pace.
"""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.planner.links import PORTAL_COST, Network
from worldgen.planner.travel_grid import ABOARD, BOARDING_S, CELLS, DRY, ROOM, SAILED, TravelGrid

NEVER = 2**30  # A cost.
_ROW, _COLUMN, _RADIUS, _COST = range(4)  # Of a source.
_DIAGONAL_GAIN = 2**0.5 - 1
_MOST_PORTALS = 64  # As sources. All dearer ones are covered by one bound for the whole world.


class LowerBounds(NamedTuple):
    sources: Array2[np.float64]  # Those of one phase after another, the cheapest first.
    firsts: Array1[np.int64]  # By phase, and then their number.
    cell_costs: Array1[np.float64]  # By phase.


@inline
def lower_bound(bounds: LowerBounds, state: int) -> int:
    phase, cell = divmod(state, CELLS)
    least, (row, column) = float(NEVER), divmod(cell, GRID_SIZE)
    for index in range(bounds.firsts[phase], bounds.firsts[phase + 1]):
        if bounds.sources[index, _COST] >= least:
            break
        rows = max(abs(row - bounds.sources[index, _ROW]) - bounds.sources[index, _RADIUS], 0.0)
        columns = max(abs(column - bounds.sources[index, _COLUMN]) - bounds.sources[index, _RADIUS], 0.0)
        cells = max(rows, columns) + _DIAGONAL_GAIN * min(rows, columns)
        least = min(least, bounds.sources[index, _COST] + cells * bounds.cell_costs[phase])
    return int(least)


def _sources(cells: Array, costs: Array | float) -> Array:
    return np.column_stack(np.broadcast_arrays(*np.divmod(cells, GRID_SIZE), 0.0, costs))


def _around(cells: Array) -> Array:
    """Return the one source that holds some cells, or none without any."""
    if not len(cells):
        return np.zeros((0, 4))
    rows, columns = np.divmod(cells, GRID_SIZE)
    radius = max(np.ptp(rows), np.ptp(columns)) / 2
    return np.array([[(rows.min() + rows.max()) / 2, (columns.min() + columns.max()) / 2, radius, 0]])


def _bounds_at(sources: Array, cells: Array, cell_cost: float) -> Array:
    """Return `lower_bound` of many cells."""
    offsets = abs(np.array(np.divmod(cells, GRID_SIZE))[:, :, None] - sources.T[[_ROW, _COLUMN], None])
    offsets = (offsets - sources[:, _RADIUS]).clip(0)
    away = offsets.max(axis=0) + _DIAGONAL_GAIN * offsets.min(axis=0)
    return (sources[:, _COST] + away * cell_cost).min(axis=1, initial=NEVER)


def _with_exits(sources: Array, portals: Array, cell_cost: float) -> Array:
    """Add the exit of each portal that the portal makes cheaper, the cheapest first."""
    found, least = [sources], _bounds_at(sources, portals.ravel(), cell_cost).reshape(-1, 2)
    while len(useful := np.flatnonzero(least[:, 0] + PORTAL_COST < least[:, 1] - 1)):
        best = useful[least[useful, 0].argmin()]
        found.append(_sources(portals[best, 1:], least[best, 0] + PORTAL_COST))
        if len(found) > _MOST_PORTALS:
            found[-1][0, _RADIUS] = GRID_SIZE
        least = np.minimum(least, _bounds_at(found[-1], portals.ravel(), cell_cost).reshape(-1, 2))
    return np.concatenate(found)


def bounds_on_foot(origin: int, cells: Array, portals: Array, cell_cost: float) -> Array:
    """Return the cost of straight ways from one cell to some others, through portals where those are quicker."""
    return _bounds_at(_with_exits(_around(np.array([origin])), portals, cell_cost), cells, cell_cost)


def _joined(by_phase: list[Array], cell_costs: list[float]) -> LowerBounds:
    sources = np.concatenate([it[np.argsort(it[:, _COST], kind="stable")] for it in by_phase])
    return LowerBounds(sources, np.cumsum([0, *map(len, by_phase)], dtype=np.int64), np.array(cell_costs))


NO_BOUNDS = _joined([np.zeros((1, 4))] * 3, [0.0] * 3)


def lower_bounds(grid: TravelGrid, network: Network, origins: Array) -> LowerBounds:
    """Return the bounds for a way that begins at any of some states."""
    on_foot, afloat = (100 * CELL_M * float(grid.paces[value]) for value in (DRY, SAILED | ROOM))
    is_aboard, harbour, boarding = origins // CELLS == ABOARD, network.harbour, 100 * BOARDING_S
    before = _with_exits(_around(origins[~is_aboard] % CELLS), network.portals, on_foot)
    shores, berths, costs = network.boardings.T
    aboard = [_around(origins[is_aboard] % CELLS), _sources(berths, _bounds_at(before, shores, on_foot) + costs)]
    if harbour.is_open:  # Beyond its circle, a cell must cost more than it does to sail.
        radius = harbour.radius if harbour.cell_cost >= 2 * afloat else GRID_SIZE
        aboard.append(np.array([[harbour.row, harbour.column, radius, boarding]]))
    boats, either = np.concatenate(aboard), min(on_foot, afloat)
    after = _with_exits(boats + [0, 0, 0, boarding], network.portals, either)  # noqa: RUF005
    return _joined([before, boats, after], [on_foot, afloat, either])
