"""Players' bases: groups of the pieces that they have built."""

import math
from dataclasses import dataclass, field

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.compiled.regions import region_numbers
from worldgen.game.grid import GRID_SIZE
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.pieces import piece_types
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import LONGS
from worldgen.saves.explored import map_cell

NEAR_BASE_M = 100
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
    biome: str | None = field(default=None, kw_only=True)  # None where the ground is not known.
    variants: tuple[str, ...] | None = field(default=None, kw_only=True)  # None where the ground is not known.


def all_pieces(objects: SavedObjects) -> SavedObjects:
    """Return the pieces above ground, the pieces of ruins included."""
    pieces = objects.of(stable_hash(prefab) for prefab, piece in piece_types().items() if piece.kind != "vehicle")
    return pieces[~pieces.in_dungeon]


def are_built(pieces: SavedObjects) -> Array:
    """Return which pieces a player has built. Ruins have the same prefabs, but no creator."""
    return np.asarray(pieces.numbers(LONGS, "creator") != 0)


def built_pieces(objects: SavedObjects) -> SavedObjects:
    pieces = all_pieces(objects)
    return pieces[are_built(pieces)]


def base_of(pieces: SavedObjects) -> Base:
    positions, creators = pieces.positions, pieces.numbers(LONGS, "creator")
    flat = positions[:, ::2].astype(np.float64)
    middle = np.linalg.norm(flat - np.median(flat, axis=0), axis=1).argmin()
    x, y, z = positions[middle].tolist()
    radius_m = round(float(np.linalg.norm(flat - flat[middle], axis=1).max()), 1)
    return Base(x=x, y=y, z=z, pieces=len(flat), builders=len(np.unique(creators)), radius_m=radius_m)


def _groups(pieces: SavedObjects) -> Array:
    cells = map_cell(pieces.positions[:, 2]), map_cell(pieces.positions[:, 0])
    built = np.zeros((GRID_SIZE,) * 2, bool)
    built[cells] = True
    return region_numbers(built, across_corners=True)[cells]


def bases_of(pieces: SavedObjects) -> tuple[Base, ...]:
    """Return the bases that some built pieces make, the largest first."""
    groups = _groups(pieces)
    sizes, order = np.bincount(groups), np.argsort(groups, kind="stable")
    ends = sizes.cumsum()
    members = (order[ends[group] - sizes[group] : ends[group]] for group in np.flatnonzero(sizes >= FEWEST_PIECES))
    bases = (base_of(pieces[numbers]) for numbers in members)
    return tuple(sorted(bases, key=lambda base: -base.pieces))


def base_at(pieces: SavedObjects, x: float, z: float) -> SavedObjects:
    """Return the group of built pieces that comes nearest to a point, however small it is."""
    if not len(pieces):
        raise InputError("no player has built anything in this save")
    away_m = np.hypot(pieces.positions[:, 0] - x, pieces.positions[:, 2] - z)
    if away_m.min() > NEAR_BASE_M:
        places = [(base.x, base.z) for base in bases_of(pieces)] or [pieces.positions[away_m.argmin(), ::2].tolist()]
        near_x, near_z = min(places, key=lambda place: math.dist(place, (x, z)))
        raise InputError(
            f"nothing is built within {NEAR_BASE_M} m of {x:g} {z:g}; the nearest base is at {near_x:.0f} {near_z:.0f}"
        )
    groups = _groups(pieces)
    return pieces[groups == groups[away_m.argmin()]]
