"""The stages in which a world is generated, each computed on first use and kept.

Kernels that a map does not need are imported on first use, since an install from source compiles all that is imported.
"""

import math
import weakref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen.base.arrays import Array, read_only
from worldgen.base.errors import InputError
from worldgen.base.lazy import cached_once
from worldgen.compiled.threads import side_by_side
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import types_by_name
from worldgen.game.coordinates import AXIS_M, checked_points
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import TEMPLE, Location, LocationType, location_types
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.zones import ZONE_REACH, borders_m, by_corner
from worldgen.locations.cell_lists import CellLists, biome_cells
from worldgen.locations.placer import LocationCache, Placer, VariantMap
from worldgen.locations.saved import SavedLocations
from worldgen.terrain.grid_biomes import ANY_BIOME, NO_BASE, BiomesAndBase, biomes_on_grid
from worldgen.terrain.grid_heights import ground_rows
from worldgen.terrain.heights import GroundSample
from worldgen.terrain.parameters import parameters_of
from worldgen.terrain.waters import FirstStreams, RiverBeds, Waters, finish_waters, trace_first_streams, trace_rivers
from worldgen.variants.assign import place_variants
from worldgen.variants.cells import cell_of
from worldgen.variants.sector_cells import Heights, Placement, SectorCells, SectorCellsByNumber, describe
from worldgen.variants.sectors import Partition, Sector, partition

if TYPE_CHECKING:
    from worldgen.stages.island import Island
    from worldgen.terrain.cell_ground import CellGround

_FAR_BIOMES = Biome.MISTLANDS | Biome.ASHLANDS | Biome.DEEP_NORTH
_FIRST_FAR_TYPE = next(location_type.order for location_type in location_types() if location_type.biomes & _FAR_BIOMES)


def start_of(locations: Callable[[Sequence[LocationType]], Sequence[Location]]) -> Position:
    """Return where players begin: at the temple, or at the centre if there is none."""
    return next(((temple.x, temple.z) for temple in locations(types_by_name()[TEMPLE])), (0.0, 0.0))


class Stages:
    """One whole world, without fog. Unlike `World` it checks no input.

    `saved` is the locations of its save, or why they cannot be read. With `cache_locations`, the locations that it
    places are kept on disk for later runs.
    """

    def __init__(
        self,
        seed: Seed,
        table: VariantTable,
        saved: SavedLocations | InputError | None = None,
        *,
        cache_locations: bool = False,
    ) -> None:
        self.seed, self.table = seed, table
        self.saved = None if isinstance(saved, InputError) else saved
        self.locations_error = saved if isinstance(saved, InputError) else None
        self.location_cache = LocationCache(seed, table) if cache_locations else None
        self.terrain = parameters_of(seed.value, seed.worldgen_version)
        owner = weakref.proxy(self)  # A cycle would keep a dropped world's grids until the next full collection.
        self._heights_of: Heights = lambda cells, biome: owner.cell_heights(cells, biome.index)
        self._base_grid = NO_BASE  # Kept from the biomes until all heights are known.
        self._islands: dict[float, Island] = {}
        self._waters_from: Stages | None = None

    @property
    def before_1_0(self) -> bool:
        """Whether this is a world as the game had it before 1.0: that of such a save, opened without variants."""
        return bool(self.saved and not self.saved.laid_out_in_1_0 and not self.table)

    @cached_once
    def river_beds(self) -> RiverBeds:
        """Lakes and rivers."""
        return trace_rivers(self.terrain)

    @cached_once
    def first_streams(self) -> FirstStreams:
        """Lakes, rivers, and the streams outside the Deep North."""
        return trace_first_streams(self.terrain, self.river_beds)

    @cached_once
    def waters(self) -> Waters:
        """Lakes, rivers and streams, which every height needs."""
        return self._waters_from.waters if self._waters_from else finish_waters(self.terrain, self.first_streams)

    def take_waters_from(self, other: "Stages") -> None:
        """Use the waters of another world of the same seed and version, instead of generating them again."""
        assert other.terrain == self.terrain
        self._waters_from = other

    def with_variants(
        self,
        table: VariantTable,
        assignments: list[tuple[Variant, int]] | None = None,
        saved: SavedLocations | None = None,
    ) -> "Stages":
        """Return a world of the same terrain with other variants: where `assignments` says, or else the game would."""
        other = Stages(self.seed, table, saved)
        other.take_waters_from(self)
        other.height_grid, other.biome_grid, other.partition = self.height_grid, self.biome_grid, self.partition
        if assignments is not None:
            other.assignments = assignments
        return other

    @cached_once
    def biome_grid(self) -> NDArray[np.uint8]:
        """Biome indices on the game's grid, [z, x]."""
        biomes, self._base_grid = biomes_on_grid(self.terrain, AXIS_M, AXIS_M)
        return read_only(biomes)

    @cached_once
    def height_grid(self) -> NDArray[np.float32]:
        """Heights on the game's grid, [z, x]."""
        lowland = BiomesAndBase(self._biomes_beside_waters(), self._base_grid)
        heights_m = ground_rows(self.terrain, self.waters.discs, AXIS_M, AXIS_M, lowland).height_m
        self._base_grid = NO_BASE
        return read_only(heights_m)

    @cached_once
    def partition(self) -> Partition:
        """The biome grid, cut into sectors."""
        return partition(self._biomes_beside_waters(), self.cell_heights)

    def _biomes_beside_waters(self) -> NDArray[np.uint8]:
        """Return `biome_grid`, having made the waters at the same time."""
        return side_by_side(lambda: self.biome_grid, lambda: self.waters)[0]

    @property
    def sector_grid(self) -> NDArray[np.int32]:
        return self.partition.grid

    @property
    def sectors(self) -> tuple[Sector, ...]:
        return self.partition.sectors

    @cached_once
    def sector_biomes(self) -> Array:
        """Each sector's biome, as its flag value."""
        return np.array([sector.biome.value for sector in self.sectors], np.int64)

    @cached_once
    def assignments(self) -> list[tuple[Variant, int]]:
        """Each variant that the game places, with its sector's number."""
        return place_variants(self.table, self.seed.value, self.partition.measures)

    @cached_once
    def variants_by_sector(self) -> dict[int, list[Variant]]:
        """The variants of each sector that has any, by its number."""
        by_sector: dict[int, list[Variant]] = {}
        for variant, number in self.assignments:
            by_sector.setdefault(number, []).append(variant)
        return by_sector

    @cached_once
    def placements(self) -> tuple[Placement, ...]:
        """The full record of each of the `assignments`."""
        return tuple(describe(variant, self.patches[number]) for variant, number in self.assignments)

    @cached_once
    def star_multipliers(self) -> Array:
        """Each sector's factor on the chance of a star: the product of its variants' factors."""
        multipliers = np.ones(len(self.sectors))
        for number, variants in self.variants_by_sector.items():
            multipliers[number] = math.prod(variant.star_multiplier for variant in variants)
        return multipliers

    @cached_once
    def zone_corners(self) -> Array:
        """The sectors at the corners of every zone, [z, x, corner]. Zone 0 is at `ZONE_REACH`."""
        return self.corners_in(self.sector_grid)

    @staticmethod
    def corners_in(grid: Array) -> Array:
        """Return what the game's grid holds at the corners of every zone."""
        cells = cell_of(borders_m(-ZONE_REACH, 2 * ZONE_REACH + 1))
        return read_only(by_corner(grid[cells[:, None], cells]))

    @property
    def variant_map(self) -> VariantMap:
        return VariantMap(self.sector_grid, len(self.sectors), self.variants_by_sector)

    @cached_once
    def placer(self) -> Placer:
        """The locations that follow from the seed, which it places as far as they are asked for."""
        owner = weakref.proxy(self)
        return Placer(
            seed=self.seed.value,
            terrain=self.terrain,
            discs=self.waters.discs,
            lists=CellLists(
                lambda biome: biome_cells(owner.biome_grid, biome.index),
                lambda cells, biome: owner.are_dry(cells, biome),
            ),
            table=self.table,
            variant_map=lambda: owner.variant_map,
            progress=self.location_cache.recall() if self.location_cache else None,
        )

    @cached_once
    def start(self) -> Position:
        return start_of(self.locations)

    @property
    def _cell_ground(self) -> "CellGround":
        from worldgen.terrain.cell_ground import CellGround

        return CellGround(self.terrain, self.waters.discs, base=self._base_grid)

    @cached_once
    def swim_grid(self) -> Array:
        """The widest swim on the way from the start to each cell of the game's grid."""
        from worldgen.stages.reach import swim_grid

        return swim_grid(self.height_grid, self.start)

    def island(self, lowest_m: float) -> "Island":
        """Return all that is joined to the start by ground at or above a height."""
        from worldgen.stages.island import island_at

        if lowest_m not in self._islands:
            self._islands[lowest_m] = island_at(self._cell_ground, self.start, lowest_m)
        return self._islands[lowest_m]

    def placer_for(self, types: Sequence[LocationType]) -> Placer:
        """Return `placer`. If some types need nearly all heights, finding all is quicker than biome by biome."""
        last = max((location_type.order for location_type in types), default=0)
        if last >= _FIRST_FAR_TYPE:
            _ = self.height_grid
            self.placer.prepare(last)
        if self.location_cache:
            self.location_cache.place_and_keep(self.placer, last)
        return self.placer

    def location_source(self, types: Sequence[LocationType]) -> Placer | SavedLocations:
        """Return what knows the world's locations of some types: its save, or else the seed.

        A played world's locations need not be the seed's. So if its save is lost, only the temple is predicted.
        """
        if self.locations_error and not set(types) <= set(types_by_name()[TEMPLE]):
            raise self.locations_error.with_traceback(None)
        return self.saved or self.placer_for(types)

    def locations(self, types: Sequence[LocationType]) -> tuple[Location, ...]:
        """Return the locations of some types. With all types come those of a save that are of none."""
        source = self.location_source(types)
        found = [location for location_type in types for location in source.locations_of(location_type)]
        if self.saved and len(types) == len(location_types()):
            found += self.saved.of_unknown_types()
        return tuple(found)

    @cached_once
    def patches(self) -> SectorCellsByNumber:
        return SectorCellsByNumber(self.partition.measures, self.partition.runs, self._heights_of)

    def variant_sectors(self, name: str) -> list[SectorCells]:
        return [self.patches[number] for variant, number in self.assignments if variant.name == name]

    def biome_sectors(self, biome: Biome) -> list[SectorCells]:
        return self.patches.of_biome(biome)

    def sector_at(self, x: float, z: float) -> Sector:
        """Return the sector that the game consults at a position."""
        return self.sectors[int(self.sectors_at(x, z))]

    def sectors_at(self, x: ArrayLike, z: ArrayLike) -> Array:
        return self.sector_grid[cell_of(z), cell_of(x)]

    def sectors_on(self, xs: Array, zs: Array) -> Array:
        """Return the sector numbers on the grid with these columns and rows, [z, x]."""
        return self.sectors_at(xs, zs[:, None])

    def variants_of(self, sector_number: int) -> list[Variant]:
        """Return the variants that a sector carries, in the game's order."""
        return self.variants_by_sector.get(sector_number, [])

    def biome_at(self, x: float, z: float) -> Biome:
        from worldgen.terrain.points import biomes_at

        return Biome.from_index(int(biomes_at(self.terrain, *checked_points(x, z))))

    def ground_at(self, x: Array, z: Array, biomes: Array | None = None) -> GroundSample:
        """Return the ground at float32 positions: that of the biome there, or of the given biome indices."""
        from worldgen.terrain.points import ground_at

        return ground_at(self.terrain, self.waters.discs, x, z, biomes)

    def sample(self, xs: Array, zs: Array, *, masks: bool = False) -> tuple[Array, GroundSample]:
        """Return the biome indices and the ground on the grid with these float32 columns and rows."""
        lowland = biomes_on_grid(self.terrain, xs, zs)
        return lowland.biomes, ground_rows(self.terrain, self.waters.discs, xs, zs, lowland, masks=masks)

    def cell_heights(self, cells: Array, biome: int = ANY_BIOME) -> Array:
        """Return some cells of `height_grid`, given as row * 2048 + column, without computing all of it."""
        if "height_grid" in vars(self):
            return self.height_grid.take(cells)
        from worldgen.terrain.cell_ground import cell_heights

        return cell_heights(self._cell_ground, cells, biome)

    def are_dry(self, cells: Array, biome: Biome) -> Array:
        """Return which of some cells of one biome are land."""
        if "height_grid" in vars(self):
            return self.cell_heights(cells) >= SEA_LEVEL_M
        from worldgen.terrain.cell_ground import are_dry

        return are_dry(self._cell_ground, cells, biome.index)
