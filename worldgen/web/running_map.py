"""How a second start of the app finds the map that the first one serves."""

import contextlib
import time

import filelock

from worldgen.base.errors import InputError
from worldgen.compiled import cache

_WAIT_S = 30


class RunningMap:
    """The serving process holds a lock for as long as this object lives. The system frees that of a killed process."""

    def __init__(self) -> None:
        self._address_file = cache.root() / "app" / "address"
        self._lock = filelock.FileLock(self._address_file.with_name("lock"), timeout=0)

    def address(self) -> str | None:
        """Return the address of the map that is running. If there is none, this process is to serve it."""
        deadline = time.monotonic() + _WAIT_S
        while self._is_locked_by_another():
            if address := cache.read(self._address_file):
                return address.decode()
            if time.monotonic() > deadline:
                raise InputError("another worldgen window is open, but shows no map; close it and try again")
            time.sleep(0.1)
        return None

    def _is_locked_by_another(self) -> bool:
        with contextlib.suppress(OSError):  # Without a cache folder, each start serves a map of its own.
            try:
                self._lock.acquire()
            except filelock.Timeout:
                return True
            self._address_file.unlink(missing_ok=True)
        return False

    def announce(self, address: str) -> None:
        """Tell later starts where this process serves the map."""
        cache.write(self._address_file, address.encode())
