"""The kernels of a release: one shared library for each kind of processor, in `libraries/`."""

import ctypes
import functools
import hashlib
import json
import os

from numpy._core._multiarray_umath import __cpu_features__

from worldgen.base.errors import KernelError
from worldgen.base.names import short_repr
from worldgen.compiled import loading, sources
from worldgen.compiled.signatures import Signature

_AVX2 = ("AVX2", "FMA3", "F16C")
# What a library needs, by numpy's names. numpy also checks that the system saves the registers.
_NEEDS = {"x86-64-v3": _AVX2, "x86-64-v4": (*_AVX2, "AVX512F", "AVX512BW", "AVX512CD", "AVX512DQ", "AVX512VL")}
# Its `key` is that of the sources. Its `libraries` have a file and a checksum for each processor, the fastest first.
_INDEX = json.loads(loading.LIBRARY_INDEX.read_bytes())


def processors() -> list[str]:
    """Return the processors whose library this computer can run, the fastest first."""
    return [name for name in _INDEX["libraries"] if all(__cpu_features__.get(need) for need in _NEEDS.get(name, ()))]


def processor() -> str:
    """Return `WORLDGEN_PROCESSOR`, or else the fastest."""
    chosen = os.environ.get("WORLDGEN_PROCESSOR", "").strip().lower() or processors()[0]
    if chosen not in processors():
        raise KernelError(f"WORLDGEN_PROCESSOR must be {' or '.join(processors())} here, not {short_repr(chosen)}")
    return chosen


@functools.cache
def _library() -> ctypes.CDLL:
    listed = _INDEX["libraries"][processor()]
    path = loading.LIBRARY_INDEX.with_name(listed["file"])
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != listed["sha256"]:
        raise KernelError(f"{path} is missing or damaged; install worldgen again")
    if sources.kernel_key(sources.installed()) != _INDEX["key"]:
        raise KernelError(
            "worldgen's code or tables are not those that this release was built from; "
            "install it again in an empty folder, or install it from source to change them"
        )
    return ctypes.CDLL(str(path))


def prepare() -> None:
    """Load the library now, and not on the first call."""
    _library()


def address_of(signature: Signature) -> int:
    """Return the address of a kernel's entry. It is 0 if the library was built for other types."""
    return ctypes.cast(getattr(_library(), signature.symbol, 0), ctypes.c_void_p).value or 0
