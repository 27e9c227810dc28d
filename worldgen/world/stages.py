"""The stages in which a world is generated, each computed on first use and kept."""

import math
import weakref
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen.base.arrays import Array, read_only
from worldgen.base.lazy import stage
from worldgen.compiled.threads import side_by_side
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import OUTSIDE_GRID_HEIGHT_M, WORLD_RADIUS_M
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import TEMPLE, Location, LocationType, find_types
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.locations.placer import Placer, VariantMap
from worldgen.terrain import points, rows
from worldgen.terrain.parameters import parameters_of
from worldgen.terrain.waters import Waters, generate_waters
from worldgen.variants.cells import cell_of
from worldgen.variants.placements import Placement, describe
from worldgen.variants.sectors import Partition, Sector, partition
from worldgen.variants.shuffles import place_variants
from worldgen.world.reach import REACH_NAMES, reach_at, reach_grid


class Stages:
    """What the package knows of one world. Unlike `World` it checks no input, and may change between releases."""

    def __init__(self, seed: Seed, table: VariantTable) -> None:
        self.seed, self.table = seed, table
        self.terrain = parameters_of(seed.value, seed.worldgen_version)

    @stage
    def waters(self) -> Waters:
        """Lakes, rivers and streams, which every height needs."""
        return generate_waters(self.terrain)

    def take_waters_from(self, other: "Stages") -> None:
        """Use the waters of another world of the same seed and version, instead of generating them again."""
        assert other.terrain == self.terrain
        self.waters = other.waters

    @stage
    def biome_grid(self) -> NDArray[np.uint8]:
        """Biome indices on the game's grid, [z, x]."""
        return read_only(rows.biome_rows(self.terrain, AXIS_M, AXIS_M))

    @stage
    def height_grid(self) -> NDArray[np.float32]:
        """Heights on the same grid."""
        return read_only(rows.ground_rows(self.terrain, self.waters.discs, AXIS_M, AXIS_M, self.biome_grid).height_m)

    @stage
    def partition(self) -> Partition:
        """The biome grid, cut into sectors."""
        biomes, _ = side_by_side(lambda: self.biome_grid, lambda: self.waters)
        return partition(biomes, self.cell_heights)

    @property
    def sector_grid(self) -> NDArray[np.int32]:
        """Sector numbers on the game's grid."""
        return self.partition.grid

    @property
    def sectors(self) -> tuple[Sector, ...]:
        """All sectors, by number."""
        return self.partition.sectors

    @stage
    def sector_biomes(self) -> Array:
        """Each sector's biome, as its flag value."""
        return np.array([sector.biome.value for sector in self.sectors], np.int64)

    @stage
    def placed(self) -> list[tuple[Variant, int]]:
        """Each variant that the game places, with its sector's number."""
        return place_variants(self.table, self.seed.value, self.partition.measures)

    @stage
    def carried(self) -> dict[int, list[Variant]]:
        """The variants of each sector that has any, by its number."""
        carried: dict[int, list[Variant]] = {}
        for variant, number in self.placed:
            carried.setdefault(number, []).append(variant)
        return carried

    @stage
    def placements(self) -> tuple[Placement, ...]:
        """The full record of each that is `placed`."""
        return describe(self.placed, self.sectors, self.sector_grid, self.cell_heights)

    @stage
    def star_multipliers(self) -> Array:
        """Each sector's factor on the chance of a star: the product of its variants' factors."""
        multipliers = np.ones(len(self.sectors))
        for number, variants in self.carried.items():
            multipliers[number] = math.prod(variant.star_multiplier for variant in variants)
        return multipliers

    @stage
    def placer(self) -> Placer:
        """The locations, which it places as far as they are asked for."""
        owner = weakref.proxy(self)  # A cycle would keep a dropped world's grids until the next full collection.
        return Placer(
            seed=self.seed.value,
            terrain=self.terrain,
            biome_grid=self.biome_grid,
            height_grid=self.height_grid,
            discs=self.waters.discs,
            table=self.table,
            variant_map=lambda: VariantMap(owner.sector_grid, len(owner.sectors), owner.carried),
        )

    @property
    def start(self) -> tuple[float, float]:
        """Where players begin: at the temple, or at the centre if there is none."""
        return next(((temple.x, temple.z) for temple in self.locations(find_types(TEMPLE))), (0.0, 0.0))

    @stage
    def reach_grid(self) -> Array:
        """How each cell of the game's grid is reached from the start."""
        return reach_grid(self.height_grid, self.start)

    def locations(self, kinds: Iterable[LocationType]) -> tuple[Location, ...]:
        """Return the locations of some types."""
        return tuple(location for kind in kinds for location in self.placer.locations_of(kind))

    def reach_at(self, x: float, z: float) -> str:
        """Return how a position is reached from the start: `walk`, `swim` or `boat`."""
        return REACH_NAMES[reach_at(self.reach_grid, x, z)]

    def sector_at(self, x: float, z: float) -> Sector:
        """Return the sector that the game consults at a position."""
        return self.sectors[int(self.sectors_at(x, z))]

    def sectors_at(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Return the numbers of the sectors at some positions."""
        return self.sector_grid[cell_of(z), cell_of(x)]

    def sectors_on(self, xs: Array, zs: Array) -> Array:
        """Return the sector numbers on the grid with these columns and rows, [z, x]."""
        return self.sectors_at(xs, zs[:, None])

    def variants_of(self, sector_number: int) -> list[Variant]:
        """Return the variants that a sector carries, in the game's order."""
        return self.carried.get(sector_number, [])

    def ground_at(self, x: Array, z: Array, biomes: Array | None = None) -> points.GroundSample:
        """Return the ground at float32 positions: that of the biome there, or of the given biome indices."""
        return points.ground_at(self.terrain, self.waters.discs, x, z, biomes)

    def sample(self, xs: Array, zs: Array, *, masks: bool = False) -> tuple[Array, points.GroundSample]:
        """Return the biome indices and the ground on the grid with these float32 columns and rows."""
        biomes = rows.biome_rows(self.terrain, xs, zs)
        return biomes, rows.ground_rows(self.terrain, self.waters.discs, xs, zs, biomes, masks=masks)

    def cell_heights(self, row: Array, column: Array) -> Array:
        """Return some cells of `height_grid` without computing all of it."""
        x, z = AXIS_M[column], AXIS_M[row]
        heights = self.ground_at(x, z, self.biome_grid[row, column]).height_m
        return np.where(x * x + z * z > WORLD_RADIUS_M**2, OUTSIDE_GRID_HEIGHT_M, heights)
