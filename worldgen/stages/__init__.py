"""One seed's world, generated stage by stage, with its surface and what can be reached on it."""

from worldgen.stages.stages import Stages

__all__ = ["Stages"]
