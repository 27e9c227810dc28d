"""The kernels of an install from source: built for this processor, kept in the cache, and loaded with llvmlite."""

import contextlib
import ctypes
import functools
import logging
import os
import sys
import threading
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from worldgen.compiled import cache, helpers, loading, progress, sources, threads
from worldgen.compiled.signatures import Signature
from worldgen.compiled.targets import MATH_FUNCTIONS, Target

MOST_KEPT = 8  # Versions of the sources. Each takes up to 8 MB.
_TARGET = Target(llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten(), False)
_log = logging.getLogger("worldgen")
_building = threading.RLock()
_built: dict[str, bytes] = {}  # By this process, in case the cache cannot keep them.


def processor() -> str:
    """Return the processor that the code is for."""
    return _TARGET.processor


@functools.cache
def _folder() -> Path:
    versions = metadata.version("numba"), llvm.llvm_version_info, np.__version__, sys.version_info[:2]
    folder = cache.root() / "code" / cache.short_hash(f"{sources.kernel_key(sources.installed())} {versions} {_TARGET}")
    with contextlib.suppress(OSError):
        os.utime(folder)  # Pruning spares what was used last.
    return folder


def _code_of(kernel: str) -> bytes | None:
    return _built.get(kernel) or cache.read(_folder() / kernel)


@functools.cache
def _say_once(level: int, message: str) -> None:
    _log.log(level, message)


def _keep(kernel: str, symbol: str, objects: list[bytes]) -> None:
    (_built[kernel],) = objects
    # The folder's key says nothing of a kernel outside the package.
    if kernel.startswith("worldgen.") and not cache.write(_folder() / kernel, _built[kernel]):
        advice = "set WORLDGEN_CACHE_DIR to another folder, or every run will compile again"
        _say_once(logging.WARNING, f"{cache.root()} cannot be written; {advice}")


def _lacking(kernels: Iterable[str]) -> list[str]:
    return [kernel for kernel in kernels if _code_of(kernel) is None]


def build_all(cores: int, *, when_idle: bool = False) -> None:
    """Build every kernel that the cache lacks."""
    helpers.build(_lacking(sources.kernel_names()), [_TARGET], _keep, cores, when_idle=when_idle)


def prepare(imported: Iterable[str] = loading.declared) -> None:
    """Build what is lacking of the kernels that have been imported. A command imports little that it does not call."""
    with _building:
        if kernels := _lacking(reversed([*imported])):  # The last to be imported tend to be the largest.
            _build_with_bar(kernels)


def _build_with_bar(kernels: list[str]) -> None:
    _say_once(
        logging.INFO, "Compiling for your processor. This happens once for each command and takes under a minute."
    )
    with progress.bar() as show:

        def on_built(kernel: str, symbol: str, objects: list[bytes]) -> None:
            _keep(kernel, symbol, objects)
            done = sum(name in _built for name in kernels)
            show(done / len(kernels), f"compiled {done} of {len(kernels)} parts")

        show(0, f"compiling {len(kernels)} parts")
        helpers.build(kernels, [_TARGET], on_built, threads.core_count())
    cache.prune(_folder().parent, MOST_KEPT)


@functools.cache
def _engine() -> Any:
    if sys.platform == "win32":  # Other libraries in the process have older functions of these names.
        for name in MATH_FUNCTIONS:
            llvm.add_symbol(name, ctypes.cast(getattr(ctypes.cdll.ucrtbase, name), ctypes.c_void_p).value)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _TARGET.machine())


def address_of(signature: Signature) -> int:
    """Load a kernel, and return the address of its entry. It is 0 if the code was built for other types."""
    with _building:
        if (code := _code_of(signature.name)) is None:
            prepare()
            code = _code_of(signature.name)
    _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
    _engine().finalize_object()
    return _engine().get_function_address(signature.symbol)
