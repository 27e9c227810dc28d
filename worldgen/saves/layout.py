"""Which files make one save, and which other saves of a world lie beside it."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from worldgen.base.save_names import SaveName, SavePart, comparable, is_of_world_folder, save_name, without_backup_stamp
from worldgen.saves import paths


def named_children(folder: Path) -> Iterator[tuple[Path, SaveName]]:
    """Yield the game's files in a folder, each with what its name says."""
    return ((path, name) for path in paths.children(folder) if (name := save_name(path.name)))


def records_in_world_folder(folder: Path) -> list[Path]:
    """Return where the records in a 1.0 world's folder are. That of the highest save with its `.ok` file comes first.

    The game writes that file last. So a save that has it and lacks another file is damaged, not unfinished.
    """
    saves = defaultdict[int, dict[SavePart, Path]](dict)
    for path, name in named_children(folder):
        if name.number is not None and not name.copy:
            saves[name.number][name.part] = path
    numbers = (number for number, parts in saves.items() if parts.keys() & {SavePart.RECORD, SavePart.DONE})
    ranked = sorted(numbers, key=lambda number: (SavePart.DONE in saves[number], number), reverse=True)
    return [saves[number].get(SavePart.RECORD, folder / f"_main.{number}.fwl2") for number in ranked]


def current_record(folder: Path) -> Path | None:
    """Return the record of the save that the game would load from a 1.0 world's folder."""
    return next(iter(records_in_world_folder(folder)), None)


def file_name(record: Path) -> str:
    """Return the name under which the game lists a world: its folder's or its file's, not the one inside."""
    if is_of_world_folder(record.name):
        return record.absolute().parent.name
    name = save_name(record.name)
    return name.stem if name else record.stem


def _sibling(path: Path, extension: str, copy: str) -> Path:
    name = save_name(path.name)
    assert name
    return paths.as_stored(path.with_name(f"{name.stem}.{extension}{'2' * name.extension.endswith('2')}{copy}"))


def data_beside(record: Path) -> Path:
    """Return where the `.db` or `.db2` file of a record would be. `.db.old` goes with `.fwl.old`."""
    name = save_name(record.name)
    return _sibling(record, "db", name.copy) if name else record.with_name(f"{record.name}.db")


def record_beside(data: Path) -> Path | None:
    """Return the record of a `.db` or `.db2` file. A copy that has none of its own takes the world's."""
    name = save_name(data.name)
    assert name
    return next(filter(paths.exists, (_sibling(data, "fwl", copy) for copy in (name.copy, ""))), None)


def has_data_files(folder: Path) -> bool:
    return any(name.part in (SavePart.DATA, SavePart.INDEX, SavePart.CHUNK) for _, name in named_children(folder))


def other_saves(record: Path, data: Path) -> Iterator[Path]:
    """Yield the `.db` or `.db2` file of every other save that is named as one of this world, the likeliest first."""
    in_folder = is_of_world_folder(record.name)
    home, world = record.absolute().parent, comparable(without_backup_stamp(file_name(record)))
    others = list(map(data_beside, records_in_world_folder(home))) if in_folder else []
    home = home.parent if in_folder else home
    files = [(path, name) for path, name in named_children(home) if name.part == SavePart.DATA][::-1]
    others += [path for path, name in files if comparable(name.stem) == world]
    for folder in paths.subfolders(home)[::-1]:
        if comparable(without_backup_stamp(folder.name)) == world and (newest := current_record(folder)):
            others.append(data_beside(newest))
    others += [path for path, name in files if comparable(without_backup_stamp(name.stem)) == world]
    return (other for other in dict.fromkeys(others) if other != data.absolute())
