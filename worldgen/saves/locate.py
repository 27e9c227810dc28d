"""From a path or a name to a world."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from worldgen.base import files, names
from worldgen.base.errors import InputError
from worldgen.base.save_names import SavePart, comparable, is_of_world_folder, save_name, without_backup_stamp
from worldgen.base.warning_log import warn
from worldgen.game.binary import BinaryReader
from worldgen.saves import paths
from worldgen.saves.damage import whole_save_beside
from worldgen.saves.folders import CLOUD_FOLDER, WORLD_FOLDERS, save_folders, usual_world_folders, with_account
from worldgen.saves.layout import current_record, data_beside, file_name, named_children, record_beside
from worldgen.saves.metadata import SavedWorld, read_record

WHAT_TO_GIVE = "give the world's folder, its .fwl or .fwl2 file, a .zip or .tar.gz with it, or its name"

_MAX_FOLDERS = 10_000  # Folders that are searched for worlds.
_DEEPEST = 12  # Levels of folders that are searched for worlds.
_MAX_LISTED = 12


def cached_seed(folder: Path) -> int | None:
    """Return the seed integer that a folder's 1.0 map cache names, if it does."""
    meta = paths.child_named(folder, "cacheMinimapMeta")
    header = paths.read_bytes(meta, 1000) if meta else b""
    return BinaryReader(header).integer(4, "the seed") if len(header) >= 8 else None


def _refuse_lone_cache(folder: Path) -> None:
    """The game keeps the map cache of a Steam Cloud world among the local worlds, in a folder that is no save."""
    if any(name.part == SavePart.MAP_CACHE and not name.stem for _, name in named_children(folder)):
        seed = cached_seed(folder)
        of_seed = "" if seed is None else f", of the seed integer {seed}"
        raise InputError(
            f"{folder} holds only a map cache{of_seed}; the world is probably in Steam Cloud, "
            f"so give its name or its folder in {CLOUD_FOLDER}"
        )


def is_backup(record: Path) -> bool:
    """Return whether a record is that of a copy, which the game does not list as a world."""
    name = save_name(record.name)
    return bool(name and name.copy) or without_backup_stamp(file_name(record)) != file_name(record)


def records_under(root: Path) -> list[Path]:
    """Return the record of each world and each backup in a folder, and in the folders below it."""
    records, waiting, left = list[Path](), deque([(root, 0)]), _MAX_FOLDERS
    while waiting:
        folder, depth = waiting.popleft()
        if record := current_record(folder):
            records.append(record)
        records += [
            path for path, name in named_children(folder) if name.part == SavePart.RECORD and name.number is None
        ]
        if depth < _DEEPEST and not (record and depth):
            below = sorted(paths.subfolders(folder), key=lambda path: path.name != WORLD_FOLDERS[0])
            waiting += [(path, depth + 1) for path in below]
            if (left := left - len(below)) < 0:
                raise InputError(f"{root} has more folders than the limit of {_MAX_FOLDERS:,}; give one that is in it")
    converted = {(record.parent.parent, file_name(record)) for record in records if is_of_world_folder(record.name)}
    return [
        record
        for record in records
        if is_of_world_folder(record.name) or (record.parent, file_name(record)) not in converted
    ]


def worlds_among(records: Iterable[Path]) -> list[Path]:
    """Return the records of worlds. Backups count only where there is nothing else."""
    listed = list(records)
    return [record for record in listed if not is_backup(record)] or listed


def world_path(record: Path) -> Path:
    """Return the path by which people name a world: its folder since 1.0, and its `.fwl` file before."""
    return record.parent if is_of_world_folder(record.name) else record


def _searched_folders(save_dir: files.PathLike | None) -> list[Path]:
    return usual_world_folders() if save_dir is None else save_folders(save_dir)


def _records(save_dir: files.PathLike | None) -> Iterator[Path]:
    for folder in _searched_folders(save_dir):
        yield from records_under(folder)


def _listing(records: list[Path]) -> str:
    others = len(records) - _MAX_LISTED
    return ", ".join(str(world_path(record)) for record in records[:_MAX_LISTED]) + f" and {others} more" * (others > 0)


def is_world_name(text: str, save_dir: files.PathLike | None) -> bool:
    return text in map(file_name, _records(save_dir))


def list_worlds(save_dir: files.PathLike | None = None) -> tuple[SavedWorld, ...]:
    """Return this computer's worlds, or those in a folder or an archive, without backups. Logs unreadable ones."""
    worlds, records = [], list(_records(save_dir))
    for record in worlds_among(records) if save_dir else (record for record in records if not is_backup(record)):
        try:
            worlds.append(read_record(record))
        except InputError as error:
            warn(str(error))
    return tuple(worlds)


def _read(record: Path, data: Path | None = None) -> SavedWorld:
    try:
        return replace(read_record(record), data_path=data)
    except InputError as error:
        if beside := whole_save_beside(record, data or data_beside(record)):
            raise InputError(f"{error}{beside}") from None
        raise InputError(str(error), WHAT_TO_GIVE, "give_world") from None


def _game_folder(record: Path) -> Path:
    """Return the folder that holds the `worlds_local` or `worlds` in which a world lies."""
    home = world_path(record).parent
    return home.parent if home.name in WORLD_FOLDERS else home


def _by_name(name: str, save_dir: files.PathLike | None) -> SavedWorld:
    records = list(_records(save_dir))
    for form in (str, comparable, names.normalised):
        if matching := worlds_among(record for record in records if form(file_name(record)) == form(name)):
            found = list(map(_read, matching))
            choice = f"have the name {names.short_repr(name)}; give one of {_listing(matching)}"
            if len({(world.seed, world.worldgen_version) for world in found}) > 1:
                raise InputError(f"different worlds {choice}")
            # Among its own folders the game has an order. Among copies in other folders, nothing says which is meant.
            if save_dir is not None and len(set(map(_game_folder, matching))) > 1:
                raise InputError(f"several saves {choice}")
            return found[0]
    for folder in _searched_folders(save_dir):
        for home in (folder, folder / WORLD_FOLDERS[0]):
            if same_name := paths.child_named(home, name):
                _refuse_lone_cache(same_name)
    hint = names.suggestion(name, map(file_name, worlds_among(records)))
    cause = f"unknown world {names.short_repr(name)}{hint} (no file or folder has that name either)"
    raise InputError(cause, "see list_worlds", "list_worlds")


def _read_folder(folder: Path) -> SavedWorld:
    if record := current_record(folder):
        try:
            return _read(record)
        except InputError:
            if (newer := current_record(folder)) in (None, record):
                raise
            return _read(newer)  # A running game saved in the meantime.
    _refuse_lone_cache(folder)
    records = worlds_among(records_under(folder))
    if len(records) > 1:
        raise InputError(f"{folder} holds several worlds; give one of {_listing(records)}")
    if not records:
        cause = f"{folder} has no .fwl or _main.N.fwl2 file, which holds a world's seed"
        raise InputError(cause, f"{WHAT_TO_GIVE} (see list_worlds)", "give_world")
    return _read(records[0])


def is_lone_data(path: Path) -> bool:
    name = save_name(path.name)
    return bool(name and name.extension == "db" and paths.exists(path) and not record_beside(path))


def read_world(path_or_name: files.PathLike, save_dir: files.PathLike | None = None) -> SavedWorld:
    """Read the record of a world, given its name, one of its main files, or a folder or an archive that holds it."""
    given, path = str(path_or_name), with_account(Path(path_or_name))
    if not given:
        raise InputError(f"the world's name is empty; {WHAT_TO_GIVE}")
    if isinstance(path_or_name, str) and not re.search(r"[/\\]", given):
        is_named_file = paths.exists(path) or (save_name(given) and paths.exists(paths.as_stored(path)))
        if not is_named_file:
            return _by_name(given, save_dir)
        if files.is_folder(path) and (save_dir or not current_record(path)) and is_world_name(given, save_dir):
            return _by_name(given, save_dir)
    path = paths.as_stored(path)
    if not paths.exists(path) and paths.exists(with_suffix := paths.as_stored(Path(f"{path}.fwl"))):
        path = with_suffix
    if paths.is_folder(path):
        return _read_folder(path)
    name = save_name(path.name) if paths.exists(path) else None
    if name and name.part == SavePart.MAP_CACHE and not name.stem:
        return _read_folder(path.parent)
    if name and name.part == SavePart.DATA and (record := record_beside(path)):
        return _read(record, None if data_beside(record) == path else path)
    if name and name.part != SavePart.RECORD:
        raise InputError(f"{path} {name.part.value}, not a world's seed; {WHAT_TO_GIVE}")
    if paths.exists(path):
        files.refuse_archive(path)  # One of a kind that cannot be opened.
    return _read(path)
