"""Spreading a kernel over the processor's cores."""

import contextlib
import contextvars
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.base.names import short_repr

MAX_THREADS = 1024
# Seconds that the calling thread has worked. In a browser it is the only one, and has no clock of its own.
thread_seconds = time.perf_counter if sys.platform == "emscripten" else time.thread_time

_First = TypeVar("_First")
_Second = TypeVar("_Second")


_confined = contextvars.ContextVar("confined", default=False)


@contextlib.contextmanager
def one_thread() -> Iterator[None]:
    """Keep the work of a block on the calling thread, for callers that run one job per core themselves."""
    token = _confined.set(True)
    try:
        yield
    finally:
        _confined.reset(token)


def thread_count() -> int:
    """Return how many threads the caller may use."""
    return 1 if _confined.get() else core_count()


def core_count() -> int:
    """Return `WORLDGEN_THREADS`, or else the number of cores that this process may use."""
    setting = os.environ.get("WORLDGEN_THREADS", "").strip()
    if not setting:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not (setting.isdecimal() and len(setting) < 10 and 1 <= int(setting) <= MAX_THREADS):
        raise InputError(f"WORLDGEN_THREADS must be a whole number from 1 to {MAX_THREADS}, not {short_repr(setting)}")
    return int(setting)


def checked_jobs(jobs: int | None) -> int:
    """Return the number of threads that a caller asked for, or else the usual one."""
    return thread_count() if jobs is None else checked_int(jobs, "the number of jobs", 1, MAX_THREADS)


def in_chunks(work: Callable[[slice], object], length: int, chunk: int) -> None:
    """Call `work` on consecutive slices that cover `range(length)`, on all threads."""
    parts = [slice(start, min(start + chunk, length)) for start in range(0, length, chunk)]
    workers = min(thread_count(), len(parts))
    if workers <= 1:
        for part in parts:
            work(part)
        return
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(work, parts))


def one_each(work: Callable[[_First], _Second], items: Iterable[_First], jobs: int) -> Iterator[_Second]:
    """Yield the result of some work for each item, in order. Each is worked on by a single thread."""

    def confined(item: _First) -> _Second:
        with one_thread():
            return work(item)

    if jobs == 1:
        yield from map(confined, items)
        return
    pool = ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(confined, items)
    finally:
        pool.shutdown(cancel_futures=True)


def side_by_side(first: Callable[[], _First], second: Callable[[], _Second]) -> tuple[_First, _Second]:
    """Return the results of two jobs, run at the same time if there is more than one thread."""
    if thread_count() == 1:
        return first(), second()
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(contextvars.copy_context().run, second)
        return first(), pending.result()
