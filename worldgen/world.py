"""A seed and everything that follows from it."""

import math
import weakref
from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.lazy import stage
from worldgen.compiled.threads import side_by_side
from worldgen.game.biomes import BY_INDEX, Biome
from worldgen.game.coordinates import AXIS_M, checked_axis, checked_point, checked_points
from worldgen.game.grid import OUTSIDE_GRID_HEIGHT_M, WORLD_RADIUS_M
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import TEMPLE, Location, find_types
from worldgen.game.tables.variants import Variant, VariantTable, as_table
from worldgen.locations.placer import Placer, VariantMap
from worldgen.reach import REACH_NAMES, reach_at, reach_grid
from worldgen.terrain import points, rows
from worldgen.terrain.parameters import parameters_of
from worldgen.terrain.waters import Rivers, Waters, generate_waters
from worldgen.variants import placements
from worldgen.variants.cells import cell_of
from worldgen.variants.placements import Placement
from worldgen.variants.sectors import Partition, Sector, partition
from worldgen.variants.shuffles import place_variants

_FLAGS = np.array(BY_INDEX, np.uint16)


class Sample(NamedTuple):
    """Terrain on a grid, indexed [z, x]. Outside the world it is Ocean at -1000 m, as on the game's own grid."""

    biomes: NDArray[np.uint8]  # Biome indices.
    heights: NDArray[np.float32]


def _read_only(array: Array) -> Any:
    """Return an array locked against writing, or the scalar that a 0-dimensional one holds."""
    array = np.asarray(array)
    array.flags.writeable = False
    return array if array.ndim else array[()]


class World:
    """A Valheim 1.0 world, exactly as the game generates it. Each stage is computed on first use and kept.

    `seed` is the seed text if it is a `str`, digits included, and the seed integer if it is an `int`. `variant_table`
    is the path of a changed table, or one from `load_variant_table`. Positions are metres, x east and z north; the
    terrain's methods take scalars or arrays, which broadcast. A world may be shared between threads.
    """

    def __init__(
        self,
        seed: str | SupportsIndex,
        worldgen_version: int = 2,
        *,
        variant_table: Iterable[Variant] | files.PathLike | None = None,
    ) -> None:
        self._seed = seed if isinstance(seed, Seed) else Seed.of(seed, worldgen_version)
        self._table = as_table(variant_table)
        self._parameters = parameters_of(self._seed.value, self._seed.worldgen_version)

    def __repr__(self) -> str:
        return f"World({self._seed.given!r}, worldgen_version={self.worldgen_version})"

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only what decides the world."""
        return {name: vars(self)[name] for name in ("_seed", "_table", "_parameters")}

    @property
    def seed(self) -> int:
        """The seed integer."""
        return self._seed.value

    @property
    def seed_text(self) -> str:
        """The seed text as given, or one that gives the seed integer when typed into the game."""
        return self._seed.text

    @property
    def worldgen_version(self) -> int:
        """0, 1 or 2. Worlds made since the Mistlands update have 2."""
        return self._seed.worldgen_version

    @property
    def variant_table(self) -> VariantTable:
        """The variants that this world places, in the game's order."""
        return self._table

    def biome(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the `Biome` at a point, or an array of flag values."""
        indices = points.biomes_at(self._parameters, *checked_points(x, z))
        return _read_only(_FLAGS[indices]) if indices.ndim else Biome.from_index(int(indices))

    def height(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the height in float32 metres. Sea level is 30; beyond the world's edge the height is -400."""
        return _read_only(self._ground(*checked_points(x, z)).height_m)

    def ground_mask(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the game's ground mask: lava in the Ashlands, soil in the Mistlands, 0 in the Deep North, else 1."""
        return _read_only(self._ground(*checked_points(x, z)).mask)

    def green_mask(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the ground mask's green channel, which is 0 outside the Deep North."""
        return _read_only(points.green_at(self._parameters, *checked_points(x, z)))

    def base_height(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the dimensionless height from which the biomes follow."""
        return _read_only(points.base_at(self._parameters, *checked_points(x, z)))

    def forest_factor(self, x: ArrayLike, z: ArrayLike) -> Any:
        """Return the forest factor. Lower is denser, and below 1.15 counts as forest."""
        return _read_only(points.forest_at(*checked_points(x, z)))

    def sample(self, xs: ArrayLike, zs: ArrayLike) -> Sample:
        """Return biomes and heights on the grid with these columns and rows; faster than asking for its points."""
        biomes, heights, _ = self._sample(checked_axis(xs), checked_axis(zs))
        return Sample(_read_only(biomes), _read_only(heights))

    def sector_at(self, x: float, z: float) -> Sector:
        """Return the sector that the game consults at a point. Within 12 m of a border its biome can differ."""
        return self.sectors[int(self._sectors_at(*checked_point(x, z)))]

    def variants_at(self, x: float, z: float) -> tuple[str, ...]:
        """Return the names of the variants at a point, in the game's order."""
        return tuple(variant.name for variant in self._carried.get(self.sector_at(x, z).number, ()))

    def star_multiplier(self, x: float, z: float) -> float:
        """Return the factor by which the variants at a point raise the chance of each star."""
        return float(self._star_multipliers[self.sector_at(x, z).number])

    def locations(self, *names: str) -> tuple[Location, ...]:
        """Return locations in the order placed: all of them, or those of some names.

        A name is a display name, a prefab, `bosses`, `traders`, or `landmarks` for those two and the start temple.
        Only as many types are placed as the names need.
        """
        return tuple(location for kind in find_types(names or "all") for location in self._placer.locations_of(kind))

    def reach(self, x: float, z: float) -> str:
        """Return how to get to a point from the start temple: `walk`, `swim` (about 100 m at most) or `boat`."""
        return REACH_NAMES[reach_at(self._reach_grid, *checked_point(x, z))]

    @property
    def rivers(self) -> Rivers:
        """Lakes, rivers and streams."""
        return self._waters.rivers

    @stage
    def biome_grid(self) -> NDArray[np.uint8]:
        """Biome indices on the game's grid, [z, x], 2048 x 2048. Sample k lies at (k - 1024) * 12 + 6 m."""
        return _read_only(rows.biome_rows(self._parameters, AXIS_M, AXIS_M))

    @stage
    def height_grid(self) -> NDArray[np.float32]:
        """Heights on the same grid; -1000 outside the world."""
        ground = rows.ground_rows(self._parameters, self._waters.discs, AXIS_M, AXIS_M, self.biome_grid)
        return _read_only(ground.height_m)

    @property
    def sector_grid(self) -> NDArray[np.int32]:
        """Sector numbers on the same grid."""
        return _read_only(self._partition.grid)

    @property
    def sectors(self) -> tuple[Sector, ...]:
        """All sectors, in the game's order."""
        return self._partition.sectors

    @stage
    def placements(self) -> tuple[Placement, ...]:
        """Every variant that the game places: in table order, and within a variant in the order made."""
        return placements.describe(self._placed, self.sectors, self.sector_grid, self._cell_heights)

    @property
    def missing_variants(self) -> tuple[str, ...]:
        """The names of the variants that this world lacks."""
        present = {variant.name for variant, _ in self._placed}
        return tuple(variant.name for variant in self._table if variant.name not in present)

    @stage
    def _waters(self) -> Waters:
        return generate_waters(self._parameters)

    @stage
    def _partition(self) -> Partition:
        biomes, _ = side_by_side(lambda: self.biome_grid, lambda: self._waters)
        return partition(biomes, self._cell_heights)

    @stage
    def _placed(self) -> list[tuple[Variant, int]]:
        return place_variants(self._table, self.seed, self._partition.measures)

    @stage
    def _carried(self) -> dict[int, list[Variant]]:
        carried: dict[int, list[Variant]] = {}
        for variant, number in self._placed:
            carried.setdefault(number, []).append(variant)
        return carried

    @stage
    def _star_multipliers(self) -> Array:
        multipliers = np.ones(len(self.sectors))
        for number, variants in self._carried.items():
            multipliers[number] = math.prod(variant.star_multiplier for variant in variants)
        return multipliers

    @stage
    def _placer(self) -> Placer:
        owner = weakref.proxy(self)  # A cycle would keep a dropped world's grids until the next full collection.
        return Placer(
            seed=self.seed,
            terrain=self._parameters,
            discs=self._waters.discs,
            biome_grid=self.biome_grid,
            height_grid=self.height_grid,
            table=self._table,
            variant_map=lambda: VariantMap(owner.sector_grid, len(owner.sectors), owner._carried),
        )

    @property
    def _start(self) -> tuple[float, float]:
        """Where players begin: at the temple, or at the centre if there is none."""
        return next(((temple.x, temple.z) for temple in self.locations(TEMPLE)), (0.0, 0.0))

    @stage
    def _reach_grid(self) -> Array:
        return reach_grid(self.height_grid, self._start)

    @stage
    def _sector_biomes(self) -> Array:
        return np.array([sector.biome.value for sector in self.sectors], np.int64)

    def _sectors_at(self, x: ArrayLike, z: ArrayLike) -> Array:
        return self.sector_grid[cell_of(z), cell_of(x)]

    def _sectors_on(self, xs: Array, zs: Array) -> Array:
        return self._sectors_at(xs, zs[:, None])

    def _ground(self, x: Array, z: Array, biomes: Array | None = None) -> points.GroundSample:
        return points.ground_at(self._parameters, self._waters.discs, x, z, biomes)

    def _sample(self, xs: Array, zs: Array, *, masks: bool = False) -> tuple[Array, Array, Array]:
        biomes = rows.biome_rows(self._parameters, xs, zs)
        return biomes, *rows.ground_rows(self._parameters, self._waters.discs, xs, zs, biomes, masks=masks)

    def _cell_heights(self, row: Array, column: Array) -> Array:
        """Return some cells of `height_grid` without computing all of it."""
        x, z = AXIS_M[column], AXIS_M[row]
        heights = self._ground(x, z, self.biome_grid[row, column]).height_m
        return np.where(x * x + z * z > WORLD_RADIUS_M**2, OUTSIDE_GRID_HEIGHT_M, heights)
