"""Fog over all of a world but what has been explored, or what lies near the start."""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from worldgen.base.arrays import Array, read_only
from worldgen.base.lazy import cached_once
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_HA, CELL_M, WORLD_RADIUS_M
from worldgen.game.positions import Position
from worldgen.saves.bases import FEWEST_PIECES, built_pieces
from worldgen.saves.explored import MAP_AXIS_M, TABLES, ExploredArea
from worldgen.saves.save import Save

RADIUS = "radius"  # The source of a fog that is not that of an `ExploredArea`.


class _Placed(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def z(self) -> float: ...


ThingT = TypeVar("ThingT", bound=_Placed)


@dataclass(frozen=True, eq=False)
class Fog:
    """Which positions are clear, and the square that holds them all."""

    is_clear: Callable[[Array, Array], Array]
    centre: Position
    radius_m: float
    source: str

    def keep_clear(self, things: Sequence[ThingT]) -> list[ThingT]:
        x, z = np.reshape([(thing.x, thing.z) for thing in things], (-1, 2)).T
        return list(itertools.compress(things, self.is_clear(x, z)))

    def _clear_on(self, axis_m: Array) -> Array:
        """Return which points of a square grid are clear, [z, x]. Only those near the clear square are tested."""
        columns, rows = (
            slice(*np.searchsorted(axis_m, [middle - self.radius_m - CELL_M, middle + self.radius_m + CELL_M]))
            for middle in self.centre
        )
        clear = np.zeros((len(axis_m),) * 2, np.bool_)
        clear[rows, columns] = self.is_clear(axis_m[columns], axis_m[rows, None])
        return clear

    @cached_once
    def clear_cells(self) -> Array:
        """Which cells of the game's grid have both their sample point and their middle clear, [z, x]."""
        clear = self._clear_on(AXIS_M)
        # An explored map has the same squares as that grid, so each is clear as a whole.
        return read_only(clear & self._clear_on(AXIS_M + CELL_M / 2) if self.source == RADIUS else clear)

    @cached_once
    def _cell_counts(self) -> tuple[int, int]:
        in_world = MAP_AXIS_M**2 + MAP_AXIS_M[:, None] ** 2 <= WORLD_RADIUS_M**2
        return int(np.count_nonzero(self._clear_on(MAP_AXIS_M) & in_world)), int(np.count_nonzero(in_world))

    @property
    def area_ha(self) -> float:
        """How much of the world is clear."""
        return round(self._cell_counts[0] * CELL_HA, 2)

    @property
    def share(self) -> float:
        """The share of the world that is clear."""
        return self._cell_counts[0] / self._cell_counts[1]

    def doubts(self, save: Save) -> list[str]:
        """Return a warning if the fog comes from cartography tables, and players have built beyond what those show."""
        if self.source != TABLES:
            return []
        x, _, z = built_pieces(save.data.objects).positions.T
        if (hidden := int((~self.is_clear(x, z)).sum())) < FEWEST_PIECES:
            return []
        return [f"{hidden:,} built pieces lie under fog, so the {TABLES} are out of date; try a character's .fch file"]


def fog_beyond(start: Position, radius_m: float) -> Fog:
    """Return fog that leaves a circle clear."""
    return Fog(lambda x, z: np.hypot(x - start[0], z - start[1]) <= radius_m, start, radius_m, RADIUS)


@functools.lru_cache(2)  # A page asks for many tiles under one fog.
def fog_around(explored: ExploredArea) -> Fog:
    """Return fog that leaves an explored area clear."""
    xs, zs = (MAP_AXIS_M[explored.cells.any(axis=axis)].tolist() or [0.0] for axis in (0, 1))
    radius_m = (max(xs[-1] - xs[0], zs[-1] - zs[0]) + CELL_M) / 2
    return Fog(explored.holds, ((xs[0] + xs[-1]) / 2, (zs[0] + zs[-1]) / 2), radius_m, explored.source)
