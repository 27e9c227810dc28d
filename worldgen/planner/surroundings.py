"""How far some plots lie from what matters to a base. A position is x + z i."""

import math
from collections.abc import Iterable

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import BIOME, VARIANT, Named
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.game.tables.locations import location_types
from worldgen.game.travel import SHIPS, USUAL_DEPTH_M, USUAL_SHIP, USUAL_SWIM_M
from worldgen.planner.plots import Plots
from worldgen.planner.site_weights import PLOT_M
from worldgen.planner.stretches import point_of
from worldgen.planner.travel_grid import AFTER, BEFORE, SAILED, travel_grid
from worldgen.planner.way_ends import ends_at
from worldgen.planner.wayfinding import Wayfinder
from worldgen.planner.whereabouts import Gazetteer, Vicinity
from worldgen.world import Stages

LONGEST_TRIP_S = 1200


def _pairs(points: Array) -> Array:
    return np.column_stack([points.real, points.imag])


def _shore_of(cells: Array) -> Array:
    """Return the rows and the columns of those of some cells, [z, x], that lie beside others."""
    inner = cells.copy()
    for axis in (0, 1):
        inner &= np.roll(cells, 1, axis) & np.roll(cells, -1, axis)
    return np.array(np.nonzero(cells & ~inner))


class PointSet:
    """Some points, and the way to the nearest."""

    def __init__(self, points: Array) -> None:
        self._points, self._tree = points, KDTree(_pairs(points), balanced_tree=False, compact_nodes=False)

    def offsets(self, starts: Array, within_m: float) -> Array:
        """Return the offset from each start to the nearest point. It is infinite if none is so near."""
        nearest = self._tree.query(_pairs(starts), distance_upper_bound=within_m + 1e-3)[1]
        return np.append(self._points, math.inf)[nearest] - starts


class Surroundings:
    """One world's things, each gathered when it is first asked for."""

    def __init__(self, stages: Stages, gazetteer: Gazetteer) -> None:
        self.stages, self._gazetteer = stages, gazetteer
        self._gathered: dict[tuple[Named, float, int], tuple[PointSet, Array]] = {}
        grid = travel_grid(stages, SHIPS[USUAL_SHIP], USUAL_DEPTH_M, USUAL_SWIM_M, [], lava=False)
        waters = ndimage.label(grid.kinds.reshape(GRID_SIZE, GRID_SIZE) == SAILED)[0]
        rows, columns = _shore_of(waters == np.bincount(waters[::8, ::8].ravel())[1:].argmax() + 1)
        self.open_sea = PointSet(point_of(rows * GRID_SIZE + columns))
        start = ends_at(stages, grid, complex(*stages.start), [BEFORE])
        self._trips_cs = Wayfinder(grid).costs_from(start, 100 * LONGEST_TRIP_S)

    def trips_s(self, plots: Plots) -> tuple[Array, Array]:
        """Return the time from the start on foot, and with a boat. `LONGEST_TRIP_S` stands for any longer one."""
        return self._trips_cs[BEFORE, plots.cells] / 100, self._trips_cs[AFTER, plots.cells] / 100

    def _extent(self, named: Named, least_ha: float, every: int) -> tuple[PointSet, Array]:
        """Return the points of a name, and which sectors it covers."""
        stages, covered = self.stages, np.zeros(len(self.stages.sectors), np.bool_)
        if named.kind in (BIOME, VARIANT):
            covered[[patch.number for patch in self._gazetteer.patches(named) if patch.land_ha >= least_ha]] = True
        if named.kind != BIOME:
            return PointSet(self._gazetteer.all_points(named)), covered
        cells = covered[stages.sector_grid[::every, ::every]]
        if named.name != Biome.OCEAN.display_name:
            cells &= stages.height_grid[::every, ::every] >= SEA_LEVEL_M
        rows, columns = _shore_of(cells) * every
        return PointSet(point_of(rows * GRID_SIZE + columns)), covered

    def offsets(self, named: Named, plots: Plots, within_m: float, *, least_ha: float = 0, every: int = 1) -> Array:
        """Return the offset from each plot to the nearest of a name.

        Of a biome, only patches with `least_ha` of land count, and only `every` so many of the grid's points.
        """
        if (named, least_ha, every) not in self._gathered:
            self._gathered[named, least_ha, every] = self._extent(named, least_ha, every)
        points, covered = self._gathered[named, least_ha, every]
        return np.where(covered[self.sectors(plots)], 0, points.offsets(plots.points, within_m))

    def nearest_m(self, things: Iterable[Named], plots: Plots, within_m: float) -> Array:
        """Return the distance from each plot to the nearest of some names."""
        return np.min([abs(self.offsets(named, plots, within_m)) for named in things], axis=0)

    def has(self, named: Named) -> bool:
        """Return whether the world has any of a name."""
        return bool(self._gazetteer.nearest(named, Vicinity(0j, limit=1)))

    def sectors(self, plots: Plots) -> Array:
        """Return the sector of each plot's middle."""
        return self.stages.sector_grid.ravel()[plots.cells]

    def are_taken(self, plots: Plots) -> Array:
        """Return which plots overlap a location."""
        locator, taken = self.stages.locator(location_types()), np.zeros(len(plots.cells), np.bool_)
        by_type = [locator.rows_of(kind) for kind in location_types()]
        radii_m = np.repeat([kind.outer_radius_m for kind in location_types()], list(map(len, by_type)))
        places, tree = np.concatenate(by_type), KDTree(_pairs(plots.points), balanced_tree=False)
        near = tree.query_ball_point(np.column_stack([places["x"], places["z"]]), radii_m + PLOT_M / 2)
        taken[np.concatenate([[], *near]).astype(int)] = True
        return taken
