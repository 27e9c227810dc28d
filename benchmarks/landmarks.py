"""Searches for bosses, traders and the island on one core, confirmation included, beside the first release.

`python benchmarks/landmarks.py OLD_PYTHON [SECONDS]`, where OLD_PYTHON has commit 6959f91 installed. Both are measured
in each of three rounds. That release has no `dry`, but its `walkable` means it. It cannot ask the last two questions,
so there it builds as much of whole worlds as they need.
"""

import statistics
import subprocess
import sys
import tempfile

BOSSES = "The Elder within 1500", "Haldor within 2000", "Moder within 2000", "Bonemass within 2500"
QUERIES = (
    (["Bonemass within 2100"], None),
    (list(BOSSES), None),
    (["The Elder dry", "Moder dry", "Haldor dry"], None),
    (["start island area 800"], "reach(0, 0)"),
    (["Fortress Mountain within 500 of Dark Meadows"], "placements"),
)
SEARCH = """
from worldgen import search
search("Lantern", limit=1, jobs=1, start={start})  # This builds the atlas.
search({want}, limit=None, max_seconds=2, jobs=1, start={start}, **{more})
result = search({want}, limit=None, max_seconds={seconds}, jobs=1, start={start}, **{more})
print(result.scanned, len(result.hits), result.seconds)
"""
WHOLE_WORLDS = """
import os, time
os.environ["WORLDGEN_THREADS"] = "1"
from worldgen import World
World(0).{member}
began = time.perf_counter()
[World(seed).{member} and None for seed in range(1, 21)]
print(20, 0, time.perf_counter() - began)
"""


def measure(python: str, code: str) -> list[float]:
    """Return the seeds decided, the hits and the seconds that some code prints."""
    with tempfile.TemporaryDirectory() as folder:
        return list(map(float, subprocess.check_output([python, "-c", code], cwd=folder).split()))


def speed(runs: list[list[float]]) -> float:
    """Return the median of the seeds decided a second."""
    return statistics.median(seeds / seconds for seeds, _, seconds in runs)


if __name__ == "__main__":
    old_python, seconds = sys.argv[1], float(sys.argv[2]) if len(sys.argv) > 2 else 20.0
    for want, member in QUERIES:
        old, plain, promising = [], [], []
        for start in (1, 2, 3):
            as_released = [text.replace(" dry", " walkable") for text in want]
            code = SEARCH.format(want=as_released, seconds=seconds / 2, start=start, more={})
            old.append(measure(old_python, WHOLE_WORLDS.format(member=member) if member else code))
            for runs, more in ((plain, {}), (promising, {"promising_first": True})):
                runs.append(measure(sys.executable, SEARCH.format(want=want, seconds=seconds, start=start, more=more)))
        seeds, hits, _ = map(sum, zip(*plain, strict=True))
        _, quick_hits, quick_s = map(sum, zip(*promising, strict=True))
        print(", ".join(want))
        print(f"    {hits:.0f} hits in {seeds:,.0f} seeds, {hits / seeds:.2%}")
        print(f"    {speed(plain):.1f} seeds/s against {speed(old):.2f}, {speed(plain) / speed(old):.1f} times")
        # The release finds too few hits in this time to count them, so its speed is multiplied by the share.
        times = quick_hits / quick_s / (speed(old) * hits / seeds)
        print(f"    promising first: {quick_hits / quick_s * 60:.0f} hits a minute, {times:.1f} times", flush=True)
