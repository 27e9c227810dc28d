"""The three ways in which a function is compiled. None uses `fastmath`: a fused multiply-add would change bits."""

import logging
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event

from worldgen.compiled import cache

_Function = TypeVar("_Function", bound=Callable[..., Any])
_log = logging.getLogger("worldgen")

# Compiled code allocates nothing: Python hands it every array. That lets numba leave out reference counting,
# which would otherwise cost two atomic operations per array and call.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _internal(function: _Function, *, forceinline: bool) -> _Function:
    dispatcher = numba.njit(function, forceinline=forceinline, no_cpython_wrapper=True, **_OPTIONS)
    # Left alone, numba compiles the function again for every integer or boolean constant that it is called with.
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template_for(tuple(map(numba.types.unliteral, args)), kws)
    return cast(_Function, dispatcher)


def inline(function: _Function) -> _Function:
    """Compile a small function into each of its callers. Only compiled code may call it."""
    return _internal(function, forceinline=True)


def routine(function: _Function) -> _Function:
    """Compile a larger function. Only compiled code may call it."""
    return _internal(function, forceinline=False)


class _QuickCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, less its habit of importing the whole compiler (a second's work) before it loads machine code."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return self._load_overload(signature, context)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.flush()  # A damaged file. Start this kernel's cache afresh.
            return None


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and its machine code is kept on disk."""
    dispatcher = numba.njit(function, nogil=True, **_OPTIONS)
    if folder := cache.folder_for(function.__module__):
        # numba reads the setting only here, so other users of numba in this process keep theirs.
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher._cache = _QuickCache(function)
        finally:
            numba.config.CACHE_DIR = previous
    return cast(_Function, dispatcher)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs, once a process, why there is a wait."""

    announced = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if self.announced or not module.startswith("worldgen."):
            return
        self.announced = True
        if cache.folder_for(module):
            _log.info("Compiling for your processor. This happens once for each command and takes under a minute.")
        else:
            _log.warning(
                "compiling the generator, which takes up to a minute; %s cannot be written, so set "
                "WORLDGEN_CACHE_DIR to another folder to do this only once",
                cache.root(),
            )

    def on_end(self, ended: Any) -> None:
        """Do nothing; numba requires the method."""


event.register("numba:compile", _CompileNotice())
