"""A search's file of hits and progress: JSON lines that are only ever appended. Runs without numba.

The first line holds the format's version, the query and the limit. Each later one holds a position before which all is
decided, and the hit that was found there, if any. A line is whole or it is the last, so a kill at any moment loses no
hit and repeats none.
"""

import contextlib
import json
import math
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from worldgen.base import files
from worldgen.base.errors import AdvisingError, InputError
from worldgen.base.limits import MAX_HITS
from worldgen.seedsearch.results import Hit, Match, Progress

FORMAT = "worldgen-search"
VERSION = 1

_MAX_LINE_BYTES = 1_000_000
_SAVE_EVERY_S = 2.0
_QUERY_TYPES = {"want": list, "avoid": list, "worldgen_version": int, "exhaustive": bool, "start": int}
_TABLE_KEYS = "variant_table", "blocked_locations"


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
        raise InputError(f"cannot read {path}: {files.cause(error)}") from None


def _header(path: Path) -> dict[str, Any]:
    _, header, _ = next(_lines(path), (0, None, 0))
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError(f"{path} is not a search file of worldgen")
    if header.get("version") != VERSION:
        raise InputError(f"{path} has another format version than {VERSION}; it needs a newer worldgen")
    query = header.get("query")
    if not (isinstance(query, dict) and all(isinstance(query.get(key), kind) for key, kind in _QUERY_TYPES.items())):
        raise InputError(f"{path} is damaged at line 1")
    return header


def saved_query(path: Path) -> dict[str, Any]:
    """Return the record of the query that a file was started with."""
    return _header(path)["query"]


def resumed_limit(path: Path, default: int) -> int:
    """Return the limit that a file was started with, or the hits that it holds if those are more.

    A search that had none goes on for `default` further hits.
    """
    limit = _header(path).get("limit")
    saved = sum(isinstance(line, dict) and "hit" in line for _, line, _ in _lines(path))
    return min(max(limit, saved) if isinstance(limit, int) else saved + default, MAX_HITS)


def _step(line: Any, before: Progress) -> Progress:
    hit = line.get("hit")
    if hit is not None:
        found = tuple(Match(**match | {"go_to": tuple(match["go_to"])}) for match in hit["matches"])
        hit = Hit(str(hit["text"]), int(hit["int"]), found)
    step = Progress(
        position=int(line["position"]),
        scanned=int(line["scanned"]),
        hit_count=before.hit_count + bool(hit),
        seconds=float(line["seconds"]),
        hit=hit,
    )
    if step.position < before.position + bool(hit) or step.scanned < before.scanned or not 0 <= step.seconds < math.inf:
        raise ValueError("a step backwards")
    return step


def _check_same_search(path: Path, query: dict[str, Any]) -> None:
    saved = {"variant_table": None} | saved_query(path)
    # The first release kept no digest of the blocked locations, so for its files those cannot be compared.
    for key in (key for key in query if key in saved and saved[key] != query[key]):
        if key in _TABLE_KEYS:
            raise InputError(f"{path} holds another search: it was started with another variant table")
        raise InputError(f"{path} holds another search: its {key} is {saved[key]}, not {query[key]}")


class Journal:
    """A search file, checked on opening and written from the first step on. No other search can open it meanwhile."""

    def __init__(self, path: files.PathLike, query: dict[str, Any], *, resume: bool, limit: int | None = None) -> None:
        self._path = Path(path)
        self._header = {"format": FORMAT, "version": VERSION, "query": query, "limit": limit}
        self.last, self._size, self._writing = Progress(), 0, False
        if resume:
            _header(self._path)  # This refuses a file that is not there, before a folder is made for it.
        files.check_writable(self._path)
        with contextlib.ExitStack() as held:
            held.enter_context(files.locked(self._path, "another search"))
            if resume:
                _check_same_search(self._path, query)
                for step in self.steps():
                    self.last = replace(step, hit=None)
            elif os.path.lexists(path):
                raise AdvisingError.of(
                    f"{path} exists",
                    in_python="pass resume=True to go on with it, or choose another path",
                    in_commands="add --resume to go on with it, or choose another name",
                )
            self._held = held.pop_all()

    def close(self) -> None:
        """Leave the file to other searches."""
        self._held.close()

    def steps(self) -> Iterator[Progress]:
        """Yield the saved steps."""
        step = Progress()
        for position, (number, line, end) in enumerate(_lines(self._path)):
            self._size = end
            if position:
                try:
                    step = _step(line, step)
                except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
                    raise InputError(f"{self._path} is damaged at line {number}") from None
                yield step

    def begin(self) -> None:
        """Write the first line of a new file."""
        if not self._size:
            header = json.dumps(self._header).encode() + b"\n"
            files.write_whole(self._path, header)
            self._size = len(header)

    def note(self, step: Progress, *, final: bool = False) -> None:
        """Save a step if it has a hit, or if some time has passed."""
        due = final or step.seconds >= self.last.seconds + _SAVE_EVERY_S
        if step.position <= self.last.position or not (step.hit or due):
            return
        if self._writing:  # The last write was interrupted, so the file's end is no longer known.
            return
        self._writing = True
        line = {"position": step.position, "scanned": step.scanned, "seconds": round(step.seconds, 3)}
        text = json.dumps(line | ({"hit": asdict(step.hit)} if step.hit else {})).encode() + b"\n"
        try:
            with self._path.open("r+b") as file:
                file.seek(self._size - 1)
                text = text if file.read(1) == b"\n" else b"\n" + text
                file.seek(self._size)
                file.write(text)
                file.truncate()
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {files.cause(error)}") from None
        self.last, self._size, self._writing = step, self._size + len(text), False
