"""Telling the user why there is a wait."""

import logging
from typing import Any

from numba.core import event

from worldgen.compiled import cache

_log = logging.getLogger("worldgen")


class CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs a line the first time that a process compiles one of our functions."""

    announced = False

    def on_start(self, started: Any) -> None:
        """Say that we are compiling, and whether the result can be kept."""
        module = started.data["dispatcher"].py_func.__module__ or ""
        if self.announced or not module.startswith("worldgen."):
            return
        self.announced = True
        if cache.is_writable():
            _log.info("Compiling for your processor. This happens once for each command and takes under a minute.")
        else:
            _log.warning(
                "compiling the generator, which takes up to a minute; %s cannot be written, so set "
                "WORLDGEN_CACHE_DIR to another folder to do this only once",
                cache.root(),
            )

    def on_end(self, ended: Any) -> None:
        """Do nothing; numba requires the method."""
