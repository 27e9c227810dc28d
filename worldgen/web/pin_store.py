"""The pins that the page has sent. The browser keeps them, and sends them before each question that needs them."""

import threading

from cachetools import LRUCache

from worldgen.base.errors import InputError
from worldgen.game.pin_files import pins_in
from worldgen.game.pins import Pin
from worldgen.web.endpoints import Query, name_and_key

_MAX_FILES = 8


class PinStore:
    """Holds the last few files of pins, each under a key."""

    def __init__(self) -> None:
        self._files, self._lock = LRUCache[str, tuple[Pin, ...]](_MAX_FILES), threading.Lock()

    def add(self, query: Query, content: bytes) -> dict[str, object]:
        """Read the file that has a `name`. Return its `pins`, and the `key` by which the page names it."""
        name, key = name_and_key(query, content)
        pins = pins_in(content, name)
        with self._lock:
            self._files[key] = pins
        return {"key": key, "pins": pins}

    def pins(self, key: str) -> tuple[Pin, ...]:
        with self._lock:
            if key not in self._files:
                raise InputError("worldgen no longer holds your pins; ask again")
            return self._files[key]
