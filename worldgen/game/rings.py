"""How far from the world's centre each biome can lie. The terrain is generated from these limits.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from typing import NamedTuple

from worldgen.game.biomes import Biome


class Ring(NamedTuple):
    """The distances between which a biome's patches lie. The start waves by `WOBBLE_M`; the end does not."""

    start_m: float
    end_m: float


WOBBLE_M = 100.0  # How far a wavy border strays from its circle, to either side.

BLACK_FOREST_RING = Ring(start_m=600.0, end_m=6000.0)
PLAINS_RING = Ring(start_m=3000.0, end_m=8000.0)
MISTLANDS_RING = Ring(start_m=6000.0, end_m=10000.0)
MEADOWS_END_M = 5000.0  # This border waves too. Beyond it, land that no other biome claims is Black Forest.

SWAMP_START_M = 2000.0  # Neither of the Swamp's borders waves.
SWAMP_END_M = (8000.0, 8000.0, 6000.0)  # By world-gen version.

# Within this distance high ground is held below the height of a mountain. It is let go over the last `MOUNTAIN_RISE_M`.
MOUNTAIN_GAP_M = (1500.0, 1000.0, 1000.0)  # By world-gen version.
MOUNTAIN_RISE_M = 400.0

# The Ashlands lie outside a wavy circle that is centred this far north; the Deep North outside one as far south.
BORDER_CENTRE_M = 4000.0
BORDER_RADIUS_M = 12000.0

# In no world does a biome come nearer to the centre than this.
NEAREST_M = {
    Biome.MEADOWS: 0.0,
    Biome.OCEAN: 0.0,
    Biome.BLACK_FOREST: BLACK_FOREST_RING.start_m - WOBBLE_M,
    Biome.MOUNTAIN: min(MOUNTAIN_GAP_M) - MOUNTAIN_RISE_M,
    Biome.SWAMP: SWAMP_START_M,
    Biome.PLAINS: PLAINS_RING.start_m - WOBBLE_M,
    Biome.MISTLANDS: MISTLANDS_RING.start_m - WOBBLE_M,
    Biome.ASHLANDS: BORDER_RADIUS_M - BORDER_CENTRE_M - WOBBLE_M,
    Biome.DEEP_NORTH: BORDER_RADIUS_M - BORDER_CENTRE_M - WOBBLE_M,
}
