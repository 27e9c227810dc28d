"""The route to a seed's locations, from as few biomes as will do.

A location type draws from its biome's list of land, so it needs all water that can touch that biome. The route leaves
out two things that nearly never matter. One is the streams of the Deep North. The other is types that could take a
zone first: for a landmark those of all other biomes, and for a later type those beyond the moats.

Source: the game's location placement, as `worldgen.locations` has it.
"""

import functools
import weakref
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.lazy import cached_once
from worldgen.game.biomes import SWAMP, Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.game.positions import Position
from worldgen.game.rings import SWAMP_END_M
from worldgen.game.tables.locations import Location, LocationType, location_types
from worldgen.game.tables.variants import Variant
from worldgen.locations.cell_lists import CellLists, masked_cells
from worldgen.locations.placer import Placer, VariantMap
from worldgen.seedsearch.partial_world.biome_view import BiomeView
from worldgen.stages.island import Island, island_at
from worldgen.stages.stages import Stages, start_of
from worldgen.terrain.carving import no_discs
from worldgen.terrain.cell_ground import CellGround, are_dry, near_water
from worldgen.terrain.parameters import parameters_of

_WITHIN_MOATS = ~(Biome.ASHLANDS | Biome.DEEP_NORTH)


def _biomes_for(location_type: LocationType) -> Biome:
    """Return the biomes whose types are placed before one. Those with priority come when nearly all zones are free."""
    return location_type.biomes if location_type.priority and len(location_type.biomes) == 1 else _WITHIN_MOATS


@functools.cache
def _tussocks() -> Array:
    """Return which cells would be dry if they were Swamp without rivers. That is the same in every world."""
    cells = np.flatnonzero(np.hypot(AXIS_M, AXIS_M[:, None]) <= max(SWAMP_END_M) + CELL_M)
    dry = np.zeros(GRID_SIZE**2, np.bool_)
    dry[cells] = are_dry(CellGround(parameters_of(0, 2), no_discs()), cells, SWAMP)
    return dry


def _are_dry(ground: CellGround, cells: Array, biome: Biome) -> Array:
    """Without water, all of the Mountain is dry, and of the Swamp its tussocks. Water only lowers the ground."""
    if biome not in Biome.SWAMP | Biome.MOUNTAIN:
        return are_dry(ground, cells, biome.index)
    dry = _tussocks().take(cells) if biome == Biome.SWAMP else np.ones(len(cells), np.bool_)
    in_doubt = np.flatnonzero(dry & near_water(ground.discs, cells))
    dry[in_doubt] = are_dry(ground, cells.take(in_doubt), biome.index)
    return dry


class LandmarksOnlyWorld(BiomeView):
    """A seed with its rivers and its first pass of streams."""

    def __init__(self, stages: Stages) -> None:
        super().__init__(stages, stages.first_streams.discs)
        owner = weakref.proxy(self)  # A cycle would keep each seed's water until the next full collection.
        self._lists = CellLists(
            lambda biome: masked_cells(owner.mask(biome)), functools.partial(_are_dry, self._ground)
        )
        self._placers: dict[Biome, Placer] = {}
        self._islands: dict[float, Island] = {}

    @cached_once
    def variant_map(self) -> VariantMap:
        """The sectors of the variants that add or block locations. All other ground counts as sector 0."""
        grid, variants_by_sector = np.zeros((GRID_SIZE, GRID_SIZE), np.int32), dict[int, list[Variant]]()
        adding = {location_type.variant for location_type in location_types()}
        for variant in (it for it in self._stages.table if it.blocked_locations or it.name in adding):
            for patch in self.variant_sectors(variant.name):
                number = int(grid.flat[patch.cells[0]]) or len(variants_by_sector) + 1
                grid.put(patch.cells, number)
                variants_by_sector.setdefault(number, []).append(variant)
        return VariantMap(grid, len(variants_by_sector) + 1, variants_by_sector)

    def _placer(self, biomes: Biome) -> Placer:
        if biomes not in self._placers:
            stages, owner = self._stages, weakref.proxy(self)
            self._placers[biomes] = Placer(
                seed=stages.seed.value,
                terrain=stages.terrain,
                discs=self._ground.discs,
                lists=self._lists,
                table=stages.table,
                variant_map=lambda: owner.variant_map,
                only=biomes,
            )
        return self._placers[biomes]

    def locations(self, types: Sequence[LocationType]) -> tuple[Location, ...]:
        if not all(location_type.biomes in _WITHIN_MOATS for location_type in types):
            return self._stages.locations(types)
        return tuple(
            location
            for location_type in types
            for location in self._placer(_biomes_for(location_type)).locations_of(location_type)
        )

    @property
    def start(self) -> Position:
        return start_of(self.locations)

    def island(self, lowest_m: float) -> Island:
        if lowest_m not in self._islands:
            self._islands[lowest_m] = island_at(self._ground, self.start, lowest_m)
        return self._islands[lowest_m]


class ExactPartialWorld(BiomeView):
    """A seed with all its water. It differs from its world only in finding a biome's sectors sooner."""

    def __init__(self, stages: Stages) -> None:
        super().__init__(stages, stages.waters.discs)

    def locations(self, types: Sequence[LocationType]) -> tuple[Location, ...]:
        return self._stages.locations(types)

    @property
    def start(self) -> Position:
        return self._stages.start

    def island(self, lowest_m: float) -> Island:
        return self._stages.island(lowest_m)
