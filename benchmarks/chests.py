"""Searching the chests of a save with 2 million objects, beyond reading it. Each run is in a new process."""

import multiprocessing
import random
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from saves import PER_CHUNK, write_large
from timing import report, run_process, wall_seconds

import worldgen

RUNS, OBJECTS, STACKS = 5, 2_000_000, 18
ITEMS = (
    "Wood",
    "Stone",
    "Iron",
    "Copper",
    "FineWood",
    "Coal",
    "Resin",
    "Feathers",
    "TrophyDeer",
    "ArrowFlint",
    "Honey",
)


def _write(folder: Path, version: int, chests: int) -> Path:
    from save_writer import chest  # `saves` has put its folder on the path.

    rng = random.Random(0)
    stacks = (
        [(rng.choice(ITEMS), rng.randint(1, 50)) for _ in range(STACKS)]
        for _ in range(chests // (OBJECTS // PER_CHUNK))
    )
    return write_large(
        folder, version, OBJECTS, [chest(version, rng.uniform(-99, 99), rng.uniform(-99, 99), it) for it in stacks]
    )


def _search(small: Path, large: Path, chests: int, holding: str | None) -> float:
    """Start-up ends once a small save of another world has been searched. So this world's terrain is in the time."""
    first = worldgen.read_save(small)
    worldgen.find(first.open_world(), "chests", save=first)
    save, found = worldgen.read_save(large), []
    seconds = wall_seconds(
        lambda: found.append(worldgen.find(save.open_world(), "chests", holding=holding or (), save=save))
    )
    assert save.objects == OBJECTS and chests / 2 < found[0].stock.containers <= chests
    return seconds


if __name__ == "__main__":
    from save_writer import stocked_village

    spawn = multiprocessing.get_context("spawn")
    for version, chests in ((42, 2000), (36, 2000), (42, 20_000), (36, 20_000)):
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as fresh:
            village = stocked_village(version)
            village.seed = "other"
            paths = village.write(Path(folder, "small"), version), _write(Path(folder), version, chests)
            for holding in ("iron", None):
                runs = [fresh.submit(_search, *paths, chests, holding).result() for _ in range(RUNS)]
                report(f"version {version}, {chests:,} chests, {holding or 'all items'}", runs)
            command = "find", "chests", "--holding", "iron", "--world", paths[1]
            report("  the command for iron, whole process", (run_process(*command)[0] for _ in range(3)))
