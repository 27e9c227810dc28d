"""What a save holds besides its objects: the time, the generated zones, progress keys, locations and the raid."""

import functools
from dataclasses import dataclass

import numpy as np

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COORDINATE_M, MAX_INFLATED_BYTES, MAX_SAVE_LIST
from worldgen.game.binary import BinaryReader
from worldgen.game.catalogue import types_by_name
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.locations import TEMPLE
from worldgen.locations.saved import LISTED, SavedLocations
from worldgen.saves.data.records import FOLDERS_FROM

_EVENTS_FROM = 35  # The file version from which a blob of persistent events may end the file.
_LONGEST_TIME_S = 1e12
_LONGEST_PREFAB = 200


@dataclass(frozen=True)
class WorldState:
    version: int
    time_s: float
    zones: Array  # Columns of x and z.
    keys: tuple[str, ...]
    locations: SavedLocations
    raid_timer_s: float
    raid: str  # The name of the one that is running, if any.


def read_time(reader: BinaryReader) -> float:
    """Read the world's time, which follows the file version."""
    time_s = reader.real("the world's time")
    if not 0 <= time_s < _LONGEST_TIME_S:
        raise InputError("its world time is impossible")
    return time_s


def _named_locations(reader: BinaryReader, count: int) -> tuple[Array, dict[int, str]]:
    hash_of, rows, names = functools.cache(stable_hash), [], {}
    for _ in range(count):
        name = reader.text("a location's name")
        if len(name) > _LONGEST_PREFAB:
            raise InputError(f"a location's name has {len(name):,} characters")
        names[hash_of(name)] = name
        rows.append(hash_of(name).to_bytes(4, "little", signed=True) + reader.take(13, "the locations"))
    return np.frombuffer(b"".join(rows), LISTED), names


def _zone_block(reader: BinaryReader, version: int) -> tuple[Array, tuple[str, ...], SavedLocations]:
    in_folder = version >= FOLDERS_FROM
    zone = np.dtype("<2i2" if in_folder else "<2i4")
    zone_count = reader.count("the zones", zone.itemsize, MAX_SAVE_LIST)
    zones = np.frombuffer(reader.take(zone_count * zone.itemsize, "the zones"), zone).astype(np.int64)
    reader.take(0 if in_folder else 4, "an obsolete number")
    location_version = reader.integer(4, "the location version")
    keys = tuple(reader.text("a progress key") for _ in range(reader.count("the progress keys", 1, MAX_SAVE_LIST)))
    reader.byte("the flag of the locations")
    count = reader.count("the locations", LISTED.itemsize if in_folder else 14, MAX_SAVE_LIST)
    if in_folder:
        rows, names = np.frombuffer(reader.take(count * LISTED.itemsize, "the locations"), LISTED), dict[int, str]()
    else:
        rows, names = _named_locations(reader, count)
    if not all((abs(rows[axis]) <= MAX_COORDINATE_M).all() for axis in "xyz") or (rows["built"] > 1).any():
        raise InputError("its list of locations has an impossible entry")
    locations = SavedLocations(location_version, rows, names)
    temples = locations.rows_of(types_by_name()[TEMPLE][0])
    if (np.hypot(temples["x"], temples["z"]) > WORLD_RADIUS_M).any():  # Kernels that flood from it check no bounds.
        raise InputError("its start temple lies outside the world")
    return zones, keys, locations


def read_world_state(reader: BinaryReader, version: int, time_s: float) -> WorldState:
    """Read from the zones to the end of a `.db` or `.db2` file."""
    if version >= FOLDERS_FROM:
        what = "the block of zones and locations"
        block = BinaryReader(files.gunzip_limited(reader.blob(what), MAX_INFLATED_BYTES, what))
        zones, keys, locations = _zone_block(block, version)
        block.finish()
    else:
        zones, keys, locations = _zone_block(reader, version)
    [(raid_timer_s,)], raid = reader.rows(1, "f", "the raid"), reader.text("the raid's name")
    reader.take(16, "the raid")  # How long it has run, and where.
    if reader.left and version >= _EVENTS_FROM:
        reader.blob("the persistent events")  # They are Brotli, and nobody knows which event has which number.
    reader.finish()
    return WorldState(version, time_s, zones, keys, locations, raid_timer_s, raid)
