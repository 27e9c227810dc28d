"""The small files that the page has sent: pins, variant tables and blueprints. The page names each by a key."""

import threading
from typing import Generic, TypeVar

from cachetools import LRUCache

from worldgen.base.errors import InputError

_Content = TypeVar("_Content")


class SentFiles(Generic[_Content]):
    """Holds what was read from the last few files of one kind. `if_lost` is the error for any other key."""

    def __init__(self, most: int, if_lost: str) -> None:
        self._held, self._if_lost, self._lock = LRUCache[str, _Content](most), if_lost, threading.Lock()

    def __setitem__(self, key: str, content: _Content) -> None:
        with self._lock:
            self._held[key] = content

    def __getitem__(self, key: str) -> _Content:
        with self._lock:
            if key not in self._held:
                raise InputError(self._if_lost)
            return self._held[key]
