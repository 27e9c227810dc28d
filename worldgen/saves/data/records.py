"""Walking the records of a save's objects.

A record is a head, and then up to seven tables. A table is a count, and that many pairs of a name's hash and a value.

    Up to version 30    id (12 bytes), length of the rest (4), 31 that we skip, prefab, zone (8), position, quaternion
    From 31             flags (2), zone (4; gone from 40), position, prefab, [rotation], [connection]

Records from version 31 have no length, so each has to be walked. The functions that step over something take the
offset `at` of its first byte, and return that of the byte after it or one of the negative numbers below. None reads at
or past `end`.
"""

from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array1, record_type
from worldgen.compiled.jit import inline, kernel

SHORT_RECORDS_FROM, LONG_COUNTS_FROM, FOLDERS_FROM = 31, 33, 40  # File versions.
FLOATS, VECTORS, QUATERNIONS, INTS, LONGS, STRINGS, BLOBS = range(7)  # Table n is there if flag 2 << n is set.
SHORTEST_RECORD_BYTES = 10
ABSENT = -1
TICKS_PER_S = 10_000_000  # The unit of a time among the longs.

_CUT, _BAD_FLAGS, _BAD_LENGTH = -1, -2, -3
FAULTS = {_CUT: "runs past the end of the file", _BAD_FLAGS: "has unknown flags", _BAD_LENGTH: "has a wrong length"}

_CONNECTED, _ROTATED, _FLAT_POSITION, _UNUSED_FLAGS = 0x0001, 0x1000, 0x2000, 0xC000
_SIX_TABLES, _SEVEN_TABLES = 0x007E, 0x00FE
_VALUE_BYTES = (4, 12, 16, 4, 8)  # Of the tables before `STRINGS`.

# `position` has the bits of three float32, unless the record is `flat`: then it has x and z as whole metres.
RECORD = record_type(start=np.int32, prefab=np.int32, position=(np.int32, 3), version=np.int16, flat=np.bool_)


@inline
def unsigned_at(content: Array, offset: int, size: int) -> int:
    value = 0
    for byte in range(size):
        value |= np.int64(content[offset + byte]) << 8 * byte  # type: ignore[assignment]
    return value


@inline
def signed_at(content: Array, offset: int, size: int) -> int:
    sign = 1 << 8 * size - 1
    return (unsigned_at(content, offset, size) ^ sign) - sign


@inline
def _head(content: Array, offset: int, end: int, version: int) -> tuple[int, int, int, int, int]:
    """Return a record's flags, and the offsets of its position, prefab, rotation and (or a fault) tables."""
    if version < SHORT_RECORDS_FROM:
        flags = _ROTATED | (_SEVEN_TABLES if version > 26 else _SIX_TABLES)
        return flags, offset + 59, offset + 47, offset + 71, offset + 87 if offset + 87 <= end else _CUT
    if offset + 2 > end:
        return 0, 0, 0, 0, _CUT
    flags = unsigned_at(content, offset, 2)
    if flags & _UNUSED_FLAGS:
        return 0, 0, 0, 0, _BAD_FLAGS
    position = offset + (2 if version >= FOLDERS_FROM else 6)
    prefab = position + (4 if flags & _FLAT_POSITION else 12)
    rotation = tables = prefab + 4
    if flags & _ROTATED:
        if version < FOLDERS_FROM:
            tables += 12
        else:  # The top bit of the first word says that a heading is all there is.
            tables += 2 if rotation + 2 <= end and content[rotation + 1] >= 0x80 else 4
    if flags & _CONNECTED:
        tables += 5
    return flags, position, prefab, rotation, tables if tables <= end else _CUT


@inline
def count_at(content: Array, offset: int, end: int, version: int) -> tuple[int, int]:
    """Return a table's count, and the offset after it."""
    if offset >= end:
        return 0, _CUT
    count = unsigned_at(content, offset, 1)
    if count < 0x80 or SHORT_RECORDS_FROM <= version < LONG_COUNTS_FROM:
        return count, offset + 1
    size = 3 if version < SHORT_RECORDS_FROM and count >= 0xE0 else 2
    if offset + size > end:
        return 0, _CUT
    if version >= LONG_COUNTS_FROM:  # The high byte comes first.
        return (count - 0x80) << 8 | unsigned_at(content, offset + 1, 1), offset + 2
    count &= 0x1F  # It is the code point of one character of UTF-8.
    for byte in range(1, size):
        count = count << 6 | unsigned_at(content, offset + byte, 1) & 0x3F
    return count, offset + size


@inline
def after_value(content: Array, offset: int, end: int, table: int) -> int:
    length = 0
    if table < STRINGS:
        length = _VALUE_BYTES[table]
    elif table == BLOBS:
        if offset + 4 > end:
            return _CUT
        length = 4 + unsigned_at(content, offset, 4)
    else:
        for shift in range(0, 35, 7):
            if offset >= end:
                return _CUT
            length |= (unsigned_at(content, offset, 1) & 0x7F) << shift
            offset += 1
            if content[offset - 1] < 0x80:
                break
    return offset + length if offset + length <= end else _CUT


@inline
def _through_tables(
    content: Array, offset: int, end: int, version: int, flags: int, wanted_table: int, wanted_name: int
) -> tuple[int, int]:
    """Return the offset after a record's tables, and that of one field's value or `ABSENT`."""
    found = ABSENT
    for table in range(BLOBS + 1):
        if not flags & 2 << table:
            continue
        count, offset = count_at(content, offset, end, version)
        for _ in range(count):
            value = offset + 4
            offset = after_value(content, value, end, table)
            if offset < 0:
                break
            if table == wanted_table and signed_at(content, value - 4, 4) == wanted_name:
                found = value
        if offset < 0:
            break
    return offset, found


@kernel
def walk_records(
    content: Array1[np.uint8], offset: int, end: int, version: int, records: Annotated[Array, RECORD]
) -> tuple[int, int]:
    """Fill an array of `RECORD`. Return how many were read, and the offset after them or the next one's fault."""
    for number in range(len(records)):
        flags, position, prefab, _, after = _head(content, offset, end, version)
        if after >= 0:
            after, _ = _through_tables(content, after, end, version, flags, ABSENT, 0)
        if after >= 0 and version < SHORT_RECORDS_FROM and after != offset + 16 + signed_at(content, offset + 12, 4):
            after = _BAD_LENGTH
        if after < 0:
            return number, after
        record = records[number]
        record.start, record.prefab, record.version = offset, signed_at(content, prefab, 4), version
        record.flat = flags & _FLAT_POSITION != 0
        if record.flat:
            record.position[0], record.position[1] = signed_at(content, position, 2), 0
            record.position[2] = signed_at(content, position + 2, 2)
        else:
            for axis in range(3):
                record.position[axis] = signed_at(content, position + 4 * axis, 4)
        offset = after
    return len(records), offset


@kernel
def find_fields(
    content: Array1[np.uint8], records: Annotated[Array, RECORD], table: int, name: int, offsets: Array1[np.int64]
) -> None:
    """Give, for records that have been walked, the offset of one field's value or `ABSENT`."""
    for number in range(len(records)):
        start, version = np.int64(records[number].start), np.int64(records[number].version)
        flags, _, _, _, tables = _head(content, start, len(content), version)  # type: ignore[arg-type]
        offsets[number] = _through_tables(content, tables, len(content), version, flags, table, name)[1]  # type: ignore[arg-type]


@kernel
def find_head_parts(
    content: Array1[np.uint8],
    records: Annotated[Array, RECORD],
    rotations: Array1[np.int64],
    connections: Array1[np.int64],
) -> None:
    """Give, for records that have been walked, the offsets of the rotation and of the connection, or `ABSENT`."""
    for number in range(len(records)):
        start, version = np.int64(records[number].start), np.int64(records[number].version)
        flags, _, _, rotation, tables = _head(content, start, len(content), version)  # type: ignore[arg-type]
        rotations[number] = rotation if flags & _ROTATED else ABSENT
        connections[number] = tables - 5 if flags & _CONNECTED else ABSENT
