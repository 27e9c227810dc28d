"""From the files that were dropped on the page to a world. They are found and read by the rules for any folder."""

import os
from collections.abc import Iterable
from pathlib import Path

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_DROPPED_CHARACTERS, MAX_UPLOAD_FILES
from worldgen.base.names import counted, printable
from worldgen.base.save_names import SavePart, is_of_world_folder, part_of
from worldgen.base.warning_log import warn
from worldgen.context.world_file import WorldFile
from worldgen.saves import paths
from worldgen.saves.archives import unpack
from worldgen.saves.data.player_maps import PlayerMap, read_character_map
from worldgen.saves.explored import CHARACTER, ExploredArea, area_of_maps
from worldgen.saves.layout import file_name
from worldgen.saves.locate import is_backup, read_world, records_under, world_path, worlds_among
from worldgen.saves.metadata import SavedWorld, data_file, refuse_terrain_mod
from worldgen.saves.temporary import TemporaryTree, path_parts
from worldgen.text.errors import WHAT_TO_DROP
from worldgen.web.endpoints import Query
from worldgen.web.save_store import SaveStore, StoredWorld
from worldgen.web.world_info import Address, address_of

_MAX_NAMED = 5


def add_dropped(dropped: TemporaryTree, name: str, blocks: Iterable[bytes]) -> None:
    """Store one of the files that were dropped together."""
    if path_parts(name) in dropped.files:
        raise InputError("two files have the same name; drop one world at a time")
    if len(dropped.files) == MAX_UPLOAD_FILES:
        raise InputError(f"that is more files than the limit of {MAX_UPLOAD_FILES:,}")
    dropped.add(name, blocks)


def _chosen_record(root: Path, name: str | None) -> Path | list[str]:
    """Return the record of the one world among some files, or that of a name; or else the names to choose from."""
    records = worlds_among(records_under(root))
    if not records:
        raise InputError(f"the .fwl or .fwl2 file, which holds the seed, is missing; {WHAT_TO_DROP}")
    labels = [file_name(record) if world_path(record) != root else "The loose files" for record in records]
    if len(set(labels)) < len(labels):
        labels = [world_path(record).relative_to(root).as_posix() for record in records]
    if name in labels or len(records) == 1:
        return records[labels.index(name) if name in labels else 0]
    return labels


def _characters(files: list[Path]) -> list[Path]:
    """Return the characters' files. Copies count only where there is no other."""
    found = worlds_among(path for path in files if part_of(path.name) == SavePart.CHARACTER)
    if len(found) > MAX_DROPPED_CHARACTERS:
        raise InputError(f"drop at most {MAX_DROPPED_CHARACTERS} characters with a world")
    return found


def _warn_of_unused(files: list[Path], header: SavedWorld, characters: list[Path]) -> None:
    """Name what was dropped and not used. The `._` files that macOS adds are passed over."""
    used = {header.path, data_file(header), *characters}
    world_folder = header.path.parent if is_of_world_folder(header.path.name) else None
    unused = [
        path.name
        for path in files
        if not (path in used or path.name.startswith("._") or (path.parent == world_folder and part_of(path.name)))
    ]
    if unused:
        others = f" and {counted(len(unused) - _MAX_NAMED, 'other file')}" * (len(unused) > _MAX_NAMED)
        warn(f"not used: {', '.join(printable(name[:80]) for name in unused[:_MAX_NAMED])}{others}")


def _character_maps(characters: list[Path], header: SavedWorld) -> ExploredArea | None:
    def map_of(character: Path) -> PlayerMap | None:
        if (explored := read_character_map(character, header.world_id)) is None:
            warn(f"not used: {character.name}, which has no map of this world")
        return explored

    return area_of_maps(CHARACTER, map(map_of, characters))


def _read(
    root: Path, files: list[Path], name: str | None, opened: StoredWorld | None, key: str
) -> StoredWorld | list[str]:
    characters = _characters(files)
    if characters and all(part_of(path.name) in (SavePart.CHARACTER, None) for path in files):
        if not opened:
            raise InputError("a character's map needs its world; open the world first, and then drop the character")
        if not (maps := _character_maps(characters, opened.header)):
            raise InputError(f"{printable(characters[0].name[:80])} has no map of this world")
        return opened._replace(key=key, character_maps=maps)
    record = _chosen_record(root, name)
    if isinstance(record, list):
        return record
    header = read_world(_lone_copy(record, files) or record)
    refuse_terrain_mod(header)
    file = WorldFile(header).accepting_record_alone  # Dropping a record alone is like typing its seed.
    _ = file.locations, file.explored  # While the files are still there.
    maps = _character_maps(characters, header)
    _warn_of_unused(files, header, characters)
    return StoredWorld(key, header.name if world_path(record) == root else file_name(record), header, file, maps)


def _lone_copy(record: Path, files: list[Path]) -> Path | None:
    """Return a copy such as `.db.old` that was dropped with a record in place of its own `.db`."""
    copies = [path for path in files if part_of(path.name) == SavePart.DATA and file_name(path) == file_name(record)]
    return copies[0] if len(copies) == 1 and is_backup(copies[0]) and copies[0].parent == record.parent else None


def _dropped_world(
    dropped: TemporaryTree, name: str | None, opened: StoredWorld | None, key: str
) -> StoredWorld | list[str]:
    """Return the world in some files or in one archive, or the names of several.

    Characters give what is explored. Without a world, they belong to the one that is `opened`.
    """
    archives = [parts for parts in dropped.files if paths.is_archive_name(parts[-1])]
    if archives and not any(part_of(parts[-1]) == SavePart.RECORD for parts in dropped.files):
        if len(archives) > 1:
            raise InputError("drop one archive at a time")
        unpack(dropped.files.pop(archives[0]), archives[0][-1], dropped)
    with paths.mounted(dropped) as root:
        try:
            return _read(root, [root.joinpath(*parts) for parts in dropped.files], name, opened, key)
        except InputError as error:
            raise error.with_cause(error.cause.replace(f"{root}{os.sep}", "")) from None


def hold_world(store: SaveStore, dropped: TemporaryTree, query: Query, key: str) -> Address | dict[str, list[str]]:
    """Hold the world in some files under a key. Of several, list the names, unless `world` is one of them.

    Characters without a world belong to the one that `save` names.
    """
    [name], [opened_key] = query.get("world", [None])[:1], query.get("save", [""])[:1]
    found = _dropped_world(dropped, name, store.find(opened_key) if opened_key else None, key)
    if not isinstance(found, StoredWorld):
        return {"worlds": found}
    store.keep(found)
    return address_of(found)
