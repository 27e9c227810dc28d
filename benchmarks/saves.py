"""Opening large saves: `python benchmarks/saves.py [WORLD]`. With a world, also what its save adds to `map`."""

import multiprocessing
import random
import re
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "helpers"))

from save_files import put, record
from save_writer import Played, Thing, fresh_locations, pack, village
from timing import report, run_process, wall_seconds

import worldgen

RUNS = 5
SIZES = 500_000, 1_000_000, 2_000_000, 4_000_000
PER_CHUNK = 10_000


def _mix() -> list[Thing]:
    """Return objects as a long-played world has them: mostly trees and rocks, and a fifth built."""
    rng = random.Random(0)

    def thing() -> Thing:
        x, z, kind = rng.uniform(-5000, 5000), rng.uniform(-5000, 5000), rng.random()
        if kind < 0.2:
            fields = {"floats": {"health": 400, "support": 100}, "longs": {"creator": 1}}
            return Thing("wood_floor", x / 50, z / 50, heading=22.5, **fields)
        if kind < 0.21:
            return Thing("Greyling", x, z, heading=10, vectors={"spawnpoint": (x, 35, z)}, longs={"spawntime": 1})
        return Thing(rng.choice(["Beech1", "FirTree", "Rock_4"]), x, z, heading=90, vectors={"scale": (1, 1, 1)})

    return [thing() for _ in range(PER_CHUNK)]


def write_large(folder: Path, version: int, count: int, more: Sequence[Thing] = ()) -> Path:
    """Write a save. Every 10,000 objects begin with some `more`."""
    played = Played(locations=fresh_locations(worldgen.World(Played().seed)))
    chunk = b"".join(thing.written(version) for thing in [*more, *_mix()][:PER_CHUNK])
    if version >= 40:
        return played.write(folder, version, chunks=[(10 * PER_CHUNK, 10 * chunk)] * (count // PER_CHUNK // 10))
    put(folder / "W.db", played.db(version, pack("i", count) + chunk * (count // PER_CHUNK)))
    return put(folder / "W.fwl", record(played.seed, version))


def _peak_mb() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def _open(small: Path, large: Path, count: int) -> tuple[float, float]:
    """Start-up ends once a small save has been read."""
    worldgen.read_save(small)
    before, read = _peak_mb(), []
    seconds = wall_seconds(lambda: read.append(worldgen.read_save(large)))
    assert read[0].objects == count
    return seconds, _peak_mb() - before


def _opening(version: int, count: int) -> None:
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as fresh:
        large = fresh.submit(
            write_large, Path(folder), version, count
        ).result()  # A child would inherit our peak memory.
        paths = village(version).write(Path(folder, "small"), version), large
        runs = [fresh.submit(_open, *paths, count).result() for _ in range(RUNS)]
        report(f"version {version}, {count:,} objects", (seconds for seconds, _ in runs))
        report("  memory beyond start-up", (megabytes for _, megabytes in runs), "MB")
        if count == 2_000_000:
            for command in (["save"], ["stars", "--from-save"]):
                runs = [run_process(*command, "--world", paths[1]) for _ in range(RUNS)]
                report(f"  worldgen {' '.join(command)}, whole process", (seconds for seconds, _ in runs))
                report("  its peak memory", (megabytes for _, megabytes in runs), "MB")


def _map(path: Path) -> None:
    header = worldgen.read_world(path)
    seed = "--seed-int", header.seed, "--worldgen-version", header.worldgen_version
    pairs = [(run_process("map", *seed)[0], run_process("map", "--world", path)[0]) for _ in range(3 * RUNS)]
    report("worldgen map with the seed", (by_seed for by_seed, _ in pairs))
    report("  more with --world", (by_world - by_seed for by_seed, by_world in pairs))


if __name__ == "__main__":
    for file_version, counts in ((42, SIZES), (36, SIZES), (29, [2_000_000])):
        for objects in counts:
            _opening(file_version, objects)
    for world in sys.argv[1:]:
        _map(Path(world).absolute())
