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
from worldgen.planner.routing import ends_at
from worldgen.planner.site_weights import PLOT_M
from worldgen.planner.stretches import point_of
from worldgen.planner.travel_grid import AFTER, BEFORE, SAILED, travel_grid
from worldgen.planner.wayfinding import Wayfinder
from worldgen.planner.whereabouts import Gazetteer, Vicinity
from worldgen.world import Stages

LONGEST_TRIP_S = 1200
_LEAST_BIOME_HA = 5  # Of dry land. Smaller patches have little of what a biome is visited for.
_BIOME_EVERY = 2  # Of the grid's points, along either axis.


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
        self.stages, self._gazetteer, self._gathered = stages, gazetteer, dict[Named, PointSet]()
        grid = travel_grid(stages, SHIPS[USUAL_SHIP], USUAL_DEPTH_M, USUAL_SWIM_M, [], lava=False)
        waters = ndimage.label(grid.kinds.reshape(GRID_SIZE, GRID_SIZE) == SAILED)[0]
        rows, columns = _shore_of(waters == np.bincount(waters[::8, ::8].ravel())[1:].argmax() + 1)
        self.open_sea = PointSet(point_of(rows * GRID_SIZE + columns))
        start = ends_at(stages, grid, complex(*stages.start), [BEFORE])
        self._trips_cs = Wayfinder(grid).costs_from(start, 100 * LONGEST_TRIP_S)

    def trips_s(self, plots: Plots) -> tuple[Array, Array]:
        """Return the time from the start on foot, and with a boat. `LONGEST_TRIP_S` stands for any longer one."""
        return self._trips_cs[BEFORE, plots.cells] / 100, self._trips_cs[AFTER, plots.cells] / 100

    def _biome_points(self, biome: Biome, least_ha: float) -> Array:
        stages, every = self.stages, np.s_[::_BIOME_EVERY, ::_BIOME_EVERY]
        patches = self._gazetteer.patches(Named(BIOME, biome.display_name))
        chosen = np.isin(
            np.arange(len(stages.sectors)), [patch.number for patch in patches if patch.land_ha >= least_ha]
        )
        cells = chosen[stages.sector_grid[every]] & (
            (stages.height_grid[every] >= SEA_LEVEL_M) | (biome == Biome.OCEAN)
        )
        rows, columns = _shore_of(cells) * _BIOME_EVERY
        return point_of(rows * GRID_SIZE + columns)

    def offsets(self, named: Named, plots: Plots, within_m: float, *, large: bool = False) -> Array:
        """Return the offset from each plot to the nearest of a name. With `large`, a small patch of a biome is none."""
        key = named._replace(kind="large") if large else named
        if key not in self._gathered and named.kind == BIOME:
            self._gathered[key] = PointSet(self._biome_points(Biome.from_name(named.name), _LEAST_BIOME_HA * large))
        elif key not in self._gathered:
            self._gathered[key] = PointSet(self._gazetteer.all_points(named))
        offsets = self._gathered[key].offsets(plots.points, within_m)
        if named.kind in (BIOME, VARIANT):
            patches = [patch for patch in self._gazetteer.patches(named) if patch.land_ha >= _LEAST_BIOME_HA * large]
            offsets[np.isin(self.sectors(plots), [patch.number for patch in patches])] = 0
        return offsets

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
        places = np.concatenate(
            [
                np.column_stack([rows["x"], rows["z"], np.full(len(rows), kind.outer_radius_m)])
                for kind in location_types()
                for rows in [locator.rows_of(kind)]
            ]
        )
        near = KDTree(_pairs(plots.points), balanced_tree=False).query_ball_point(
            places[:, :2], places[:, 2] + PLOT_M / 2
        )
        taken[np.concatenate([[], *near]).astype(int)] = True
        return taken
