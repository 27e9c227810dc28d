"""A search runs in a process of its own: the map stays quick, stopping is instant, and its memory is given back."""

import json
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence

import anyio.to_thread

from worldgen.questions.answer import to_plain
from worldgen.seedsearch.run.search import Search

_BELOW_NORMAL_ON_WINDOWS = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class SearchProcess:
    """One search at a time. A new one stops the one before."""

    def __init__(self) -> None:
        self._running: subprocess.Popen[bytes] | None = None

    def stop(self) -> None:
        if self._running:
            self._running.kill()
            self._running = None

    async def lines(self, search: Search, warnings: Sequence[str]) -> AsyncIterator[bytes]:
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
            yield json.dumps({"query": to_plain(search.query.record()), "warnings": warnings}).encode() + b"\n"
            while line := await anyio.to_thread.run_sync(process.stdout.readline, abandon_on_cancel=True):
                yield line
            status = await anyio.to_thread.run_sync(process.wait)
            ended = "done" if status == 0 else "failed" if self._running is process else "stopped"
            yield json.dumps({"ended": ended}).encode() + b"\n"
        finally:
            process.kill()
            process.wait()
            process.stdout.close()
