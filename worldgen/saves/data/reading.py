"""The files of a save: one `.db` before 1.0, and since then a `.db2`, an index and the chunks that it names.

Each file is read at once and closed, never mapped, so that a running game can replace it. An error names the file
without its folder, which can hold the user's name, and never quotes it.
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
from worldgen.game.binary import BinaryReader
from worldgen.locations.saved import SavedLocations
from worldgen.saves.data.ledger import Ledger, read_ledger, read_time
from worldgen.saves.data.objects import SavedObjects, walk
from worldgen.saves.data.records import FOLDERS_FROM, RECORD, SHORT_RECORDS_FROM, SHORTEST_RECORD_BYTES
from worldgen.saves.folders import children
from worldgen.saves.metadata import ABSURD_VERSION

_OLDEST_VERSION = 26
_GIT_PLACEHOLDER = b"version https://git-lfs"


class SaveData(NamedTuple):
    """All that a save's files hold."""

    ledger: Ledger
    objects: SavedObjects
    missing: tuple[str, ...]  # The chunks that the index names and the folder lacks.

    @property
    def locations(self) -> SavedLocations | None:
        """The list of locations, if the game has laid them out."""
        return self.ledger.locations if len(self.ledger.locations.rows) else None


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
    except OSError as error:
        raise InputError(f"cannot read {path.name}: {files.cause(error)}") from None


def _size(path: Path, limit_bytes: int) -> int:
    size = path.stat().st_size
    if not path.is_file():
        raise InputError("it is not an ordinary file")
    if not size:
        raise InputError("it is empty")
    if size > limit_bytes:
        raise InputError(f"it is larger than the limit of {limit_bytes / 1e6:,g} MB")
    return size


def _read_into(path: Path, content: Array) -> Array:
    with path.open("rb") as file:
        if file.readinto(content.data) != len(content) or file.read(1):
            raise InputError("it changed while it was read")
    if bytes(content[: len(_GIT_PLACEHOLDER)]) == _GIT_PLACEHOLDER:
        raise InputError("it is only Git's placeholder for a large file; fetch the file itself")
    return content


def _whole(path: Path, limit_bytes: int) -> Array:
    content = _read_into(path, np.empty(_size(path, limit_bytes), np.uint8))
    files.refuse_archive(bytes(content[:16]), "it")
    return content


def _folder_version(reader: BinaryReader, size: int) -> int:
    version = reader.integer(size, "the file version")
    if not FOLDERS_FROM <= version < ABSURD_VERSION:
        raise InputError(f"no such file has the version {version}")
    return version


def read_db(path: Path) -> SaveData:
    """Read a `.db` file."""
    with _blaming(path):
        content = _whole(path, MAX_SAVE_BYTES)
        reader = BinaryReader(content.data)
        version = reader.integer(4, "the file version")
        if 0 < version < _OLDEST_VERSION:
            raise InputError(f"its version {version} is older than {_OLDEST_VERSION}; let the game save it once")
        if not _OLDEST_VERSION <= version < FOLDERS_FROM:
            raise InputError(f"no such file has the version {version}")
        time_s = read_time(reader)
        reader.take(12, "the session")
        records = np.empty(reader.count("the objects", SHORTEST_RECORD_BYTES, MAX_SAVE_OBJECTS), RECORD)
        after = walk(content, len(content) - reader.left, len(content), version, records)
        reader = BinaryReader(content.data, after)
        if version < SHORT_RECORDS_FROM:
            reader.take(20 * reader.count("the destroyed objects", 20), "the destroyed objects")
        return SaveData(read_ledger(reader, version, time_s), SavedObjects(content, records, [(0, path.name)]), ())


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
            if (own := reader.count("the objects", SHORTEST_RECORD_BYTES)) != count:
                raise InputError(f"it has {own:,} objects, but the index says {count:,}")
            after = walk(content, start + size - reader.left, start + size, version, records[first : first + count])
            BinaryReader(content[after : start + size].data).finish()
        starts.append((start, path.name))
        start, first = start + size, first + count
    return SavedObjects(content, records, starts)


def read_folder(db2: Path) -> SaveData:
    """Read the save to which a `_main.N.db2` belongs. Other files in its folder may be left over from earlier ones."""
    held = {path.name.lower(): path for path in children(db2.parent)}
    index = held.get(f"{db2.stem.lower()}.chunks", db2.with_suffix(".chunks"))
    with _blaming(db2):
        reader = BinaryReader(_whole(db2, MAX_INFLATED_BYTES).data)
        ledger = read_ledger(reader, _folder_version(reader, 4), read_time(reader))
    with _blaming(index):
        counts = parse_index(_whole(index, MAX_INFLATED_BYTES).tobytes())
    chunks = []
    for name in filter(held.__contains__, counts):
        with _blaming(held[name]):
            chunks.append(_Chunk(held[name], _size(held[name], MAX_SAVE_BYTES), counts[name]))
    if sum(chunk.size for chunk in chunks) > MAX_SAVE_BYTES:
        raise InputError(
            f"the chunks that {index.name} lists are larger than the limit of {MAX_SAVE_BYTES / 1e6:,g} MB"
        )
    return SaveData(ledger, _read_chunks(chunks), tuple(name for name in counts if name not in held))
