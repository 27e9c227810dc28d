"""Players' bases: groups of the pieces that they have built."""

from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import GRID_SIZE
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.pieces import piece_types
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import LONGS
from worldgen.saves.explored import map_cell

FEWEST_PIECES = 10  # Fewer are a campfire and a workbench, or a portal by the way.


@dataclass(frozen=True)
class Base:
    """Pieces in 12 m cells that touch. Its position is that of the piece nearest to their middle."""

    x: float
    y: float
    z: float
    pieces: int
    builders: int  # How many characters built them.
    radius_m: float  # To the farthest piece.


def built_pieces(objects: SavedObjects) -> SavedObjects:
    """Return the pieces that players have built above ground. Ruins have the same prefabs, but no creator."""
    pieces = objects.of(stable_hash(prefab) for prefab, kind in piece_types().items() if kind.kind != "vehicle")
    return pieces[(pieces.numbers(LONGS, "creator") != 0) & ~pieces.in_dungeon]


def _base(positions: Array, creators: Array) -> Base:
    flat = positions[:, ::2].astype(np.float64)
    middle = np.linalg.norm(flat - np.median(flat, axis=0), axis=1).argmin()
    x, y, z = positions[middle].tolist()
    radius_m = round(float(np.linalg.norm(flat - flat[middle], axis=1).max()), 1)
    return Base(x=x, y=y, z=z, pieces=len(flat), builders=len(np.unique(creators)), radius_m=radius_m)


def bases_of(pieces: SavedObjects) -> tuple[Base, ...]:
    """Return the bases that some built pieces make, the largest first."""
    from scipy import ndimage  # Its import takes as long as reading a large save.

    cells, built = (
        (map_cell(pieces.positions[:, 2]), map_cell(pieces.positions[:, 0])),
        np.zeros((GRID_SIZE,) * 2, bool),
    )
    built[cells] = True
    groups, creators = ndimage.label(built, np.ones((3, 3)))[0][cells], pieces.numbers(LONGS, "creator")
    sizes, order = np.bincount(groups), np.argsort(groups, kind="stable")
    ends = sizes.cumsum()
    members = (order[ends[group] - sizes[group] : ends[group]] for group in np.flatnonzero(sizes >= FEWEST_PIECES))
    bases = (_base(pieces.positions[own], creators[own]) for own in members)
    return tuple(sorted(bases, key=lambda base: -base.pieces))
