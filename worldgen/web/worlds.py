"""The worlds that the server keeps in memory."""

import functools
import threading
from collections.abc import Mapping

from worldgen.game.seeds import Seed
from worldgen.game.tables.variants import VariantTable
from worldgen.locations.saved import SavedLocations
from worldgen.world import Stages, World, open_world, stages_of

_WITH_GRIDS = 5  # Worlds kept whole, at about 60 MB each.
_TERRAIN_ONLY = 12  # Worlds kept for tiles, at about 8 MB each.


class Worlds:
    """Tiles need only a world's rivers, so many more worlds are kept for them than with their grids."""

    def __init__(self, table: VariantTable, saved: Mapping[Seed, SavedLocations] | None = None) -> None:
        self._saved = {(seed.value, seed.worldgen_version): listed for seed, listed in (saved or {}).items()}
        self.table, self._lock = table, threading.Lock()
        self._terrain = functools.lru_cache(_TERRAIN_ONLY)(lambda value, version: Stages(Seed(value, version), table))
        self._whole = functools.lru_cache(_WITH_GRIDS)(lambda seed: open_world(seed, table, self.saved(seed)))

    def saved(self, seed: Seed) -> SavedLocations | None:
        """Return the locations of the save with which the server was started, if this is its seed."""
        return self._saved.get((seed.value, seed.worldgen_version))

    def terrain(self, seed: Seed) -> Stages:
        """Return the stages of a world, of which the caller asks only for terrain."""
        with self._lock:
            return self._terrain(seed.value, seed.worldgen_version)

    def whole(self, seed: Seed) -> World:
        """Return a world that shares its rivers with its tiles."""
        with self._lock:
            world = self._whole(seed)
        stages_of(world).take_waters_from(self.terrain(seed))
        return world
