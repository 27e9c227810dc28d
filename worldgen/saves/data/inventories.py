"""What containers hold. Who crafted an item, and what a mod has added to it, is stepped over.

An inventory is a version, a count and the items. A container keeps its own version until it is next changed.
As in `records.py`, a function that steps over something returns the offset after it, or a negative number.
"""

import binascii
import itertools
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, ReadOnly, record_type
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_STACKS
from worldgen.compiled.jit import inline, kernel
from worldgen.game.binary import BinaryReader
from worldgen.game.tables.items import item_prefab
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import ABSENT, LONG_COUNTS_FROM, STRINGS, after_value, count_at, signed_at, unsigned_at

FIELD = "items"
_OLDEST, _PACKED_FROM, _NEWEST = 103, 108, 110
_QUALITY, _AMOUNT, _VARIANT, _CRAFTER, _PREFAB, _CUSTOM = (1 << bit for bit in range(2, 8))
_UNREADABLE = -1
_NAME_KEYS = 2**53 - 111  # A prime.

# The items in one slot. A packed item has the hash of its prefab as its `key`, and no `name`.
# Another has the offset of its name, and a key that is negative and below every hash.
_STACK = record_type(key=np.int64, name=np.int64, amount=np.int64)


class Inventory(NamedTuple):
    """What one container holds."""

    stacks: int  # The slots in use.
    items: dict[str, int]  # The amounts by prefab.


@inline
def _after_texts(content: Array, offset: int, end: int, count: int) -> int:
    for _ in range(count):
        if offset < 0:
            break
        offset = after_value(content, offset, end, STRINGS)
    return offset


@inline
def _plain_item(content: Array, start: int, end: int, version: int) -> tuple[int, int, int]:
    """Return an item's key, its amount, and the offset after it."""
    after_name, key = after_value(content, start, end, STRINGS), 0
    if after_name < 0 or after_name + 33 > end:  # Amount, durability, slot, equipped, quality, variant and crafter.
        return 0, 0, _UNREADABLE
    for offset in range(start, after_name):
        key = (key * 263 + unsigned_at(content, offset, 1)) % _NAME_KEYS
    after = after_value(content, after_name + 33, end, STRINGS)
    if version >= 104:
        if after < 0 or after + 4 > end:
            return 0, 0, _UNREADABLE
        after = _after_texts(content, after + 4, end, 2 * unsigned_at(content, after, 4))
    if after >= 0 and version >= 105:
        after += version - 101  # The world level, from 106 whether picked up, and from 107 whether cheated.
    return -(2**32) - key, signed_at(content, after_name, 4), after


@inline
def _packed_item(content: Array, start: int, end: int, version: int) -> tuple[int, int, int]:
    """Return an item's key, its amount, and the offset after it."""
    if start + 8 > end:
        return 0, 0, _UNREADABLE
    flags = unsigned_at(content, start + 7, 1)  # After durability, slot and world level.
    amount_at = start + (10 if flags & _QUALITY else 8)
    prefab_at = amount_at + (2 if flags & _AMOUNT else 0) + (4 if flags & _VARIANT else 0)
    if flags & _CRAFTER:
        prefab_at = after_value(content, prefab_at + 8, end, STRINGS)
    after = prefab_at + (4 if flags & _PREFAB else 0)
    if prefab_at < 0 or after > end:
        return 0, 0, _UNREADABLE
    if flags & _CUSTOM:
        pairs, after = count_at(content, after, end, LONG_COUNTS_FROM)
        after = _after_texts(content, after, end, 2 * pairs)
    if after >= 0 and version > _PACKED_FROM:
        after += 1  # Whether cheated.
    key = signed_at(content, prefab_at, 4) if flags & _PREFAB else 0
    return key, unsigned_at(content, amount_at, 2) if flags & _AMOUNT else 1, after


@inline
def _walk_inventory(content: Array, offset: int, end: int, stacks: Array, first: int) -> int:
    """Write an inventory's stacks from `first` on, as far as there is room. Return their number, or `_UNREADABLE`."""
    if offset + 6 > end:
        return 0 if offset == end else _UNREADABLE
    version = signed_at(content, offset, 4)
    is_packed = version >= _PACKED_FROM
    count_bytes = 2 if is_packed else 4
    if not _OLDEST <= version <= _NEWEST or offset + 4 + count_bytes > end:
        return _UNREADABLE
    count, offset = unsigned_at(content, offset + 4, count_bytes), offset + 4 + count_bytes
    for number in range(first, first + count):
        if is_packed:
            key, amount, after = _packed_item(content, offset, end, version)
        else:
            key, amount, after = _plain_item(content, offset, end, version)
        if after < 0 or amount < 0:
            return _UNREADABLE
        if number < len(stacks):
            stack = stacks[number]
            stack.key, stack.name, stack.amount = key, ABSENT if is_packed else offset, amount
        offset = after
    return count if offset == end else _UNREADABLE


@kernel
def _walk_inventories(
    content: ReadOnly[Array1[np.uint8]],
    ends: Array1[np.int64],
    counts: Array1[np.int64],
    stacks: Annotated[Array, _STACK],
) -> int:
    """Give the number of stacks in each of some inventories that follow each other. Return the number in all."""
    start, total = 0, 0
    for number in range(len(ends)):
        counts[number] = _walk_inventory(content, start, ends[number], stacks, total)
        start, total = ends[number], total + max(counts[number], 0)
    return total


def parse_inventories(contents: list[bytes]) -> list[Inventory | None]:
    """Return what each of some inventories holds, or None if it cannot be read. No bytes are an empty one."""
    joined, ends = b"".join(contents), np.cumsum(list(map(len, contents)), dtype=np.int64)
    content, counts = np.frombuffer(joined, np.uint8), np.empty(len(contents), np.int64)
    total = _walk_inventories(content, ends, counts, np.empty(0, _STACK))
    if total > MAX_STACKS:
        raise InputError(f"the save has more stacks of items than the limit of {MAX_STACKS:,}")
    stacks = np.empty(total, _STACK)
    _walk_inventories(content, ends, counts, stacks)

    keys, kinds = np.unique(stacks["key"], return_inverse=True)
    name_offsets = np.empty(len(keys), np.int64)
    name_offsets[kinds] = stacks["name"]
    prefabs = [
        item_prefab(key) if offset == ABSENT else BinaryReader(joined, offset).typed_text("an item")
        for key, offset in zip(keys.tolist(), name_offsets.tolist(), strict=True)
    ]
    rows = zip(map(prefabs.__getitem__, kinds.tolist()), stacks["amount"].tolist(), strict=True)

    def next_inventory(count: int) -> Inventory:
        items: dict[str, int] = {}
        for prefab, amount in itertools.islice(rows, count):
            items[prefab] = items.get(prefab, 0) + amount
        return Inventory(count, items)

    return [None if count == _UNREADABLE else next_inventory(count) for count in counts.tolist()]


def _decoded(text: str) -> bytes:
    try:
        return binascii.a2b_base64(text, strict_mode=True)
    except ValueError:
        return b"?"  # No inventory is so short.


def inventories_of(objects: SavedObjects) -> list[Inventory | None]:
    """Return what each object holds, or None if that cannot be read. Before 1.0 it was a string in base64."""
    stored = zip(objects.blobs(FIELD), objects.texts(FIELD), strict=True)
    return parse_inventories([blob or _decoded(text) for blob, text in stored])
