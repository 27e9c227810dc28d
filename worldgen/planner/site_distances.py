"""Plots on which a base could stand, and how far they lie from what matters to it. A position is x + z i."""

import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.nearest import PointTree
from worldgen.compiled.regions import region_numbers
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import BIOME, VARIANT, ResolvedName
from worldgen.game.coordinates import checked_points
from worldgen.game.grid import CELL_M, GRID_SIZE, SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.game.tables.locations import location_types
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SHIP, DEFAULT_SWIM_M, SHIPS
from worldgen.game.zones import zone_of
from worldgen.planner.astar import PathSearch
from worldgen.planner.links import ANY_SHORE, Network
from worldgen.planner.placed_things import SearchArea
from worldgen.planner.places import PlaceFinder
from worldgen.planner.segment_checks import ends_at, nearest_cell, point_of
from worldgen.planner.site_records import LONGEST_TRIP_S, PLOT_M
from worldgen.planner.travel_grid import AFTER, BEFORE, CELLS, SAILED, TravelGrid, inner_cells, travel_grid
from worldgen.stages import Stages
from worldgen.stages.surface import surface_heights, surface_of
from worldgen.terrain.points import biomes_at

LOWEST_M = 1.5  # Above the sea. Waves come higher only in a storm.
_ROUGHEST_M = 7.0
_EVERY = 2  # Of the grid's points, along either axis.
_RING = np.arange(-PLOT_M / 2, PLOT_M / 2 + 1, 2.0)
_DISC = (_RING + 1j * _RING[:, None])[np.hypot(_RING, _RING[:, None]) <= PLOT_M / 2]
_SHALLOWS_M = 5.0  # Deep.


class Plots(NamedTuple):
    cells: Array  # Of their middles.
    lowest_m: Array  # Above the sea.
    relief_m: Array  # From the lowest ground to the highest.

    @property
    def points(self) -> Array:
        """Their middles."""
        return point_of(self.cells)

    def only(self, chosen: Array) -> "Plots":
        return Plots(*(column[chosen] for column in self))

    @property
    def usable(self) -> Array:
        """Which are dry and not too rough."""
        return (self.lowest_m >= LOWEST_M) & (self.relief_m <= _ROUGHEST_M)


def rough_plots(known: KnownWorld) -> Plots:
    """Return the usable plots that are wholly clear, judged by nine points of the 12 m grid."""
    heights = known.stages.height_grid.ravel()
    is_dry = known.stages.height_grid[::_EVERY, ::_EVERY] >= SEA_LEVEL_M + LOWEST_M
    if not known.is_whole:
        is_dry &= inner_cells(inner_cells(known.clear_cells))[::_EVERY, ::_EVERY]
    rows, columns = np.nonzero(is_dry)
    cells = (rows * GRID_SIZE + columns) * _EVERY
    around = heights[cells + np.add.outer([-GRID_SIZE, 0, GRID_SIZE], [-1, 0, 1]).reshape(-1, 1)]
    wider = PLOT_M / (2 * CELL_M * 2**0.5)  # Than the diagonal of those points.
    plots = Plots(cells, around.min(axis=0) - SEA_LEVEL_M, np.ptp(around, axis=0) * wider)
    return plots.only(plots.usable)


def surveyed(stages: Stages, cells: Array) -> Plots:
    """Return some plots, judged every 2 m on the blended ground."""
    heights = np.empty((len(cells), len(_DISC)))
    for index, middle in enumerate(point_of(cells).tolist()):
        west, south = zone_of(middle.real - PLOT_M / 2, middle.imag - PLOT_M / 2)
        heights[index] = surface_heights(
            surface_of(stages, (west, south), 2, 2), (middle + _DISC).real, (middle + _DISC).imag
        )
    return Plots(cells, heights.min(axis=1) - SEA_LEVEL_M, np.ptp(heights, axis=1))


def _border_cells(labels: Array) -> Array:
    """Return the numbers of the cells of a grid, [z, x], that have a label above 0 and lie beside another label."""
    inner = np.ones(labels.shape, np.bool_)
    for axis in (0, 1):
        inner &= (labels == np.roll(labels, 1, axis)) & (labels == np.roll(labels, -1, axis))
    return np.flatnonzero((labels > 0) & ~inner)


def _depth_m(thing: ResolvedName, *, with_shallows: bool) -> float:
    """Return the depth of water up to which a biome's or a variant's ground counts."""
    return math.inf if thing.name == Biome.OCEAN.display_name else _SHALLOWS_M if with_shallows else 0


def _open_sea(known: KnownWorld, grid: TravelGrid) -> Array:
    """Return which cells, [z, x], belong to the largest body of water. Under fog, to any that has Ocean in it."""
    waters = region_numbers(grid.kinds.reshape(GRID_SIZE, GRID_SIZE) == SAILED)
    if known.is_whole:
        return waters == np.bincount(waters[::8, ::8].ravel())[1:].argmax() + 1
    seas = np.unique(waters[known.stages.biome_grid == Biome.OCEAN.index])
    return np.isin(waters, seas[seas > 0])


class PointSet:
    """Some points, and the way to the nearest."""

    def __init__(self, points: Array) -> None:
        self._points, self._tree = points, PointTree(points.real, points.imag)

    def offsets(self, starts: Array, within_m: float) -> Array:
        """Return the offset from each start to the nearest point. It is infinite if none is so near."""
        nearest = self._tree.nearest(starts.real, starts.imag, within_m + 1e-3)
        return np.append(self._points, math.inf)[nearest] - starts


class SiteDistances:
    """A known world's things, each gathered when it is first asked for."""

    def __init__(self, finder: PlaceFinder, origin: Position) -> None:
        self._finder, self.known, self.stages, self.origin = finder, finder.known, finder.known.stages, origin
        self.reach = self.known.reach_from(origin)
        self._gathered: dict[tuple[ResolvedName, float, bool], tuple[PointSet, Array]] = {}
        self._borders: dict[float, Array] = {}  # The sectors' border cells, by the depth of water that counts.
        grid = travel_grid(self.known, SHIPS[DEFAULT_SHIP], DEFAULT_DEPTH_M, DEFAULT_SWIM_M, [], lava=False)
        self.open_sea = PointSet(point_of(_border_cells(_open_sea(self.known, grid))))
        start = ends_at(self.stages, grid, complex(*origin), [BEFORE])
        self._trips_cs = PathSearch(grid, Network(harbour=ANY_SHORE)).costs_from(start, 100 * LONGEST_TRIP_S)

    def trips_s(self, plots: Plots) -> tuple[Array, Array]:
        """Return the time from the origin on foot, and with a boat. `LONGEST_TRIP_S` stands for any longer one."""
        return self._trips_cs(BEFORE * CELLS + plots.cells) / 100, self._trips_cs(AFTER * CELLS + plots.cells) / 100

    def _extent(self, thing: ResolvedName, least_ha: float, with_shallows: bool) -> tuple[PointSet, Array]:
        """Return the points of a name, and which sectors it covers."""
        stages, covered = self.stages, np.zeros(len(self.stages.sectors), np.bool_)
        if thing.kind == BIOME and with_shallows:
            covered = stages.sector_biomes == Biome.from_name(thing.name)
        elif thing.kind in (BIOME, VARIANT):
            covered[[patch.number for patch in self.known.sectors_named(thing) if patch.land_ha >= least_ha]] = True
        if thing.kind != BIOME and not (thing.kind == VARIANT and with_shallows):
            return PointSet(self._finder.all_points(thing)), covered
        depth_m = _depth_m(thing, with_shallows=with_shallows)
        if depth_m not in self._borders:
            counts = stages.height_grid >= SEA_LEVEL_M - depth_m
            self._borders[depth_m] = _border_cells((self.known.sector_grid + 1) * counts)
        cells = self._borders[depth_m]
        return PointSet(point_of(cells[covered[stages.sector_grid.ravel()[cells]]])), covered

    def offsets(
        self, thing: ResolvedName, plots: Plots, within_m: float, *, least_ha: float = 0, with_shallows: bool = False
    ) -> Array:
        """Return the offset from each plot to the nearest of a name.

        Of a biome, only patches with `least_ha` of land count. Of a biome or a variant, only dry land counts, unless
        `with_shallows`.
        """
        key = thing, least_ha, with_shallows
        if key not in self._gathered:
            self._gathered[key] = self._extent(*key)
        points, covered = self._gathered[key]
        return np.where(covered[self.sectors(plots)], 0, points.offsets(plots.points, within_m))

    def offsets_to_avoid(self, thing: ResolvedName, plots: Plots, within_m: float) -> Array:
        """Return the offset from each plot to the nearest of a name. Creatures also spawn in shallow water."""
        return self.offsets(thing, plots, within_m, with_shallows=thing.kind in (BIOME, VARIANT))

    def crosses_circle(self, thing: ResolvedName, middle: complex, radius_m: float) -> bool:
        """Return whether a biome or a variant crosses a circle on the real ground, as it can between grid points."""
        if thing.kind not in (BIOME, VARIANT):
            return False
        stages, circle = self.stages, middle + radius_m * np.exp(1j * np.arange(0, 2 * math.pi, 1 / radius_m))
        x, z = checked_points(circle.real, circle.imag)
        if thing.kind == BIOME:
            is_named = biomes_at(stages.terrain, x, z) == Biome.from_name(thing.name).index
        else:
            sectors = [patch.number for patch in stages.variant_sectors(thing.name)]
            is_named = np.isin(stages.sectors_at(x, z), sectors)
        counts = stages.ground_at(x, z).height_m >= SEA_LEVEL_M - _depth_m(thing, with_shallows=True)
        return bool((is_named & counts & self.known.is_clear(x, z)).any())

    def has(self, thing: ResolvedName) -> bool:
        """Return whether anything of a name is known."""
        return bool(self._finder.nearest(thing, SearchArea((0, 0), limit=1)))

    def sectors(self, plots: Plots) -> Array:
        """Return the sector of each plot's middle."""
        return self.stages.sector_grid.ravel()[plots.cells]

    def are_taken(self, plots: Plots) -> Array:
        """Return which plots overlap a location."""
        taken = np.zeros(GRID_SIZE**2, np.bool_)
        for kind, rows in zip(location_types(), self.known.location_rows(location_types()), strict=True):
            reach_m, middles = kind.outer_radius_m + PLOT_M / 2, rows["x"] + np.complex128(1j) * rows["z"]
            steps = np.arange(-math.ceil(reach_m / CELL_M), math.ceil(reach_m / CELL_M) + 1)
            around = nearest_cell(middles)[:, None] + np.add.outer(steps * GRID_SIZE, steps).ravel()
            around %= len(taken)
            taken[around[abs(point_of(around) - middles[:, None]) <= reach_m]] = True
        return taken[plots.cells]
