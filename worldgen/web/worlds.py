"""The worlds that the server keeps in memory."""

import functools
import threading

from worldgen.base.errors import InputError
from worldgen.base.warning_log import warn
from worldgen.game.seeds import Seed, text_warnings
from worldgen.game.tables.variants import VariantTable
from worldgen.locations.saved import SavedLocations, location_doubts
from worldgen.stages import Stages
from worldgen.web.shelf import Shelf
from worldgen.world import World, open_world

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

    def terrain(self, seed: Seed) -> Stages:
        """Return the stages of a world, of which the caller asks only for terrain."""
        with self._lock:
            return self._terrain(seed.value, seed.worldgen_version)

    def with_locations(self, seed: Seed, saved: SavedLocations | InputError | None) -> World:
        """Return a world that shares its rivers with its tiles."""
        with self._lock:
            world = self._whole(seed, saved)
        world.stages.take_waters_from(self.terrain(seed))
        return world

    def whole(self, seed: Seed) -> World:
        """Return the world of a request that names no save, and log the doubts about it.

        If the server was started with a world of this seed, the locations are that save's.
        """
        held = self.shelf.first(seed)
        is_old = seed.worldgen_version < 2
        warn(*held.warnings if held else [*text_warnings(seed.typed), *location_doubts(None, made_before_1_0=is_old)])
        return self.with_locations(seed, held.locations if held else None)
