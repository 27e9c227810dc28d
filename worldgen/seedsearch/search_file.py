"""A search's file of hits and progress: JSON lines that are only ever appended.

The first line is a `Header`, and each later one a `SavedStep`. A line is whole or it is the last, so a kill at any
moment loses no hit and repeats none.
"""

import contextlib
import itertools
import json
import math
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_LISTED_SEEDS
from worldgen.base.names import short_repr
from worldgen.game.seeds import Seed
from worldgen.seedsearch.results import Hit, Miss, Progress, QueryRecord

FORMAT = "worldgen-search"
VERSION = 3

_MAX_LINE_BYTES = 80_000_000  # Room for the longest list of seeds, in any script.
_MAX_TEXT_LENGTH = 64  # Of a listed seed. The game's dialog stops at 10.
_SAVE_EVERY_S = 2.0


class Header(Struct, frozen=True, kw_only=True):
    """What a search was started with."""

    format: str = FORMAT
    version: int = VERSION
    query: QueryRecord
    limit: int | None = None
    max_seconds: float | None = None
    seeds: tuple[str | int, ...] | None = None


class SavedStep(Struct, frozen=True, omit_defaults=True):
    """A position before which all is settled, and the hit that was found there, if any."""

    position: int
    scanned: int
    seconds: float
    skipped: int = 0
    rejected: dict[str, int] = msgspec.field(default_factory=dict)
    misses: tuple[Miss, ...] = ()
    hit: Hit | None = None
    limit: int | None = None  # Set with `best` when a ranking's limit is raised.
    best: tuple[Hit, ...] | None = None  # These take the place of all earlier hits.


_NOTHING_SETTLED = SavedStep(0, 0, 0.0)


def distinct_seeds(given: Iterable[str | int]) -> tuple[str | int, ...]:
    """Check a list of seed texts and integers, and return it with each world once."""
    seeds = list(itertools.islice(given, MAX_LISTED_SEEDS + 1))
    if not 0 < len(seeds) <= MAX_LISTED_SEEDS:
        found = "more" if seeds else "none"
        raise InputError(f"a list must have 1 to {MAX_LISTED_SEEDS:,} seeds, but this has {found}")
    by_value: dict[int, str | int] = {}
    for seed in map(Seed.of, seeds):
        if len(seed.typed or "") > _MAX_TEXT_LENGTH:
            raise InputError(f"the listed seed {short_repr(seed.typed)} has more than {_MAX_TEXT_LENGTH} characters")
        by_value.setdefault(seed.value, seed.given)
    return tuple(by_value.values())


def _lines(path: Path) -> Iterator[tuple[int, Any, int]]:
    """Yield the number, the value and the end offset of each line. A last line that was cut short is passed over."""
    try:
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
                try:
                    if line.strip():
                        yield number, json.loads(line.decode("utf-8-sig")), file.tell()
                except (ValueError, RecursionError):
                    if line.endswith(b"\n") or len(line) == _MAX_LINE_BYTES:
                        yield number, None, file.tell()
    except OSError as error:
        raise InputError(f"cannot read {path}: {files.os_error_text(error)}") from None


def _line_bytes(line: Header | SavedStep) -> bytes:
    return json.dumps(msgspec.to_builtins(line, enc_hook=float)).encode() + b"\n"  # The hook is for numpy's floats.


def _header_fields(path: Path) -> Any:
    _, line, _ = next(_lines(path), (0, None, 0))
    return line if isinstance(line, dict) and line.get("format") == FORMAT else None


def is_search_file(path: Path) -> bool:
    """Return whether a file begins as a search's does. A pipe is not looked into, since that would empty it."""
    return os.path.isfile(path) and bool(_header_fields(path))  # noqa: PTH113


def saved_header(path: Path) -> Header:
    if not (fields := _header_fields(path)):
        raise InputError(f"{path} is not a search file of worldgen")
    if fields.get("version") not in range(1, VERSION + 1):
        raise InputError(f"{path} has a format version above {VERSION}; it needs a newer worldgen")
    try:
        header = msgspec.convert(fields, Header)
        return header if header.seeds is None else structs.replace(header, seeds=distinct_seeds(header.seeds))
    except (ValueError, msgspec.ValidationError):
        raise InputError(f"{path} is damaged at line 1") from None


def _checked_step(line: object, before: SavedStep) -> SavedStep:
    step = msgspec.convert(line, SavedStep)
    goes_on = step.position >= before.position + bool(step.hit) and step.scanned >= before.scanned
    if not (goes_on and 0 <= step.seconds < math.inf and (step.limit is None) == (step.best is None)):
        raise ValueError("no search writes such a step")
    for miss in step.misses:
        Seed.of(miss.seed)
    return step


def saved_steps(path: Path) -> Iterator[tuple[SavedStep, int]]:
    """Yield each line's step with the offset of the line's end. The first line counts as a step at position 0."""
    step = _NOTHING_SETTLED
    for index, (number, line, end) in enumerate(_lines(path)):
        try:
            step = _checked_step(line, step) if index else step
        except (ValueError, msgspec.ValidationError):
            raise InputError(f"{path} is damaged at line {number}") from None
        yield step, end


def saved_hits(path: Path, worldgen_version: int) -> list[str | int]:
    """Return the seeds of all hits in a file, whose search must have been for this world-gen version."""
    if (version := saved_header(path).query.worldgen_version) != worldgen_version:
        raise InputError(f"{path} has hits of world-gen version {version}, but the search is for {worldgen_version}")
    hits = {hit.int: hit for step, _ in saved_steps(path) for hit in step.best or [step.hit] if hit}
    return [hit.text if Seed.of(hit.text).value == hit.int else hit.int for hit in hits.values()]


def _check_same_search(path: Path, header: Header) -> None:
    earlier, refusal = saved_header(path), f"{path} holds another search"
    for name in QueryRecord.__struct_fields__:
        saved, given = getattr(earlier.query, name), getattr(header.query, name)
        if saved not in (given, msgspec.UNSET):
            if name in ("variant_table", "blocked_locations"):
                raise InputError(f"{refusal}: it was started with another variant table")
            raise InputError(f"{refusal}: its {name} is {saved}, not {given}")
    if earlier.seeds != header.seeds:
        raise InputError(f"{refusal}: it was started with {'another' if earlier.seeds else 'no'} list")


class SearchFile:
    """It is checked on opening, and written from the first step on. No other search can open it meanwhile."""

    def __init__(self, path: Path, header: Header, *, resume: bool) -> None:
        self.path, self._header = path, header
        self.last, self._size = _NOTHING_SETTLED, 0
        self._is_writing = False
        files.check_writable(path)
        with contextlib.ExitStack() as lock:
            lock.enter_context(files.locked(path, "another search"))
            if resume:
                _check_same_search(path, header)
                for step, end in saved_steps(path):
                    self.last, self._size = step, end
            elif os.path.lexists(path):
                raise InputError(f"{path} exists", "pass resume=True to resume it, or choose another path", "resume")
            self.close = lock.pop_all().close

    def steps(self) -> Iterator[SavedStep]:
        if self._size:
            yield from (step for step, _ in itertools.islice(saved_steps(self.path), 1, None))

    def begin(self) -> None:
        """Write the first line of a new file."""
        if not self._size:
            files.write_atomic(self.path, line := _line_bytes(self._header))
            self._size = len(line)

    def save(self, step: Progress, misses: Iterable[Miss], *, final: bool = False) -> None:
        """Save a step if it has a hit, or if some time has passed."""
        seconds = round(step.seconds, 3)
        is_due = final or seconds >= self.last.seconds + _SAVE_EVERY_S
        has_moved = step.position > self.last.position or (final and seconds > self.last.seconds)
        if has_moved and (step.hit or is_due):
            kept, rejected = () if step.hit_count else tuple(misses), dict(step.rejected)
            self._append(SavedStep(step.position, step.scanned, seconds, step.skipped, rejected, kept, step.hit))

    def save_ranking(self, limit: int, best: Iterable[Hit]) -> None:
        """Save a higher limit, with the best hits of all that is settled."""
        self._append(structs.replace(self.last, hit=None, limit=limit, best=tuple(best)))

    def _append(self, step: SavedStep) -> None:
        if self._is_writing:  # The last write was interrupted, so the file's end is no longer known.
            return
        self._is_writing = True
        line = _line_bytes(step)
        try:
            with self.path.open("r+b") as file:
                file.seek(self._size - 1)
                line = line if file.read(1) == b"\n" else b"\n" + line
                file.seek(self._size)
                file.write(line)
                file.truncate()
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {files.os_error_text(error)}") from None
        self.last, self._size = step, self._size + len(line)
        self._is_writing = False
