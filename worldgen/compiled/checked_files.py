"""Files that carry a checksum. Damaged machine code can crash or give wrong numbers, so none is run unchecked."""

import hashlib
import pickle
from pathlib import Path
from typing import Any

from numba.core import caching, serialize

from worldgen.base import files

_CHECKSUM_BYTES = 64


def _checksum(path: Path, content: bytes) -> bytes:
    """The file's and its folder's names count too, so that a sound file in the wrong place is not taken either."""
    return hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + content).hexdigest().encode()


def write_checked(path: Path, content: bytes) -> None:
    """Write a file whole, with its checksum at the end."""
    files.write_unguarded(path, content + _checksum(path, content))


def read_checked(path: Path) -> bytes | None:
    """Return what was written, or None if it is missing or damaged. A file that cannot be read just now raises."""
    try:
        held = path.read_bytes()
    except FileNotFoundError:
        return None
    content, checksum = held[:-_CHECKSUM_BYTES], held[-_CHECKSUM_BYTES:]
    return content if checksum == _checksum(path, content) else None


class KernelFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """numba's index and machine code of one kernel. A damaged file counts as missing, and is replaced."""

    def _load_index(self) -> Any:
        return self._load_data(self._index_name) or {}

    def _save_index(self, overloads: Any) -> None:
        self._save_data(self._index_name, overloads)

    def _load_data(self, name: str) -> Any:
        content = read_checked(Path(self._data_path(name)))
        return None if content is None else pickle.loads(content)

    def _save_data(self, name: str, data: Any) -> None:
        write_checked(Path(self._data_path(name)), serialize.dumps(data))

    def save(self, key: Any, data: Any) -> None:
        """Save code with its signature, since two processes can pick the same file for different ones."""
        super().save(key, (key, data))

    def load(self, key: Any) -> Any:
        """Return the code of a signature, or None."""
        saved_key, data = super().load(key) or (None, None)
        return data if saved_key == key else None
