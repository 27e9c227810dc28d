"""A world's ground under a building."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_SITE_M
from worldgen.building.ground import ground_of, heights_at
from worldgen.building.model import Ground
from worldgen.context.known_world import KnownWorld
from worldgen.game.coordinates import checked_point, checked_points
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.positions import Position
from worldgen.game.zones import zone_of
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.terrain_edits import terrain_edits_of
from worldgen.stages import Stages
from worldgen.stages.final_ground import UNTOUCHED, ground_mesh


def real_ground(stages: Stages, objects: SavedObjects | None, low: Array, high: Array) -> Ground:
    """Return the ground between two corners, given as x and z. With a save's objects, it is as players left it."""
    first, last = zone_of(*low), zone_of(*high)
    mesh = ground_mesh(stages, first, last, UNTOUCHED if objects is None else terrain_edits_of(objects, first, last))
    return ground_of(mesh.heights, mesh.west_m, mesh.south_m)


@dataclass(frozen=True)
class _SiteHeights:
    known: KnownWorld
    position: Position  # `sampled_ground` needs it, to keep the triangles whole.

    def __call__(self, east: ArrayLike, north: ArrayLike) -> Array:
        east, north = checked_points(east, north)
        if max(abs(east).max(), abs(north).max()) > MAX_SITE_M:
            raise InputError(f"a site reaches no further than the limit of {MAX_SITE_M:,} m")
        x, z = np.add(east, self.position[0], dtype=float), np.add(north, self.position[1], dtype=float)
        low, high = np.array([x.min(), z.min()]), np.array([x.max(), z.max()])
        if not (self.known.is_whole or self.known.is_ground_known(x, z).all()):
            raise InputError("some of the ground around the site lies under the fog")
        objects = self.known.save.data.objects if self.known.save else None
        return heights_at(real_ground(self.known.stages, objects, low, high), x, z)


def building_site(known: KnownWorld, x: float, z: float) -> Callable[[ArrayLike, ArrayLike], Array]:
    """Return a function from metres east and north of a point to the height of the ground there.

    The ground is blended between biomes and shaped by locations. With a save, it has players' edits too.
    """
    x, z = checked_point(x, z)
    if np.hypot(x, z) > WORLD_RADIUS_M:
        raise InputError(f"the site {x:g} {z:g} lies outside the world, whose radius is {WORLD_RADIUS_M:,.0f} m")
    known.require_ground(x, z)
    return _SiteHeights(known, (x, z))
