"""The files that worldgen keeps for later runs: machine code in `code/KEY/`, and slow results in `results/`.

Each carries a checksum. Damaged machine code can crash or give wrong numbers, so none is run unchecked.
"""

import contextlib
import hashlib
import os
import re
import shutil
from pathlib import Path

import platformdirs

from worldgen.base import files
from worldgen.base.errors import InputError

_CHECKSUM_BYTES = 64


def root() -> Path:
    """Return the folder that holds all of worldgen's cached files."""
    return Path(os.environ.get("WORLDGEN_CACHE_DIR") or platformdirs.user_cache_dir("worldgen", appauthor=False))


def short_hash(text: str) -> str:
    """Return a file name that stands for a text."""
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]


def _checksum(path: Path, content: bytes) -> bytes:
    """The file's and its folder's names count too, so that a sound file in the wrong place is not taken either."""
    return hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + content).hexdigest().encode()


def write(path: Path, content: bytes) -> bool:
    """Write a file whole, with its checksum at the end. Return whether that could be done."""
    with contextlib.suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write_unguarded(path, content + _checksum(path, content))
        return True
    return False


def read(path: Path) -> bytes | None:
    """Return what was written, or None if it is missing, damaged or held by another process."""
    with contextlib.suppress(OSError):
        held = path.read_bytes()
        content, checksum = held[:-_CHECKSUM_BYTES], held[-_CHECKSUM_BYTES:]
        return content if checksum == _checksum(path, content) else None
    return None


def prune(folder: Path, most_kept: int) -> None:
    """Remove all but the newest of the files or folders that `short_hash` named."""
    with contextlib.suppress(OSError):
        ours = [path for path in folder.iterdir() if re.fullmatch(r"[0-9a-f]{24}", path.name)]
        for old in sorted(ours, key=lambda path: path.stat().st_mtime_ns)[:-most_kept]:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
