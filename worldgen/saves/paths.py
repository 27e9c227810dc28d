"""Reading by path. An archive counts as a folder, so `backup.zip/worlds_local/Midgard` is a path like any other."""

import contextlib
import functools
import os
import uuid
from collections.abc import Iterator
from pathlib import Path

from worldgen.base import files
from worldgen.base.save_names import comparable
from worldgen.saves.temporary import Parts, TemporaryTree

_ARCHIVE_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
_mounted: dict[Path, TemporaryTree] = {}


def is_archive_name(name: str) -> bool:
    return name.lower().endswith(_ARCHIVE_SUFFIXES) and not name.startswith("._")


@functools.lru_cache(2)
def _unpacked(path: Path, _state: object) -> TemporaryTree:
    from worldgen.saves.archives import unpack  # Most commands need no zipfile or tarfile.

    tree = TemporaryTree()
    unpack(path, path.name, tree)
    return tree


def _tree_of(path: Path) -> tuple[TemporaryTree, Parts] | None:
    """Return the archive through which a path leads, and the rest of the path."""
    for root in (path, *path.parents):
        if root in _mounted:
            return _mounted[root], path.relative_to(root).parts
        if is_archive_name(root.name) and os.path.isfile(root):  # noqa: PTH113
            status = root.stat()
            return _unpacked(root.absolute(), (status.st_size, status.st_mtime_ns)), path.relative_to(root).parts
    return None


@contextlib.contextmanager
def mounted(tree: TemporaryTree) -> Iterator[Path]:
    """Yield a path under which some temporary files can be read."""
    root = Path(f"/dropped-{uuid.uuid4().hex[:12]}").absolute()
    _mounted[root] = tree
    try:
        yield root
    finally:
        del _mounted[root]


def on_disk(path: Path) -> Path:
    """Return the path by which a file can be opened."""
    found = _tree_of(path)
    return found[0].on_disk(found[1]) if found else path


def is_folder(path: Path) -> bool:
    """Return whether a folder or an archive is there."""
    found = _tree_of(path)
    return found[1] in found[0].folders if found else files.is_folder(path)


def exists(path: Path) -> bool:
    return is_folder(path) or os.path.lexists(on_disk(path))


def children(folder: Path) -> list[Path]:
    """Return what a folder holds, or nothing if it cannot be listed."""
    if found := _tree_of(folder):
        return [folder / name for name in sorted(found[0].folders.get(found[1], ()))]
    with contextlib.suppress(OSError, ValueError):
        return sorted(folder.iterdir())
    return []


def subfolders(folder: Path) -> list[Path]:
    """Return the folders in a folder. An archive among its files is not opened."""
    if _tree_of(folder):
        return list(filter(is_folder, children(folder)))
    with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
        return sorted(folder / entry.name for entry in entries if files.is_folder(entry))
    return []


def child_named(folder: Path, name: str) -> Path | None:
    """Return what a folder holds under a name. The exact name is preferred to one in another letter case."""
    alike = [path for path in children(folder) if comparable(path.name) == comparable(name)]
    return min(alike, key=lambda path: path.name != name, default=None)


def as_stored(path: Path) -> Path:
    """Return a path with each name in the letter case and the form of accents in which it is stored."""
    if exists(path) or path.parent == path:
        return path
    return child_named(as_stored(path.parent), path.name) or path


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    return files.read_bytes(on_disk(path), limit_bytes, shown_as=path)
