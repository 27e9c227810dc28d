"""CPU seconds of each stage of a world, on one thread, after compiling."""

import os
from collections import defaultdict

import numpy as np
from timing import cpu_seconds, report

from worldgen import World, draw_map
from worldgen.game.coordinates import AXIS_M
from worldgen.render.png import png_bytes

SEEDS = 9


def measure(world: World) -> dict[str, float]:
    """Time one world's stages, each with the earlier ones done."""
    x, z = np.meshgrid(AXIS_M, AXIS_M)
    inside = np.hypot(x, z) <= 10500
    x, z, pictures = x[inside], z[inside], []
    times = {
        stage: cpu_seconds(lambda stage=stage: getattr(world, stage))
        for stage in ("biome_grid", "rivers", "height_grid", "sectors", "placements")
    }
    return times | {
        "biome_grid and height_grid": times["biome_grid"] + times["height_grid"],
        "the same biomes, as scattered points": cpu_seconds(lambda: world.biome(x, z)),
        "the same biomes and heights, as scattered points": cpu_seconds(lambda: world.height(x, z)),
        "drawing the map, with its own sampling": cpu_seconds(lambda: pictures.append(draw_map(world))),
        "encoding the PNG": cpu_seconds(lambda: png_bytes(np.asarray(pictures[0]))),
    }


if __name__ == "__main__":
    os.environ["WORLDGEN_THREADS"] = "1"
    measure(World(0))
    seconds = defaultdict(list)
    for seed in range(1, SEEDS + 1):
        for name, value in measure(World(seed)).items():
            seconds[name].append(value)
    for name, values in seconds.items():
        report(name, values)
