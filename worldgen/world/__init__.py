"""`World`, the public class. Stored pickles name it both here and in `world.py`."""

from worldgen.world.world import Sample, World

__all__ = ["Sample", "World"]
