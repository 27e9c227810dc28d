"""What players have explored: the map on a cartography table, and a character's own.

Either is a mask of 2048 x 2048 cells, [z, x] from the south. Who placed a pin is stepped over.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import (
    MAX_CHARACTER_BYTES,
    MAX_COORDINATE_M,
    MAX_INFLATED_BYTES,
    MAX_MAP_TABLES,
    MAX_TABLE_PINS,
)
from worldgen.base.warning_log import warn
from worldgen.game.binary import BinaryReader
from worldgen.game.grid import GRID_SIZE
from worldgen.game.pins import DEFAULT_ICON, ICONS, Pin, PinSource, translated
from worldgen.game.tables.prefabs import prefabs_of
from worldgen.saves import paths
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.metadata import ABSURD_VERSION

_OLDEST_CHARACTER, _NEWEST_CHARACTER = 29, 47
_MAX_STATISTICS_BYTES = 4_000_000
_MAX_WORLDS = 100_000
_STATISTICS, _PIN = "the statistics", "a pin"


class PlayerMap(NamedTuple):
    """A table's map or a character's. Its pins are read only when they are asked for."""

    explored: Array
    source: PinSource
    version: int
    pin_count: int
    pin_bytes: bytes  # They run to the map's end.

    def _pin(self, reader: BinaryReader) -> Pin:
        """A table has a pin's owner first, and a character after the other fields."""
        is_table = self.source == "table"
        reader.take(8 * is_table, _PIN)
        name, [(x, _, z, icon)] = reader.typed_text(_PIN), reader.rows(1, "3fi", _PIN)
        crossed_out = (is_table or self.version >= 3) and reader.byte(_PIN) != 0
        reader.take(8 * (not is_table and self.version >= 6), _PIN)
        if self.version >= (3 if is_table else 8):
            reader.encoded_text(_PIN)  # Its author's account.
        return Pin(translated(name), x, z, ICONS.get(icon, DEFAULT_ICON), crossed_out, self.source)

    def pins(self) -> list[Pin]:
        """Return the pins that have a position."""
        if self.pin_count > MAX_TABLE_PINS:
            raise InputError(f"it has more pins than the limit of {MAX_TABLE_PINS:,}")
        reader = BinaryReader(self.pin_bytes)
        pins = [self._pin(reader) for _ in range(self.pin_count)]
        reader.take(int(self.source == "character" and self.version >= 4), "a map")  # Whether others see the player.
        reader.finish()
        return [pin for pin in pins if abs(pin.x) <= MAX_COORDINATE_M and abs(pin.z) <= MAX_COORDINATE_M]


def _mask(reader: BinaryReader) -> Array:
    return np.frombuffer(reader.take(GRID_SIZE**2, "a map"), np.uint8).reshape(GRID_SIZE, GRID_SIZE) != 0


def parse_table_map(packed: bytes) -> PlayerMap:
    """Return what a table's `data` blob holds."""
    reader = BinaryReader(files.gunzip_limited(packed, MAX_INFLATED_BYTES, "a cartography table's map"))
    version = reader.integer(4, "a map's version")
    if (cells := reader.integer(4, "a map")) != GRID_SIZE**2:
        raise InputError(f"a cartography table's map claims {cells:,} cells")
    return PlayerMap(_mask(reader), "table", version, reader.count("a map's pins", 26), reader.take(reader.left, _PIN))


def table_maps(objects: SavedObjects) -> Iterator[PlayerMap]:
    """Yield the map of each cartography table that has been written to."""
    tables = objects.of(prefabs_of("map_table"))
    return (found for _, found in tables.parsed("data", parse_table_map, "cartography tables", MAX_MAP_TABLES))


def _skip_tallies(reader: BinaryReader, count: int) -> None:
    for _ in range(count):
        for _ in range(reader.count(_STATISTICS, 5)):
            reader.encoded_text(_STATISTICS)
            reader.take(4, _STATISTICS)


def _skip_statistics(reader: BinaryReader, version: int) -> None:
    if version < 38:
        reader.take(16, _STATISTICS)
    elif version < 44 or version == 45:
        reader.take(4 * reader.count(_STATISTICS, 4), _STATISTICS)
    else:
        figures = reader.count(_STATISTICS, 0)
        for _ in range(reader.count(_STATISTICS, 36)):
            reader.take(4 * figures, _STATISTICS)
            _skip_tallies(reader, 3)
            _skip_tallies(reader, reader.count(_STATISTICS, 4) + 5)
    reader.take(1 if version >= 40 else 0, _STATISTICS)


def _maps(profile: bytes, version: int) -> dict[int, bytes]:
    """Return the maps by their worlds' ids. The character's name, id and belongings follow, and are never read."""
    start = profile[:_MAX_STATISTICS_BYTES]
    reader, maps = BinaryReader(start, 4), {}
    _skip_statistics(reader, version)
    reader = BinaryReader(profile, len(start) - reader.left)
    for _ in range(reader.count("the worlds", 47, _MAX_WORLDS)):
        world_id = reader.integer(8, "a world")
        reader.take(51 if version >= 30 else 38, "a world")  # The bed, the logout, from 30 the last death, and home.
        if reader.byte("a world"):
            maps[world_id] = reader.blob("a map")
    return maps


def _parse_own_map(content: bytes) -> PlayerMap:
    reader = BinaryReader(content)
    version = reader.integer(4, "a map's version")
    if version >= 7:
        reader = BinaryReader(files.gunzip_limited(reader.blob("a map"), MAX_INFLATED_BYTES, "its map"))
    if (side := reader.integer(4, "a map")) != GRID_SIZE:
        raise InputError(f"its map claims to be {side:,} cells wide")
    explored = _mask(reader) | _mask(reader) if version >= 5 else _mask(reader)  # The second is what others shared.
    return PlayerMap(explored, "character", version, reader.count("a map's pins", 17), reader.take(reader.left, _PIN))


def read_character_map(path: Path, world_id: int | None) -> PlayerMap | None:
    """Return a character's map of one world, if it shows anything.

    Without an id, that is its only one that shows anything.
    """
    content, newer = paths.read_bytes(path, MAX_CHARACTER_BYTES), ""
    try:
        profile = BinaryReader(content).blob("the profile")
        version = BinaryReader(profile).integer(4, "the version")
        if not _OLDEST_CHARACTER <= version < ABSURD_VERSION:
            raise InputError(f"its version is {version}, and worldgen knows {_OLDEST_CHARACTER} to {_NEWEST_CHARACTER}")
        if version > _NEWEST_CHARACTER:
            newer = f"its version {version} is newer than {_NEWEST_CHARACTER}, so the game may have changed it"
        maps = _maps(profile, version)
        wanted = (found for key, found in maps.items() if world_id in (None, key))
        explored = list(itertools.islice((it for it in map(_parse_own_map, wanted) if it.explored.any()), 2))
    except InputError as error:
        raise InputError(f"{path.name} is not a usable character (.fch) file: {error}{newer and '; '}{newer}") from None
    if len(explored) > 1:
        raise InputError(
            f"the character in {path.name} has maps of several worlds, and a seed does not say which is meant; "
            "give the world's .fwl or .fwl2 file"
        )
    if newer and explored:
        warn(f"{path.name}: {newer}")
    return explored[0] if explored else None
