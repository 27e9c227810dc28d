"""What ready-built kernels gain: `python benchmarks/kernels.py EARLIER SOURCE WHEEL [ROUNDS]`.

Each argument is the Python of an install: an earlier commit, this one from source, and this one's wheel. They run in
turn. A ratio is the median over the rounds.
"""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial

from timing import run_process

MAP, STABILITY = ("map", "--seed", "Yggdrasil"), ("stability", "example")
# CPU seconds on one thread. Other work on the machine only ever adds time, so the best of five counts.
STAGES = """
import os, time
os.environ["WORLDGEN_THREADS"] = "1"
from worldgen import World
def measure():
    world, seconds = World(1), []
    for stage in (lambda: world.rivers, lambda: (world.height_grid, world.sectors), world.locations):
        start = time.process_time()
        stage()
        seconds.append(time.process_time() - start)
    return seconds
print(*map(min, zip(*[measure() for _ in range(5)])))
"""

Figures = tuple[float, ...]


def first_map(python: str) -> Figures:
    """Time a map with an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        return run_process(*MAP, python=python, WORLDGEN_CACHE_DIR=cache)


def warm(arguments: tuple[str, ...]) -> Callable[[str], Figures]:
    """Return what times a command whose kernels are there, on a world that is new to it."""
    return lambda python: run_process(*arguments, python=python)


def stages(python: str) -> Figures:
    """Time the rivers, the grids and the locations of a world."""
    return tuple(map(float, subprocess.check_output([python, "-P", "-c", STAGES]).split()))


def compare(title: str, units: tuple[str, ...], rounds: int, *sides: Callable[[], Figures]) -> None:
    """Print the first side's figures over the second's."""
    figures: list[list[Figures]] = [[], []]
    for number in range(rounds):
        for side in (number % 2, 1 - number % 2):
            figures[side].append(sides[side]())
    for at, unit in enumerate(units):
        ours, others = ([figure[at] for figure in side] for side in figures)
        ratio = statistics.median(our / other for our, other in zip(ours, others, strict=True))
        medians = f"{statistics.median(ours):7.3g} against {statistics.median(others):7.3g}"
        print(f"{title:<58}{medians} {unit:<20}ratio {ratio:.2f}", flush=True)


def main(earlier: str, source: str, wheel: str, rounds: int = 9) -> None:
    """Run every comparison."""
    for python in (earlier, source, wheel):
        warm(MAP)(python), warm(STABILITY)(python), stages(python)
    whole = "s", "MB"
    title = "first map from the wheel; the earlier warm one"
    compare(title, whole, rounds, lambda: first_map(wheel), lambda: warm(MAP)(earlier))
    for name, python in (("source", source), ("the wheel", wheel)):
        for command in (MAP, STABILITY):
            run, title = warm(command), f"warm {command[0]} from {name}; the earlier one"
            compare(title, whole, rounds, partial(run, python), partial(run, earlier))
    units = "s for rivers", "s for grids", "s for locations"
    compare("the wheel; source", units, rounds, lambda: stages(wheel), lambda: stages(source))
    compare("source; the earlier one", units, rounds, lambda: stages(source), lambda: stages(earlier))
    title = "first map from source; the earlier first one"
    compare(title, whole[:1], rounds // 2 + 1, lambda: first_map(source), lambda: first_map(earlier))


if __name__ == "__main__":
    main(*sys.argv[1:4], *map(int, sys.argv[4:]))
