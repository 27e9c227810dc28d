"""What players have explored: the map on a cartography table, and a character's own.

Either is a mask of 2048 x 2048 cells, [z, x] from the south. Pins have names and owners, and are only counted.
"""

import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_CHARACTER_BYTES, MAX_INFLATED_BYTES
from worldgen.base.warning_log import warn
from worldgen.game.binary import BinaryReader
from worldgen.game.grid import GRID_SIZE
from worldgen.saves import paths
from worldgen.saves.metadata import ABSURD_VERSION

_OLDEST_CHARACTER, _NEWEST_CHARACTER = 29, 47
_MAX_STATISTICS_BYTES = 4_000_000
_MAX_WORLDS = 100_000
_STATISTICS = "the statistics"


class TableMap(NamedTuple):
    explored: Array
    pins: int


def _mask(reader: BinaryReader) -> Array:
    return np.frombuffer(reader.take(GRID_SIZE**2, "a map"), np.uint8).reshape(GRID_SIZE, GRID_SIZE) != 0


def parse_table_map(packed: bytes) -> TableMap:
    """Return what a table's `data` blob holds."""
    reader = BinaryReader(files.gunzip_limited(packed, MAX_INFLATED_BYTES, "a cartography table's map"))
    reader.integer(4, "a map's version")
    if (cells := reader.integer(4, "a map")) != GRID_SIZE**2:
        raise InputError(f"a cartography table's map claims {cells:,} cells")
    return TableMap(_mask(reader), reader.count("a map's pins", 26))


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


def _parse_own_map(content: bytes) -> Array:
    reader = BinaryReader(content)
    version = reader.integer(4, "a map's version")
    if version >= 7:
        reader = BinaryReader(files.gunzip_limited(reader.blob("a map"), MAX_INFLATED_BYTES, "its map"))
    if (side := reader.integer(4, "a map")) != GRID_SIZE:
        raise InputError(f"its map claims to be {side:,} cells wide")
    return _mask(reader) | _mask(reader) if version >= 5 else _mask(reader)  # The second is what others have shared.


def read_character_map(path: Path, world_id: int | None) -> Array | None:
    """Return what a character's map of one world shows, if anything.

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
        explored = list(itertools.islice((cells for cells in map(_parse_own_map, wanted) if cells.any()), 2))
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
