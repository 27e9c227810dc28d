"""Results that kernels took long to find, kept in the cache for later runs of the very same code."""

import contextlib
import pickle
from pathlib import Path
from typing import Any

from worldgen.base.errors import InputError
from worldgen.compiled import cache, sources
from worldgen.compiled.checked_files import read_checked, write_checked

MOST_KEPT = 32


def _path(question: str) -> Path:
    return cache.root() / "results" / cache.short_hash(f"{cache.made_from()}, {question}")


def recall(question: str) -> Any:
    """Return what was kept, or None. The text of a question must hold all that its answer depends on."""
    with contextlib.suppress(OSError):
        if content := read_checked(_path(question)):
            return pickle.loads(content)
    return None


def keep(question: str, answer: object) -> None:
    """Keep an answer if the cache can be written, in place of the oldest if it is full."""
    path = _path(question)
    with contextlib.suppress(OSError, InputError):
        if not sources.have_changed():
            write_checked(path, pickle.dumps(answer))
            kept = [other for other in path.parent.iterdir() if cache.KEY.fullmatch(other.name)]
            for old in sorted(kept, key=lambda other: other.stat().st_mtime_ns)[:-MOST_KEPT]:
                old.unlink()
