"""The worlds that the page can name: this computer's, and those dropped on it. It names them by a key, never a path."""

import contextlib
import threading
from collections import OrderedDict
from dataclasses import dataclass

from worldgen.base.errors import InputError
from worldgen.base.lazy import stage
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import Seed
from worldgen.locations.saved import SavedLocations, location_doubts
from worldgen.render.map.fog import Fog, fog_around
from worldgen.saves.explored import ExploredArea, explored_area
from worldgen.saves.finding import file_name, has_been_played, list_worlds
from worldgen.saves.metadata import SavedWorld
from worldgen.saves.save import Save, current_header, data_of, save_of, save_state
from worldgen.web.keys import key_of

_MOST_SAVES = 2  # Of each kind, kept in memory. A large one takes 200 MB.


@dataclass(eq=False)
class HeldWorld:
    """A world's file, with its save if that could be read."""

    key: str
    name: str
    header: SavedWorld
    save: Save | None = None
    trouble: str | None = None  # Why there is no save, though the world has been played.
    by_character: ExploredArea | None = None

    def is_of(self, seed: Seed) -> bool:
        """Return whether a seed gives this world, whatever its text."""
        return (seed.value, seed.worldgen_version) == (self.header.seed, self.header.worldgen_version)

    @property
    def locations(self) -> SavedLocations | None:
        """Those of its save."""
        return data_of(self.save).locations if self.save else None

    @property
    def settings(self) -> SpawnSettings:
        """Its modifiers and defeated bosses."""
        return self.save.settings if self.save else self.header.settings

    @stage
    def explored(self) -> ExploredArea:
        """What its players have seen."""
        assert self.save
        return self.by_character or explored_area(self.save)

    @stage
    def fog(self) -> Fog:
        """What hides the rest."""
        return fog_around(self.explored)

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt what the page shows of it."""
        warnings = [*self.header.warnings, *(self.save.warnings if self.save else ())]
        warnings += [f"all here is predicted from the seed: {self.trouble}"] if self.trouble else []
        return warnings + location_doubts(self.locations, made_before_1_0=self.header.made_before_1_0)


def held_world(key: str, name: str, header: SavedWorld) -> HeldWorld:
    """Read a world's save, if it has one. Without it, the seed is still worth showing."""
    try:
        return HeldWorld(key, name, header, save_of(header) if has_been_played(header) else None)
    except InputError as error:
        return HeldWorld(key, name, header, trouble=str(error))


class Shelf:
    """Finds worlds by their keys. That of a world on disk is the same whenever the server runs."""

    def __init__(self, save_dir: str | None, first: SavedWorld | None = None, *, ignore_save: bool = False) -> None:
        self._save_dir, self._first, self._ignore_save = save_dir, first, ignore_save
        self._follows = first is not None and current_header(first) == first  # Unless an older save was named.
        self._read, self._dropped = OrderedDict[str, HeldWorld](), OrderedDict[str, HeldWorld]()
        self._states: dict[str, object] = {}
        self._reading = threading.Lock()

    def on_disk(self) -> dict[str, SavedWorld]:
        """Return this computer's worlds, and the one with which the server was started."""
        listed = {key_of(header): header for header in list_worlds(self._save_dir)}
        if self._first:
            with contextlib.suppress(InputError):  # It may have been deleted.
                listed[key_of(self._first)] = current_header(self._first) if self._follows else self._first
        return listed

    def first(self, seed: Seed) -> HeldWorld | None:
        """Return the world with which the server was started, if a seed is its."""
        if self._first and (seed.value, seed.worldgen_version) == (self._first.seed, self._first.worldgen_version):
            return self.find(key_of(self._first))
        return None

    def keep(self, held: HeldWorld) -> None:
        """Hold a world that was dropped on the page, in place of the oldest."""
        _keep(self._dropped, held)

    def find(self, key: str, *, afresh: bool = False) -> HeldWorld | None:
        """Return the world of a key. Only `afresh` is it read again if the game has saved it since."""
        if held := self._dropped.get(key) or (None if afresh else self._read.get(key)):
            return held
        with self._reading:
            if not (header := self.on_disk().get(key)):
                return None
            state = header, save_state(header)
            if key not in self._read or self._states[key] != state:
                name, ignored = file_name(header.path), self._ignore_save and self._first and key == key_of(self._first)
                self._states[key] = state
                _keep(self._read, HeldWorld(key, name, header) if ignored else held_world(key, name, header))
            return self._read[key]


def _keep(kept: OrderedDict[str, HeldWorld], held: HeldWorld) -> None:
    kept[held.key] = held
    kept.move_to_end(held.key)
    if len(kept) > _MOST_SAVES:
        kept.popitem(last=False)
