"""What a program wants done when it first finds a kernel uncompiled. This module needs no numba."""

from collections.abc import Callable

_waiting: list[Callable[[], None]] = []


def before_first_compiling(preparation: Callable[[], None]) -> None:
    """Have a function called once, at that moment. It may compile the kernel, among others."""
    _waiting[:] = [preparation]


def prepare() -> bool:
    """Call that function now, if there is one that has not been called. Return whether there was."""
    try:
        preparation = _waiting.pop()
    except IndexError:
        return False
    preparation()
    return True
