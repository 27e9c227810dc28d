"""`find`, `route` and `sites`: `python benchmarks/planning.py`. Each job starts from a new seed."""

from timing import report, run_process, wall_seconds

import worldgen

SEEDS = range(1, 8)
JOBS = {
    "The ten nearest silver veins": (lambda world: worldgen.find(world, "silver"), ["find", "silver"]),
    "All copper and silver": (
        lambda world: worldgen.find(world, "copper", "silver", within_m=30_000),
        ["find", "copper", "silver", "--within", 30_000],
    ),
    "A route across the world": (
        lambda world: worldgen.route(world, 9500, 1500, origin=(-9500, -1500)),
        ["route", 9500, 1500, "--from", -9500, -1500],
    ),
    "Sites of the whole world": (worldgen.sites, ["sites"]),
}

if __name__ == "__main__":
    for name, (_, command) in JOBS.items():
        runs = [run_process(*command, "--seed-int", seed) for seed in SEEDS]
        report(f"{name}: whole process", (seconds for seconds, _ in runs))
        report("  its peak memory", (megabytes for _, megabytes in runs), "MB")
    for name, (job, _) in JOBS.items():
        job(worldgen.World(0))
        report(f"{name}: beyond start-up", (wall_seconds(lambda: job(worldgen.World(seed))) for seed in SEEDS))  # noqa: B023
