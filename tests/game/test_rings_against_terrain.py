"""A search is refused by `NEAREST_M` without looking at any world, so it must hold for all of them."""

import numpy as np

from worldgen import Biome, World
from worldgen.game.coordinates import AXIS_M
from worldgen.game.rings import NEAREST_M


def test_no_biome_comes_nearer_than_its_limit_and_each_comes_close():
    distances_m, nearest_m = np.hypot(AXIS_M, AXIS_M[:, None], dtype=float), dict.fromkeys(Biome, np.inf)
    for seed in range(30):
        grid = World(seed, seed % 3).biome_grid
        for biome in Biome:
            nearest_m[biome] = distances_m[grid == biome.index].min(initial=nearest_m[biome])
    gaps_m = {biome: nearest_m[biome] - NEAREST_M[biome] for biome in Biome}
    assert min(gaps_m.values()) >= 0
    # Only very high ground is Mountain where its cap begins to lift, and the sea is seldom deep at the centre.
    assert {biome for biome, gap_m in gaps_m.items() if gap_m > 12} <= {Biome.MOUNTAIN, Biome.OCEAN}
    assert gaps_m[Biome.MOUNTAIN] < 100
