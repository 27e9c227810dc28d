"""Ground on which a base could stand. A position is x + z i."""

from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.grid import CELL_M, GRID_SIZE, SEA_LEVEL_M
from worldgen.game.zones import zone_of
from worldgen.planner.segment_checks import point_of
from worldgen.planner.site_records import PLOT_M
from worldgen.planner.travel_grid import inner_cells
from worldgen.stages import Stages
from worldgen.stages.surface import surface_heights, surface_of

LOWEST_M = 1.5  # Above the sea. Waves come higher only in a storm.
_ROUGHEST_M = 7.0
_EVERY = 2  # Of the grid's points, along either axis.
_RING = np.arange(-PLOT_M / 2, PLOT_M / 2 + 1, 2.0)
_DISC = (_RING + 1j * _RING[:, None])[np.hypot(_RING, _RING[:, None]) <= PLOT_M / 2]


class Plots(NamedTuple):
    """Round plots."""

    cells: Array  # Of their middles.
    lowest_m: Array  # Above the sea.
    relief_m: Array  # From the lowest ground to the highest.

    @property
    def points(self) -> Array:
        """Their middles."""
        return point_of(self.cells)

    def only(self, chosen: Array) -> "Plots":
        """Return some of them."""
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
