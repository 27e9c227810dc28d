"""Seeds a second of `search`, atlas built and confirmation included, beside one world at a time."""

import sys
import time

from timing import report, run_process, wall_seconds

from worldgen import World, search
from worldgen.compiled.threads import one_thread

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 15.0
QUERIES = (
    ["Fortress Mountain within 2020"],
    ["Peaceful Meadows within 1500", "Troll Black Forest within 1500", "Hut Swamp within 2300"],
    ["Dark Meadows within 1901"],
    ["Root Black Forest within 2003"],
    ["Lox Plains within 3020"],
    ["Hare Mistlands within 5935"],
    ["Abomination Swamp within 2015"],
    ["Hut Swamp within 2300 count 3"],
)


def rate(want: list[str], jobs: int) -> float:
    """Print and return one query's speed."""
    result = search(want, limit=None, max_seconds=SECONDS, jobs=jobs)
    speed = result.scanned / result.seconds
    print(
        f"{speed:8.0f} seeds/s on {jobs}   {len(result.hits):3} hits in {result.scanned:6}   {', '.join(want)}",
        flush=True,
    )
    return speed


def one_world() -> object:
    """Do what a search without the screen would do for one seed."""
    with one_thread():
        return World(time.time_ns() % 2**31).missing_variants


if __name__ == "__main__":
    # Whole processes come first, since a child's peak memory starts from its parent's.
    run_process("search", "--want", "Dark Meadows", "--limit", 1)
    runs = [run_process("search", "--want", "Fortress Mountain within 2500", "--limit", 5) for _ in range(3)]
    report("five Fortress Mountains within 2500, whole process", (seconds for seconds, _ in runs))
    report(
        "peak memory on Meadows",
        [run_process("search", "--want", "Dark Meadows within 1905", "--max-seconds", 5)[1]],
        "MB",
    )
    search("Dark Meadows", limit=1)
    report("one world at a time", (1 / wall_seconds(one_world) for _ in range(9)), "seeds/s")
    for want in QUERIES:
        single = rate(want, 1)
        if want in QUERIES[:2]:
            print(f"two cores give {rate(want, 2) / single:.2f} times one")
