"""Compiling kernels before they are called, in one helper process for each core. The code arrives in the cache.

numba compiles on one core, and only once it sees a call. `kernel_uses.json` records the calls: which kernels each use
of the program needs, and with which types. It only saves time: what it lacks or has wrong is compiled when called.
"""

import collections
import contextlib
import functools
import gc
import json
import os
import pkgutil
import signal
import subprocess
import sys
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from worldgen.compiled import cache
from worldgen.compiled.signatures import revive

RECORD = Path(__file__).with_name("kernel_uses.json")
MOST_HELPERS = 8  # Each takes about 400 MB, and with more the largest kernel sets the pace.
_ENDED_BY_CTRL_C = -signal.SIGINT, 0xC000013A  # The second is Windows' status.


class KernelJob(NamedTuple):
    """One kernel, for one signature."""

    number: int  # In the record.
    kernel: str
    weight: int  # Roughly how long it takes.


@functools.cache
def _record() -> dict[str, Any]:
    return json.loads(RECORD.read_bytes())


def uncompiled(words: Collection[str] | None = None) -> list[KernelJob]:
    """Return what the cache lacks for all uses, or for those of which every word is given. The largest come first."""
    record = _record()
    uses = [numbers for use, numbers in record["uses"].items() if words is None or set(use.split()) <= set(words)]
    jobs = [KernelJob(at, record["kernels"][at]["name"], record["kernels"][at]["weight"]) for at in set().union(*uses)]
    wanted = collections.Counter(job.kernel for job in jobs)
    lacking = [job for job in jobs if cache.lacks(job.kernel, wanted[job.kernel])]
    return sorted(lacking, key=lambda job: (-job.weight, job.number))


def compile_ahead(
    jobs: Sequence[KernelJob], helpers: int, on_done: Callable[[KernelJob], object] = id, *, when_idle: bool = False
) -> None:
    """Compile some jobs. With `when_idle` the helpers give way to all other work."""
    waiting = collections.deque(jobs)
    # The helpers must find the very package that this process runs.
    command = [sys.executable, "-P", "-m", __name__, *(["when-idle"] if when_idle else [])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    pipe, priority = subprocess.PIPE, getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if when_idle else 0

    def feed_a_helper(_: int) -> None:
        with (
            contextlib.suppress(OSError, IndexError),  # A helper has died, or no job is left.
            subprocess.Popen(
                command, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=priority
            ) as helper,
        ):
            assert helper.stdin and helper.stdout
            while job := waiting.popleft():
                os.write(helper.stdin.fileno(), b"%d\n" % job.number)
                if not helper.stdout.readline():
                    if helper.wait() in _ENDED_BY_CTRL_C:  # Python tells only the main thread, which this may not be.
                        raise KeyboardInterrupt
                    break
                on_done(job)

    pool = ThreadPoolExecutor(count := max(min(helpers, len(jobs), MOST_HELPERS), 1))
    try:
        list(pool.map(feed_a_helper, range(count) if jobs else ()))
    finally:
        waiting.clear()
        pool.shutdown(wait=False)


def _help() -> None:
    """Be a helper: answer each job's number with a line once it is done, until the input ends."""
    if "when-idle" in sys.argv and hasattr(os, "nice"):
        os.nice(19)
    gc.set_threshold(200_000)  # Compiling makes many objects and little garbage.
    record = _record()
    for line in sys.stdin:
        listed = record["kernels"][int(line)]
        with contextlib.suppress(Exception):  # If the record is out of date, the real call will do it.
            signature = tuple(revive(argument, record["definitions"]) for argument in listed["arguments"])
            pkgutil.resolve_name(listed["name"]).compile(signature)
        print(flush=True)
    os._exit(0)  # Tearing the compiler down would keep the command waiting.


if __name__ == "__main__":
    _help()
