"""`Save`, a played world, and how to read one."""

import time
from pathlib import Path

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.lazy import cached_once
from worldgen.base.names import counted
from worldgen.base.save_names import is_of_world_folder
from worldgen.game.clock import day_of
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings, defeated_by
from worldgen.game.pins import Pin, merged
from worldgen.saves import paths
from worldgen.saves.damage import whole_save_beside
from worldgen.saves.data.reading import MissingChunks, SaveData, read_data
from worldgen.saves.layout import current_record
from worldgen.saves.locate import is_lone_data, read_world
from worldgen.saves.metadata import (
    FIRST_1_0_VERSION,
    NEWEST_KNOWN_VERSION,
    NOT_PLAYED,
    SavedWorld,
    data_file,
    has_been_played,
)
from worldgen.saves.table_pins import pins_on_tables

_TRIES = 3
_WAIT_FOR_GAME_S = 0.3


class Save:
    """A played world, as the game last saved it. `read_save` gives one."""

    def __init__(self, header: SavedWorld | None, data: SaveData) -> None:
        self.header = header  # What its `.fwl` or `.fwl2` file says. A `.db` file without one has no known seed.
        self.data = data

    def __repr__(self) -> str:
        objects = counted(self.objects, "object") if self.complete else "objects missing"
        return f"<Save of day {self.day}, with {objects}>"

    @property
    def file_version(self) -> int:
        """The version of the save's format. 1.0 writes 41 and above."""
        return self.data.state.version

    @property
    def saved_by_1_0(self) -> bool:
        """Whether variants were in the game when it was last played."""
        return self.file_version >= FIRST_1_0_VERSION

    @property
    def time_s(self) -> float:
        """The world's clock, which starts at 2,040 s."""
        return self.data.state.time_s

    @property
    def day(self) -> int:
        """The day that the game shows."""
        return day_of(self.time_s)

    @property
    def objects(self) -> int:
        """The number of its objects: every tree, stone, wall and creature of the generated zones."""
        return len(self.data.objects)

    @property
    def zones(self) -> int:
        """The number of zones that the game has generated."""
        return len(self.data.state.zones)

    @cached_once
    def settings(self) -> SpawnSettings:
        """The modifiers that change stars, and the defeated bosses."""
        modifiers = self.header.settings if self.header else DEFAULT_SETTINGS
        return SpawnSettings(modifiers.combat, modifiers.world_level, defeated_by(self.data.state.keys))

    @cached_once
    def table_pins(self) -> list[Pin]:
        """The pins of all cartography tables, each once."""
        return merged(pins_on_tables(self.data.objects))

    @property
    def complete(self) -> bool:
        """Whether every file of objects was read. If not, a question that needs objects raises `InputError`."""
        return not self.data.fault

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt what was read. Those about the seed are the header's."""
        warnings = [str(self.data.fault)] if self.data.fault else []
        if self.file_version > max(NEWEST_KNOWN_VERSION, self.header.file_version if self.header else 0):
            warnings.append(f"file version {self.file_version} is newer than {NEWEST_KNOWN_VERSION}")
        return tuple(warnings)


def checked_save(save: object) -> Save:
    if not isinstance(save, Save):
        raise InputError("give a Save, as read_save returns it")
    return save


def save_state(header: SavedWorld) -> object:
    """Return something that changes when the game saves."""
    try:
        found = paths.on_disk(data_file(header)).stat()
    except OSError:
        return None
    return header.path, found.st_size, found.st_mtime_ns


def is_current(header: SavedWorld) -> bool:
    """Return whether a record is the one that the game would load, and not an older one in a 1.0 world's folder."""
    return not is_of_world_folder(header.path.name) or current_record(header.path.parent) == header.path


def current_header(header: SavedWorld) -> SavedWorld:
    """Return a world's record as it is now. Since 1.0, each save has a file of its own."""
    return read_world(header.path.parent) if is_of_world_folder(header.path.name) else header


def _is_being_replaced(header: SavedWorld, before: object) -> bool:
    """Before 1.0 the game writes a `.db.new`, moves the old file away, and then gives the new one its name."""
    path = data_file(header)
    return paths.exists(path.with_name(f"{path.name}.new")) or save_state(current_header(header)) != before


def _read_settled(header: SavedWorld, *, follow: bool) -> tuple[SavedWorld, SaveData | InputError]:
    """If the game replaces a save while it is read, start again with the new one."""
    for tries_left in reversed(range(_TRIES)):
        before = save_state(header)
        data: SaveData | InputError
        try:
            data = read_data(data_file(header), header)
        except InputError as error:
            data = error
        is_whole = isinstance(data, SaveData) and not data.fault
        if is_whole or not (tries_left and follow and _is_being_replaced(header, before)):
            break
        time.sleep(_WAIT_FOR_GAME_S)
        header = current_header(header)
    return header, data


def _reading(header: SavedWorld) -> tuple[Save, InputError | None]:
    """Return a save, and the error with which its objects failed."""
    if not has_been_played(header):
        raise InputError(NOT_PLAYED)
    header, data = _read_settled(header, follow=is_current(header))

    def explained(error: InputError) -> InputError:
        return InputError(f"{error}{whole_save_beside(header.path, data_file(header), header)}", remedy="ignore_save")

    if isinstance(data, InputError):
        raise explained(data)
    return Save(header, data._replace(read_objects=explained(data.fault)) if data.fault else data), data.fault


def save_of(header: SavedWorld) -> Save:
    """Read the save of a world. If only its objects are damaged, the rest can still be used."""
    return _reading(header)[0]


def read_save(path_or_name: files.PathLike, save_dir: files.PathLike | None = None) -> Save:
    """Read all of a played world, named as for `read_world`, or a lone `.db` file.

    A damaged file raises `InputError`. A save that lacks a chunk is returned, and is not `complete`.
    """
    if is_lone_data(Path(path_or_name)):
        return Save(None, read_data(Path(path_or_name), None))
    save, fault = _reading(read_world(path_or_name, save_dir))
    if fault and not isinstance(fault, MissingChunks):
        raise save.data.fault or fault
    return save
