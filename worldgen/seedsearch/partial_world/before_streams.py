"""A seed without water, or with its rivers alone. It bounds the start island, and shows where variants will be."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.game.tables.locations import Location, LocationType
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.seedsearch.partial_world.biome_view import BiomeView
from worldgen.seedsearch.prefilter.compile_query import USUALLY_DROWNED
from worldgen.seedsearch.query.terms import DEFAULT_START_M
from worldgen.seedsearch.query.world_protocol import SuitableGround
from worldgen.stages.island import Island, cells_in_groups, entries_of, flood
from worldgen.stages.stages import Stages
from worldgen.terrain.carving import no_discs

# Where a stream crosses a river, the mean width of their discs is less, which can raise the bed a little.
_RAISED_BY_STREAMS_M = 0.5
_BETWEEN_CELLS_M = 17.0  # A location is this near a grid point of its island, and seldom much higher.


@functools.cache
def _around_the_centre() -> Array:
    return entries_of(np.flatnonzero(np.hypot(AXIS_M, AXIS_M[:, None]) <= DEFAULT_START_M))


@functools.lru_cache(maxsize=256)
def _with_spares(table: VariantTable, name: str) -> VariantTable:
    """Water can sink a sector and hand its variant on. So also place it on those that would be next."""

    def with_spares(variant: Variant) -> Variant:
        spares = 0 if variant.biomes == Biome.MOUNTAIN else 1
        if Biome.SWAMP in variant.biomes:  # A third of its sectors are sunk.
            spares = USUALLY_DROWNED + variant.max_count
        least = variant.min_count and variant.min_count + spares
        return replace(variant, min_count=least, max_count=variant.max_count + spares)

    return tuple(with_spares(variant) if variant.name == name else variant for variant in table)


class PreStreamWorld(BiomeView):
    """It does not know the start temple, so its island is all that is joined to any ground near the centre."""

    start = (0.0, 0.0)

    def __init__(self, stages: Stages, *, with_rivers: bool, with_spares: bool = True) -> None:
        super().__init__(stages, stages.river_beds.discs if with_rivers else no_discs())
        self._margin_m = _RAISED_BY_STREAMS_M if with_rivers else 0.0
        self._islands: dict[float, Island] = {}
        self._with_spares = with_spares

    def _table_for(self, name: str) -> VariantTable:
        return _with_spares(self._stages.table, name) if self._with_spares else self._stages.table

    def locations(self, types: Sequence[LocationType]) -> tuple[Location, ...]:
        """Never asked for: one wrong cell in a biome's list moves every location."""
        raise AssertionError("an outline has no locations")

    def island(self, lowest_m: float) -> Island:
        """Return land that holds the start island."""
        if lowest_m not in self._islands:
            self._islands[lowest_m] = flood(self._ground, _around_the_centre(), lowest_m - self._margin_m)
        return self._islands[lowest_m]

    def has_site(self, sites: SuitableGround, lowest_m: float) -> bool:
        island, least_m = self.island(lowest_m), sites.lowest_m - _BETWEEN_CELLS_M
        nearest_m, farthest_m = sites.ring_m[0] - _BETWEEN_CELLS_M, sites.ring_m[1] + _BETWEEN_CELLS_M
        for biome in sites.biomes if island.radius_m >= nearest_m else ():
            cells = cells_in_groups(island.groups & self.mask(biome, island.radius_m).view(np.uint16).ravel())
            distances_m = np.hypot(AXIS_M[cells // GRID_SIZE], AXIS_M[cells % GRID_SIZE])
            cells = cells[(distances_m >= nearest_m) & (distances_m <= farthest_m)]
            if len(cells) and (least_m <= SEA_LEVEL_M or self._heights_of(cells, biome).max() >= least_m):
                return True
        return False
