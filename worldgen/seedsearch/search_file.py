"""Reading a search's file of hits and progress: JSON lines that are only ever appended. Runs without numba.

The first line holds the format's version, the query, the limits and any list of seeds. Each later one holds a position
before which all is settled, and the hit that was found there, if any. A line is whole or it is the last, so a kill at
any moment loses no hit and repeats none. A ranking whose limit was raised has a line with that `limit` and its `best`.
"""

import itertools
import json
import math
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_HITS, MAX_LISTED_SEEDS
from worldgen.base.names import short_repr
from worldgen.game.seeds import Seed
from worldgen.seedsearch.results import Hit, Match, Progress, ScorePart
from worldgen.seedsearch.run.state import Miss, Ranking

FORMAT = "worldgen-search"
VERSION = 2

_MAX_LINE_BYTES = 80_000_000  # Room for the longest list of seeds, in any script.
_MAX_TEXT_LENGTH = 64  # Of a listed seed. The game's dialog stops at 10.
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


class Header(NamedTuple):
    """What a search was started with."""

    query: dict[str, Any]
    limit: int | None = None
    max_seconds: float | None = None
    seeds: tuple[str | int, ...] | None = None
    version: int = VERSION


class SavedStep(NamedTuple):
    """A line after the first."""

    progress: Progress
    misses: list[Miss]
    ranking: Ranking | None  # It takes the place of all earlier hits.


def distinct_seeds(given: Iterable[str | int]) -> tuple[str | int, ...]:
    """Check a list of seed texts and integers, and return it with each world once."""
    seeds = list(itertools.islice(given, MAX_LISTED_SEEDS + 1))
    if not 0 < len(seeds) <= MAX_LISTED_SEEDS:
        found = "more" if seeds else "none"
        raise InputError(f"a list must have 1 to {MAX_LISTED_SEEDS:,} seeds, but this has {found}")
    by_value: dict[int, str | int] = {}
    for seed in map(Seed.of, seeds):
        if len(seed.typed or "") > _MAX_TEXT_LENGTH:
            raise InputError(
                f"a listed seed has at most {_MAX_TEXT_LENGTH} characters, unlike {short_repr(seed.typed)}"
            )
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


def is_search_file(path: Path) -> bool:
    """Return whether a file begins as a search's does. A pipe is not looked into, since that would empty it."""
    _, line, _ = next(_lines(path), (0, None, 0)) if os.path.isfile(path) else (0, None, 0)  # noqa: PTH113
    return isinstance(line, dict) and line.get("format") == FORMAT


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
            seeds=None if seeds is None else distinct_seeds(seeds),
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


def saved_steps(path: Path) -> Iterator[tuple[SavedStep | None, int]]:
    """Yield each line's step, which the first line does not have, with the offset of the line's end."""
    progress = Progress()
    for position, (number, line, end) in enumerate(_lines(path)):
        if not position:
            yield None, end
            continue
        try:
            progress = _step(line, progress)
            misses = [Miss(float(far), Seed.of(seed).given) for far, seed in line.get("misses", ())]
            ranking = Ranking(int(line["limit"]), list(map(_hit, line["best"]))) if "best" in line else None
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
            raise InputError(f"{path} is damaged at line {number}") from None
        yield SavedStep(progress, misses, ranking), end


def saved_hits(path: Path, worldgen_version: int) -> list[str | int]:
    """Return the seeds of all hits in a file, whose search must have been for this world-gen version."""
    if (version := saved_header(path).query["worldgen_version"]) != worldgen_version:
        raise InputError(f"{path} has hits of world-gen version {version}, but the search is for {worldgen_version}")
    hits: dict[int, Hit] = {}
    for step in (step for step, _ in saved_steps(path) if step):
        hits |= {hit.int: hit for hit in (step.ranking.hits if step.ranking else [step.progress.hit]) if hit}
    return [hit.text if Seed.of(hit.text).value == hit.int else hit.int for hit in hits.values()]
