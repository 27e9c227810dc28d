"""Where compiled kernels are kept.

numba notices a change only in the file that defines a kernel, not in the files it inlined. So each module's kernels
get a folder named after a hash of that module and of everything it imports from this package.
"""

import functools
import hashlib
import os
import re
import tempfile
from pathlib import Path

import platformdirs

from worldgen import datafiles

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (worldgen[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_FROZEN_DATA = ("fire.json", "noise.json")  # Data files whose values become constants in machine code.


def root() -> Path:
    """Return the folder that holds all of worldgen's cached files."""
    return Path(os.environ.get("WORLDGEN_CACHE_DIR") or platformdirs.user_cache_dir("worldgen", appauthor=False))


@functools.cache
def _source(module: str) -> str:
    path = _SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@functools.cache
def _imports(module: str) -> set[str]:
    found = set()
    for package, imported in _IMPORT.findall(_source(module)):
        found |= {package, *(f"{package}.{name}" for name in re.findall(r"\b[a-z]\w*", imported))}
    return {name for name in found if _source(name)}


def source_key(module: str) -> str:
    """Return a hash of everything that can end up in a module's machine code."""
    reached, pending = set(), {module}
    while pending:
        reached |= pending
        pending = {name for current in pending for name in _imports(current)} - reached
    digest = hashlib.sha256("".join(map(_source, sorted(reached))).encode())
    for name in _FROZEN_DATA:
        digest.update(datafiles.read_bytes(name))
    return digest.hexdigest()[:16]


@functools.cache
def folder_for(module: str) -> Path | None:
    """Return the folder for a module's kernels, or None if it cannot be written."""
    folder = root() / "kernels" / source_key(module)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
