"""The three ways in which a function is compiled. None uses `fastmath`: a fused multiply-add would change bits."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from worldgen.compiled import cache
from worldgen.compiled.notice import CompileNotice

_Function = TypeVar("_Function", bound=Callable[..., Any])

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


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and its machine code is kept on disk."""
    dispatcher = numba.njit(function, nogil=True, **_OPTIONS)
    cache.keep_on_disk(dispatcher)
    return cast(_Function, dispatcher)


event.register("numba:compile", CompileNotice())
