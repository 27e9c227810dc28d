"""Which seeds have the same land.

Coasts and mountains are a window on one master map, and a seed's two offsets say where the window lies. So seeds whose
offsets lie close together have one landmass, shifted by that distance. Their rivers, locations and variants differ.
"""

import math

from worldgen.terrain.parameters import parameters_of

SAME_LAND_M = 2000  # A large start island reaches about this far from the start.
ALIKE_M = 250  # One seed in 2,000 lies this near to a given one.

Offsets = tuple[int, int]


def offsets_of(seed: int) -> Offsets:
    terrain = parameters_of(seed, 2)  # They are the same in every world-gen version.
    return terrain.offset_x, terrain.offset_z


def are_near(one: Offsets, other: Offsets, limit_m: float = SAME_LAND_M) -> bool:
    return math.dist(one, other) < limit_m
