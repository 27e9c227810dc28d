"""Keeping a search's hits and progress in its file. `search_file.py` has the format. Runs without numba."""

import contextlib
import json
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.seedsearch.results import Hit, Progress
from worldgen.seedsearch.run.state import Miss, Ranking
from worldgen.seedsearch.search_file import FORMAT, VERSION, Header, SavedStep, saved_header, saved_steps

_SAVE_EVERY_S = 2.0
_TABLE_KEYS = "variant_table", "blocked_locations"


def _hit_in_format_1(hit: Hit) -> dict[str, Any]:
    """The first release refuses a match with other fields, and none of its conditions needs them."""
    kept = "condition", "name", "distance_m", "go_to", "sector", "land_ha"
    matches = [{key: getattr(match, key) for key in kept} for match in hit.matches]
    return {"text": hit.text, "int": hit.int, "matches": matches}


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


class SearchFileWriter:
    """A search file, checked on opening and written from the first step on. No other search can open it meanwhile."""

    def __init__(self, path: files.PathLike, header: Header, *, resume: bool) -> None:
        self._path, self._header = Path(path), header
        self.last, self._size, self._writing = Progress(), 0, False
        if resume:
            saved_header(self._path)  # This refuses a file that is not there, before a folder is made for it.
        files.check_writable(self._path)
        with contextlib.ExitStack() as held:
            held.enter_context(files.locked(self._path, "another search"))
            if resume:
                _check_same_search(self._path, header)
                for step in self.steps():
                    self.last = replace(step.progress, hit=None)
            elif os.path.lexists(path):
                raise InputError(
                    f"{path} exists",
                    "pass resume=True to go on with it, or choose another path",
                    "resume",
                )
            self._held = held.pop_all()

    def close(self) -> None:
        """Leave the file to other searches."""
        self._held.close()

    def steps(self) -> Iterator[SavedStep]:
        """Yield the saved steps."""
        for step, end in saved_steps(self._path):
            self._size = end
            if step:
                yield step

    def begin(self) -> None:
        """Write the first line of a new file."""
        if not self._size:
            header = json.dumps({"format": FORMAT, "version": VERSION} | self._header._asdict()).encode() + b"\n"
            files.write_atomic(self._path, header)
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
        if moved and (step.hit or due):
            self._append(step, self._line(step, misses))

    def note_ranking(self, ranking: Ranking) -> None:
        """Save a higher limit, with the best hits of all that is settled."""
        best = {"limit": ranking.limit, "best": list(map(asdict, ranking.hits))}
        self._append(self.last, self._line(self.last, []) | best)

    def _append(self, step: Progress, line: dict[str, Any]) -> None:
        if self._writing:  # The last write was interrupted, so the file's end is no longer known.
            return
        self._writing = True
        text = json.dumps(line).encode() + b"\n"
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
            raise InputError(f"cannot write {self._path}: {files.os_error_text(error)}") from None
        self.last, self._size, self._writing = step, self._size + len(text), False
