"""How far some plots lie from what matters to a base. A position is x + z i."""

import math

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import BIOME, VARIANT, ResolvedName
from worldgen.game.coordinates import checked_points
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.game.tables.locations import location_types
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SHIP, DEFAULT_SWIM_M, SHIPS
from worldgen.planner.astar import PathSearch
from worldgen.planner.places import PlaceFinder, SearchArea
from worldgen.planner.segment_checks import ends_at, point_of
from worldgen.planner.site_candidates import Plots
from worldgen.planner.site_records import LONGEST_TRIP_S, PLOT_M
from worldgen.planner.travel_grid import AFTER, BEFORE, SAILED, TravelGrid, travel_grid
from worldgen.terrain.points import biomes_at

_SHALLOWS_M = 5.0  # Deep.


def _pairs(points: Array) -> Array:
    return np.column_stack([points.real, points.imag])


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
    waters, count = ndimage.label(grid.kinds.reshape(GRID_SIZE, GRID_SIZE) == SAILED)
    if known.is_whole:
        return waters == np.bincount(waters[::8, ::8].ravel())[1:].argmax() + 1
    is_sea = np.bincount(waters[(known.stages.biome_grid == Biome.OCEAN.index) & (waters > 0)], minlength=count + 1) > 0
    return is_sea[waters]


class PointSet:
    """Some points, and the way to the nearest."""

    def __init__(self, points: Array) -> None:
        self._points, self._tree = points, KDTree(_pairs(points), balanced_tree=False, compact_nodes=False)

    def offsets(self, starts: Array, within_m: float) -> Array:
        """Return the offset from each start to the nearest point. It is infinite if none is so near."""
        nearest = self._tree.query(_pairs(starts), distance_upper_bound=within_m + 1e-3)[1]
        return np.append(self._points, math.inf)[nearest] - starts


class SiteDistances:
    """A known world's things, each gathered when it is first asked for."""

    def __init__(self, finder: PlaceFinder, origin: Position) -> None:
        self._finder, self.known, self.stages, self.origin = finder, finder.known, finder.known.stages, origin
        self._gathered: dict[tuple[ResolvedName, float, bool], tuple[PointSet, Array]] = {}
        self._borders: dict[float, Array] = {}  # The sectors' border cells, by the depth of water that counts.
        grid = travel_grid(self.known, SHIPS[DEFAULT_SHIP], DEFAULT_DEPTH_M, DEFAULT_SWIM_M, [], lava=False)
        self.open_sea = PointSet(point_of(_border_cells(_open_sea(self.known, grid))))
        start = ends_at(self.stages, grid, complex(*origin), [BEFORE])
        self._trips_cs = PathSearch(grid).costs_from(start, 100 * LONGEST_TRIP_S)

    def trips_s(self, plots: Plots) -> tuple[Array, Array]:
        """Return the time from the origin on foot, and with a boat. `LONGEST_TRIP_S` stands for any longer one."""
        return self._trips_cs[BEFORE, plots.cells] / 100, self._trips_cs[AFTER, plots.cells] / 100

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
            sectors = [patch.number for patch in stages.variant_patches(thing.name)]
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
        by_type, taken = self.known.location_rows(location_types()), np.zeros(len(plots.cells), np.bool_)
        radii_m = np.repeat([kind.outer_radius_m for kind in location_types()], list(map(len, by_type)))
        places, tree = np.concatenate(by_type), KDTree(_pairs(plots.points), balanced_tree=False)
        near = tree.query_ball_point(np.column_stack([places["x"], places["z"]]), radii_m + PLOT_M / 2)
        taken[np.concatenate([[], *near]).astype(int)] = True
        return taken
