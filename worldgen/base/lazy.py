"""An attribute that is computed on first use and kept."""

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property

    cached_once = cached_property
else:

    class cached_once:
        """Like `functools.cached_property`, but threads compute it once, and without holding up other instances."""

        def __init__(self, compute):
            self._compute = compute
            self.__doc__ = compute.__doc__

        def __get__(self, instance, owner):
            if instance is None:
                return self
            name, values = self._compute.__name__, vars(instance)
            with values.setdefault("_cached_once_locks", {}).setdefault(name, threading.Lock()):
                if name not in values:
                    values[name] = self._compute(instance)
            return values[name]
