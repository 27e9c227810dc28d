"""Warnings go to the `worldgen` logger. A front end collects those of one question, to put them into its answer."""

import contextlib
import contextvars
import logging
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple


class _Collection(NamedTuple):
    warnings: dict[str, None]  # In order, each once.
    quiet: bool


_log = logging.getLogger("worldgen")
_current = contextvars.ContextVar[_Collection | None]("warnings", default=None)


def _collect(record: logging.LogRecord) -> bool:
    """Keep a warning, and return whether the logger's handlers get it too."""
    collection = _current.get()
    if collection is None or record.levelno < logging.WARNING:
        return True
    is_new = record.getMessage() not in collection.warnings
    collection.warnings[record.getMessage()] = None
    return is_new and not collection.quiet


_log.addFilter(_collect)


def warn(*texts: str) -> None:
    for text in texts:
        _log.warning("%s", text)


@contextlib.contextmanager
def collecting(*, quiet: bool = False) -> Iterator[Iterable[str]]:
    """Yield the warnings of a block as they grow. Each is passed on once, or with `quiet` not at all."""
    collection = _Collection({}, quiet)
    token = _current.set(collection)
    try:
        yield collection.warnings
    finally:
        _current.reset(token)


def with_warnings(document: dict[str, Any], others: Iterable[str] | None = None) -> dict[str, Any]:
    """Return a document whose `warnings` are its own, followed by some others, or else by those collected so far."""
    collection, listed = _current.get(), tuple(document.get("warnings", ()))
    if others is None:
        others = collection.warnings if collection else ()
    # A warning about a file is logged with the file's name before it.
    return document | {"warnings": [*listed, *(text for text in others if not text.endswith(listed))]}
