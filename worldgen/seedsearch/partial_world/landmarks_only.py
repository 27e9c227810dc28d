"""The route to a seed's landmarks, one biome at a time.

A location type draws from its biome's list of land, so it needs all water that can touch that biome, but no other
biome's heights. The route leaves out two things that nearly never matter: the streams of the Deep North, and the types
of other biomes, which could take a zone first. Source: the game's location placement, as `worldgen.locations` has it.
"""

import functools
import weakref
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import SWAMP, WHOLE_FLAGS, Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.game.positions import Position
from worldgen.game.rings import SWAMP_END_M
from worldgen.game.tables.locations import Location, LocationType
from worldgen.locations.cell_lists import CellLists, masked_cells
from worldgen.locations.placer import Placer
from worldgen.seedsearch.partial_world.biome_view import BiomeView
from worldgen.stages.island import Island, island_at
from worldgen.stages.stages import Stages, start_of
from worldgen.terrain.carving import no_discs
from worldgen.terrain.cell_ground import CellGround, are_dry
from worldgen.terrain.parameters import parameters_of


def _is_on_the_route(location_type: LocationType) -> bool:
    """Types with priority are placed first, when nearly all zones are free."""
    return location_type.priority and len(location_type.biomes) == 1 and location_type.biomes not in WHOLE_FLAGS


@functools.cache
def _tussocks() -> Array:
    """Return which cells would be dry if they were Swamp without rivers. That is the same in every world."""
    cells = np.flatnonzero(np.hypot(AXIS_M, AXIS_M[:, None]) <= max(SWAMP_END_M) + CELL_M)
    dry = np.zeros(GRID_SIZE**2, np.bool_)
    dry[cells] = are_dry(CellGround(parameters_of(0, 2), no_discs()), cells, SWAMP)
    return dry


def _are_dry(ground: CellGround, cells: Array, biome: Biome) -> Array:
    if biome != Biome.SWAMP:
        return are_dry(ground, cells, biome.index)
    dry = _tussocks()[cells]
    dry[dry] = are_dry(ground, cells[dry], SWAMP)  # Rivers only lower the ground.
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

    def _placer(self, biome: Biome) -> Placer:
        if biome not in self._placers:
            stages = self._stages
            self._placers[biome] = Placer(
                seed=stages.seed.value,
                terrain=stages.terrain,
                discs=self._ground.discs,
                zone_kinds=stages.zone_kinds,
                lists=self._lists,
                table=stages.table,
                variant_map=lambda: stages.variant_map,
                only=biome,
            )
        return self._placers[biome]

    def locations(self, types: Sequence[LocationType]) -> tuple[Location, ...]:
        if not all(map(_is_on_the_route, types)):
            return self._stages.locations(types)
        return tuple(
            location
            for location_type in types
            for location in self._placer(location_type.biomes).locations_of(location_type)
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
