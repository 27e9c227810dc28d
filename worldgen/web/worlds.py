"""The worlds that the server keeps in memory."""

import functools
import threading

from worldgen.game.seeds import Seed
from worldgen.game.tables.variants import VariantTable
from worldgen.locations.saved import SavedLocations
from worldgen.web.shelf import Shelf
from worldgen.world import Stages, World, open_world, stages_of

_WITH_GRIDS = 3  # Worlds kept whole, at about 60 MB each.
_TERRAIN_ONLY = 10  # Worlds kept for tiles, at about 8 MB each.


class Worlds:
    """Tiles need only a world's rivers, so many more worlds are kept for them than with their grids."""

    def __init__(self, table: VariantTable, shelf: Shelf) -> None:
        self.table, self.shelf, self._lock = table, shelf, threading.Lock()
        self._terrain = functools.lru_cache(_TERRAIN_ONLY)(lambda value, version: Stages(Seed(value, version), table))
        self._whole = functools.lru_cache(_WITH_GRIDS)(
            lambda seed, saved: open_world(seed, table, saved, remember=True)
        )

    def saved(self, seed: Seed) -> SavedLocations | None:
        """Return the locations of the save with which the server was started, if this is its seed."""
        held = self.shelf.first(seed)
        return held.locations if held else None

    def terrain(self, seed: Seed) -> Stages:
        """Return the stages of a world, of which the caller asks only for terrain."""
        with self._lock:
            return self._terrain(seed.value, seed.worldgen_version)

    def with_locations(self, seed: Seed, saved: SavedLocations | None) -> World:
        """Return a world that shares its rivers with its tiles."""
        with self._lock:
            world = self._whole(seed, saved)
        stages_of(world).take_waters_from(self.terrain(seed))
        return world

    def whole(self, seed: Seed) -> World:
        """Return the same for a request that names no save."""
        return self.with_locations(seed, self.saved(seed))
