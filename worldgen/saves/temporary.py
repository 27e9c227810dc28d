"""Files that came in an archive or from the page. They lie in a temporary folder, under numbers of our own."""

import contextlib
import itertools
import re
import shutil
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from worldgen.base import files
from worldgen.base.errors import InputError

Parts = tuple[str, ...]

_MAX_DEPTH, _MAX_PATH_LENGTH = 50, 4000
_trees: "weakref.WeakSet[TemporaryTree]" = weakref.WeakSet()


def path_parts(name: str) -> Parts:
    """Return the folders and the file's name in a path that any system wrote. It cannot lead upwards."""
    if len(name) > _MAX_PATH_LENGTH or len(parts := re.split(r"[/\\]", name)) > _MAX_DEPTH:
        raise InputError(f"a path is past the limit of {_MAX_PATH_LENGTH:,} characters and {_MAX_DEPTH} folders")
    return tuple(re.sub(r"^[A-Za-z]:", "_", part) for part in parts if part not in ("", ".", ".."))


@contextlib.contextmanager
def storing() -> Iterator[None]:
    """Name the cause if the temporary folder fails."""
    try:
        yield
    except OSError as error:
        if not error.errno:  # It comes from reading a damaged archive.
            raise
        raise InputError(f"cannot keep the files in the temporary folder: {files.os_error_text(error)}") from None


class TemporaryTree:
    """Files by their paths. They are deleted with this object, or when the program ends."""

    def __init__(self) -> None:
        with storing():
            self._folder = Path(tempfile.mkdtemp(prefix="worldgen-"))
        self.delete = weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self.files: dict[Parts, Path] = {}
        self.folders = defaultdict[Parts, set[str]](set, {(): set()})  # With the names that each holds.
        self._numbers = itertools.count()
        _trees.add(self)

    def _enter(self, name: str, stored: Path) -> None:
        parts = path_parts(name) or ("unnamed",)
        self.files[parts] = stored
        for depth, part in enumerate(parts):
            self.folders[parts[:depth]].add(part)

    def add(self, name: str, blocks: Iterable[bytes]) -> None:
        """Store a file, in place of an earlier one of that path."""
        stored = self._folder / str(next(self._numbers))
        with storing(), stored.open("wb") as file:
            file.writelines(blocks)
        self._enter(name, stored)

    def add_name(self, name: str, same_as: str) -> None:
        """Give a stored file a further path. If there is no such file, the new path counts as a missing one."""
        self._enter(name, self.on_disk(path_parts(same_as)))

    def on_disk(self, parts: Parts) -> Path:
        """Return where a file is stored, or a path that does not exist."""
        return self.files.get(parts, self._folder / "missing")


def delete_temporary_files() -> None:
    """Delete them all, for a program that is about to end abruptly."""
    for tree in list(_trees):
        tree.delete()
