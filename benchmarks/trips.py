"""Trips through portals, and forecasts: `python benchmarks/trips.py`. Each trip has a save of its own."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import report, run_process, wall_seconds

import worldgen

sys.path.append(str(Path(__file__).parents[1] / "tests" / "helpers"))
from save_writer import Played, Thing, fresh_locations, portal_pair

SEEDS = [f"trip{number}" for number in range(7)]
PAIRS, STOPS, WITHIN_M = 50, 5, 6000


def write_trip(seed: str, folder: Path, *, has_hub: bool) -> tuple[Path, list[tuple[int, int]]]:
    """Write a save with a boat and portals, and return it with the stops and the goal. All lie at random on land."""
    world, rng = worldgen.World(seed), np.random.default_rng(0)
    x, z = rng.uniform(-WITHIN_M, WITHIN_M, (2, 5000)).round()
    heights_m, (temple,) = world.height(x, z), world.locations("temple")
    land = [
        (int(a), int(b)) for a, b, h in zip(x, z, heights_m, strict=True) if 32 < h < 70 and np.hypot(a, b) < WITHIN_M
    ]
    homes = [(temple.x + 30 + 5 * (n % 8), temple.z + 5 * (n // 8)) if has_hub else land.pop() for n in range(PAIRS)]
    portals = [portal for number, home in enumerate(homes, 1) for portal in portal_pair(home, land.pop(), number)]
    berth = next(leg for leg in worldgen.route(world, 9000, 0).legs if leg.mode == "sail").points[0]
    played = Played([*portals, Thing("VikingShip", *berth)], fresh_locations(world), seed=seed)
    return played.write(folder), land[: STOPS + 1]


def trips(*, has_hub: bool) -> None:
    layout = "from a hub" if has_hub else "at random"
    with tempfile.TemporaryDirectory() as folder:
        saves = [write_trip(seed, Path(folder, seed), has_hub=has_hub) for seed in SEEDS]
        for name, more in (("as given", []), ("in any order", ["--any-order"])):
            runs = [
                run_process("route", *goal, *(f"--via={x},{z}" for x, z in stops), "--world", path, *more)
                for path, (*stops, goal) in saves
            ]
            report(f"Five stops {name}, portals {layout}: whole process", (seconds for seconds, _ in runs))


def forecasts() -> None:
    jobs = {
        "a biome": lambda seed: worldgen.forecast(biome="Ocean", hours=5),
        "all biomes": lambda seed: worldgen.forecast(hours=5),
        "a position in a new world": lambda seed: worldgen.forecast(worldgen.World(seed), 300, 300, hours=5),
    }
    for name, job in jobs.items():
        job("first")
        report(f"Forecast of ten days, {name}: beyond start-up", (wall_seconds(lambda: job(seed)) for seed in SEEDS))  # noqa: B023


if __name__ == "__main__":
    forecasts()
    trips(has_hub=True)
    trips(has_hub=False)
