"""The kernels of the static site: one WebAssembly library. The site's version holds it and the code together."""

import ctypes
import functools

from worldgen.compiled import loading
from worldgen.compiled.signatures import Signature


def processor() -> str:
    return "wasm32"


@functools.cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(loading.SITE_LIBRARY))


def prepare() -> None:
    """Load the library now, and not on the first call."""
    _library()


def address_of(signature: Signature) -> int:
    """Return the address of a kernel's entry."""
    return ctypes.cast(getattr(_library(), signature.symbol), ctypes.c_void_p).value or 0
