"""The data field of a blueprint's row: an object's saved values in base64. Runs without numba."""

import base64
import functools
import math
import struct
from typing import Any

from worldgen.seeds import stable_hash

_FLOATS, _INTEGERS = 1, 8
# The blocks come in this order. Those that follow, of long integers, strings and bytes, hold nothing that we need.
_BLOCKS = {_FLOATS: "<if", 2: "<i3f", 4: "<i4f", _INTEGERS: "<ii"}
_HEALTH, _FULL_HEALTH, _FUEL, _SUPPORTS = map(
    stable_hash, ("health", "WearNTear.m_health", "fuel", "WearNTear.m_supports")
)


def _blocks(content: bytes) -> dict[int, dict[int, Any]]:
    (flags,), offset = struct.unpack_from("<i", content), 4
    blocks: dict[int, dict[int, Any]] = {flag: {} for flag in _BLOCKS}
    for flag, form in _BLOCKS.items():
        if flags & flag:
            count, offset = content[offset], offset + 1
            for _ in range(count):
                key, blocks[flag][key], *_ = struct.unpack_from(form, content, offset)
                offset += struct.calcsize(form)
    return blocks


@functools.lru_cache(maxsize=256)
def marks_of(data: str) -> dict[str, Any]:
    """Return the arguments of `Piece` that a data field sets. One that does not decode sets none."""
    try:
        blocks = _blocks(base64.b64decode(data, validate=True))
    except (ValueError, struct.error, IndexError):
        return {}
    floats, supports = blocks[_FLOATS], blocks[_INTEGERS].get(_SUPPORTS)
    return {
        "indestructible": floats.get(_HEALTH, 0) < 0 and floats.get(_FULL_HEALTH, 0) < 0,
        "fuel": floats[_FUEL] if 0 <= floats.get(_FUEL, -1) < math.inf else None,
        "gives_support": None if supports is None else bool(supports),
    }
