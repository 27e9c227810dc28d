"""Distances from what a term is measured from: some points, or the land of some sectors."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.nearest import PointTree
from worldgen.game.positions import Position

Box = tuple[float, float, float, float]  # West, south, east and north.
_ROWS = 64


def distances_among(points: Sequence[Position]) -> Iterator[Array]:
    """Yield for each point its distances from all of them."""
    x, z = np.array(points, np.float64).T
    for first in range(0, len(points), _ROWS):
        east, north = x[first : first + _ROWS, None] - x, z[first : first + _ROWS, None] - z
        yield from np.sqrt(east * east + north * north)


class Origin:
    """Parts that each lie in a box. A part's points are asked for only if its box is near enough to matter."""

    def __init__(self, boxes: Sequence[Box], points_of: Callable[[int], tuple[Array, Array]]) -> None:
        self._boxes = np.array(boxes, np.float64).reshape(-1, 4).T
        self._points_of = functools.cache(points_of)
        self._trees: dict[int, PointTree] = {}

    @classmethod
    def at(cls, points: Sequence[Position]) -> "Origin":
        """Return the origin that some single points are."""
        return cls(
            [(x, z, x, z) for x, z in points], lambda part: (np.array(points[part][:1]), np.array(points[part][1:]))
        )

    def _gaps_m(self, box: Box) -> Array:
        west, south, east, north = self._boxes
        across = np.maximum(np.maximum(west - box[2], box[0] - east), 0)
        along = np.maximum(np.maximum(south - box[3], box[1] - north), 0)
        return np.asarray(np.hypot(across, along) * (1 - 1e-12))  # Rounding must not lift it above a true distance.

    def gap_m(self, box: Box) -> float:
        """Return a distance that nothing in a box comes nearer than."""
        return float(self._gaps_m(box).min(initial=math.inf))

    def _nearest_pair(self, part: int, x: Array, z: Array, limit_m: float) -> tuple[int, float]:
        part_x, part_z = self._points_of(part)
        if not len(part_x):
            return 0, math.inf
        if min(len(x), len(part_x)) == 1:
            position = int(((x - part_x) ** 2 + (z - part_z) ** 2).argmin())
            given, nearest = (position, 0) if len(part_x) == 1 else (0, position)
            return given, math.hypot(x[given] - part_x[nearest], z[given] - part_z[nearest])
        if part not in self._trees:
            self._trees[part] = PointTree(part_x, part_z)
        found = self._trees[part].nearest(x, z, limit_m + 1)
        east, north = np.append(part_x, np.float64(math.inf))[found] - x, np.append(part_z, np.float64(0))[found] - z
        distances_m = np.sqrt(east * east + north * north)
        return int(distances_m.argmin()), float(distances_m.min())

    def nearest_of(self, x: Array, z: Array, within_m: float) -> tuple[int, float] | None:
        """Return which of some points is nearest, and its distance, unless that is more than `within_m`."""
        if not len(x):
            return None
        gaps_m, best = self._gaps_m((x.min(), z.min(), x.max(), z.max())), (0, math.inf)
        for part in np.argsort(gaps_m, kind="stable").tolist():
            if gaps_m[part] > min(within_m, best[1]):
                break
            best = min(best, self._nearest_pair(part, x, z, min(within_m, best[1])), key=lambda pair: pair[1])
        return best if best[1] <= within_m and math.isfinite(best[1]) else None

    def distance_m(self, point: Position, within_m: float) -> float | None:
        """Return a point's distance, unless it is more than `within_m`."""
        found = self.nearest_of(np.array(point[:1]), np.array(point[1:]), within_m)
        return found[1] if found else None
