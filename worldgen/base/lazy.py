"""An attribute that is computed on first use and kept."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

_Value = TypeVar("_Value")


class cached_once(Generic[_Value]):
    """Like `functools.cached_property`, but each instance computes it once, and without holding up other instances."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    if TYPE_CHECKING:  # Assigning stores a value in the instance, as it does for `cached_property`.

        def __set__(self, instance: object, value: _Value) -> None: ...

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> _Value: ...
    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self
        name, kept = self._compute.__name__, vars(instance)
        with kept.setdefault("_stage_locks", {}).setdefault(name, threading.Lock()):
            if name not in kept:
                kept[name] = self._compute(instance)
        return kept[name]
