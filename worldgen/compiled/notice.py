"""Telling the user why there is a wait."""

import functools
import logging
from typing import Any

from numba.core import event

from worldgen.compiled import cache

_log = logging.getLogger("worldgen")


@functools.cache
def announce() -> None:
    """Say, once in a process, that we are compiling, and whether the result can be kept."""
    if cache.is_writable():
        _log.info("Compiling for your processor. This happens once for each command and takes under a minute.")
    else:
        _log.warning(
            "compiling the generator, which takes up to a minute; %s cannot be written, so set "
            "WORLDGEN_CACHE_DIR to another folder to do this only once",
            cache.root(),
        )


class CompileNotice(event.Listener):  # type: ignore[misc]
    """Announces it when a process compiles one of our functions."""

    def on_start(self, started: Any) -> None:
        """Pass over the functions of other programs."""
        if (started.data["dispatcher"].py_func.__module__ or "").startswith("worldgen."):
            announce()

    def on_end(self, ended: Any) -> None:
        """Do nothing; numba requires the method."""
