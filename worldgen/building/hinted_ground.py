"""The ground that a blueprint describes: its terrain rows, its ground contacts or its ground grid."""

import functools
import math
import statistics

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.ground import flat_ground, ground_of, heights_at, raised_ground, sampled_ground
from worldgen.building.model import FileHints, Ground, GroundGrid, Levelling


def _turned(x: Array, z: Array, turn_deg: float) -> Array:
    """Return x + z i, turned anticlockwise as seen from above."""
    return (x + 1j * z) * 1j ** (turn_deg % 360 / 90)


def levelled(patches: list[Levelling], ground: Ground, most_m: float = math.inf) -> Ground:
    """Return a ground as PlanBuild levels it, patch by patch. No point moves by more than `most_m`."""
    heights, (rows, columns) = ground.heights.copy(), ground.heights.shape
    x, z = ground.west_m + np.arange(columns) * ground.step_m, ground.south_m + np.arange(rows) * ground.step_m
    for patch in (patch for patch in patches if patch.radius_m > 0):
        east_m, level_m, north_m = patch.centre
        near = np.ix_(abs(z - north_m) <= 1.5 * patch.radius_m, abs(x - east_m) <= 1.5 * patch.radius_m)
        offsets = _turned(x[near[1]] - east_m, z[near[0]] - north_m, patch.turn_deg)
        reach_m = np.maximum(abs(offsets.real), abs(offsets.imag)) if patch.is_square else abs(offsets)
        inside = 1 - reach_m / patch.radius_m
        share = np.clip(inside, 0, patch.smooth) / patch.smooth if patch.smooth > 0 else inside >= 0
        heights[near] = np.where(share == 1, level_m, heights[near] + share * (level_m - heights[near]))
    heights = np.clip(heights, ground.heights - most_m, ground.heights + most_m)
    return ground_of(heights, ground.west_m, ground.south_m, ground.step_m)


def main_level_m(patches: list[Levelling]) -> float:
    """Return the level of the widest patch, which is taken for that of the ground around them all."""
    return max(patches, key=lambda patch: (patch.radius_m, patch.centre[1])).centre[1]


def _nearest_height(points: Array, x: Array, z: Array) -> Array:
    from worldgen.compiled.nearest import PointTree  # Few blueprints need its kernel.

    return points[PointTree(points[:, 0], points[:, 2]).nearest(x, z), 1]


def _grid_ground(grid: GroundGrid, low: Array, high: Array) -> Ground:
    """A cell that was not captured takes the height of the nearest that was."""
    heights = np.full((len(grid.rows), max(map(len, grid.rows))), np.nan)
    for row, cells in zip(heights, grid.rows, strict=True):
        row[: len(cells)] = cells
    if (missing := np.isnan(heights)).any():
        rows, columns = np.nonzero(~missing)
        heights[missing] = _nearest_height(np.column_stack([rows, heights[~missing], columns]), *np.nonzero(missing))
    south_m, west_m = grid.middle[::-2] - (np.array(heights.shape) - 1) / 2 * grid.step_m
    ground = ground_of(heights, west_m, south_m, grid.step_m)
    if heights.min() > high[1]:  # It would bury everything, so these are the world's heights.
        ground = raised_ground(ground, -grid.middle[1])
    if not grid.turn_deg % 360:
        return ground

    def height(x: Array, z: Array) -> Array:
        as_captured = _turned(x, z, -grid.turn_deg)
        return heights_at(ground, as_captured.real, as_captured.imag)

    return sampled_ground(height, low, high)


def hinted_ground(hints: FileHints, low: Array, high: Array) -> tuple[Ground, float, str] | None:
    """Return the ground around a building with these corners, its level, and what in the file gave it."""
    grid = hints.grid and _grid_ground(hints.grid, low, high)
    if hints.levellings:
        around = functools.partial(heights_at, grid or flat_ground(main_level_m(hints.levellings)))
        grid = levelled(hints.levellings, sampled_ground(around, low, high))
    if grid:
        level_m = round(float(heights_at(grid, *(low + high)[::2] / 2)), 4) + 0.0
        return grid, level_m, "terrain_rows" if hints.levellings else "ground_grid"
    if hints.ground_points:
        points = np.array(sorted(hints.ground_points))
        ground = sampled_ground(functools.partial(_nearest_height, points), low, high)
        return ground, float(statistics.median(points[:, 1])), "contact_points"
    return None
