"""From a path or a name to a world."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from worldgen.base import files, names
from worldgen.base.errors import AdvisingError, InputError
from worldgen.game.binary import BinaryReader
from worldgen.saves.folders import CLOUD_FOLDER, child_named, children, with_account, world_folders
from worldgen.saves.metadata import SAVED_FLAG_FROM, WHAT_TO_GIVE, SavedWorld, read_record

NOT_PLAYED = "this world has not been played yet, so its save holds only its seed"
BACKUP = re.compile(r"_backup_((auto|restore|cloud)-)?\d{8}-?\d{6}$", re.IGNORECASE)

_PART = re.compile(r"_main\.([0-9]{1,18})\.(fwl2|db2|chunks|ok)", re.IGNORECASE)
_log = logging.getLogger("worldgen")


def _current_save(folder: Path) -> Path | None:
    """Return the record of the highest complete save; failing that, the highest record, as in an unplayed world."""
    saves: defaultdict[int, dict[str, Path]] = defaultdict(dict)
    for path in children(folder):
        if part := _PART.fullmatch(path.name):
            saves[int(part[1])][part[2].lower()] = path
    ranked = [(len(parts) == 4, number, parts["fwl2"]) for number, parts in saves.items() if "fwl2" in parts]
    return max(ranked)[2] if ranked else None


def cached_seed(folder: Path) -> int | None:
    """Return the seed integer that a folder's 1.0 map cache names, if it does."""
    meta = child_named(folder, "cacheMinimapMeta")
    header = files.read_bytes(meta, 1000, packed=True) if meta else b""
    return BinaryReader(header).integer(4, "the seed") if len(header) >= 8 else None


def is_cache_file(path: Path) -> bool:
    """Return whether a file is named as those of a 1.0 map cache are."""
    return path.name.lower().startswith("cacheminimap")


def _refuse_lone_cache(folder: Path) -> None:
    """The game keeps the map cache of a Steam Cloud world among the local worlds, in a folder that is no save."""
    if any(map(is_cache_file, children(folder))):
        seed = cached_seed(folder)
        of_seed = "" if seed is None else f", of the seed integer {seed}"
        raise InputError(
            f"{folder} holds only a map cache{of_seed}; the world is probably in Steam Cloud, "
            f"so give its name or its folder in {CLOUD_FOLDER}"
        )


def _read_folder(folder: Path) -> SavedWorld:
    record = _current_save(folder)
    if record is None:
        _refuse_lone_cache(folder)
        if held := [path.name for path in children(folder) if path.suffix.lower() == ".fwl" or _current_save(path)]:
            raise InputError(f"{folder} is a folder of worlds; give one that is in it, such as {min(held)}")
        raise AdvisingError.of(
            f"{folder} has no _main.N.fwl2 file",
            in_python=f"{WHAT_TO_GIVE} (see list_worlds)",
            in_commands=f"{WHAT_TO_GIVE} (see: worldgen worlds --save-dir FOLDER)",
        )
    try:
        return read_record(record)
    except InputError:
        if (newer := _current_save(folder)) in (None, record):
            raise
        return read_record(newer)  # A running game saved in the meantime.


def is_in_save_folder(record: Path) -> bool:
    """Return whether a file is named as those in the folder of a 1.0 world are."""
    return bool(_PART.fullmatch(record.name))


def file_name(record: Path) -> str:
    """Return the name under which the game lists a world: its folder's or its file's, not the one inside."""
    return record.absolute().parent.name if is_in_save_folder(record) else record.name.rpartition(".")[0]


def _sibling(path: Path, suffixes: dict[str, str]) -> Path | None:
    """Return where a file of the same save would be. `.db.old` goes with `.fwl.old`."""
    parts = re.fullmatch(r"(?si)(.*)(\.(?:fwl|db)2?)(\.old)?", path.name)
    if not parts or parts[2].lower() not in suffixes:
        return None
    wanted = path.with_name(parts[1] + suffixes[parts[2].lower()] + (parts[3] or ""))
    return wanted if wanted.exists() else child_named(path.parent, wanted.name) or wanted


def data_file(record: Path) -> Path:
    """Return where the `.db` or `.db2` file that goes with a world's record would be."""
    return _sibling(record, {".fwl": ".db", ".fwl2": ".db2"}) or record.with_name(f"{record.name}.db")


def _record_beside(path: Path) -> Path | None:
    """Return the record that goes with a `.db` or `.db2` file, if it is there."""
    record = _sibling(path, {".db": ".fwl", ".db2": ".fwl2"}) if os.path.lexists(path) else None
    return record if record and record.exists() else None


def is_lone_data(path: Path) -> bool:
    """Return whether a file is a `.db` without its `.fwl`."""
    return path.name.lower().endswith((".db", ".db.old")) and os.path.isfile(path) and not _record_beside(path)  # noqa: PTH113


def has_been_played(world: SavedWorld) -> bool:
    """Return whether a world has data besides its record, or should have."""
    if data_file(world.path).exists():
        return True
    return world.path.name.lower() != "_main.0.fwl2" and (world.needs_data or world.file_version < SAVED_FLAG_FROM)


def _records(save_dir: files.PathLike | None) -> Iterator[Path]:
    for folder in world_folders(save_dir):
        held = children(folder)
        saves = [save for path in [folder, *held] if files.is_folder(path) and (save := _current_save(path))]
        converted = set(map(file_name, saves))
        saves += [path for path in held if path.suffix.lower() == ".fwl" and path.stem not in converted]
        yield from (save for save in saves if not BACKUP.search(file_name(save)))


def is_world_name(text: str, save_dir: files.PathLike | None) -> bool:
    """Return whether one of this computer's worlds has exactly this name."""
    return text in map(file_name, _records(save_dir))


def list_worlds(save_dir: files.PathLike | None = None) -> tuple[SavedWorld, ...]:
    """Return this computer's worlds, or those under a folder, without backups. An unreadable one is logged."""
    worlds = []
    for record in dict.fromkeys(_records(save_dir)):
        try:
            worlds.append(read_record(record))
        except InputError as error:
            _log.warning("%s", str(error).partition(f"; {WHAT_TO_GIVE}")[0])
    return tuple(worlds)


def _by_name(name: str, save_dir: files.PathLike | None) -> SavedWorld:
    records = list(_records(save_dir))
    for same in (str.__eq__, lambda one, other: names.fold(one) == names.fold(other)):
        found = [read_record(record) for record in records if same(file_name(record), name)]
        if len({(world.seed, world.worldgen_version) for world in found}) > 1:
            paths = " and ".join(str(world.path) for world in found)
            raise InputError(f"different worlds have the name {names.quote(name)}; give one of {paths}")
        if found:
            return found[0]
    for folder in world_folders(save_dir):
        if (same_name := child_named(folder, name)) and not _current_save(same_name):
            _refuse_lone_cache(same_name)
    try:
        names.resolve(name, map(file_name, records), "world")
    except InputError as error:
        cause = f"{error} (it is no file or folder either"
        raise AdvisingError.of(cause, in_python="see list_worlds)", in_commands="see: worldgen worlds)") from None
    raise AssertionError("a name that resolves would have matched")


def read_world(path_or_name: files.PathLike, save_dir: files.PathLike | None = None) -> SavedWorld:
    """Read the record of a world, given its folder, one of its main files, or its name on this computer."""
    given, path = os.fspath(path_or_name), with_account(Path(path_or_name))
    could_be_name = isinstance(path_or_name, str) and not re.search(r"[/\\]", given)
    if not given:
        raise InputError(f"the world is empty; {WHAT_TO_GIVE}")
    if files.is_folder(path):
        if could_be_name and not _current_save(path) and is_world_name(given, save_dir):
            return _by_name(given, save_dir)
        return _read_folder(path)
    if is_cache_file(path) and os.path.lexists(path):
        return _read_folder(path.parent)
    if could_be_name and not os.path.lexists(path):
        return _by_name(given, save_dir)
    return read_record(_record_beside(path) or path)
