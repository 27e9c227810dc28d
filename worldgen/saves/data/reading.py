"""The files of a save: one `.db` before 1.0, and since then a `.db2`, an index and the chunks that it names.

Each file is read at once and closed, never mapped, so that a running game can replace it. An error names the file
without its folder, which can hold the user's name, and never quotes it.

Files of two worlds can get mixed. Nothing in them names their world, but their locations show it.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_INFLATED_BYTES, MAX_SAVE_BYTES, MAX_SAVE_LIST, MAX_SAVE_OBJECTS
from worldgen.base.names import counted
from worldgen.base.save_names import save_name
from worldgen.game.binary import BinaryReader
from worldgen.game.seeds import Seed, stable_hash
from worldgen.locations.saved import SavedLocations
from worldgen.saves import paths
from worldgen.saves.data.objects import SavedObjects, walk
from worldgen.saves.data.records import FOLDERS_FROM, RECORD, SHORT_RECORDS_FROM, SHORTEST_RECORD_BYTES
from worldgen.saves.data.world_state import WorldState, read_time, read_world_state
from worldgen.saves.metadata import ABSURD_VERSION, SavedWorld, seed_of
from worldgen.terrain.carving import no_discs
from worldgen.terrain.parameters import parameters_of
from worldgen.terrain.points import ground_at

_OLDEST_VERSION = 26

_SAMPLED_LOCATIONS = 200  # A list that the game wrote has thousands.
_ROUNDING_M = 0.03  # Of the oldest builds.
_LEAST_SHARE = 0.2  # In real saves nearly all agree, and with another world's files next to none.
_MANY_BUILT = 20  # The first minutes of play build so many.
_FEWEST_BUILT = 3  # In one file. A mod can build one or two that are not listed.


class SaveData(NamedTuple):
    """All that a save's files hold."""

    state: WorldState
    read_objects: SavedObjects | InputError  # Since 1.0 they have files of their own, which can fail alone.

    @property
    def fault(self) -> InputError | None:
        """Why there are no objects. Some objects are as bad as none: a lost zone would look mined out."""
        return self.read_objects if isinstance(self.read_objects, InputError) else None

    @property
    def objects(self) -> SavedObjects:
        """All objects. Asking for them refuses the question if any is lost."""
        if isinstance(self.read_objects, InputError):
            raise self.read_objects.with_traceback(None)
        return self.read_objects

    @property
    def locations(self) -> SavedLocations | None:
        """The list of locations, if the game has laid them out."""
        return self.state.locations if len(self.state.locations.rows) else None


class MissingChunks(InputError):
    """Files that the index names are not there."""


class _Chunk(NamedTuple):
    path: Path
    size: int
    objects: int


@contextlib.contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot read {path.name}: {error}") from None
    except FileNotFoundError:
        raise InputError(f"the save lacks {path.name}") from None
    except OSError as error:
        raise InputError(f"cannot read {path.name}: {files.os_error_text(error)}") from None


def _size(path: Path, limit_bytes: int) -> int:
    size = paths.on_disk(path).stat().st_size
    if not paths.on_disk(path).is_file():
        raise InputError("it is not an ordinary file")
    if not size:
        raise InputError("it is empty")
    if size > limit_bytes:
        raise InputError(f"it is larger than the limit of {limit_bytes / 1e6:,g} MB")
    return size


def _read_into(path: Path, content: Array) -> Array:
    with paths.on_disk(path).open("rb") as file:
        if file.readinto(content.data) != len(content) or file.read(1):
            raise InputError("it changed while it was read")
    return content


def _read_file(path: Path, limit_bytes: int) -> Array:
    return _read_into(path, np.empty(_size(path, limit_bytes), np.uint8))


def _folder_version(reader: BinaryReader, size: int) -> int:
    version = reader.integer(size, "the file version")
    if not FOLDERS_FROM <= version < ABSURD_VERSION:
        raise InputError(f"it is damaged or not a save, since no save has the version {version}")
    return version


def read_db(path: Path) -> SaveData:
    with _blaming(path):
        content = _read_file(path, MAX_SAVE_BYTES)
        reader = BinaryReader(content.data)
        version = reader.integer(4, "the file version")
        if 0 < version < _OLDEST_VERSION:
            raise InputError(f"its version {version} is older than {_OLDEST_VERSION}; let the game save it once")
        if not _OLDEST_VERSION <= version < FOLDERS_FROM:
            raise InputError(f"it is damaged or not a save, since no save has the version {version}")
        time_s = read_time(reader)
        reader.take(12, "the session")
        records = np.empty(reader.count("the objects", SHORTEST_RECORD_BYTES, MAX_SAVE_OBJECTS), RECORD)
        after = walk(content, len(content) - reader.left, len(content), version, records)
        reader = BinaryReader(content.data, after)
        if version < SHORT_RECORDS_FROM:
            reader.take(20 * reader.count("the destroyed objects", 20), "the destroyed objects")
        return SaveData(read_world_state(reader, version, time_s), SavedObjects(content, records, [(0, path.name)]))


def parse_index(content: bytes) -> dict[str, int]:
    """Return the name of each chunk with its number of objects."""
    reader = BinaryReader(content)
    _folder_version(reader, 2)
    reader.integer(4, "the total of objects")  # It can be more than the chunks hold.
    entries = reader.rows(reader.count("the chunks", 11, MAX_SAVE_LIST), "BBBIi", "the chunks")
    reader.finish()
    counts = {f"{row:02x}_{column:02x}__{size}_{revision}.chunk": n for column, row, size, revision, n in entries}
    if len(counts) < len(entries) or min(counts.values(), default=0) < 0:
        raise InputError("it has an impossible entry")
    if sum(counts.values()) > MAX_SAVE_OBJECTS:
        raise InputError(f"it lists {sum(counts.values()):,} objects, past the limit of {MAX_SAVE_OBJECTS:,}")
    return counts


def _read_chunks(chunks: list[_Chunk]) -> SavedObjects:
    content = np.empty(sum(chunk.size for chunk in chunks), np.uint8)
    records = np.empty(sum(chunk.objects for chunk in chunks), RECORD)
    start, first, starts = 0, 0, []
    for path, size, count in chunks:
        with _blaming(path):
            reader = BinaryReader(_read_into(path, content[start : start + size]).data)
            version = _folder_version(reader, 2)  # Only changed chunks are written again, so versions can be mixed.
            if (found := reader.count("the objects", SHORTEST_RECORD_BYTES)) != count:
                raise InputError(f"it has {found:,} objects, but the index says {count:,}")
            after = walk(content, start + size - reader.left, start + size, version, records[first : first + count])
            BinaryReader(content[after : start + size].data).finish()
        starts.append((start, path.name))
        start, first = start + size, first + count
    return SavedObjects(content, records, starts)


def _read_objects(db2: Path, state: WorldState) -> SavedObjects:
    """Read the chunks that a save's index names. Others in its folder may be left over from earlier saves."""
    present, name = {path.name.lower(): path for path in paths.children(db2.parent)}, save_name(db2.name)
    assert name
    index = paths.as_stored(db2.with_name(f"{name.stem}.chunks{name.copy}"))
    with _blaming(index):
        counts = parse_index(_read_file(index, MAX_INFLATED_BYTES).tobytes())
    if missing := [chunk for chunk in counts if chunk not in present]:
        others = f" and {counted(len(missing) - 1, 'other file')}" if missing[1:] else ""
        raise MissingChunks(f"the save lacks {missing[0]}{others}")
    chunks = []
    for chunk, count in counts.items():
        with _blaming(present[chunk]):
            chunks.append(_Chunk(present[chunk], _size(present[chunk], MAX_SAVE_BYTES), count))
    if sum(chunk.size for chunk in chunks) > MAX_SAVE_BYTES:
        raise InputError(
            f"the chunks that {index.name} lists are larger than the limit of {MAX_SAVE_BYTES / 1e6:,g} MB"
        )
    objects = _read_chunks(chunks)
    if foreign := _foreign_file(objects, state.locations):
        raise InputError(f"{foreign} is of another world than {db2.name}")
    return objects


def read_folder(db2: Path) -> SaveData:
    """Read the save to which a `_main.N.db2` belongs."""
    with _blaming(db2):
        reader = BinaryReader(_read_file(db2, MAX_INFLATED_BYTES).data)
        state = read_world_state(reader, _folder_version(reader, 4), read_time(reader))
    try:
        return SaveData(state, _read_objects(db2, state))
    except InputError as error:
        return SaveData(state, error)


def read_data(path: Path, header: SavedWorld | None) -> SaveData:
    """Read a `.db` or `.db2` file with all that belongs to it. With a `header`, it must be of that world."""
    name = save_name(path.name)
    data = read_folder(path) if name and name.extension == "db2" else read_db(path)
    if header and not header.terrain_mod and not _fits_seed(data.state.locations, seed_of(header)):
        raise InputError(f"{path.name} is of another world than {header.path.name}, or a mod has reshaped its land")
    return data


def _fits_seed(locations: SavedLocations, seed: Seed) -> bool:
    """Return whether saved locations stand on a seed's ground. Few lie by a river, so rivers are left out."""
    if len(locations.rows) < _SAMPLED_LOCATIONS:
        return True
    rows = locations.rows[:: len(locations.rows) // _SAMPLED_LOCATIONS]
    terrain = parameters_of(seed.value, seed.worldgen_version)
    heights_m = ground_at(terrain, no_discs(), rows["x"].copy(), rows["z"].copy()).height_m
    return bool((abs(rows["y"] - heights_m) <= _ROUNDING_M).mean() >= _LEAST_SHARE)


def _foreign_file(objects: SavedObjects, locations: SavedLocations) -> str | None:
    """Return the name of a file of objects whose built locations are not in the save's list, if there is one."""
    built = objects.of([stable_hash("LocationProxy")])
    if len(locations.rows) < _SAMPLED_LOCATIONS and len(built) < _MANY_BUILT:
        return None
    x, _, z = built.positions.T
    listed = np.isin(np.rint(x) + 1j * np.rint(z), np.rint(locations.rows["x"]) + 1j * np.rint(locations.rows["z"]))
    names = np.array(built.file_names)
    for name in dict.fromkeys(built.file_names):
        in_file = listed[names == name]
        if len(in_file) >= min(_FEWEST_BUILT, len(built)) and in_file.mean() < _LEAST_SHARE:
            return name
    return None
