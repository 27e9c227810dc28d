"""What fire does to each kind of piece, and where that is not known.

Source: the game's `Fire` and `WearNTear`.
"""

import functools

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.model import Building
from worldgen.building.structure import Structure
from worldgen.game.tables.fire import FIRES, fire_data
from worldgen.game.tables.pieces import PieceType, piece_types, why_unmodelled

_TOOL_TIER = 2


def damage_of(kind: PieceType) -> list[float] | None:
    """Return what a hit by each kind of fire costs a burnable piece, or None if that is unknown."""
    if kind.fire_factor is None or kind.chop_factor is None or kind.health is None:
        return None
    fires = [fire_data()["fires"][name] for name in FIRES]
    hits = [fire["fire_damage"] * kind.fire_factor + fire["chop_damage"] * kind.chop_factor for fire in fires]
    return hits if (kind.min_tool_tier or 0) <= _TOOL_TIER else [0.0, 0.0]


@functools.cache
def why_fire_unmodelled(prefab: str) -> str | None:
    """Return what is unknown of a prefab's behaviour in a fire, or None if nothing is."""
    kind = piece_types().get(prefab)
    if prefab in fire_data()["maybe_fireplaces"]:
        return "may be a fireplace"
    if kind is None or not kind.colliders:
        return why_unmodelled(prefab)
    if kind.burnable is None:
        return "not known to burn"
    return "catches fire, but its damage is unknown" if kind.burnable and damage_of(kind) is None else None


def burnable_pieces(building: Building) -> Array:
    kinds = (piece_types().get(piece.prefab) for piece in building.pieces)
    return np.array([bool(kind and kind.burnable) for kind in kinds])


def uncertain_pieces(structure: Structure) -> Array:
    """Return which pieces have a shape, but an unknown fate in a fire."""
    unknown = [why_fire_unmodelled(piece.prefab) is not None for piece in structure.building.pieces]
    return np.array(unknown) & (structure.layout.parts["box_count"] > 0)
