"""The worlds that the page can name: this computer's, and those dropped on it. It names them by a key, never a path."""

import contextlib
import hashlib
import os
import threading
from typing import NamedTuple

from cachetools import LRUCache

from worldgen.base.errors import InputError
from worldgen.context.world_file import WorldFile
from worldgen.game.seeds import Seed
from worldgen.saves.explored import ExploredArea
from worldgen.saves.folders import without_account
from worldgen.saves.layout import file_name
from worldgen.saves.locate import list_worlds
from worldgen.saves.metadata import SavedWorld, refuse_terrain_mod, seed_of
from worldgen.saves.save import current_header, is_current, save_state

_MAX_SAVES = 2  # Of each kind, kept in memory. A large one takes 200 MB.


def key_of(world: SavedWorld) -> str:
    """Return the key by which an address names a world. It stays when the game saves, and holds no account's id."""
    place = without_account(os.path.realpath(world.path.parent)), file_name(world.path), world.world_id
    return hashlib.sha256(ascii(place).encode()).hexdigest()[:10]


class StoredWorld(NamedTuple):
    """A world's file under its key."""

    key: str
    name: str
    header: SavedWorld
    file: WorldFile
    character_maps: ExploredArea | None = None  # Of the characters that were dropped with it, or on it.

    @property
    def is_played(self) -> bool:
        """Whether somebody has been in it."""
        return bool(self.character_maps or self.file.save or self.file.read_error or self.file.record_alone)

    def is_of(self, seed: Seed) -> bool:
        """Return whether a seed gives this world, whatever its text."""
        return seed.is_same_world(seed_of(self.header))


class SaveStore:
    """Finds worlds by their keys. The key of a world on disk is the same whenever the server runs."""

    def __init__(self, save_dir: str | None, served: WorldFile | None = None) -> None:
        self.save_dir, self._served = save_dir, served.header if served else None
        self._ignored_key = key_of(self._served) if self._served and served and served.ignore_save else None
        self._follows = self._served is not None and is_current(self._served)  # Unless an older save was named.
        self._read = LRUCache[str, tuple[object, StoredWorld]](_MAX_SAVES)  # With the state of its files.
        self._dropped = LRUCache[str, StoredWorld](_MAX_SAVES)
        self._lock = threading.Lock()

    def on_disk(self) -> dict[str, SavedWorld]:
        """Return this computer's worlds, and the one with which the server was started."""
        listed = {key_of(header): header for header in list_worlds(self.save_dir)}
        if self._served:
            with contextlib.suppress(InputError):  # It may have been deleted.
                listed[key_of(self._served)] = current_header(self._served) if self._follows else self._served
        return listed

    def served(self, seed: Seed) -> StoredWorld | None:
        """Return the world with which the server was started, if a seed is its."""
        return self.find(key_of(self._served)) if self._served and seed.is_same_world(seed_of(self._served)) else None

    def keep(self, dropped: StoredWorld) -> None:
        """Hold a world that was dropped on the page, in place of the one that was used longest ago."""
        with self._lock:
            self._dropped[dropped.key] = dropped

    def find(self, key: str, *, afresh: bool = False) -> StoredWorld | None:
        """Return the world of a key. Only `afresh` is it read again if the game has saved it since."""
        with self._lock:
            if key in self._dropped:
                return self._dropped[key]
            state, stored = self._read.get(key, (None, None))
        if stored and not afresh:
            return stored
        if not (header := self.on_disk().get(key)):
            return None
        if state != (new_state := (header, save_state(header))):
            file = WorldFile(header, ignore_save=key == self._ignored_key)
            if not file.ignore_save:
                refuse_terrain_mod(header)
            stored = StoredWorld(key, file_name(header.path), header, file)
            with self._lock:
                self._read[key] = new_state, stored
        return stored
