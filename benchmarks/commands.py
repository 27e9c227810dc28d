"""Whole commands beside another install: `python benchmarks/commands.py OTHER_PYTHON [PAIRS] [COMMAND...]`.

The two run in turn, each on a world that is new to it. A ratio is this install's time over the other's.
"""

import shlex
import statistics
import sys
import tempfile
from pathlib import Path

from timing import run_process

sys.path.append(str(Path(__file__).parents[1] / "tests" / "helpers"))
from manual_world import vikings

SEED, WORLD = "--seed Yggdrasil", "--world Vikings --save-dir {saves}"
COMMANDS = (
    "--help",
    "seed Yggdrasil",
    "worlds --save-dir {saves}",
    f"new Midgard {SEED}",
    f"map {SEED}",
    f"map {WORLD} --fog explored",
    f"share {SEED}",
    f"export {SEED}",
    "variants",
    f"variants {SEED}",
    f"at {SEED} 300 -900",
    f"locations {SEED}",
    f"find silver {SEED}",
    f"find copper {WORLD} --from base",
    f"route Bonemass {SEED}",
    f"sites {SEED}",
    f"hunt wolf {SEED}",
    f"spawns {SEED} 300 -900",
    f"vegetation {SEED} 300 -900",
    "stars",
    "search --presets",
    "search --want 'Fortress Mountain within 2500' --limit 5",
    "compare Yggdrasil Asgard",
    "survey --seeds 4",
    f"save {WORLD}",
    f"verify {WORLD}",
    "stability example",
    "fire example --fire-hazards",
    "cost example",
    "selftest",
)


def compare(arguments: list[str], pythons: tuple[str, str], pairs: int) -> str:
    """Return the median times, and the median of the pairs' ratios. A first pair compiles, and is not counted."""
    times: dict[str, list[float]] = {python: [] for python in pythons}
    for number in range(pairs + 1):
        for python in pythons[:: 1 if number % 2 else -1]:
            times[python].append(run_process(*arguments, python=python)[0])
    ours, others = (seconds[1:] for seconds in times.values())
    ratio = statistics.median(our / other for our, other in zip(ours, others, strict=True))
    return f"{statistics.median(ours):6.3f} s against {statistics.median(others):6.3f} s, ratio {ratio:.2f}"


if __name__ == "__main__":
    other_python, pairs, chosen = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 7, sys.argv[3:]
    with tempfile.TemporaryDirectory() as saves:
        vikings().write(Path(saves), name="Vikings")
        for line in COMMANDS:
            arguments = [word.format(saves=saves) for word in shlex.split(line)]
            if not chosen or arguments[0] in chosen:
                print(f"{line:<58}{compare(arguments, (sys.executable, other_python), pairs)}", flush=True)
