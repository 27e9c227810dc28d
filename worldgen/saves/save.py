"""`Save`, the public face of a played world, and how to get one."""

import logging
import time
from collections.abc import Iterable
from pathlib import Path

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.lazy import stage
from worldgen.base.names import counted
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings, defeated_by
from worldgen.game.tables.spawns import DAY_S
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.saves.data.reading import SaveData, read_db, read_folder
from worldgen.saves.finding import NOT_PLAYED, data_file, has_been_played, is_in_save_folder, is_lone_data, read_world
from worldgen.saves.location_check import fits_its_seed
from worldgen.saves.metadata import FIRST_1_0_VERSION, NEWEST_KNOWN_VERSION, SavedWorld, seed_of
from worldgen.world import World, open_world, stages_of

OTHER_GROUND = "the saved locations do not stand on this seed's ground: are the files of two worlds, or is it modded?"

_TRIES = 3
_WAIT_FOR_GAME_S = 0.3
_log = logging.getLogger("worldgen")


class Save:
    """A played world, as the game last saved it. `read_save` gives one."""

    def __init__(self, header: SavedWorld | None, data: SaveData) -> None:
        self._header, self._data = header, data

    def __repr__(self) -> str:
        return f"<Save of day {self.day}, with {counted(self.objects, 'object')}>"

    @property
    def header(self) -> SavedWorld | None:
        """What its `.fwl` or `.fwl2` file says. A `.db` file without one has no known seed."""
        return self._header

    @property
    def file_version(self) -> int:
        """That of the game that saved it. 1.0 writes 41 and above."""
        return self._data.ledger.version

    @property
    def saved_by_1_0(self) -> bool:
        """Whether variants were in the game when it was last played."""
        return self.file_version >= FIRST_1_0_VERSION

    @property
    def time_s(self) -> float:
        """The world's clock, which starts at 2,040 s."""
        return self._data.ledger.time_s

    @property
    def day(self) -> int:
        """The day that the game shows."""
        return int(self.time_s // DAY_S)

    @property
    def objects(self) -> int:
        """The number of its objects: every tree, stone, wall and creature of the generated zones."""
        return len(self._data.objects)

    @property
    def zones(self) -> int:
        """The number of zones that the game has generated."""
        return len(self._data.ledger.zones)

    @stage
    def settings(self) -> SpawnSettings:
        """The modifiers that change stars, and the defeated bosses."""
        own = self._header.settings if self._header else DEFAULT_SETTINGS
        return SpawnSettings(own.combat, own.world_level, defeated_by(self._data.ledger.keys))

    @property
    def complete(self) -> bool:
        """Whether every file of objects was there."""
        return not self._data.missing

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt what was read. Those about the seed are the header's."""
        warnings, missing = [], self._data.missing
        if missing:
            others = f" and {counted(len(missing) - 1, 'other file')}" if missing[1:] else ""
            warnings.append(f"the save lacks {missing[0]}{others}, so its objects are incomplete")
        if self.file_version > max(NEWEST_KNOWN_VERSION, self._header.file_version if self._header else 0):
            warnings.append(f"file version {self.file_version} is newer than {NEWEST_KNOWN_VERSION}")
        return tuple(warnings)

    def open_world(self, *, variant_table: Iterable[Variant] | files.PathLike | None = None) -> World:
        """Return its world, which has the save's locations in place of those that follow from the seed."""
        if self._header is None:
            raise InputError("the seed of this save is unknown, since its .fwl file is not beside it")
        world = open_world(seed_of(self._header), as_table(variant_table), self._data.locations)
        warn_of_other_ground(world)
        return world


def warn_of_other_ground(world: World) -> None:
    """Log a warning if a save's files are probably those of two worlds."""
    if not fits_its_seed(stages_of(world)):
        _log.warning(OTHER_GROUND)


def data_of(save: Save) -> SaveData:
    """Return all that a save holds, which is no member of `Save` because some of it is personal."""
    if not isinstance(save, Save):
        raise InputError("give a Save, as read_save returns it")
    return save._data  # noqa: SLF001


def needed_save(save: Save | None, by: str) -> Save:
    """Return a save, or refuse to draw something without it."""
    if save is None:
        raise InputError(f"{by} cannot be drawn without the world's save")
    return save


def save_state(header: SavedWorld) -> object:
    """Return something that changes when the game saves."""
    try:
        found = data_file(header.path).stat()
    except OSError:
        return None
    return header.path, found.st_size, found.st_mtime_ns


def current_header(header: SavedWorld) -> SavedWorld:
    """Return a world's record as it is now. Since 1.0, each save has a file of its own."""
    return read_world(header.path.parent) if is_in_save_folder(header.path) else header


def _read_once(header: SavedWorld) -> Save:
    path = data_file(header.path)
    return Save(header, read_folder(path) if path.suffix.lower() == ".db2" else read_db(path))


def _is_being_replaced(header: SavedWorld, before: object) -> bool:
    """Before 1.0 the game writes a `.db.new`, moves the old file away, and then gives the new one its name."""
    path = data_file(header.path)
    return path.with_name(f"{path.name}.new").exists() or save_state(current_header(header)) != before


def save_of(header: SavedWorld) -> Save:
    """Read the save of a world. If the game replaces it meanwhile, start again with the new one."""
    if not has_been_played(header):
        raise InputError(NOT_PLAYED)
    for _ in range(_TRIES - 1):
        before = save_state(header)
        try:
            save = _read_once(header)
            if save.complete or not _is_being_replaced(header, before):
                return save
        except InputError:
            if not _is_being_replaced(header, before):
                raise
        time.sleep(_WAIT_FOR_GAME_S)
        header = current_header(header)
    return _read_once(header)


def read_save(path_or_name: files.PathLike, save_dir: files.PathLike | None = None) -> Save:
    """Read all of a played world, named as for `read_world`, or a lone `.db` file. Its warnings are logged."""
    if is_lone_data(Path(path_or_name)):
        save = Save(None, read_db(Path(path_or_name)))
    else:
        save = save_of(read_world(path_or_name, save_dir))
    for warning in save.warnings:
        _log.warning("%s", warning)
    return save
