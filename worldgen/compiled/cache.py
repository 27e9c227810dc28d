"""Where compiled kernels are kept, and for how long.

    kernels/KEY/            One kernel's machine code. The key covers all that went into it (see `dependencies`).
    installations/ID        The keys that one installation of worldgen uses.
    results/KEY             See `results`.

An installation works its keys out when it finds that its sources have changed. It then removes the folders that no
installation lists any more.
"""

import contextlib
import functools
import hashlib
import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import caching

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.compiled import expected, sources
from worldgen.compiled.checked_files import KernelFiles, read_checked, write_checked

_COMPILER = f"numba {numba.__version__}, llvmlite {llvmlite.__version__}, numpy {np.__version__}"
KEY = re.compile(r"[0-9a-f]{24}")
_TRIAL_BYTES = 500_000  # About the size of a large kernel.


class _Listing(NamedTuple):
    """What a file in `installations/` holds."""

    # A file of the package, and its Python environment. Once either is gone, so is the installation.
    witnesses: list[str]
    made_from: str
    keys: dict[str, str]  # By the kernel's full dotted name.


def root() -> Path:
    """Return the folder that holds all of worldgen's cached files."""
    return Path(os.environ.get("WORLDGEN_CACHE_DIR") or platformdirs.user_cache_dir("worldgen", appauthor=False))


def made_from() -> str:
    """Return the sources' fingerprint and the compiler's versions."""
    return f"{sources.fingerprint()}, {_COMPILER}"


def short_hash(text: str) -> str:
    """Return a file name that stands for a text."""
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]


def _read_listing(path: Path) -> _Listing | None:
    """Return a listing, or None if it is missing or damaged."""
    content = read_checked(path)
    return None if content is None else _Listing(**json.loads(content))


def _is_unused(folder: Path, keys_in_use: set[str]) -> bool:
    return bool(KEY.fullmatch(folder.name)) and folder.name not in keys_in_use


def prune(cache_folder: Path) -> None:
    """Remove the listings of installations that are gone, and the kernels that no other listing names.

    While a listing cannot be read, this raises and no kernel is removed.
    """
    # An installation writes its listing before its folders. So a folder seen now is named by a listing read later.
    folders, keys_in_use = list(cache_folder.glob("kernels/*")), set[str]()
    for path in cache_folder.glob("installations/*"):
        listing = _read_listing(path)
        if listing and all(Path(witness).exists() for witness in listing.witnesses):
            keys_in_use.update(listing.keys.values())
        elif KEY.fullmatch(path.name):
            path.unlink(missing_ok=True)
    for folder in folders:
        if _is_unused(folder, keys_in_use):
            shutil.rmtree(folder, ignore_errors=True)


@functools.cache
def _folders() -> dict[str, Path]:
    """Return each kernel's folder."""
    witnesses = [sources.__file__, sys.prefix]
    path = root() / "installations" / short_hash(repr(witnesses))
    listing = None
    with contextlib.suppress(OSError):
        listing = _read_listing(path)
    if listing is None or listing.made_from != made_from():
        from worldgen.compiled.dependencies import kernel_keys  # Most runs need no parser.

        keys = {name: short_hash(key + _COMPILER) for name, key in kernel_keys(sources.installed()).items()}
        listing = _Listing(witnesses=witnesses, made_from=made_from(), keys=keys)
        with contextlib.suppress(OSError, InputError):  # Whatever is left undone now is done the next time.
            path.parent.mkdir(parents=True, exist_ok=True)
            write_checked(path, json.dumps(listing._asdict()).encode())
            prune(root())
    return {name: root() / "kernels" / key for name, key in listing.keys.items()}


def is_writable() -> bool:
    """Return whether what is compiled will be kept."""
    try:
        # Not with `tempfile`, which on Windows tries a folder that it is denied two billion times.
        trial = root() / "kernels" / f"trial-{os.urandom(6).hex()}"
        trial.parent.mkdir(parents=True, exist_ok=True)
        files.write_unguarded(trial, bytes(_TRIAL_BYTES))
        trial.unlink()
    except (OSError, InputError):
        return False
    return True


def lacks(kernel: str, signatures: int) -> bool:
    """Return whether a kernel, by its full dotted name, is kept for fewer signatures than some number."""
    return kernel in _folders() and len(list(_folders()[kernel].glob("*.nbc"))) < signatures


def _folder_of(function: Any) -> Path | None:
    return _folders().get(f"{function.__module__}.{function.__name__}")


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    """Tells numba where a kernel is kept. Its own locators would also recompile for any edit to the kernel's file."""

    def __init__(self, function: Any) -> None:
        self._folder = _folder_of(function)

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        """numba's own also tries the folder with `tempfile`; see `is_writable`."""
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return "the folder's name says it all"

    def get_disambiguator(self) -> str:
        return "kernel"


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _QuickCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, less its habit of importing the whole compiler (a second's work) before it loads machine code."""

    _impl_class = _Storage

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = KernelFiles(self._cache_path, self._impl.filename_base, source_stamp=None)

    def load_overload(self, signature: Any, context: Any) -> Any:
        loaded = self._load(signature, context)
        return self._load(signature, context) if loaded is None and expected.prepare() else loaded

    def _load(self, signature: Any, context: Any) -> Any:
        with contextlib.suppress(OSError):  # On Windows, for one, while another process is replacing the file.
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Modules are imported as they are needed. After an edit or an upgrade, they may not be what the key stands for.
        with contextlib.suppress(OSError, InputError):
            if not sources.have_changed():
                super().save_overload(signature, compiled)


def keep_on_disk(dispatcher: Any) -> None:
    """Let a kernel load its machine code from the cache, and save it there."""
    if _folder_of(dispatcher.py_func):
        dispatcher._cache = _QuickCache(dispatcher.py_func)
