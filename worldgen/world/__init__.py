"""One seed's world. `World` is its public face, and `Stages` what the rest of the package works on."""

from worldgen.world.stages import Stages
from worldgen.world.world import Sample, World, open_world, stages_of

__all__ = ["Sample", "Stages", "World", "open_world", "stages_of"]
