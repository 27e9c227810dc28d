"""What a container holds. Who crafted an item, and what a mod has added to it, is stepped over."""

import base64
import binascii
from typing import NamedTuple

from worldgen.base.errors import InputError
from worldgen.game.binary import BinaryReader
from worldgen.game.seeds import stable_hash
from worldgen.saves.data.objects import SavedObjects

_OLDEST, _PACKED_FROM, _NEWEST = 103, 108, 110  # A container keeps its own version until it is next changed.
_QUALITY, _STACK, _VARIANT, _CRAFTER, _PREFAB, _CUSTOM = (1 << bit for bit in range(2, 8))
_ITEM = "an item"


class Stack(NamedTuple):
    """The items in one slot."""

    prefab: int  # The hash of its name.
    amount: int


def _skip_texts(reader: BinaryReader, count: int) -> None:
    for _ in range(count):
        reader.encoded_text(_ITEM)


def _plain_item(reader: BinaryReader, version: int) -> Stack:
    stack = Stack(stable_hash(reader.text(_ITEM)), reader.integer(4, _ITEM))
    reader.take(29, _ITEM)  # Durability, slot, whether equipped, quality, variant and the crafter's id.
    _skip_texts(reader, 1)
    if version >= 104:
        _skip_texts(reader, 2 * reader.count("an item's custom data", 2))
    reader.take({105: 4, 106: 5, 107: 6}.get(version, 0), _ITEM)  # World level, whether picked up, whether cheated.
    return stack


def _packed_item(reader: BinaryReader, version: int) -> Stack:
    flags = reader.take(8, _ITEM)[-1]  # After durability, slot and world level.
    reader.take(2 if flags & _QUALITY else 0, _ITEM)
    amount = reader.integer(2, _ITEM) % 2**16 if flags & _STACK else 1
    reader.take(4 if flags & _VARIANT else 0, _ITEM)
    if flags & _CRAFTER:
        reader.take(8, _ITEM)
        _skip_texts(reader, 1)
    prefab = reader.integer(4, _ITEM) if flags & _PREFAB else 0
    if flags & _CUSTOM:
        pairs = reader.byte(_ITEM)
        _skip_texts(reader, 2 * (pairs if pairs < 0x80 else (pairs - 0x80) << 8 | reader.byte(_ITEM)))
    reader.take(1 if version > _PACKED_FROM else 0, _ITEM)  # Whether cheated.
    return Stack(prefab, amount)


def parse_inventory(content: bytes) -> list[Stack]:
    reader = BinaryReader(content)
    version = reader.integer(4, "an inventory")
    if not _OLDEST <= version <= _NEWEST:
        raise InputError(f"no inventory has the version {version}")
    if version < _PACKED_FROM:
        stacks = [_plain_item(reader, version) for _ in range(reader.count("an inventory", 35))]
    else:
        stacks = [_packed_item(reader, version) for _ in range(reader.integer(2, "an inventory") % 2**16)]
    reader.finish()
    return stacks


def _stacks(blob: bytes, text: str) -> list[Stack] | None:
    try:
        return parse_inventory(blob or base64.b64decode(text.encode(), validate=True)) if blob or text else []
    except (InputError, binascii.Error):
        return None


def inventories_of(objects: SavedObjects) -> list[list[Stack] | None]:
    """Return what each object holds, or None if that has a form we do not know. Before 1.0 it was a string."""
    return list(map(_stacks, objects.blobs("items"), objects.texts("items")))
