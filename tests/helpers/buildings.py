"""Random buildings for property tests."""

import numpy as np

from worldgen import Building, Piece

PREFABS = [
    "wood_pole2",
    "wood_beam",
    "wood_floor",
    "stone_wall_2x1",
    "woodiron_beam",
    "wood_roof_45",
    "blackmarble_1x1",
]


def jumble(seed, count, tilted):
    rng = np.random.default_rng(seed)
    return Building(
        Piece(
            rng.choice(PREFABS),
            rng.uniform(0, (5, 9, 3)) if tilted else rng.integers(0, (10, 9, 3)),
            rng.normal(size=4) if tilted else 90 * int(rng.integers(4)),
            rng.uniform(0.5, 1.5, 3) if tilted else (1, 1, 1),
        )
        for _ in range(count)
    )
