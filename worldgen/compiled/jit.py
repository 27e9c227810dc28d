"""The three ways in which a function is compiled. None uses `fastmath`: a fused multiply-add would change bits.

Compiled code allocates nothing, and has no closures, comprehensions, `with` or array expressions.
"""

import functools
import pkgutil
from collections.abc import Callable
from typing import Any, TypeVar, cast

from worldgen.compiled import loading
from worldgen.compiled.signatures import Signature

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Deferred:
    """Stands for something that only compiled code calls. numba is imported once a compiler asks what it is."""

    def __init__(self, type_of: str, *arguments: object) -> None:
        self._type_of, self.arguments = type_of, arguments

    @functools.cached_property
    def _numba_type_(self) -> Any:
        return pkgutil.resolve_name(f"worldgen.compiled.compiler.{self._type_of}")(*self.arguments)


def inline(function: _Function) -> _Function:
    """Compile a small function into each of its callers. Only compiled code may call it."""
    return cast(_Function, Deferred("functions:type_of", function, True))


def routine(function: _Function) -> _Function:
    """Compile a larger function. Only compiled code may call it."""
    return cast(_Function, Deferred("functions:type_of", function, False))


def uncompiled(function: _Function) -> _Function:
    """Return an inline function as Python runs it. It must call no other compiled function."""
    return cast(_Function, cast(Deferred, function).arguments[0])


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls, for the types in its annotations. It runs without the GIL."""
    signature = Signature(function)
    loading.declared[signature.name] = signature

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return signature.call(loading.entry_of(signature), arguments)

    return cast(_Function, call)
