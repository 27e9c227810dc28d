"""The world's extent, and the game's grid of 2048 x 2048 cells on which sectors are found.

Source: SeedLab's `BiomeGrid`, a port of the game's code.
"""

WORLD_RADIUS_M = 10500.0
SEA_LEVEL_M = 30.0
LOWEST_WADED_M = SEA_LEVEL_M - 1.0  # A character starts to swim in water that is 1.1 m deep.
# The height function gives the first beyond the world's edge; the game's grid holds the second there.
OUTSIDE_HEIGHT_M = -400.0
OUTSIDE_GRID_HEIGHT_M = -1000.0

ZONE_M = 64
GRID_SIZE = 2048
CELL_M = 12
CELL_HA = CELL_M**2 / 10_000
