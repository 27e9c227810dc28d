"""The installed code and tables, as text."""

import functools
import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from worldgen.base import datafiles

PACKAGE_FOLDER = Path(__file__).parents[1]


class Sources(NamedTuple):
    """All that decides an answer. Line ends are `\\n`, however the files were checked out."""

    modules: dict[str, str]  # By dotted name. A package's `__init__.py` is listed as `package.__init__`.
    tables: dict[str, str]  # The JSON files of `data/`, by file name.


def read_modules(package_folder: Path) -> dict[str, str]:
    """Return the text of a package's modules. A stub counts as part of its module, since it can name lazy imports."""
    modules: dict[str, str] = {}
    for folder, _, file_names in os.walk(package_folder):
        package = ".".join(Path(folder).relative_to(package_folder.parent).parts)
        for stem, _, suffix in (name.rpartition(".") for name in sorted(file_names)):
            if suffix in ("py", "pyi") and stem.isidentifier():
                text = Path(folder, f"{stem}.{suffix}").read_text(encoding="utf-8-sig")
                modules[f"{package}.{stem}"] = modules.get(f"{package}.{stem}", "") + text + "\n"
    return modules


@functools.cache
def installed() -> Sources:
    """Return the sources of the worldgen that is running."""
    return Sources(read_modules(PACKAGE_FOLDER), {name: datafiles.read_text(name) for name in datafiles.table_names()})


def fingerprint() -> str:
    """Return a hash that is the same for two installations only if their code and tables are."""
    digest = hashlib.sha256()
    for name, text in sorted((installed().modules | installed().tables).items()):
        digest.update(f"{name}\0{text}\0".encode())
    return digest.hexdigest()
