"""Results that kernels took long to find, kept in the cache for later runs of the very same code."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np

from worldgen.compiled import cache, sources

MOST_KEPT = 32


def _path(question: str) -> Path:
    return cache.root() / "results" / cache.short_hash(f"{sources.fingerprint()}, {np.__version__}, {question}")


def recall(question: str) -> Any:
    """Return what was kept, or None. The text of a question must hold all that its answer depends on."""
    content = cache.read(_path(question))
    return pickle.loads(content) if content else None


def keep(question: str, answer: object) -> None:
    """Keep an answer if the cache can be written, in place of the oldest if it is full."""
    path = _path(question)
    # Modules are imported as they are needed. After an edit or an upgrade, they may not be what the path stands for.
    if sources.read() == sources.installed() and cache.write(path, pickle.dumps(answer)):
        cache.prune(path.parent, MOST_KEPT)
