"""The square of the world that a picture shows."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from worldgen.base.arrays import Array
from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import (
    MAX_MAP_CENTRE_M,
    MAX_MAP_PX,
    MAX_MAP_RADIUS_M,
    MAX_VEGETATION_RADIUS_M,
    MIN_MAP_PX,
    MIN_MAP_RADIUS_M,
)
from worldgen.game.positions import Position

WHOLE_WORLD_M = 10700.0  # The world's radius and a margin.
_ZOOMED_M = 1500.0
_CLOSE_UP_M = 300.0
_LARGEST_DEFAULT_PX = 2048
_SMALLEST_DEFAULT_PX = 1024


@dataclass(frozen=True)
class View:
    """A square that reaches `radius_m` each way from its centre, north up."""

    centre: Position
    radius_m: float
    size_px: int
    revealed: Callable[[Array, Array], Array] | None = None  # With fog, `KnownWorld.is_clear`.

    @classmethod
    def of(cls, centre: Position | None, radius_m: float | None, size_px: int | None, layer: str = "") -> "View":
        """Check a user's choices and fill in those left open."""
        close_up = layer == "vegetation"
        if radius_m is None:
            radius_m = _CLOSE_UP_M if close_up else WHOLE_WORLD_M if centre is None else _ZOOMED_M
        what = "a vegetation map's radius" if close_up else "the map's radius"
        widest_m = MAX_VEGETATION_RADIUS_M if close_up else MAX_MAP_RADIUS_M
        radius_m = checked_float(radius_m, what, MIN_MAP_RADIUS_M, widest_m, " m")
        if size_px is None:
            size_px = min(max(round(2 * radius_m), _SMALLEST_DEFAULT_PX), _LARGEST_DEFAULT_PX)
            size_px = _LARGEST_DEFAULT_PX if close_up else size_px
        size_px = checked_int(size_px, "the map's size", MIN_MAP_PX, MAX_MAP_PX, " px")
        given = (0, 0) if centre is None else centre
        if np.shape(given) != (2,):
            raise InputError("the map's centre must be a pair of x and z")
        x, z = (checked_float(value, "the map's centre", -MAX_MAP_CENTRE_M, MAX_MAP_CENTRE_M, " m") for value in given)
        return cls((x, z), radius_m, size_px)

    @property
    def metres_per_px(self) -> float:
        return 2 * self.radius_m / self.size_px

    @property
    def shows_whole_world(self) -> bool:
        return self.radius_m - max(map(abs, self.centre)) >= 10000

    @property
    def ink_scale(self) -> float:
        """The factor on text and lines: 1 at 2048 px, and never so small that text cannot be read."""
        return max(self.size_px / 2048, min(0.5 + self.size_px / 4096, 1.0), 0.68)

    def xs(self, start: int, stop: int) -> NDArray[np.float32]:
        """Return x at the middle of some pixel columns, which may lie outside the picture."""
        return (self.centre[0] - self.radius_m + (np.arange(start, stop) + 0.5) * self.metres_per_px).astype(np.float32)

    def zs(self, start: int, stop: int) -> NDArray[np.float32]:
        """Return z at the middle of some pixel rows."""
        return (self.centre[1] + self.radius_m - (np.arange(start, stop) + 0.5) * self.metres_per_px).astype(np.float32)

    def pixel(self, x: float, z: float) -> tuple[float, float]:
        """Return where a position falls, from the picture's top left corner."""
        east_m, south_m = x - self.centre[0] + self.radius_m, self.centre[1] + self.radius_m - z
        return east_m / self.metres_per_px, south_m / self.metres_per_px

    def reveals(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Return which of some positions are not under fog. Nothing about the others may reach the picture."""
        x, z = np.asarray(x), np.asarray(z)
        return self.revealed(x, z) if self.revealed else np.ones(np.broadcast(x, z).shape, np.bool_)

    @functools.cached_property
    def clear_pixels(self) -> Array:
        """Which pixels are not under fog."""
        return self.reveals(self.xs(0, self.size_px), self.zs(0, self.size_px)[:, None])

    def shows(self, x: ArrayLike, z: ArrayLike) -> Array:
        """Return which of some positions are in the picture, and not under fog."""
        east_m, north_m = np.subtract(x, self.centre[0]), np.subtract(z, self.centre[1])
        return (np.maximum(abs(east_m), abs(north_m)) <= self.radius_m) & self.reveals(x, z)
