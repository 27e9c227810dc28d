"""`World`, the public class. Stored pickles name it both here and in `world.py`."""

from worldgen.world.world import Sample, World, open_world

__all__ = ["Sample", "World", "open_world"]
