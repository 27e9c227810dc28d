"""The data field of a blueprint's row: an object's saved values in base64. Runs without numba.

Source of the layout: the code of Infinity Hammer.
"""

import base64
import functools
import math
from typing import Any

from worldgen.game.binary import BinaryReader
from worldgen.game.seeds import stable_hash

_FLOATS, _VECTORS, _ROTATIONS, _INTEGERS = 1, 2, 4, 8  # The flags that say which blocks there are.
# The blocks come in this order. Those that follow, of long integers, strings and bytes, hold nothing that we need.
_BLOCKS = {_FLOATS: "if", _VECTORS: "i3f", _ROTATIONS: "i4f", _INTEGERS: "ii"}
_HEALTH, _FULL_HEALTH, _FUEL, _SUPPORTS = map(
    stable_hash, ("health", "WearNTear.m_health", "fuel", "WearNTear.m_supports")
)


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
