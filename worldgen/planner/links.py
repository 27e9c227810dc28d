"""What joins the grid's cells besides steps: portals, boats that lie ready, and a harbour for a new boat."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.game.travel import PORTAL_S
from worldgen.planner.travel_grid import ABOARD, AFTER, BEFORE, CELLS

PORTAL_COST = round(100 * PORTAL_S)


class Links(NamedTuple):
    """Each leads one way from a state to another."""

    starts: Array1[np.int64]
    ends: Array1[np.int64]
    costs: Array1[np.int64]

    def directed(self, *, backwards: bool) -> "Links":
        """Return the links as a search in one direction follows them."""
        return Links(self.ends, self.starts, self.costs) if backwards else self


class Harbour(NamedTuple):
    """Where a new boat can be launched: for nothing within a circle, and at a cost for each cell beyond it."""

    is_open: bool
    row: float = 0.0
    column: float = 0.0
    radius: float = 0.0
    cell_cost: float = 0.0


NO_HARBOUR, ANY_SHORE = Harbour(False), Harbour(True)


class Network(NamedTuple):
    portals: Array = np.zeros((0, 2), np.int64)  # The cells at which each is entered and left.
    boardings: Array = np.zeros((0, 3), np.int64)  # A cell on foot, the cell of a boat beside it, and the cost.
    harbour: Harbour = NO_HARBOUR

    @classmethod
    def of(
        cls,
        portals: Iterable[tuple[int, int]],
        boardings: Iterable[tuple[int, int, int]] = (),
        harbour: Harbour = NO_HARBOUR,
    ) -> "Network":
        return cls(
            np.array([*portals], np.int64).reshape(-1, 2), np.array([*boardings], np.int64).reshape(-1, 3), harbour
        )

    @property
    def links(self) -> Links:
        """The portals before the voyage, the portals after it, and the boardings."""
        (entries, exits), (shores, berths, costs) = self.portals.T, self.boardings.T
        return Links(
            starts=np.concatenate([BEFORE * CELLS + entries, AFTER * CELLS + entries, BEFORE * CELLS + shores]),
            ends=np.concatenate([BEFORE * CELLS + exits, AFTER * CELLS + exits, ABOARD * CELLS + berths]),
            costs=np.concatenate([np.full(2 * len(entries), PORTAL_COST, np.int64), costs]),
        )
