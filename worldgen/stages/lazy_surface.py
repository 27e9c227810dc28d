"""The ground of one zone and its neighbours, shaped by locations, and computed only where it is looked at.

Ore needs a dozen points of a zone, and undergrowth nearly all. So the mesh is filled in patches of 8 x 2 vertices,
and nearly every point needs just one.
"""

from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array4
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import WIDTH, any_lane, lane_numbers, splat, store, where, widen
from worldgen.game.biomes import BY_INDEX
from worldgen.game.grid import SEA_LEVEL_M, ZONE_M
from worldgen.game.zones import Zone
from worldgen.stages.shaping import MODIFIER, shaped_m
from worldgen.stages.stages import Stages
from worldgen.stages.surface import VERTICES, Spot, Surface, corner_weight, locate, sector_under, spot_at
from worldgen.terrain.base_height import base_height
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.carving import Discs
from worldgen.terrain.heights import ground
from worldgen.terrain.parameters import TerrainParameters

_SIDE = 3  # Zones.
_STRIP = WIDTH // 2  # The vertices of one row of a patch.
_STRIPS = ZONE_M // _STRIP + 1  # In a row of a zone.
_FLAGS = np.array(BY_INDEX, np.int64)
_corner_weight = inline(corner_weight)


class LazySurface(NamedTuple):
    """A `Surface` of 3 x 3 zones, with what is needed to fill it. One thread uses it for one zone after another."""

    mesh: Surface
    terrain: TerrainParameters
    discs: Discs
    # Empty for the game before 1.0, in which a corner had the terrain's biome for all purposes.
    sector_biomes: Array1[np.int64]
    filled: Array4[np.bool_]  # [zone row, vertex row, zone column, strip]
    height_biomes: Array1[np.int32]  # The terrain's biome indices at the 4 x 4 corners of the zones.
    modifiers: Annotated[Array, MODIFIER]  # Those that shape it, or room for them.
    patch: Array2[np.float32]  # Room for the heights and the masks of one.


def lazy_surface(stages: Stages, modifiers: Array) -> LazySurface:
    """Return the buffers of a surface that up to as many modifiers shape. `moved_to` makes it ready."""
    shape = _SIDE, VERTICES, _SIDE, _STRIPS * _STRIP
    mesh = Surface(
        west_m=0.0,
        south_m=0.0,
        heights=np.empty(shape, np.float32),
        masks=np.empty(shape, np.float32),
        corner_biomes=np.empty((_SIDE, _SIDE, 4), np.int64),
        sector_grid=stages.sector_grid,
    )
    return LazySurface(
        mesh=mesh,
        terrain=stages.terrain,
        discs=stages.waters.discs,
        sector_biomes=stages.sector_biomes[: 0 if stages.before_1_0 else None],
        filled=np.zeros((*shape[:3], _STRIPS), np.bool_),
        height_biomes=np.empty(WIDTH, np.int32),
        modifiers=np.empty_like(modifiers),
        patch=np.empty((2, WIDTH), np.float32),
    )


@routine
def _fill_patch(surface: LazySurface, row: int, first_v: int, column: int, strip: int) -> None:
    mesh, terrain, first_u = surface.mesh, surface.terrain, strip * _STRIP
    west_m, south_m = mesh.west_m + column * ZONE_M, mesh.south_m + row * ZONE_M
    u = widen((lane_numbers() & _STRIP - 1) + first_u)
    v = widen(where(lane_numbers() < _STRIP, splat(first_v), first_v + 1))
    x, z = u + west_m, v + south_m
    base = base_height(terrain, x, z)
    biomes = biome_index(terrain, x, z, base)
    unblended_m, mask = ground(terrain, surface.discs, x, z, base, biomes)
    heights_m, corner_m, last_biome = unblended_m, unblended_m, -1
    for corner in range(4):
        east, north = corner % 2, corner // 2
        biome = surface.height_biomes[(row + north) * (_SIDE + 1) + column + east]
        if any_lane(biomes != biome):
            if biome != last_biome:
                corner_m, last_biome = ground(terrain, surface.discs, x, z, base, splat(biome))[0], biome
            heights_m += where(biomes != biome, corner_m - unblended_m, 0.0) * _corner_weight(east, north, u, v)
    store(surface.patch[0], 0, heights_m)
    store(surface.patch[1], 0, mask)
    for modifier in surface.modifiers:
        if max(abs(west_m + first_u - modifier.x), abs(south_m + first_v - modifier.z)) <= modifier.reach_m + _STRIP:
            for lane in range(WIDTH):
                surface.patch[0, lane] = shaped_m(modifier, x[lane], z[lane], surface.patch[0, lane])
    for lane in range(WIDTH):
        vertex = row, first_v + lane // _STRIP, column, first_u + lane % _STRIP
        mesh.heights[vertex], mesh.masks[vertex] = surface.patch[0, lane], surface.patch[1, lane]
    surface.filled[row, first_v, column, strip] = surface.filled[row, first_v + 1, column, strip] = True


@routine
def lazy_spot_at(surface: LazySurface, x: float, z: float) -> Spot:
    row, v, _ = locate(z - surface.mesh.south_m, _SIDE)
    column, u, _ = locate(x - surface.mesh.west_m, _SIDE)
    for vertex in range(8):  # Those around the point, and the zone's corners.
        east, north = vertex % 2, vertex // 2 % 2
        vertex_u, vertex_v = (u + east, v + north) if vertex < 4 else (east * ZONE_M, north * ZONE_M)
        if not surface.filled[row, vertex_v, column, vertex_u // _STRIP]:
            _fill_patch(surface, row, min(vertex_v, ZONE_M - 1), column, vertex_u // _STRIP)
    return spot_at(surface.mesh, x, z)


@inline
def _emptied(surface: LazySurface, mesh: Surface, modifiers: Array) -> LazySurface:
    surface.filled[:] = False
    return LazySurface(
        mesh=mesh,
        terrain=surface.terrain,
        discs=surface.discs,
        sector_biomes=surface.sector_biomes,
        filled=surface.filled,
        height_biomes=surface.height_biomes,
        modifiers=modifiers,
        patch=surface.patch,
    )


@routine
def moved_to(buffers: LazySurface, zone: Zone, modifiers: Array, margin_m: float) -> LazySurface:
    """Return the surface around a zone. It is shaped by those of some modifiers that reach within a margin of it."""
    old, west_m, south_m = buffers.mesh, (zone[0] - 1.5) * ZONE_M, (zone[1] - 1.5) * ZONE_M
    mesh = Surface(west_m, south_m, old.heights, old.masks, old.corner_biomes, old.sector_grid)
    x, z = widen(lane_numbers() & 3) * ZONE_M + west_m, widen(lane_numbers() >> 2) * ZONE_M + south_m
    store(buffers.height_biomes, 0, biome_index(buffers.terrain, x, z, base_height(buffers.terrain, x, z)))
    for row, column, corner in np.ndindex(_SIDE, _SIDE, 4):
        across, along = column + corner % 2, row + corner // 2
        if len(buffers.sector_biomes):
            biome = buffers.sector_biomes[sector_under(mesh, west_m + across * ZONE_M, south_m + along * ZONE_M)]
        else:
            biome = _FLAGS[buffers.height_biomes[along * (_SIDE + 1) + across]]
        mesh.corner_biomes[row, column, corner] = biome

    unshaped, count = _emptied(buffers, mesh, buffers.modifiers[:0]), 0
    for modifier in modifiers:
        away_m = max(abs(modifier.x - zone[0] * ZONE_M), abs(modifier.z - zone[1] * ZONE_M)) - ZONE_M / 2
        if away_m <= modifier.reach_m + margin_m:
            buffers.modifiers[count] = modifier
            origin_m = lazy_spot_at(unshaped, modifier.origin_x, modifier.origin_z).height_m
            buffers.modifiers[count].target_m += SEA_LEVEL_M if modifier.floats else origin_m
            count += 1
    return _emptied(buffers, mesh, buffers.modifiers[:count]) if count else unshaped
