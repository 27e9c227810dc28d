"""The worlds that the page can name: this computer's, and those dropped on it. It names them by a key, never a path."""

import contextlib
import threading
from collections import OrderedDict
from dataclasses import dataclass

from worldgen.base.errors import InputError, cause_of
from worldgen.base.lazy import cached_once
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import Seed
from worldgen.locations.saved import SavedLocations, location_doubts
from worldgen.render.map.fog import Fog, fog_around
from worldgen.saves.damage import record_alone_warning, unknown_locations
from worldgen.saves.explored import ExploredArea, explored_area, no_fog
from worldgen.saves.layout import file_name
from worldgen.saves.locate import list_worlds
from worldgen.saves.metadata import (
    SavedWorld,
    data_file,
    has_been_played,
    is_record_alone,
    refuse_terrain_mod,
)
from worldgen.saves.save import Save, current_header, is_current, save_of, save_state
from worldgen.web.keys import key_of

WHAT_TO_DROP = "drop a world's folder, its .fwl and .db files together, or a .zip or .tar.gz with it"

_MAX_SAVES = 2  # Of each kind, kept in memory. A large one takes 200 MB.


@dataclass(eq=False)
class HeldWorld:
    """A world's file, with its save if that could be read."""

    key: str
    name: str
    header: SavedWorld
    save: Save | None = None
    lost_save: InputError | None = None  # Why there is no save, though the world has been played.
    lacks_data: bool = False  # A played world's record is alone, as a player of somebody else's server has it.
    record_suffices: bool = False  # Dropping that alone is like typing its seed.
    by_character: ExploredArea | None = None

    def is_of(self, seed: Seed) -> bool:
        """Return whether a seed gives this world, whatever its text."""
        return (seed.value, seed.worldgen_version) == (self.header.seed, self.header.worldgen_version)

    @property
    def locations(self) -> SavedLocations | InputError | None:
        """Those of its save, or why they cannot be read."""
        if self.lacks_data:
            return unknown_locations(self.header)
        return self.save.data.locations if self.save else self.lost_save

    @property
    def fault(self) -> InputError | None:
        """Why its save cannot be read, or its objects cannot."""
        return self.save.data.fault if self.save else self.lost_save

    def refuse_lost_save(self) -> None:
        """Refuse a question that needs the save, if that is damaged or missing."""
        if self.lost_save:
            raise self.lost_save.with_traceback(None)
        if self.lacks_data and not self.record_suffices:
            raise InputError(f"this needs {data_file(self.header).name} too; {WHAT_TO_DROP}")

    @property
    def settings(self) -> SpawnSettings:
        """Its modifiers and defeated bosses."""
        return self.save.settings if self.save else self.header.settings

    @cached_once
    def seen(self) -> ExploredArea | InputError:
        """What its players have seen, or why that is unknown."""
        if self.by_character:
            return self.by_character
        if self.lost_save:
            return no_fog(cause_of(self.lost_save))
        try:
            return explored_area(self.save or self.header)
        except InputError as error:
            return error

    @cached_once
    def fog(self) -> Fog:
        """What hides the rest. Asking for it refuses the question if it is unknown what has been seen."""
        if isinstance(self.seen, InputError):
            raise self.seen.with_traceback(None)
        return fog_around(self.seen)

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt what is said of it."""
        warnings = [*self.header.warnings, *(self.save.warnings if self.save else ())]
        if self.lacks_data:
            return [*warnings, record_alone_warning(self.header)]
        if isinstance(self.locations, InputError):
            return [*warnings, cause_of(self.locations)]
        return warnings + location_doubts(self.locations, made_before_1_0=self.header.made_before_1_0)


def held_world(key: str, name: str, header: SavedWorld) -> HeldWorld:
    """Read a world's save, if it has one. Without it, what follows from the seed can still be shown."""
    refuse_terrain_mod(header)
    if not has_been_played(header) or is_record_alone(header):
        return HeldWorld(key, name, header, lacks_data=has_been_played(header))
    try:
        return HeldWorld(key, name, header, save_of(header))
    except InputError as error:
        return HeldWorld(key, name, header, lost_save=error)


class Shelf:
    """Finds worlds by their keys. That of a world on disk is the same whenever the server runs."""

    def __init__(self, save_dir: str | None, first: SavedWorld | None = None, *, ignore_save: bool = False) -> None:
        self._save_dir, self._first, self._ignore_save = save_dir, first, ignore_save
        self._follows = first is not None and is_current(first)  # Unless an older save was named.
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
                _keep(self._read, HeldWorld(key, name, header) if ignored else held_world(key, name, header))
                self._states[key] = state
            return self._read[key]


def _keep(kept: OrderedDict[str, HeldWorld], held: HeldWorld) -> None:
    kept[held.key] = held
    kept.move_to_end(held.key)
    if len(kept) > _MAX_SAVES:
        kept.popitem(last=False)
