"""This worldgen and the first release in turn: `python benchmarks/beside_release.py OLD_PYTHON [PART...]`.

Run it with the Python of an installed wheel. The parts are `stages`, `commands` and `first`; the default is all.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import run_process

SEEDS, RUNS, FIRST_RUNS = 33, 15, 3
COMMANDS = (
    "map --seed-int {seed}",
    "at --seed-int {seed} 0 0",
    "at --seed-int {seed} -1308 -2100",
    "stability example",
    "--help",
)
FIRST_USES = (
    *("map --seed a", "variants --seed a", "at --seed a 0 0", "hunt wolf --seed a", "spawns --seed a 0 0"),
    *("vegetation --seed a 0 0", "search --want Lantern --limit 1", "stability example", "fire example --fire-hazards"),
)
# Reads seeds, and answers each with the CPU seconds of its stages. Both releases can run this.
TIMER = """
import json, sys, time
from worldgen import World

for line in sys.stdin:
    world, seconds = World(int(line)), []
    for stage in ("biome_grid", "rivers", "height_grid"):
        start = time.process_time()
        getattr(world, stage)
        seconds.append(time.process_time() - start)
    print(json.dumps(seconds), flush=True)
"""


def compare(name: str, pairs: list[list[float]], unit: str = "s") -> None:
    """Print the medians of pairs of old and new, and the median of their ratios."""
    old, new = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(before / now for before, now in pairs)
    print(f"{name:<48} then {old:>8.3g} {unit:<3} now {new:>8.3g} {unit:<3} {ratio:5.2f} times", flush=True)


def stages(pythons: list[str]) -> None:
    """Time the terrain on one thread, seed by seed."""
    environment, pipe = os.environ | {"WORLDGEN_THREADS": "1"}, subprocess.PIPE
    timers = [
        subprocess.Popen([python, "-P", "-c", TIMER], env=environment, stdin=pipe, stdout=pipe, text=True)
        for python in pythons
    ]

    def ask(timer: subprocess.Popen, seed: int) -> list[float]:
        print(seed, file=timer.stdin, flush=True)
        return json.loads(timer.stdout.readline())

    rounds = [[ask(timer, seed) for timer in timers] for seed in range(SEEDS + 1)][1:]
    compare("biome_grid", [[biomes for biomes, _, _ in pair] for pair in rounds])
    compare("biome_grid and height_grid", [[biomes + heights for biomes, _, heights in pair] for pair in rounds])
    compare("rivers", [[rivers for _, rivers, _ in pair] for pair in rounds])
    for timer in timers:
        timer.communicate()


def commands(pythons: list[str]) -> None:
    """Time whole processes on all cores."""

    def timed(line: list[str], repeats: int) -> list[list[tuple[float, float]]]:
        return [[run_process(*line, python=python, again=run > 0) for python in pythons] for run in range(repeats)]

    for command in COMMANDS:
        names = [command, "  the same world again"] if command.startswith("at ") else [command]
        rounds = [timed(command.format(seed=seed).split(), len(names)) for seed in range(RUNS + 1)][1:]
        for name, pairs in zip(names, zip(*rounds, strict=True), strict=True):
            compare(name, [[seconds for seconds, _ in pair] for pair in pairs])
            compare("    peak memory", [[megabytes for _, megabytes in pair] for pair in pairs], "MB")


def first(pythons: list[str]) -> None:
    """Time first uses, which compile, from an empty cache."""

    def cold(python: str, uses: tuple[str, ...]) -> float:
        with tempfile.TemporaryDirectory() as cache:
            return sum(run_process(*use.split(), python=python, WORLDGEN_CACHE_DIR=cache)[0] for use in uses)

    compare("the first map", [[cold(python, FIRST_USES[:1]) for python in pythons] for _ in range(FIRST_RUNS)])
    compare("the first uses of nine commands, once", [[cold(python, FIRST_USES) for python in pythons]])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (stages, commands, first)}
    for name in sys.argv[2:] or parts:
        parts[name]([str(Path(sys.argv[1]).absolute()), sys.executable])
