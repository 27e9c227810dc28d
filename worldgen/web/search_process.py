"""A search runs in a process of its own: the map stays quick, stopping is instant, and its memory is given back."""

import pickle
import subprocess
import sys
from collections.abc import AsyncIterator

import anyio.to_thread

from worldgen.seedsearch.run.search import Search
from worldgen.web.search_steps import json_line

_BELOW_NORMAL_ON_WINDOWS = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class SearchProcess:
    """One search at a time. A new one stops the one before."""

    def __init__(self) -> None:
        self._running: subprocess.Popen[bytes] | None = None

    def stop(self) -> None:
        if self._running:
            self._running.kill()
            self._running = None

    async def lines(self, search: Search, first_line: bytes) -> AsyncIterator[bytes]:
        """Yield JSON lines: the query, each step, and how it `ended`. The search stops when its listener leaves."""
        self.stop()
        command, pipe = [sys.executable, "-P", "-m", "worldgen.web.search_worker"], subprocess.PIPE
        self._running = process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, creationflags=_BELOW_NORMAL_ON_WINDOWS
        )
        assert process.stdin and process.stdout
        try:
            with process.stdin:
                process.stdin.write(pickle.dumps(search))
            yield first_line
            while line := await anyio.to_thread.run_sync(process.stdout.readline, abandon_on_cancel=True):
                yield line
            status = await anyio.to_thread.run_sync(process.wait)
            ended = "done" if status == 0 else "failed" if self._running is process else "stopped"
            yield json_line({"ended": ended})
        finally:
            process.kill()
            process.wait()
            process.stdout.close()
