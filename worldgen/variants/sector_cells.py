"""A sector with its cells and their heights, each worked out when it is asked for; and a variant's placement on one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.lazy import cached_once
from worldgen.game.biomes import BY_INDEX, WHOLE_FLAGS, Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_HA, GRID_SIZE, OUTSIDE_GRID_HEIGHT_M, SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.game.tables.variants import Variant
from worldgen.variants.cells import cells_in_runs, innermost
from worldgen.variants.sectors import SectorRuns

Heights = Callable[[Array, Biome], Array]  # Of cells in one biome, given as row * 2048 + column.


@dataclass(frozen=True, eq=False)
class SectorCells:
    """One sector, as runs of cells in scan order."""

    number: int
    biome: Biome
    centre: Position
    distance_m: float  # From the world's centre to the sector's.
    run_starts: Array
    run_lengths: Array
    heights_of: Heights

    @property
    def size_ha(self) -> float:
        """The sector's area, flooded parts included."""
        return round(int(self.run_lengths.sum()) * CELL_HA, 4)

    @cached_once
    def cells(self) -> Array:
        """The sector's cells, as row * 2048 + column."""
        return cells_in_runs(self.run_starts, self.run_lengths)

    @cached_once
    def points(self) -> tuple[Array, Array]:
        """The x and the z of each cell."""
        rows, columns = np.divmod(self.cells, GRID_SIZE)
        return AXIS_M[columns].astype(np.float64), AXIS_M[rows].astype(np.float64)

    def points_where(self, chosen: Array) -> tuple[Array, Array]:
        x, z = self.points
        return x[chosen], z[chosen]

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The x and the z of its south-west corner, and then of its north-east one."""
        first_columns = self.run_starts % GRID_SIZE
        west, east = int(first_columns.min()), int((first_columns + self.run_lengths).max()) - 1
        if east >= GRID_SIZE:  # The Ocean's runs go on from one row into the next.
            west, east = 0, GRID_SIZE - 1
        south, north = self.run_starts[0] // GRID_SIZE, (self.run_starts[-1] + self.run_lengths[-1] - 1) // GRID_SIZE
        return float(AXIS_M[west]), float(AXIS_M[south]), float(AXIS_M[east]), float(AXIS_M[north])

    @cached_once
    def heights_m(self) -> Array:
        return self.heights_of(self.cells, self.biome)

    @property
    def is_land(self) -> Array:
        return self.heights_m >= SEA_LEVEL_M

    @property
    def in_world(self) -> Array:
        """Which cells lie inside the world's edge. The Ocean has others."""
        return self.heights_m > OUTSIDE_GRID_HEIGHT_M

    @property
    def land_ha(self) -> float:
        return round(int(self.is_land.sum()) * CELL_HA, 4)

    @property
    def is_usable(self) -> Array:
        """Which cells a player can use: its land, or in the Ocean all that lie in the world."""
        return self.in_world if self.biome == Biome.OCEAN else self.is_land

    @property
    def usable_ha(self) -> float:
        return round(int(self.is_usable.sum()) * CELL_HA, 4)

    def is_one_piece_from(self, lowest_m: float) -> bool:
        """Return whether all its cells are joined side to side, and none lies below a height."""
        return self.biome not in WHOLE_FLAGS and bool(self.heights_m.min() >= lowest_m)

    def innermost_of(self, chosen: Array) -> Array:
        """Return the positions in `cells` of those that lie deepest among some chosen ones."""
        positions = np.flatnonzero(chosen)
        return positions[innermost(*np.divmod(self.cells[positions], GRID_SIZE))]

    def point(self, position: int) -> Position:
        """Return where one of `cells` lies."""
        x, z = self.points
        return float(x[position]), float(z[position])

    @cached_once
    def go_to(self) -> Position:
        """A point well inside it, on dry land if it has any."""
        inner = self.innermost_of(self.is_land if self.is_land.any() else self.in_world)
        return self.point(inner[np.argmax(self.heights_m[inner])])


class SectorCellsByNumber:
    """A world's sectors by number. Each `SectorCells` is made when it is first asked for."""

    def __init__(self, measures: Array, runs: SectorRuns, heights_of: Heights) -> None:
        order = np.argsort(runs.numbers.astype(np.uint16), kind="stable")  # Numbers of 16 bits sort ten times faster.
        self._starts, self._lengths = runs.starts[order], runs.lengths[order]
        self._first_runs = np.searchsorted(runs.numbers[order], np.arange(len(measures) + 1))
        self._measures, self._heights_of = measures[["biome", "centre_x", "centre_z", "distance_m"]], heights_of
        self._made: dict[int, SectorCells] = {}

    def __getitem__(self, number: int) -> SectorCells:
        if number not in self._made:
            biome, x, z, distance_m = self._measures[number].item()
            runs = slice(self._first_runs[number], self._first_runs[number + 1])
            self._made[number] = SectorCells(
                number=number,
                biome=BY_INDEX[biome],
                centre=(x, z),
                distance_m=distance_m,
                run_starts=self._starts[runs],
                run_lengths=self._lengths[runs],
                heights_of=self._heights_of,
            )
        return self._made[number]

    def of_biome(self, biome: Biome) -> list[SectorCells]:
        return [self[number] for number in np.flatnonzero(self._measures["biome"] == biome.index).tolist()]


@dataclass(frozen=True)
class Placement:
    """One variant on one sector. A sector can carry several."""

    variant: str
    sector: int
    biome: Biome
    centre: Position
    distance_m: float  # From the world's centre to the sector's.
    area_ha: float
    land_ha: float
    go_to: Position  # Inside the sector, and on dry land if it has any.
    star_multiplier: float  # This variant's own. Those of a sector's variants multiply.


def describe(variant: Variant, sector: SectorCells) -> Placement:
    return Placement(
        variant=variant.name,
        sector=sector.number,
        biome=sector.biome,
        centre=sector.centre,
        distance_m=sector.distance_m,
        area_ha=sector.size_ha,
        land_ha=sector.land_ha,
        go_to=sector.go_to,
        star_multiplier=variant.star_multiplier,
    )
