"""What the benchmarks share."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

WORLDGEN = str(Path(sys.executable).with_name("worldgen"))


def cpu_seconds(work: Callable[[], object]) -> float:
    """Return the processor time of one call."""
    start = time.process_time()
    work()
    return time.process_time() - start


def wall_seconds(work: Callable[[], object]) -> float:
    """Return the time on the clock of one call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(name: str, values: Iterable[float], unit: str = "s") -> float:
    """Print and return the median of some measurements, with their range."""
    ordered = sorted(values)
    median = statistics.median(ordered)
    print(f"{name:<58}{median:>10.4g} {unit:<8}({ordered[0]:.4g} to {ordered[-1]:.4g})", flush=True)
    return median


def forget_worlds() -> None:
    """Remove the locations that earlier runs kept, so that every seed is new."""
    cache = os.environ.get("WORLDGEN_CACHE_DIR") or platformdirs.user_cache_dir("worldgen", appauthor=False)
    shutil.rmtree(Path(cache, "results"), ignore_errors=True)


def run_process(
    *arguments: object, python: str = sys.executable, again: bool = False, **environment: str
) -> tuple[float, float]:
    """Run `worldgen` in an empty folder. Return its wall seconds and its peak memory in MB (Linux only).

    Its world is new to it, unless this is to be asked `again`.
    """
    if not again:
        forget_worlds()
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [str(Path(python).with_name("worldgen")), *map(str, arguments)]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=folder, env=os.environ | environment, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{command} failed")
        return time.perf_counter() - start, usage.ru_maxrss / 1024
