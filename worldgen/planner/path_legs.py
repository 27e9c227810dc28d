"""From the states of a way on the grid to its legs. A position is x + z i."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.travel import PORTAL_S, Ship
from worldgen.planner.legs import PORTAL, SAIL, UNKNOWN, WALK, Leg, legs_on_foot, sailing_leg, straightened, unknown_leg
from worldgen.planner.segment_checks import is_afloat, point_of
from worldgen.planner.transport import Boat, Passage
from worldgen.planner.travel_grid import ABOARD, CELLS, FOG, TravelGrid

BESIDE_M = 20  # A place so near a portal stands on the same floor.
_LEAST_KNOWN_STEPS = 20  # Fewer between two stretches of fog make no leg of their own.


class GridPath(NamedTuple):
    """What a search found."""

    grid: TravelGrid
    ship: Ship | None
    states: Array
    links: Mapping[tuple[int, int], Passage | Boat]  # By the states that each joins.

    @property
    def jumps(self) -> Iterator[tuple[int, Passage | Boat]]:
        """The links that it follows, each with the number of states before its end."""
        pairs = enumerate(itertools.pairwise(self.states.tolist()), 1)
        return ((count, self.links[pair]) for count, pair in pairs if pair in self.links)


def _modes(aboard: Array, hidden: Array) -> list[str]:
    """Return the mode between each point and the next."""
    modes = np.where(aboard[:-1] & aboard[1:], SAIL, WALK).astype(object)
    in_fog = np.flatnonzero(hidden[:-1] | hidden[1:])
    modes[in_fog] = UNKNOWN
    for one, other in itertools.pairwise(in_fog.tolist()):
        if other - one <= _LEAST_KNOWN_STEPS:
            modes[one:other] = UNKNOWN
    return modes.tolist()


def _legs_between(known: KnownWorld, path: GridPath, states: Array, ends: Array, from_boat: bool) -> Iterator[Leg]:
    """Yield the legs of a part without links, from one of two ends by some states to the other."""
    stages, grid = known.stages, path.grid
    are_known = known.is_ground_known(ends.real, ends.imag)
    first_afloat, last_afloat = (
        not is_known or is_afloat(stages, grid, end) for end, is_known in zip(ends, are_known, strict=True)
    )
    if ends[0] == ends[1] and len(states) == 1:
        return
    if len(states) == 1 and states[0] // CELLS != ABOARD and abs(ends[1] - ends[0]) <= BESIDE_M and are_known.all():
        yield from legs_on_foot(stages, ends)
        return
    if (aboard := states // CELLS == ABOARD).sum() == 1:  # The boat is only a stepping stone between two swims.
        states = states.repeat(1 + aboard)
    aboard = states // CELLS == ABOARD
    aboard = np.r_[aboard[0] and (from_boat or first_afloat), aboard, aboard[-1] and last_afloat]
    hidden = np.r_[~are_known[0], grid.kinds[states % CELLS] == FOG, ~are_known[1]]
    points, first = np.r_[ends[0], point_of(states), ends[1]], 0
    for mode, run in itertools.groupby(_modes(aboard, hidden)):
        last = first + len(list(run))
        part, first = points[first : last + 1], last
        part = part[np.diff(part, prepend=np.inf) != 0]
        if mode == SAIL and path.ship:
            yield sailing_leg(
                path.ship, straightened(stages, grid, part, sailed=True) if part[1:].size else part.repeat(2)
            )
        elif mode == UNKNOWN and len(part) > 1:
            boards = from_boat and part[0] == ends[0]
            yield replace(unknown_leg(part), ship=path.ship.name if boards and path.ship else None)
        elif len(part) > 1:
            yield from legs_on_foot(stages, straightened(stages, grid, part, sailed=False))


def legs_of(known: KnownWorld, path: GridPath, origin: complex, goal: complex) -> Iterator[Leg]:
    start, first, from_boat = origin, 0, False
    for last, link in path.jumps:
        end = link.point if isinstance(link, Boat) else link.entry
        yield from _legs_between(known, path, path.states[first:last], np.array([start, end]), from_boat)
        start, first, from_boat = link.point if isinstance(link, Boat) else link.exit, last, isinstance(link, Boat)
        if isinstance(link, Passage):
            yield Leg(PORTAL, ((end.real, end.imag), (start.real, start.imag)), 0.0, PORTAL_S, tag=link.tag)
    yield from _legs_between(known, path, path.states[first:], np.array([start, goal]), from_boat)
