"""A world's terrain as the ground under a building."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_SITE_M
from worldgen.compiled.jit import kernel
from worldgen.game.coordinates import checked_point, checked_points
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.zones import zone_of
from worldgen.world.surface import Surface, spot_at, surface_of
from worldgen.world.world import World, stages_of


@kernel
def _fill_heights(surface: Surface, xs: Array, zs: Array, out: Array) -> None:
    for point in range(len(out)):
        out[point] = spot_at(surface, xs[point], zs[point]).height_m


def surface_heights(surface: Surface, xs: Array, zs: Array) -> Array:
    """Return the heights at some points."""
    heights = np.empty(len(xs))
    _fill_heights(surface, np.ascontiguousarray(xs), np.ascontiguousarray(zs), heights)
    return heights


def building_site(world: World, x: float, z: float) -> Callable[[ArrayLike, ArrayLike], Array]:
    """Return a function from metres east and north of a point to the height of the untouched ground there."""
    x, z = checked_point(x, z)
    if np.hypot(x, z) > WORLD_RADIUS_M:
        raise InputError(f"the site {x:g} {z:g} lies outside the world, whose radius is {WORLD_RADIUS_M:,.0f} m")

    def height(east: ArrayLike, north: ArrayLike) -> Array:
        east, north = checked_points(east, north)
        if max(abs(east).max(), abs(north).max()) > MAX_SITE_M:
            raise InputError(f"a site reaches no further than the limit of {MAX_SITE_M:,} m")
        xs, zs = x + east.ravel().astype(float), z + north.ravel().astype(float)
        first, last = zone_of(xs.min(), zs.min()), zone_of(xs.max(), zs.max())
        surface = surface_of(stages_of(world), first, last[0] - first[0] + 1, last[1] - first[1] + 1)
        return surface_heights(surface, xs, zs).reshape(east.shape)

    return height
