"""Choosing among supports, by trying each in a building that holds them all and has only the chosen switched on."""

import heapq
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, indices_of
from worldgen.building.repair.candidates import Strut, pieces_of, price_of
from worldgen.building.repair.materials import COREWOOD, WOOD
from worldgen.building.repair.symmetry import grid_axes
from worldgen.building.structure import Structure
from worldgen.building.support import ALL_WAVES, SupportState, frame_with, put_in, settle

Move = tuple[int, ...]  # Struts that are tried together.
Group = tuple[Strut, ...]  # A strut with its mirror images.

_HELPS_WITHIN_M = 16
_MARGIN_WORTH = 0.3  # In pieces saved, of leaving the weakest of them with three times its minimum.
_ROW_PRICE, _MATERIAL_PRICE = 6, 10  # For each line of the grid on which posts stand, and each material.
_STATION_PRICE = 60  # Of needing more than a workbench.
_LEAST_APART_M, _CROWDED_M = 0.45, 2.5
_MOST_STARTS, _TRIALS_FOR_STARTS = 24, 6_000_000  # The latter counts moves times pieces.


class Shortfall(NamedTuple):
    """The pieces that fall, and those together with the pieces that lack the margin."""

    falling: int
    short: int


def settled(frame: SupportState, factor: float) -> SupportState:
    """Return a building at rest, if each piece fell with less than some times its need."""
    parts = frame.parts.copy()
    parts["min_support"] *= factor
    frame = frame._replace(parts=parts)
    settle(frame, ALL_WAVES)
    return frame


def margins_of(frame: SupportState) -> Array:
    """Return how many times its need each piece has that stands and could break, in a building at rest."""
    counted = frame.loads["standing"] & ~frame.parts["unbreakable"]
    return frame.loads["support"][counted] / frame.parts["min_support"][counted]


def shortfall_of(frame: SupportState, factor: float) -> Shortfall:
    falling = settle(frame, ALL_WAVES)
    return Shortfall(falling, falling + int((margins_of(frame) < factor - 1e-7).sum()))


def effort_of(groups: Iterable[Group], grid_deg: float) -> float:
    """Return the price of some supports. A builder also wants them apart, in few rows, and of one early material."""
    struts, right = [strut for group in groups for strut in group], grid_axes(grid_deg)[0]
    spots = [complex(strut.top[0], strut.top[2]) / right + 0.003 + 0.003j for strut in struts]
    rows = len({round(spot.real, 1) for spot in spots}) + len({round(spot.imag, 1) for spot in spots})
    crowded = sum(abs(one - other) < _CROWDED_M for one, other in itertools.combinations(spots, 2))
    used = {strut.material for strut in struts}
    station_price = _STATION_PRICE * bool(used - {WOOD.material, COREWOOD.material})
    return sum(map(price_of, struts)) + _ROW_PRICE * (rows + crowded) + _MATERIAL_PRICE * len(used) + station_price


class RepairTrial:
    """A building with some struts, of which none stands at first. A piece falls with less than `factor` its need."""

    def __init__(self, structure: Structure, struts: Sequence[Strut], factor: float, grid_deg: float) -> None:
        self._struts, self._first_added, self._grid_deg = struts, len(structure.layout.parts), grid_deg
        ends = np.cumsum([self._first_added, *(len(strut.pieces) for strut in struts)])
        self._pieces = [np.arange(start, stop, dtype=np.int64) for start, stop in itertools.pairwise(ends)]
        self._frame = settled(structure.with_pieces(pieces_of(struts)).frame(range(ends[0], ends[-1])), factor)
        self._bare = self._frame.loads.copy()
        self._scratch = frame_with(self._frame.parts, self._frame.contacts, self._bare.copy())
        self._prices = list(map(price_of, struts))
        self._falling = indices_of(self._bare["wave"])
        self.lacked_room = False  # Whether a move that would have helped had too many pieces.

    def _pieces_of(self, move: Move) -> Array:
        return np.concatenate([self._pieces[strut] for strut in move])

    def _is_strong_enough(self, added: Array) -> bool:
        """Return whether any of some pieces, just put in, has more support than a piece that touches it needs."""
        contacts, loads = self._frame.contacts, self._frame.loads
        for piece in added:
            leaners = contacts.leaners[contacts.leaner_starts[piece] : contacts.leaner_starts[piece + 1]]
            original = leaners[leaners < self._first_added]
            minimum = self._frame.parts["min_support"][original]
            needs = np.where(loads["standing"][original], loads["support"][original], minimum)
            if (self._scratch.loads["support"][piece] > needs).any():
                return True
        return False

    def _worth(self, move: Move) -> float:
        """Return the pieces that a move saves for its price."""
        added, parts, loads = self._pieces_of(move), self._frame.parts, self._scratch.loads
        loads.view(np.uint8)[:] = self._frame.loads.view(np.uint8)  # Far quicker than field by field.
        if put_in(self._scratch, added, ALL_WAVES) or not self._is_strong_enough(added):
            return 0.0
        offsets_m = parts["com"][self._falling, None] - parts["com"][[self._pieces[strut][0] for strut in move]]
        near = self._falling[(np.einsum("psi,psi->ps", offsets_m, offsets_m) < _HELPS_WITHIN_M**2).any(1)]
        put_in(self._scratch, near, ALL_WAVES)
        saved = near[loads["standing"][near]]
        if not len(saved):
            return 0.0
        margin = min((loads["support"][saved] / parts["min_support"][saved]).min() - 1, 2) / 2
        return round((len(saved) + _MARGIN_WORTH * margin) / sum(self._prices[index] for index in move), 9)

    def _meets_a_chosen_strut(self, move: Move) -> bool:
        contacts, standing = self._frame.contacts, self._frame.loads["standing"]
        for pieces in (self._pieces[strut] for strut in move):
            touched = contacts.found["neighbour"][contacts.starts[pieces[0]] : contacts.starts[pieces[-1] + 1]]
            if standing[pieces].any() or standing[touched[touched >= self._first_added]].any():
                return True
        return False

    def _fits_together(self, move: Move) -> bool:
        """A strut near a mirror may run into its own image."""
        pairs = (itertools.product(*(self._struts[it].pieces for it in two)) for two in itertools.combinations(move, 2))
        return all(math.dist(a.position, b.position) >= _LEAST_APART_M for a, b in itertools.chain(*pairs))

    def _restart(self, moves: Sequence[Move]) -> None:
        """Take all struts out, and put those of some moves in."""
        self._frame.loads.view(np.uint8)[:] = self._bare.view(np.uint8)
        self._falling = indices_of(self._bare["wave"])
        if moves:
            self._add(tuple(itertools.chain(*moves)))

    def _add(self, move: Move) -> None:
        put_in(self._frame, np.concatenate([self._pieces_of(move), self._falling]), ALL_WAVES)
        self._falling = indices_of(self._frame.loads["wave"])

    def _greedy(self, heap: list[tuple[float, Move]], chosen: list[Move], most_pieces: int) -> list[Move]:
        """Take the worthiest move again and again. A worth seldom grows, so only the leader's is worked out afresh."""
        self._restart(chosen)
        most_pieces -= sum(len(self._pieces_of(move)) for move in chosen)
        while heap and len(self._falling):
            move = heapq.heappop(heap)[1]
            if self._meets_a_chosen_strut(move) or not (worth := self._worth(move)):
                continue
            if len(self._pieces_of(move)) > most_pieces:
                self.lacked_room = True
            elif heap and worth < -heap[0][0]:
                heapq.heappush(heap, (-worth, move))
            else:
                self._add(move)
                chosen, most_pieces = [*chosen, move], most_pieces - len(self._pieces_of(move))
        return chosen

    def _pruned(self, moves: list[Move]) -> tuple[int, float, list[Move]]:
        """Return how many pieces the moves that were just made leave to fall, and the effort and the needed moves."""
        falling = len(self._falling)
        for move in moves[:-1]:
            self._restart(others := [other for other in moves if other != move])
            moves = others if len(self._falling) <= falling else moves
        return falling, effort_of((tuple(self._struts[it] for it in move) for move in moves), self._grid_deg), moves

    def choose(self, moves: Sequence[Move], most_pieces: int, images: Sequence[Move]) -> list[Group]:
        """Return the best supports. `images` has each strut with its images.

        The worthiest first move does not always lead to the best end. So in a small building several are tried.
        """
        ranked = sorted((-worth, move) for move in moves if (worth := self._worth(move)) and self._fits_together(move))
        starts = min(_TRIALS_FOR_STARTS // max(len(ranked) * len(self._bare), 1), _MOST_STARTS)
        chosen = self._greedy(ranked.copy(), [], most_pieces)
        if starts > 1 and chosen and not self.lacked_room:
            firsts = [[move] for _, move in ranked[1:starts] if len(self._pieces_of(move)) <= most_pieces]
            ends = [
                self._pruned(chosen),
                *(self._pruned(self._greedy(ranked.copy(), it, most_pieces)) for it in firsts),
            ]
            chosen, self.lacked_room = min(ends, key=lambda end: end[:2])[2], False
        groups = dict.fromkeys(images[strut] for move in chosen for strut in move)
        return [tuple(self._struts[strut] for strut in group) for group in groups]
