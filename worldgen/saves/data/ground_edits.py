"""What players have dug, raised, levelled and painted. One `_TerrainCompiler` holds it for each zone."""

from typing import NamedTuple

import numpy as np

from worldgen.base import files
from worldgen.base.arrays import Array, Array1, ReadOnly
from worldgen.base.errors import InputError
from worldgen.compiled.jit import kernel
from worldgen.game.binary import BinaryReader

_MAX_BYTES = 200_000  # A zone of which every point is changed has 110,000.
_POINTS, _OLD_PAINT_POINTS = 65 * 65, 64 * 64
_SNOW_TIMER_FROM = 2  # The version that game 1.0.30 writes. One save can hold both.
_WHAT = "a zone's terrain edits"


class GroundEdits(NamedTuple):
    """The edited points of a zone, each by its number: row by row, from the south-west corner, 1 m apart."""

    moved: Array
    changes_m: Array  # For each of those, the change by levelling and that by smoothing.
    painted: Array


@kernel
def _walk_entries(content: ReadOnly[Array1[np.uint8]], offset: int, size: int, offsets: Array1[np.int64]) -> int:
    """Each entry is a flag, and if that is set `size` bytes. Give their offsets, and return the one after the last."""
    for number in range(len(offsets)):
        if offset >= len(content):
            return -1
        offsets[number] = offset + 1 if content[offset] else 0
        offset += 1 + size if content[offset] else 1
    return offset


def _entries(content: Array, reader: BinaryReader, size: int, counts: tuple[int, ...]) -> Array:
    count = reader.integer(4, _WHAT)
    if count not in counts:
        raise InputError(f"{_WHAT} claim {count:,} points")
    start, offsets = len(content) - reader.left, np.empty(count, np.int64)
    reader.take(_walk_entries(content, start, size, offsets) - start, _WHAT)
    return offsets


def parse_ground_edits(packed: bytes) -> GroundEdits:
    """Return what a `TCData` blob holds."""
    content = np.frombuffer(files.gunzip_limited(packed, _MAX_BYTES, "the record of a zone's terrain edits"), np.uint8)
    reader = BinaryReader(content.data)
    version = reader.integer(4, _WHAT)
    reader.take(20, _WHAT)  # The number of edits, and where the last was.
    heights = _entries(content, reader, 8, (_POINTS,))
    paints = _entries(content, reader, 16, (_POINTS, _OLD_PAINT_POINTS))
    reader.take(8 if version >= _SNOW_TIMER_FROM else 0, _WHAT)
    reader.finish()
    moved = np.flatnonzero(heights)
    changes_m = content[heights[moved, None] + np.arange(8)].view("<f4")
    return GroundEdits(moved=moved, changes_m=changes_m, painted=np.flatnonzero(paints))
