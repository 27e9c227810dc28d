"""Comparing our world with the map that the player's own game drew."""

from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import BY_INDEX, Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import OUTSIDE_GRID_HEIGHT_M
from worldgen.saves.location_check import reshaped_since
from worldgen.saves.map_cache import MapCache
from worldgen.saves.metadata import FIRST_ASHLANDS_VERSION
from worldgen.stages import Stages
from worldgen.terrain.minimap import minimap

_WHITE = (255, 255, 255)  # Ocean, Mountain and Deep North alike.
_COLOURS = {
    Biome.MEADOWS: (146, 167, 92),
    Biome.BLACK_FOREST: (107, 116, 63),
    Biome.SWAMP: (163, 114, 88),
    Biome.PLAINS: (231, 171, 120),
    Biome.MISTLANDS: (51, 51, 51),
    Biome.ASHLANDS: (123, 32, 32),
}
CACHE_COLOURS = np.array([_COLOURS.get(biome, _WHITE) for biome in BY_INDEX], np.uint8)

_OLD_ASHLANDS_COLOUR = (176, 49, 49)  # Before the Ashlands update.
_OLD_STEPS_PER_M = np.float32(127.5)
_OLD_HIGHEST = 65025


@dataclass(frozen=True)
class MapCacheDiff:
    """Where a cache differs, as masks on the grid. None means that the cache lacks that layer."""

    biome: Array
    height: Array | None
    known_height: Array | None  # Differences that a build before 1.0 is known to have. They are no failure.
    mask: Array | None
    other_seed: bool

    @property
    def passed(self) -> bool:
        """Whether biomes and heights agree."""
        return not (self.other_seed or self.biome.any() or (self.height is not None and self.height.any()))


def _changed_since(stages: Stages, *, before_ashlands: bool) -> Array:
    changed = reshaped_since(AXIS_M, AXIS_M[:, None], before_ashlands=before_ashlands)
    return changed & (stages.height_grid > OUTSIDE_GRID_HEIGHT_M)


def compare(stages: Stages, cache: MapCache, file_version: int | None = None) -> MapCacheDiff:
    """Compare all 4,194,304 cells."""
    ours = minimap(stages.terrain, stages.waters.discs)
    # A cache can outlive an update, so its own colours tell its age better than the world's file does.
    old_colour = cache.before_1_0 and bool((cache.colours == _OLD_ASHLANDS_COLOUR).all(axis=2).any())
    before_ashlands = old_colour or (file_version is not None and file_version < FIRST_ASHLANDS_VERSION)
    colours = CACHE_COLOURS.copy()
    if old_colour:
        colours[Biome.ASHLANDS.index] = _OLD_ASHLANDS_COLOUR
    height = known = None
    if cache.heights is not None and cache.before_1_0:
        steps = (stages.height_grid * _OLD_STEPS_PER_M).clip(0, _OLD_HIGHEST).astype(np.int32)
        gap = abs(steps - cache.heights.astype(np.int32))
        # One pass of streams moved a few heights by a float32 step; builds up to version 31 rounded within 1 cm.
        slack = 2 if old_colour or (file_version is not None and file_version <= 31) else 1
        known = (gap > 0) & ((gap <= slack) | _changed_since(stages, before_ashlands=before_ashlands))
        height = (gap > 0) & ~known
    elif cache.heights is not None:
        height = ours.heights != cache.heights
    biome = (colours[ours.biomes] != cache.colours).any(axis=2)
    mask = None if cache.mask is None else (ours.mask != cache.mask).any(axis=2)
    other_seed = cache.seed not in (None, stages.seed.value)
    return MapCacheDiff(biome=biome, height=height, known_height=known, mask=mask, other_seed=other_seed)
