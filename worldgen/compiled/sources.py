"""The installed code and tables, as text."""

import functools
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from worldgen.base import datafiles

PACKAGE_FOLDER = Path(__file__).parents[1]


class Sources(NamedTuple):
    """All that decides an answer. Line ends are `\\n`, however the files were checked out."""

    modules: dict[str, str]  # By dotted name. A package's `__init__.py` is listed as `package.__init__`.
    tables: dict[str, str]  # The JSON files of `data/`, by file name.


def _module_files(package_folder: Path) -> Iterator[tuple[str, str]]:
    """Yield the dotted name and the path of each module and stub."""
    for folder, subfolders, file_names in os.walk(package_folder):
        subfolders[:] = [name for name in subfolders if name not in ("__pycache__", "static")]
        package = ".".join(Path(folder).relative_to(package_folder.parent).parts)
        for stem, _, suffix in (name.rpartition(".") for name in sorted(file_names)):
            if suffix in ("py", "pyi") and stem.isidentifier():
                yield f"{package}.{stem}", f"{folder}{os.sep}{stem}.{suffix}"


def read_modules(package_folder: Path) -> dict[str, str]:
    """Return the text of a package's modules. A stub counts as part of its module, since it can name lazy imports."""
    modules: dict[str, str] = {}
    for module, path in _module_files(package_folder):
        with open(path, encoding="utf-8-sig") as file:  # noqa: PTH123 - making 400 `Path`s takes longer than reading
            modules[module] = modules.get(module, "") + file.read() + "\n"
    return modules


def _read() -> Sources:
    return Sources(read_modules(PACKAGE_FOLDER), {name: datafiles.read_text(name) for name in datafiles.table_names()})


@functools.cache
def installed() -> Sources:
    """Return the sources of the worldgen that is running, as they were when first asked for."""
    return _read()


def have_changed() -> bool:
    """Return whether the files on disk are no longer those that `installed` gives."""
    return _read() != installed()


@functools.cache
def fingerprint() -> str:
    """Return a hash that is the same for two installations only if their code and tables are."""
    digest = hashlib.sha256()
    for name, text in sorted((installed().modules | installed().tables).items()):
        digest.update(f"{name}\0{text}\0".encode())
    return digest.hexdigest()
