"""The data field of a blueprint's row: an object's saved values in base64.

Source of the layout: the code of Infinity Hammer.
"""

import base64
import functools
import math
import struct
from typing import Any

from worldgen.building.model import Piece
from worldgen.game.binary import BinaryReader
from worldgen.game.seeds import stable_hash

_FLOATS, _VECTORS, _ROTATIONS, _INTEGERS = 1, 2, 4, 8  # The flags that say which blocks there are.
# The blocks come in this order. Those that follow, of long integers, strings and bytes, hold nothing that we need.
_BLOCKS = {_FLOATS: "if", _VECTORS: "i3f", _ROTATIONS: "i4f", _INTEGERS: "ii"}
_HEALTH, _FULL_HEALTH, _FUEL, _SUPPORTS = map(
    stable_hash, ("health", "WearNTear.m_health", "fuel", "WearNTear.m_supports")
)
_HAS_FIELDS = stable_hash("HasFields"), stable_hash("HasFieldsWearNTear")
_MAX_FUEL = 1e38  # It is saved as a float32.


def _blocks(content: bytes) -> dict[int, dict[int, Any]]:
    """Return each block's values by the hash of their name. Of a vector, only the first number is kept."""
    reader = BinaryReader(content)
    flags, blocks = reader.integer(4, "the flags"), {}
    for flag, form in _BLOCKS.items():
        count = reader.byte("a block") if flags & flag else 0
        blocks[flag] = {key: value for key, value, *_ in reader.rows(count, form, "a block")}
    return blocks


@functools.lru_cache(maxsize=256)
def marks_of(data: str) -> dict[str, Any]:
    """Return the arguments of `Piece` that a data field sets. One that does not decode sets none."""
    try:
        blocks = _blocks(base64.b64decode(data, validate=True))
    except ValueError:
        return {}
    floats, supports = blocks[_FLOATS], blocks[_INTEGERS].get(_SUPPORTS)
    return {
        "indestructible": floats.get(_HEALTH, 0) < 0 and floats.get(_FULL_HEALTH, 0) < 0,
        "fuel": floats[_FUEL] if 0 <= floats.get(_FUEL, -1) < math.inf else None,
        "gives_support": None if supports is None else bool(supports),
    }


def data_field(piece: Piece) -> str:
    """Return the data that a piece was read with, or else new data that holds its marks and its fuel."""
    unmarked = {"indestructible": False, "fuel": None, "gives_support": None}
    if unmarked | marks_of(piece.data) == {name: getattr(piece, name) for name in unmarked}:
        return piece.data
    floats = dict.fromkeys((_HEALTH, _FULL_HEALTH) if piece.indestructible else (), -1.0)
    floats |= {} if piece.fuel is None else {_FUEL: min(piece.fuel, _MAX_FUEL)}
    integers = {} if piece.gives_support is None else {_SUPPORTS: int(piece.gives_support)}
    # The game ignores a changed field unless the object says that it has some.
    integers |= dict.fromkeys(_HAS_FIELDS if integers or piece.indestructible else (), 1)
    blocks = {flag: values for flag, values in ((_FLOATS, floats), (_INTEGERS, integers)) if values}
    content = struct.pack("<i", sum(blocks))
    for flag, values in blocks.items():
        content += bytes([len(values)]) + b"".join(struct.pack(f"<{_BLOCKS[flag]}", *item) for item in values.items())
    return base64.b64encode(content).decode() if blocks else ""
