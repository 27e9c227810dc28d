"""The cheapest way over a `TravelGrid`, by A*.

The grid cannot see a shoal or a stream between two of its points. So the steps of a way are checked on the real ground,
those that fail are barred, and the search runs again. To make that quick, the first search runs back from the goal:
barring steps only raises costs, so its costs guide all later searches almost straight to the goal. A step is barred
in one direction, so the first search of a later way leaves the bars aside.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel, uncompiled
from worldgen.game.grid import GRID_SIZE
from worldgen.planner.links import Harbour, Links, Network
from worldgen.planner.lower_bounds import NEVER, NO_BOUNDS, LowerBounds, lower_bound, lower_bounds
from worldgen.planner.travel_grid import ABOARD, AFTER, BEFORE, CELLS, ROOM, STEPS, TravelGrid, step

_STATES = 3 * CELLS
_STATE_BITS = 24
_PAGE_BITS = 6
_PAGE = 1 << _PAGE_BITS  # States.
_FIRST_ROOM = _STATES // 4  # Few ways meet more states. A search that does begins again with twice the room.
_FULL = -2
_NOWHERE, _FINISHED = _STATES, 1 << _STATE_BITS  # In `came_from`: for a first state, and a bit beside the state.
_HAS_TARGET, _HAS_LINK = 1, 2


class RouteEndpoints(NamedTuple):
    """The states at which a way can begin or end, each with the cost between it and the place itself."""

    states: Array1[np.int64]
    costs: Array1[np.int64]


class _Costs(NamedTuple):
    """The costs of the states that a search has met. Only pages with such states take memory."""

    pages: Array1[np.int32]  # Where each page begins in `values`. All that have not been met share the first one there.
    values: Array1[np.int32]  # A cost plus 1; so 0 is a state that has not been met.

    def at(self, states: Array) -> Array:
        """Return the costs of some states. Those that have not been met cost `NEVER`."""
        values = self.values[uncompiled(_slot)(self, states)]  # type: ignore[arg-type]
        return np.where(values, values - 1, NEVER)


class _Guide(NamedTuple):
    """A finished search in the other direction."""

    costs: _Costs  # Empty if there is none.
    bounds: LowerBounds
    total: int


class _Frontier(NamedTuple):
    costs: _Costs
    came_from: Array1[np.int32]  # In the same slots as the costs.
    heap: Array1[np.int64]  # Entries are a cost so far plus the least still to come, above the bits of a state.
    barred: Array2[np.uint16]  # [aboard, cell], with bit direction + 8 * changing.
    onward: int  # What a change adds to the phase.
    links: Links
    harbour: Harbour
    page_marks: Array1[np.uint8]  # Which pages have a target or the start of a link.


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
def _least_to_come(bounds: LowerBounds, guide: _Guide, state: int) -> int:
    """The guide has the true cost of the states that it finished. No way through another beats its total."""
    if not len(guide.costs.pages):
        return lower_bound(bounds, state)
    unfinished, met = guide.total - lower_bound(guide.bounds, state), _cost_plus_1(guide.costs, state)
    return max(min(met - 1, unfinished) if met else unfinished, 0)


@inline
def _launch_cost(harbour: Harbour, cell: int) -> int:
    away = math.sqrt((cell // GRID_SIZE - harbour.row) ** 2 + (cell % GRID_SIZE - harbour.column) ** 2)
    return math.ceil(max(away - harbour.radius, 0.0) * harbour.cell_cost)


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


@inline
def _offer(
    search: _Frontier, bounds: LowerBounds, guide: _Guide, state: int, cost: int, came_from: int, size: int, used: int
) -> tuple[int, int]:
    """Take a way to a state, if it is the cheapest so far. Return the size of the heap, and the slots used."""
    if 0 < _cost_plus_1(search.costs, state) <= cost + 1:
        return size, used
    _push(search.heap, size, (cost + _least_to_come(bounds, guide, state)) << _STATE_BITS | state)
    return size + 1, _meet(search, state, cost, came_from, used)


@kernel
def _run(
    grid: TravelGrid,
    search: _Frontier,
    sources: RouteEndpoints,
    targets: RouteEndpoints,
    bounds: LowerBounds,
    guide: _Guide,
    most: int,
) -> tuple[int, int, int]:
    """Return the best of the targets, or -1 if none costs less than `most`; its cost; and the number of slots used."""
    costs, heap, links, size, best, used = search.costs, search.heap, search.links, 0, -1, _PAGE
    for index, state in enumerate(sources.states):
        size, used = _offer(search, bounds, guide, state, sources.costs[index], _NOWHERE, size, used)
    while size and heap[0] >> _STATE_BITS < most:
        size -= 1
        state = _pop(heap, size) & (1 << _STATE_BITS) - 1
        if search.came_from[_slot(costs, state)] & _FINISHED:
            continue
        search.came_from[_slot(costs, state)] |= _FINISHED
        cost, (phase, cell) = _cost_plus_1(costs, state) - 1, divmod(state, CELLS)
        offers = 2 * len(STEPS) + len(links.starts)
        if size + offers >= len(heap) or used + offers * _PAGE > len(costs.values):
            return _FULL, most, used
        for index in range(len(targets.states) if search.page_marks[state >> _PAGE_BITS] & _HAS_TARGET else 0):
            if targets.states[index] == state and cost + targets.costs[index] < most:
                best, most = state, cost + targets.costs[index]
        for index in range(len(links.starts) if search.page_marks[state >> _PAGE_BITS] & _HAS_LINK else 0):
            if links.starts[index] == state:
                size, used = _offer(
                    search, bounds, guide, links.ends[index], cost + links.costs[index], state, size, used
                )
        aboard, later = phase == ABOARD, phase + search.onward
        barred, launches = search.barred[int(aboard), cell] if search.onward > 0 else 0, min(phase, later) == BEFORE
        may_change = BEFORE <= later <= AFTER and (search.harbour.is_open or not launches)
        for changing in range(1 + (may_change and not grid.kinds[cell] & ROOM)):
            for direction in range(len(STEPS)):
                to, price = step(grid, cell, aboard, direction, bool(changing))
                if price > 0 and not barred >> direction + 8 * changing & 1:
                    price += _launch_cost(search.harbour, cell if aboard else to) if changing and launches else 0
                    to += (later if changing else phase) * CELLS
                    size, used = _offer(search, bounds, guide, to, cost + price, state, size, used)
    return best, most, used


_NO_GUIDE = _Guide(_Costs(*np.zeros((2, 0), np.int32)), NO_BOUNDS, 0)


def nothing_barred() -> Array:
    return np.zeros((2, CELLS), np.uint16)


class PathSearch:
    """Searches of one grid and network. `barred` holds the steps that are barred, and can be shared with others."""

    def __init__(self, grid: TravelGrid, network: Network, barred: Array | None = None) -> None:
        self._grid, self._network, self._room, self._came_from = grid, network, _FIRST_ROOM, np.empty(0, np.int32)
        self.barred = nothing_barred() if barred is None else barred

    def _search(
        self, sources: RouteEndpoints, targets: RouteEndpoints, guide: _Guide, onward: int, most: int
    ) -> tuple[int, _Guide]:
        links = self._network.links.directed(backwards=onward < 0)
        bounds = lower_bounds(self._grid, self._network, targets.states) if onward < 0 else NO_BOUNDS
        room = self._room + _PAGE * (len(sources.states) + len(links.starts))
        self._came_from, marks = np.empty(room, np.int32), np.zeros(_STATES // _PAGE, np.uint8)
        marks[targets.states >> _PAGE_BITS] = _HAS_TARGET
        marks[links.starts >> _PAGE_BITS] |= _HAS_LINK
        costs = _Costs(np.zeros(_STATES // _PAGE, np.int32), np.empty(room, np.int32))
        costs.values[:_PAGE] = 0
        heap = np.empty(room // 8, np.int64)
        search = _Frontier(costs, self._came_from, heap, self.barred, onward, links, self._network.harbour, marks)
        best, total, used = _run(self._grid, search, sources, targets, bounds, guide, most)
        if best != _FULL:
            return best, _Guide(costs._replace(values=costs.values[:used]), bounds, total)
        del search, costs, heap
        self._room *= 2
        return self._search(sources, targets, guide, onward, most)

    def costs_from(self, sources: RouteEndpoints, most: int) -> Callable[[Array], Array]:
        """Return what gives the costs of some states. Those that are not below `most` have that."""
        self._room, nowhere = 2 * _FIRST_ROOM, RouteEndpoints(sources.states[:0], sources.costs[:0])
        costs = self._search(sources, nowhere, _NO_GUIDE, 1, most)[1].costs
        return lambda states: costs.at(states).clip(max=most)

    def _bar(self, starts: Array, ends: Array) -> None:
        aboard, changing = starts // CELLS == ABOARD, starts // CELLS != ends // CELLS
        rows, columns = np.subtract(np.divmod(ends % CELLS, GRID_SIZE), np.divmod(starts % CELLS, GRID_SIZE))
        directions = np.searchsorted(STEPS, np.sign(rows) * GRID_SIZE + np.sign(columns))
        np.bitwise_or.at(
            self.barred, (aboard.astype(int), starts % CELLS), (1 << directions + 8 * changing).astype(np.uint16)
        )

    def _states_to(self, last: int, costs: _Costs) -> Array:
        states = [last]
        while (before := int(self._came_from[uncompiled(_slot)(costs, states[-1])]) & ~_FINISHED) != _NOWHERE:
            states.append(before)
        return np.array(states[::-1], np.int64)

    def way(
        self,
        origin: RouteEndpoints,
        goal: RouteEndpoints,
        failing: Callable[[Array], tuple[Array, Array]],
        most: int = NEVER,
    ) -> tuple[Array, int] | None:
        """Return the states of the cheapest way and its cost, if there is one that costs less than `most`.

        `failing` gets a way's states. Unless all its steps are good, it returns the ends of some bad steps.
        """
        best, guide = self._search(goal, origin, _NO_GUIDE, -1, most)
        while best >= 0:
            best, done = self._search(origin, goal, guide, 1, most)
            if best >= 0:
                way = self._states_to(best, done.costs)
                starts, ends = failing(way)
                if not len(starts):
                    return way, done.total
                self._bar(starts, ends)
        return None
