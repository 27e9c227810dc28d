"""The three ways in which a function is compiled. None uses `fastmath`: a fused multiply-add would change bits.

Compiled code has no closures, comprehensions, `with` or array expressions: `linking` skips the passes for those.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from worldgen.compiled import cache
from worldgen.compiled.linking import KernelCompiler, PartCompiler
from worldgen.compiled.notice import CompileNotice

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Compiled code allocates nothing: Python hands it every array. That lets numba leave out reference counting,
# which would otherwise cost two atomic operations per array and call.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Internal:
    """A function that only compiled code calls. Most runs compile nothing, so numba meets it only when one does."""

    def __init__(self, function: Callable[..., Any], *, forceinline: bool) -> None:
        self.py_func, self._forceinline = function, forceinline

    @functools.cached_property
    def _dispatcher(self) -> Any:
        options = _OPTIONS | {"forceinline": self._forceinline, "no_cpython_wrapper": True}
        dispatcher = numba.njit(self.py_func, pipeline_class=PartCompiler, **options)
        # Left alone, numba compiles the function again for every integer or boolean constant that it is called with.
        template_for = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, kws: template_for(tuple(map(numba.types.unliteral, args)), kws)
        return dispatcher

    @property
    def _numba_type_(self) -> Any:
        return numba.typeof(self._dispatcher)


def inline(function: _Function) -> _Function:
    """Compile a small function into each of its callers. Only compiled code may call it."""
    return cast(_Function, _Internal(function, forceinline=True))


def routine(function: _Function) -> _Function:
    """Compile a larger function. Only compiled code may call it."""
    return cast(_Function, _Internal(function, forceinline=False))


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and its machine code is kept on disk."""
    dispatcher = numba.njit(function, nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)
    cache.keep_on_disk(dispatcher)
    return cast(_Function, dispatcher)


event.register("numba:compile", CompileNotice())
