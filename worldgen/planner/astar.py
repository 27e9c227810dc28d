"""The cheapest way over a `TravelGrid`, by A*.

The grid cannot see a shoal or a stream between two of its points. So the steps of a way are checked on the real ground,
those that fail are barred, and the search runs again. To make that quick, the first search runs back from the goal:
barring steps only raises costs, so its costs guide all later searches almost straight to the goal.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel, uncompiled
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.planner.travel_grid import ABOARD, AFTER, BEFORE, CELLS, STEPS, TravelGrid, step

NEVER = 2**30  # A cost.
_STATES = 3 * CELLS
_STATE_BITS = 24
_PAGE_BITS = 6
_PAGE = 1 << _PAGE_BITS  # States.
_FIRST_ROOM = _STATES // 4  # Few ways meet more states. A search that does begins again with twice the room.
_DIAGONAL_GAIN = 2**0.5 - 1
_FULL = -2


class RouteEndpoints(NamedTuple):
    """The states at which a way can begin or end, each with the cost between it and the place itself."""

    states: Array1[np.int64]
    costs: Array1[np.int64]


class _Aim(NamedTuple):
    """The square of cells in which a search ends. What lies between it and a cell gives a cost that no way beats."""

    row: float
    column: float
    radius: float
    cell_cost: float


class _Costs(NamedTuple):
    """The costs of the states that a search has met. Only pages with such states take memory."""

    pages: Array1[np.int32]  # Where each page begins in `values`. All that have not been met share the first one there.
    values: Array1[np.int32]  # A cost plus 1; so 0 is a state that has not been met.


class _Guide(NamedTuple):
    """A finished search in the other direction."""

    costs: _Costs  # Empty if there is none.
    aim: _Aim
    total: int


class _Frontier(NamedTuple):
    costs: _Costs
    came_from: Array1[np.int32]  # In the same slots as the costs.
    heap: Array1[np.int64]  # Entries are a cost so far plus the least still to come, above the bits of a state.
    barred: Array2[np.uint16]  # [aboard, cell], with bit direction + 8 * changing.
    onward: int  # What a change adds to the phase.


@inline
def _slot(costs: _Costs, state: int) -> int:
    return costs.pages[state >> _PAGE_BITS] + (state & _PAGE - 1)


@inline
def _cost_plus_1(costs: _Costs, state: int) -> int:
    return costs.values[_slot(costs, state)]


@inline
def _meet(search: _Frontier, state: int, cost: int, came_from: int, used: int) -> int:
    """Note the way to a state. Return how many slots are used now."""
    if not search.costs.pages[state >> _PAGE_BITS]:
        search.costs.pages[state >> _PAGE_BITS] = used
        for slot in range(used, used + _PAGE):
            search.costs.values[slot] = 0
        used += _PAGE
    slot = _slot(search.costs, state)
    search.costs.values[slot], search.came_from[slot] = cost + 1, came_from
    return used


@inline
def _least(aim: _Aim, cell: int) -> int:
    rows = max(abs(cell // GRID_SIZE - aim.row) - aim.radius, 0.0)
    columns = max(abs(cell % GRID_SIZE - aim.column) - aim.radius, 0.0)
    return int((max(rows, columns) + _DIAGONAL_GAIN * min(rows, columns)) * aim.cell_cost)


@inline
def _least_to_come(aim: _Aim, guide: _Guide, state: int) -> int:
    """The guide has the true cost of the states that it finished. No way through another beats its total."""
    least = _least(aim, state % CELLS)
    if len(guide.costs.pages):
        unfinished, met = guide.total - _least(guide.aim, state % CELLS), _cost_plus_1(guide.costs, state)
        least = max(least, min(met - 1, unfinished) if met else unfinished)
    return least


@inline
def _push(heap: Array, size: int, entry: int) -> None:
    while size and heap[(size - 1) >> 1] > entry:
        heap[size], size = heap[(size - 1) >> 1], (size - 1) >> 1
    heap[size] = entry


@inline
def _pop(heap: Array, size: int) -> int:
    """`size` is that after the entry is taken."""
    first, last, parent = heap[0], heap[size], 0
    while 2 * parent + 1 < size:
        child = 2 * parent + 1
        child += heap[child + 1] < heap[child]
        if heap[child] >= last:
            break
        heap[parent], parent = heap[child], child
    heap[parent] = last
    return first


@kernel
def _run(
    grid: TravelGrid,
    search: _Frontier,
    sources: RouteEndpoints,
    targets: RouteEndpoints,
    aim: _Aim,
    guide: _Guide,
    most: int,
) -> tuple[int, int, int]:
    """Return the best of the targets, or -1 if none costs less than `most`; its cost; and the number of slots used."""
    costs, heap, size, best, used = search.costs, search.heap, 0, -1, _PAGE
    for index, state in enumerate(sources.states):
        used = _meet(search, state, sources.costs[index], -1, used)
        _push(heap, size, (sources.costs[index] + _least_to_come(aim, guide, state)) << _STATE_BITS | state)
        size += 1
    while size and heap[0] >> _STATE_BITS < most:
        size -= 1
        entry = _pop(heap, size)
        state = entry & (1 << _STATE_BITS) - 1
        cost, (phase, cell) = _cost_plus_1(costs, state) - 1, divmod(state, CELLS)
        if entry >> _STATE_BITS > cost + _least_to_come(aim, guide, state):
            continue  # It has been reached more cheaply since.
        if _least(aim, cell) == 0:
            for index in range(len(targets.states)):
                if targets.states[index] == state and cost + targets.costs[index] < most:
                    best, most = state, cost + targets.costs[index]
        if size + 2 * len(STEPS) >= len(heap) or used + 2 * len(STEPS) * _PAGE > len(costs.values):
            return _FULL, most, used
        aboard = phase == ABOARD
        barred = search.barred[int(aboard), cell]
        for changing in range(1 + (BEFORE <= phase + search.onward <= AFTER)):
            for direction in range(len(STEPS)):
                to, price = step(grid, cell, aboard, direction, bool(changing))
                to += (phase + changing * search.onward) * CELLS
                is_open = price > 0 and not barred >> direction + 8 * changing & 1
                if is_open and not 0 < _cost_plus_1(costs, to) <= cost + price + 1:
                    used = _meet(search, to, cost + price, state, used)
                    _push(heap, size, (cost + price + _least_to_come(aim, guide, to)) << _STATE_BITS | to)
                    size += 1
    return best, most, used


def _aim_at(grid: TravelGrid, ends: RouteEndpoints) -> _Aim:
    rows, columns = np.divmod(ends.states % CELLS, GRID_SIZE)
    return _Aim(
        row=(rows.min() + rows.max()) / 2,
        column=(columns.min() + columns.max()) / 2,
        radius=max(np.ptp(rows), np.ptp(columns)) / 2,
        cell_cost=100 * CELL_M * float(grid.paces.min()),
    )


_NO_AIM = _Aim(0.0, 0.0, 0.0, 0.0)
_NO_GUIDE = _Guide(_Costs(*np.zeros((2, 0), np.int32)), _NO_AIM, 0)


class PathSearch:
    """Searches of one grid, which share the steps that have been barred."""

    def __init__(self, grid: TravelGrid) -> None:
        self._grid, self._room, self._came_from = grid, _FIRST_ROOM, np.empty(0, np.int32)
        self.barred = np.zeros((2, CELLS), np.uint16)

    def _search(
        self, sources: RouteEndpoints, targets: RouteEndpoints, guide: _Guide, onward: int, most: int
    ) -> tuple[int, _Guide]:
        aim = _aim_at(self._grid, targets) if len(targets.states) else _NO_AIM
        room = self._room + _PAGE * len(sources.states)
        self._came_from = np.empty(room, np.int32)
        costs = _Costs(np.zeros(_STATES // _PAGE, np.int32), np.empty(room, np.int32))
        costs.values[:_PAGE] = 0
        search = _Frontier(costs, self._came_from, np.empty(room // 8, np.int64), self.barred, onward)
        best, total, used = _run(self._grid, search, sources, targets, aim, guide, most)
        if best != _FULL:
            return best, _Guide(costs._replace(values=costs.values[:used]), aim, total)
        del search, costs
        self._room *= 2
        return self._search(sources, targets, guide, onward, most)

    def costs_from(self, sources: RouteEndpoints, most: int) -> Array:
        """Return the cost of each state, [phase, cell]. Those that are not below `most` have that."""
        self._room, nowhere = 2 * _FIRST_ROOM, RouteEndpoints(sources.states[:0], sources.costs[:0])
        pages, values = self._search(sources, nowhere, _NO_GUIDE, 1, most)[1].costs
        values -= 1
        values[(values < 0) | (values > most)] = most
        return values.reshape(-1, _PAGE)[pages // _PAGE].reshape(3, CELLS)

    def _bar(self, starts: Array, ends: Array) -> None:
        aboard, changing = starts // CELLS == ABOARD, starts // CELLS != ends // CELLS
        rows, columns = np.subtract(np.divmod(ends % CELLS, GRID_SIZE), np.divmod(starts % CELLS, GRID_SIZE))
        directions = np.searchsorted(STEPS, np.sign(rows) * GRID_SIZE + np.sign(columns))
        np.bitwise_or.at(
            self.barred, (aboard.astype(int), starts % CELLS), (1 << directions + 8 * changing).astype(np.uint16)
        )

    def way(
        self, origin: RouteEndpoints, goal: RouteEndpoints, failing: Callable[[Array], tuple[Array, Array]]
    ) -> tuple[Array, int] | None:
        """Return the states of the cheapest way and its cost, if there is one.

        `failing` gets a way's states. Unless all its steps are good, it returns the ends of some bad steps.
        """
        best, guide = self._search(goal, origin, _NO_GUIDE, -1, NEVER)
        while best >= 0:
            best, done = self._search(origin, goal, guide, 1, NEVER)
            if best >= 0:
                states = [best]
                while (before := int(self._came_from[uncompiled(_slot)(done.costs, states[-1])])) >= 0:
                    states.append(before)
                way = np.array(states[::-1], np.int64)
                starts, ends = failing(way)
                if not len(starts):
                    return way, done.total
                self._bar(starts, ends)
        return None
