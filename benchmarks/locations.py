"""CPU seconds of location placement on one thread, once the grids exist."""

import os

from timing import cpu_seconds, report

from worldgen import World

SEEDS = 7


def measure(seed: int, *names: str) -> float:
    """Time one world."""
    world = World(seed)
    assert world.height_grid.size and world.sectors
    return cpu_seconds(lambda: world.locations(*names))


if __name__ == "__main__":
    os.environ["WORLDGEN_THREADS"] = "1"
    measure(0)
    report("temple, bosses and traders", (measure(seed, "landmarks") for seed in range(1, SEEDS + 1)))
    report("all 183 types", (measure(seed) for seed in range(1, SEEDS + 1)))
