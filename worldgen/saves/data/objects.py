"""A save's objects as arrays. Their fields stay in the file's bytes until they are asked for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.lazy import cached_once
from worldgen.game.binary import BinaryReader
from worldgen.game.seeds import stable_hash
from worldgen.saves.data import records as layout
from worldgen.saves.data.records import ABSENT, FOLDERS_FROM, SHORT_RECORDS_FROM

# A dedicated server keeps some zones at x = z = 1,000,000 m, and an object that fell through the world can be anywhere.
FARTHEST_M = 100_000
_DUNGEONS_ABOVE_M = 3000  # The inside of a dungeon is built some 5,000 m above its entrance.
_HAMMER_STEP_DEG = 22.5
_FORMS = {layout.FLOATS: "<f4", layout.VECTORS: "<3f4", layout.INTS: "<i4", layout.LONGS: "<i8"}
_CONNECTION = np.dtype([("kind", "u1"), ("link", "<i4")])
_OBJECT_ID = np.dtype([("session", "<i8"), ("number", "<u4")])
_Parsed = TypeVar("_Parsed")


class Link(NamedTuple):
    """A way in which one object points to another."""

    kind: int  # Of the connection, from version 31.
    field: str  # Before, two longs whose names begin with this held the other object's id.

    @property
    def far_kind(self) -> int:
        """The connection's kind at the end that is pointed to."""
        return self.kind + 16


PORTAL_LINK, SPAWNER_LINK = Link(1, "target"), Link(3, "spawn_id")


def walk(content: Array, start: int, end: int, version: int, records: Array) -> int:
    """Fill an array of `RECORD` from a part of some bytes, and return the offset after the last."""
    done, after = layout.walk_records(content, start, end, version, records)
    if after < 0:
        raise InputError(f"object {done + 1:,} of {len(records):,} {layout.FAULTS[after]}")
    return after


class SavedObjects:
    """Some objects of a save. Indexing gives a selection, and each method an array or a list with one value for each.

    `content` has the bytes of all the save's files of objects, and `files` the offset and the name of each.
    """

    def __init__(self, content: Array, records: Array, files: Sequence[tuple[int, str]]) -> None:
        self._content, self._records, self._files = content, records, files

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, chosen: Array) -> "SavedObjects":
        return SavedObjects(self._content, self._records[chosen], self._files)

    @property
    def prefabs(self) -> Array:
        """The hash of each prefab's name."""
        return self._records["prefab"]

    def are(self, prefabs: Iterable[int]) -> Array:
        """Return which have one of some prefabs."""
        return np.isin(self.prefabs, np.array(list(prefabs), np.int32))

    def of(self, prefabs: Iterable[int]) -> "SavedObjects":
        """Return the objects of some prefabs that lie in the world."""
        chosen = self[self.are(prefabs)]
        return chosen[chosen.in_world]

    @cached_once
    def positions(self) -> Array:
        """x, y and z in float32 metres."""
        stored, flat = self._records["position"], self._records["flat"]
        positions = stored.copy().view(np.float32)
        positions[flat] = stored[flat]
        return positions

    @property
    def in_world(self) -> Array:
        """Which have a position that means something."""
        return np.asarray((abs(self.positions) <= FARTHEST_M).all(axis=1))

    @property
    def in_dungeon(self) -> Array:
        return self.positions[:, 1] > _DUNGEONS_ABOVE_M

    @property
    def file_names(self) -> list[str]:
        """The name of the file that holds each."""
        numbers = np.searchsorted([start for start, _ in self._files], self._records["start"], "right") - 1
        return [self._files[number][1] for number in numbers.tolist()]

    def _values_at(self, offsets: Array, form: Any, default: float = 0) -> Array:
        """Return the values at some offsets, which need not be aligned."""
        form, present = np.dtype(form), offsets != ABSENT
        values = np.full((len(offsets), *form.shape), default, form.base)
        if present.any():
            stored = np.lib.stride_tricks.sliding_window_view(self._content, form.itemsize)[offsets[present]]
            values[present] = np.frombuffer(stored, form)
        return values

    def _offsets(self, table: int, name: str) -> Array:
        offsets = np.empty(len(self), np.int64)
        layout.find_fields(self._content, self._records, table, stable_hash(name), offsets)
        return offsets

    def has(self, table: int, name: str) -> Array:
        """Return which have a field. One name can mean different things in two tables."""
        return self._offsets(table, name) != ABSENT

    def numbers(self, table: int, name: str, default: float = 0) -> Array:
        """Return a field of the table of floats, vectors, ints or longs."""
        return self._values_at(self._offsets(table, name), _FORMS[table], default)

    def _readers(self, table: int, name: str) -> Iterator[BinaryReader | None]:
        offsets = self._offsets(table, name).tolist()
        return (None if offset == ABSENT else BinaryReader(self._content.data, offset) for offset in offsets)

    def texts(self, name: str) -> list[str]:
        """Return a field of the table of strings, which is empty where it is absent."""
        readers = self._readers(layout.STRINGS, name)
        return [reader.typed_text(name) if reader else "" for reader in readers]

    def blobs(self, name: str) -> Iterator[bytes]:
        """Yield a field of the table of blobs, which is empty where it is absent."""
        return (reader.blob(name) if reader else b"" for reader in self._readers(layout.BLOBS, name))

    def parsed(
        self, name: str, parse: Callable[[bytes], _Parsed], what: str, most: int
    ) -> Iterator[tuple[int, _Parsed]]:
        """Yield the number of each object that has a blob, and what is in it."""
        numbers = np.flatnonzero(self.has(layout.BLOBS, name))
        if len(numbers) > most:
            raise InputError(f"the save has more {what} than the limit of {most:,}", remedy="ignore_save")
        holders = self[numbers]
        for number, blob, file_name in zip(numbers.tolist(), holders.blobs(name), holders.file_names, strict=True):
            try:
                yield number, parse(blob)
            except InputError as error:
                raise InputError(f"cannot read {file_name}: {error}", remedy="ignore_save") from None

    def _head_parts(self) -> tuple[Array, Array]:
        rotations, connections = np.empty((2, len(self)), np.int64)
        layout.find_head_parts(self._content, self._records, rotations, connections)
        return rotations, connections

    @property
    def rotations(self) -> Array:
        """Unity's Euler angles x, y and z in degrees, which turn about z, then x, then y. y is the heading."""
        offsets, version = self._head_parts()[0], self._records["version"]
        angles = np.zeros((len(self), 3))
        old, packed = version < SHORT_RECORDS_FROM, version >= FOLDERS_FROM
        with np.errstate(invalid="ignore"):
            angles[old] = _angles_of_quaternions(self._values_at(offsets[old], "<4f4").astype(np.float64))
            angles[~old & ~packed] = self._values_at(offsets[~old & ~packed], "<3f4")
        first = self._values_at(offsets[packed], "<u2", 0x8000).astype(np.int64)
        second = self._values_at(np.where(first < 0x8000, offsets[packed] + 2, ABSENT), "<u2")
        angles[packed] = _unpacked_angles(first, second)
        return angles

    @property
    def connections(self) -> Array:
        """The `kind` and the `link` of each one's connection. Kind 0 is none."""
        return self._values_at(self._head_parts()[1], _CONNECTION)

    @property
    def ids(self) -> Array:
        """Up to version 30, what tells each object from all others. Its `session` is personal."""
        return self._values_at(self._records["start"], _OBJECT_ID)

    @property
    def made_at(self) -> Array:
        """The ticks at which each stroke of an old hoe was made. From version 31 that is a field, not in the head."""
        in_head = self._records["version"] < SHORT_RECORDS_FROM
        ticks = self._values_at(np.where(in_head, self._records["start"] + 33, ABSENT), "<i8")
        return np.where(in_head, ticks, self.numbers(layout.LONGS, "terrainModifierTimeCreated"))

    def within(self, low: ArrayLike, high: ArrayLike) -> "SavedObjects":
        """Return the objects above ground whose x and z lie between two corners."""
        flat = self.positions[:, ::2]
        return self[((flat >= low) & (flat <= high)).all(1) & ~self.in_dungeon]

    @cached_once
    def scales(self) -> Array:
        """The size factor along each axis, which either of two fields can hold."""
        even = self.numbers(layout.FLOATS, "scaleScalar", 1)[:, None]
        return np.where(self.has(layout.VECTORS, "scale")[:, None], self.numbers(layout.VECTORS, "scale"), even)

    @property
    def unrounded_rotations(self) -> Array:
        """The rotations of built pieces. The hammer turns in steps, and 1.0 often stores half a degree less."""
        angles = self.rotations
        next_step = np.ceil(angles / _HAMMER_STEP_DEG) * _HAMMER_STEP_DEG
        rounded = (self._records["version"] >= FOLDERS_FROM)[:, None] & (next_step - angles <= 0.5)
        return np.where(rounded, next_step % 360, angles)

    def targets(self, link: Link, others: "SavedObjects") -> Array:
        """Return the number among `others` of the object to which each of these points, or `ABSENT`."""
        if (self._records["version"] < SHORT_RECORDS_FROM).any():
            wanted: Array = np.rec.fromarrays([self.numbers(layout.LONGS, f"{link.field}_{part}") for part in "ui"])
            pointing, offered, pointed_to = wanted["f1"] != 0, others.ids, np.arange(len(others))
        else:
            near_ends, far_ends = self.connections, others.connections
            wanted, pointing = near_ends["link"], near_ends["kind"] == link.kind
            offered, pointed_to = far_ends["link"], np.flatnonzero(far_ends["kind"] == link.far_kind)
        numbers = dict(zip(offered[pointed_to].tolist(), pointed_to.tolist(), strict=True))
        targets = np.full(len(self), ABSENT)
        targets[pointing] = [numbers.get(key, ABSENT) for key in wanted[pointing].tolist()]
        return targets


def _angles_of_quaternions(quaternions: Array) -> Array:
    x, y, z, w = quaternions.T
    about_x = np.arcsin(np.clip(2 * (w * x - y * z), -1, 1))
    about_y = np.arctan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y))
    about_z = np.arctan2(2 * (w * z + x * y), 1 - 2 * (x * x + z * z))
    return np.degrees(np.column_stack([about_x, about_y, about_z])) % 360


def _unpacked_angles(first: Array, second: Array) -> Array:
    """A first word with its top bit set is a heading. Otherwise it is the high one of two, with ten bits an axis."""
    half_degrees = (first << 16 | second)[:, None] >> np.array([0, 10, 20]) & 0x3FF
    heading_only = first >= 0x8000
    half_degrees[heading_only] = (first[heading_only, None] - 0x8000) * np.array([0, 1, 0])
    return half_degrees / 2
