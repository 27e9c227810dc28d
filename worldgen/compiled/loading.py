"""Finding a kernel's machine code: in the library of a wheel or of the site, or else in what was built from source."""

import importlib
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from worldgen.base.errors import KernelError
from worldgen.compiled.signatures import ENTRY, Signature

LIBRARY_INDEX = Path(__file__).with_name("libraries") / "index.json"
SITE_LIBRARY = LIBRARY_INDEX.with_name("kernels-wasm32.so")
CHANGED = "worldgen's files have changed since it was started; start it again"

declared: dict[str, Signature] = {}  # The kernels of all modules that have been imported, by their dotted names.
_entries: dict[Signature, Callable[..., int]] = {}
_lock = threading.Lock()


def is_release() -> bool:
    """Return whether all kernels came ready-built."""
    return LIBRARY_INDEX.exists()


def loader() -> ModuleType:
    """Return the module that has the machine code. Each has `address_of`, `prepare` and `processor`."""
    if sys.platform == "emscripten":
        return importlib.import_module("worldgen.compiled.from_site")
    return importlib.import_module(f"worldgen.compiled.{'from_wheel' if is_release() else 'from_source'}")


def entry_of(signature: Signature) -> Callable[..., int]:
    """Return a kernel's entry, which is loaded on the first call."""
    if signature not in _entries:
        with _lock:
            if signature not in _entries:
                if not (address := loader().address_of(signature)):
                    raise KernelError(CHANGED)
                _entries[signature] = ENTRY(address)
    return _entries[signature]
