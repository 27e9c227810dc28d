"""Choosing among supports, by trying each in a building that holds them all and has only the chosen switched on."""

import heapq
import itertools
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array, indices_of
from worldgen.building.repair.candidates import Strut, price_of
from worldgen.building.structure import Structure
from worldgen.building.support import ALL_WAVES, frame_with, put_in, settle

Move = tuple[int, ...]  # Struts that are tried together.

_HELPS_WITHIN_M = 16
_MARGIN_WORTH = 0.3  # In pieces saved, of leaving the weakest of them with three times its minimum.


class RepairTrial:
    """A building with some struts, of which none stands at first."""

    def __init__(self, structure: Structure, struts: Sequence[Strut]) -> None:
        self._struts, self._first_added = struts, len(structure.layout.parts)
        self._whole = structure.with_pieces([piece for strut in struts for piece in strut.pieces])
        ends = np.cumsum([self._first_added, *(len(strut.pieces) for strut in struts)])
        self._pieces = [np.arange(start, stop, dtype=np.int64) for start, stop in itertools.pairwise(ends)]
        self._frame = self._whole.frame(range(self._first_added, ends[-1]))
        settle(self._frame, ALL_WAVES)
        self._scratch = frame_with(self._frame.parts, self._frame.contacts, self._frame.loads.copy())
        self._falling = indices_of(self._frame.loads["wave"])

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
        offsets_m = parts["com"][self._falling] - parts["com"][added[0]]
        near = self._falling[np.einsum("pi,pi->p", offsets_m, offsets_m) < _HELPS_WITHIN_M**2]
        put_in(self._scratch, near, ALL_WAVES)
        saved = near[loads["standing"][near]]
        if not len(saved):
            return 0.0
        margin = min((loads["support"][saved] / parts["min_support"][saved]).min() - 1, 2) / 2
        return (len(saved) + _MARGIN_WORTH * margin) / sum(price_of(self._struts[index]) for index in move)

    def _meets_a_chosen_strut(self, move: Move) -> bool:
        contacts, standing = self._frame.contacts, self._frame.loads["standing"]
        for pieces in (self._pieces[strut] for strut in move):
            touched = contacts.found["neighbour"][contacts.starts[pieces[0]] : contacts.starts[pieces[-1] + 1]]
            if standing[pieces].any() or standing[touched[touched >= self._first_added]].any():
                return True
        return False

    def choose(self, moves: Sequence[Move], most_pieces: int) -> list[Strut]:
        """Take the worthiest move again and again. A worth seldom grows, so only the leader's is worked out afresh."""
        heap, chosen = [(-worth, move) for move in moves if (worth := self._worth(move))], []
        heapq.heapify(heap)
        while heap and len(self._falling):
            move = heapq.heappop(heap)[1]
            added = self._pieces_of(move)
            if len(added) > most_pieces or self._meets_a_chosen_strut(move) or not (worth := self._worth(move)):
                continue
            if heap and worth < -heap[0][0]:
                heapq.heappush(heap, (-worth, move))
                continue
            put_in(self._frame, np.concatenate([added, self._falling]), ALL_WAVES)
            self._falling, most_pieces = indices_of(self._frame.loads["wave"]), most_pieces - len(added)
            chosen += [self._struts[strut] for strut in move]
        return chosen

    def needed(self) -> list[Strut]:
        """Return the struts without which more would fall, having tried to leave each out, the dearest first."""
        left_out: list[int] = []

        def falling(without: list[int]) -> int:
            return settle(self._whole.frame(self._pieces_of(tuple(without)).tolist() if without else ()), ALL_WAVES)

        least = falling([])
        for strut in sorted(range(len(self._struts)), key=lambda index: -price_of(self._struts[index])):
            if (count := falling([*left_out, strut])) <= least:
                least, left_out = count, [*left_out, strut]
        return [strut for index, strut in enumerate(self._struts) if index not in left_out]
