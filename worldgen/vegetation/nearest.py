"""The predicted objects of some prefabs that lie nearest to a point."""

import functools
from collections.abc import Callable, Collection

import numpy as np

from worldgen.base.arrays import Array, read_only
from worldgen.game.grid import WORLD_RADIUS_M, ZONE_M
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.game.zones import ZONE_REACH, borders_m
from worldgen.stages import Stages
from worldgen.vegetation.place_entry import OBJECT
from worldgen.vegetation.scatter import Scatterer

_FIRST_ZONES = 16  # If few things are wanted. Each later batch is three times as large.
_MAX_ZONES = 8192


@functools.cache
def _zones_in_world() -> Array:
    borders = borders_m(-ZONE_REACH, 2 * ZONE_REACH + 1)
    return read_only(np.hypot(borders[1:], borders[1:, None]) < WORLD_RADIUS_M + 2 * ZONE_M)


def _possible_zones(stages: Stages, biomes: int, sectors: Array) -> Array:
    """Return which zones, [z, x], have a corner in some biomes, and lie at or beside one of some sectors."""
    by_corner = (stages.sector_biomes & biomes != 0).take(stages.zone_corners)
    possible = (by_corner.view(np.uint32)[..., 0] != 0) & _zones_in_world()  # The four corners are one word.
    if sectors.mean() < 0.5:  # Only variants have it.
        near = np.zeros_like(possible)
        for sector in np.flatnonzero(sectors).tolist():
            west, south, east, north = (round(side / ZONE_M) + ZONE_REACH for side in stages.patches[sector].box)
            near[max(south - 1, 0) : north + 2, max(west - 1, 0) : east + 2] = True
        possible &= near
    return possible


def nearest_objects(
    stages: Stages,
    prefabs: Collection[str],
    origin: complex,
    within_m: float,
    limit: int,
    wanted_zones: Array,
    is_wanted: Callable[[Array, Array], Array],
) -> Array:
    """Return up to `limit` of `OBJECT`, the nearest first. They are of `wanted_zones`, [z, x], and `is_wanted`."""
    entries = {index: entry for index, entry in enumerate(vegetation_entries(stages.table)) if entry.prefab in prefabs}
    scatterer, found = Scatterer(stages, entries), np.empty(0, OBJECT)
    biomes = sum({biome.value for entry in entries.values() for biome in entry.biomes})
    possible = _possible_zones(stages, biomes, np.logical_or.reduce(scatterer.allowed[list(entries)]))
    possible &= wanted_zones
    zones = np.argwhere(possible)[:, ::-1] - ZONE_REACH
    # A group whose radius is more than half a zone spills over the border.
    reach_m = max(ZONE_M / 2, *(2 * entry.group_radius_m - ZONE_M / 2 for entry in entries.values()))
    least_m = np.hypot(*(abs(zones * ZONE_M - [origin.real, origin.imag]) - reach_m).clip(0).T)
    order = np.argsort(least_m, kind="stable")
    zones, least_m, done, batch = zones[order], least_m[order], 0, min(max(_FIRST_ZONES, limit // 4), _MAX_ZONES)
    while done < (stop := min(done + batch, int(np.searchsorted(least_m, within_m, side="right")))):
        objects = scatterer.objects_in(zones[done:stop])
        found = np.concatenate([found, objects[is_wanted(objects["x"], objects["z"])]])
        away_m = abs(found["x"].astype(float) + 1j * found["z"].astype(float) - origin)
        order = np.argsort(away_m, kind="stable")[:limit]
        found, done, batch = found[order[away_m[order] <= within_m]], stop, min(3 * batch, _MAX_ZONES)
        if len(found) == limit:
            within_m = away_m[order[-1]]
    return found
