"""A search's file of hits and progress: JSON lines that are only ever appended. Runs without numba.

The first line holds the format's version, the query, the limits and any list of seeds. Each later one holds a position
before which all is settled, and the hit that was found there, if any. A line is whole or it is the last, so a kill at
any moment loses no hit and repeats none.
"""

import contextlib
import json
import math
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from worldgen.base import files
from worldgen.base.errors import AdvisingError, InputError
from worldgen.base.limits import MAX_HITS
from worldgen.game.seeds import Seed
from worldgen.seedsearch.query.seed_lists import listed_seeds
from worldgen.seedsearch.results import Hit, Match, Progress, ScorePart
from worldgen.seedsearch.run.tally import Miss

FORMAT = "worldgen-search"
VERSION = 2

_MAX_LINE_BYTES = 80_000_000  # Room for the longest list of seeds, in any script.
_SAVE_EVERY_S = 2.0
_QUERY_TYPES = {
    "want": list,
    "avoid": list,
    "prefer": list,
    "worldgen_version": int,
    "exhaustive": bool,
    "promising_first": bool,
    "start": int,
}
_NOT_IN_FORMAT_1 = {"prefer": [], "promising_first": False}
_TABLE_KEYS = "variant_table", "blocked_locations"


class Header(NamedTuple):
    """What a search was started with."""

    query: dict[str, Any]
    limit: int | None = None
    max_seconds: float | None = None
    seeds: tuple[str | int, ...] | None = None
    version: int = VERSION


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


def saved_header(path: Path) -> Header:
    """Return what a file's search was started with."""
    _, line, _ = next(_lines(path), (0, None, 0))
    if not isinstance(line, dict) or line.get("format") != FORMAT:
        raise InputError(f"{path} is not a search file of worldgen")
    if line.get("version") not in range(1, VERSION + 1):
        raise InputError(f"{path} has a format version above {VERSION}; it needs a newer worldgen")
    try:
        query, limit, max_seconds, seeds = _NOT_IN_FORMAT_1 | line["query"], *map(line.get, Header._fields[1:4])
        if not all(isinstance(query[key], kind) for key, kind in _QUERY_TYPES.items()):
            raise TypeError("a field of the query")
        return Header(
            query=query,
            limit=limit if isinstance(limit, int) else None,
            max_seconds=None if max_seconds is None else float(max_seconds),
            seeds=None if seeds is None else listed_seeds(iter(seeds)),
            version=line["version"],
        )
    except (ValueError, TypeError, KeyError, OverflowError):
        raise InputError(f"{path} is damaged at line 1") from None


def resumed_limit(path: Path, default: int) -> int:
    """Return the limit that a file was started with, or the hits that it holds if those are more.

    A search that had none goes on for `default` further hits.
    """
    limit = saved_header(path).limit
    saved = sum(isinstance(line, dict) and "hit" in line for _, line, _ in _lines(path))
    return min(saved + default if limit is None else max(limit, saved), MAX_HITS)


def _with_point(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"go_to": fields["go_to"] and tuple(fields["go_to"])}


def _hit(fields: dict[str, Any]) -> Hit:
    return Hit(
        text=str(fields["text"]),
        int=int(fields["int"]),
        matches=tuple(Match(**_with_point(match)) for match in fields["matches"]),
        score=None if fields.get("score") is None else float(fields["score"]),
        parts=tuple(ScorePart(**_with_point(part)) for part in fields.get("parts", ())),
    )


def _hit_in_format_1(hit: Hit) -> dict[str, Any]:
    """The first release refuses a match with other fields, and none of its conditions needs them."""
    kept = "condition", "name", "distance_m", "go_to", "sector", "land_ha"
    matches = [{key: getattr(match, key) for key in kept} for match in hit.matches]
    return {"text": hit.text, "int": hit.int, "matches": matches}


def _step(line: Any, before: Progress) -> Progress:
    hit = None if line.get("hit") is None else _hit(line["hit"])
    step = Progress(
        position=int(line["position"]),
        scanned=int(line["scanned"]),
        hit_count=before.hit_count + bool(hit),
        seconds=float(line["seconds"]),
        hit=hit,
        skipped=int(line.get("skipped", 0)),
        rejected=tuple((label, int(count)) for label, count in line.get("rejected", {}).items()),
    )
    if step.position < before.position + bool(hit) or step.scanned < before.scanned or not 0 <= step.seconds < math.inf:
        raise ValueError("a step backwards")
    return step


def _check_same_search(path: Path, header: Header) -> None:
    earlier, query = saved_header(path), header.query
    saved = {"variant_table": None} | earlier.query
    # The first release kept no digest of the blocked locations, so for its files those cannot be compared.
    for key in (key for key in query if key in saved and saved[key] != query[key]):
        if key in _TABLE_KEYS:
            raise InputError(f"{path} holds another search: it was started with another variant table")
        raise InputError(f"{path} holds another search: its {key} is {saved[key]}, not {query[key]}")
    if earlier.seeds != header.seeds:
        raise InputError(
            f"{path} holds another search: it was started with {'another' if earlier.seeds else 'no'} list"
        )


class Journal:
    """A search file, checked on opening and written from the first step on. No other search can open it meanwhile."""

    def __init__(self, path: files.PathLike, header: Header, *, resume: bool) -> None:
        self._path, self._header = Path(path), header
        self.last, self._size, self._writing = Progress(), 0, False
        self.misses: list[Miss] = []
        if resume:
            saved_header(self._path)  # This refuses a file that is not there, before a folder is made for it.
        files.check_writable(self._path)
        with contextlib.ExitStack() as held:
            held.enter_context(files.locked(self._path, "another search"))
            if resume:
                _check_same_search(self._path, header)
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
                    self.misses = [Miss(float(far), Seed.of(seed).given) for far, seed in line.get("misses", ())]
                except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
                    raise InputError(f"{self._path} is damaged at line {number}") from None
                yield step

    def begin(self) -> None:
        """Write the first line of a new file."""
        if not self._size:
            header = json.dumps({"format": FORMAT, "version": VERSION} | self._header._asdict()).encode() + b"\n"
            files.write_whole(self._path, header)
            self._size = len(header)

    def _line(self, step: Progress, misses: list[Miss]) -> dict[str, Any]:
        line: dict[str, Any] = {"position": step.position, "scanned": step.scanned, "seconds": round(step.seconds, 3)}
        more = {"skipped": step.skipped, "rejected": dict(step.rejected), "misses": not step.hit_count and misses}
        if step.hit:
            more["hit"] = _hit_in_format_1(step.hit) if self._header.version == 1 else asdict(step.hit)
        return line | {key: value for key, value in more.items() if value}

    def note(self, step: Progress, misses: list[Miss], *, final: bool = False) -> None:
        """Save a step if it has a hit, or if some time has passed."""
        due = final or step.seconds >= self.last.seconds + _SAVE_EVERY_S
        moved = step.position > self.last.position or (final and step.seconds > self.last.seconds)
        if not moved or not (step.hit or due):
            return
        if self._writing:  # The last write was interrupted, so the file's end is no longer known.
            return
        self._writing = True
        text = json.dumps(self._line(step, misses)).encode() + b"\n"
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
