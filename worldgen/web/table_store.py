"""The variant tables that the page has sent. A tab keeps its table, and sends it whenever it is loaded."""

import threading

from cachetools import LRUCache

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.game.tables.variant_file import variant_table_in
from worldgen.game.tables.variants import VariantTable
from worldgen.web.endpoints import Query, name_and_key

_MAX_TABLES = 4


class TableStore:
    """Holds the last few tables, each under a key."""

    def __init__(self) -> None:
        self._tables, self._lock = LRUCache[str, VariantTable](_MAX_TABLES), threading.Lock()

    def add(self, query: Query, content: bytes) -> dict[str, str]:
        """Read the file that has a `name`. Return its `text`, and the `key` by which the page names it."""
        name, key = name_and_key(query, content)
        text = files.text_of(content, name)
        table = variant_table_in(text, name)
        with self._lock:
            self._tables[key] = table
        return {"key": key, "text": text}

    def table(self, key: str) -> VariantTable:
        with self._lock:
            if key not in self._tables:
                raise InputError("worldgen no longer holds your variant table; reload the page")
            return self._tables[key]
