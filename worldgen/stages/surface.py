"""The ground that spawns and vegetation are tested against: each zone's mesh of 65 x 65 vertices, 1 m apart.

Unlike `World.height` it is blended between the biomes at a zone's corners. It ignores players' digging, and locations
too unless it is a `LazySurface`.

Source: the game's zone mesh, as described in SeedLab and ported in valheim-world-editor and valheim-wiki. The
tests that both kinds of entry share are from `SpawnSystem`, and from the vegetation pass as described in SeedLab.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3, Array4, ReadOnly
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import splat
from worldgen.game.grid import SEA_LEVEL_M, ZONE_M
from worldgen.game.tables.entries import UNLIMITED, ZONE_KINDS, Entry
from worldgen.game.zones import Zone, borders_m, by_corner
from worldgen.stages.stages import Stages
from worldgen.terrain.arithmetic import within
from worldgen.terrain.forest import forest_factor
from worldgen.variants.cells import cell_index

_EDGE, _MEDIAN = ZONE_KINDS["edge"], ZONE_KINDS["median"]
VERTICES = ZONE_M + 1
# For `record_type`. The pairs are ranges, and `upright` is the cosine of the slope. The game holds its
# tables' numbers as float32.
GROUND_FIELDS = {
    "biomes": int,
    "zone_kind": int,
    "altitude_m": (np.float32, 2),
    "upright": (float, 2),
    "sea_depth_m": (np.float32, 2),
}


class Surface(NamedTuple):
    """The meshes of a block of zones."""

    west_m: float
    south_m: float
    heights: Array4[np.float32]  # [zone row, vertex row, zone column, vertex column]
    masks: Array4[np.float32]  # The ground mask, indexed as the heights are.
    corner_biomes: Array3[np.int64]  # Flag values, [zone row, zone column, corner].
    sector_grid: ReadOnly[Array2[np.int32]]


class Spot(NamedTuple):
    """The ground at one point."""

    height_m: float
    rise_x: float  # Metres up for each metre east.
    rise_z: float
    upright: float  # The cosine of the slope.
    biome: int  # A flag value.
    zone_kind: int
    mask: float
    sea_depth_m: float


def corner_weight(east: int, north: int, u: Any, v: Any) -> Any:
    """Return how much the biome at one of a zone's corners counts for the height of the vertex (u, v)."""
    across, along = u / ZONE_M, v / ZONE_M
    across, along = across * across * (3.0 - 2.0 * across), along * along * (3.0 - 2.0 * along)
    return (across if east else 1.0 - across) * (along if north else 1.0 - along)


def surface_of(stages: Stages, first: Zone, columns: int, rows: int) -> Surface:
    """Return the meshes of a block of zones, from its south-western one."""
    border_xs, border_zs = borders_m(first[0], columns), borders_m(first[1], rows)
    steps = np.arange(VERTICES, dtype=np.float32)
    xs, zs = (border_xs[:-1, None] + steps).ravel(), (border_zs[:-1, None] + steps).ravel()
    shape = rows, VERTICES, columns, VERTICES
    biomes, ground = stages.sample(xs, zs, masks=True)
    biomes, unblended, masks = biomes.reshape(shape), ground.height_m.reshape(shape), ground.mask.reshape(shape)

    heights = unblended.copy()
    for north, east in np.ndindex(2, 2):
        corner = np.broadcast_to(biomes[:, north * ZONE_M, :, east * ZONE_M][:, None, :, None], shape)
        row, v, column, u = other = np.nonzero(corner != biomes)
        of_corner = stages.ground_at(xs[column * VERTICES + u], zs[row * VERTICES + v], corner[other]).height_m
        heights[other] += (of_corner - unblended[other]) * corner_weight(east, north, u, v)

    # The game has two answers for a corner's biome. Heights follow the terrain's; all else follows the sectors'.
    corner_biomes = stages.sector_biomes[by_corner(stages.sectors_on(border_xs, border_zs))]
    return Surface(
        west_m=float(border_xs[0]),
        south_m=float(border_zs[0]),
        heights=heights,
        masks=masks,
        corner_biomes=corner_biomes,
        sector_grid=stages.sector_grid,
    )


@inline
def locate(metres: float, zone_count: int) -> tuple[int, int, float]:
    """Return the zone, the vertex and the fraction beyond it. Points off the block take its nearest edge."""
    metres = min(max(metres, 0.0), zone_count * ZONE_M - 1e-6)
    whole = int(metres)
    return whole // ZONE_M, whole % ZONE_M, metres - whole


@inline
def _blended_biome(corners: Array, east: float, north: float) -> int:
    """Each corner votes for its biome, the nearer the more. Ties go to the lower index."""
    best, best_votes = 0, -math.inf
    for biome in corners:
        votes = 0.0
        for corner in range(4):
            if corners[corner] == biome:
                votes += (1.414 - math.hypot(east - corner % 2, north - corner // 2)) ** 3
        if votes > best_votes or (votes == best_votes and biome < best):
            best, best_votes = biome, votes
    return best


@routine
def spot_at(surface: Surface, x: float, z: float) -> Spot:
    row, v, past_z = locate(z - surface.south_m, surface.heights.shape[0])
    column, u, past_x = locate(x - surface.west_m, surface.heights.shape[2])
    mesh = surface.heights[row, :, column, :]
    if past_x + past_z <= 1.0:  # Each square metre is two flat triangles.
        rise_x, rise_z = mesh[v, u + 1] - mesh[v, u], mesh[v + 1, u] - mesh[v, u]
        height_m = mesh[v, u] + rise_x * past_x + rise_z * past_z
    else:
        rise_x, rise_z = mesh[v + 1, u + 1] - mesh[v + 1, u], mesh[v + 1, u + 1] - mesh[v, u + 1]
        height_m = mesh[v + 1, u + 1] - rise_x * (1.0 - past_x) - rise_z * (1.0 - past_z)

    corners, east, north = surface.corner_biomes[row, column], (u + past_x) / ZONE_M, (v + past_z) / ZONE_M
    uniform = corners[0] == corners[1] == corners[2] == corners[3]
    sea_depth_m = 0.0
    for corner in range(4):
        weight = (east if corner % 2 else 1.0 - east) * (north if corner // 2 else 1.0 - north)
        sea_depth_m += weight * max(0.0, SEA_LEVEL_M - mesh[corner // 2 * ZONE_M, corner % 2 * ZONE_M])
    return Spot(
        height_m=height_m,
        rise_x=rise_x,
        rise_z=rise_z,
        upright=1.0 / math.sqrt(1.0 + rise_x * rise_x + rise_z * rise_z),
        biome=corners[0] if uniform else _blended_biome(corners, east, north),
        zone_kind=_MEDIAN if uniform else _EDGE,
        mask=surface.masks[row, v, column, u],
        sea_depth_m=sea_depth_m,
    )


@inline
def sector_under(surface: Surface, x: float, z: float) -> int:
    """Return the number of the sector that the game consults at a point."""
    return surface.sector_grid[cell_index(z), cell_index(x)]


@inline
def forest_under(x: float, z: float) -> float:
    return forest_factor(splat(x), splat(z))[0]


@kernel
def _fill_heights(surface: Surface, xs: Array1[np.float64], zs: Array1[np.float64], out: Array1[np.float64]) -> None:
    for point in range(len(out)):
        out[point] = spot_at(surface, xs[point], zs[point]).height_m


def surface_heights(surface: Surface, xs: Array, zs: Array) -> Array:
    heights = np.empty(len(xs))
    _fill_heights(surface, np.ascontiguousarray(xs), np.ascontiguousarray(zs), heights)
    return heights


def ground_values(entry: Entry) -> dict[str, object]:
    return {
        "biomes": entry.biomes.value,
        "zone_kind": ZONE_KINDS[entry.zone_kind],
        "altitude_m": entry.altitude_m,
        "upright": [math.cos(math.radians(degrees)) for degrees in reversed(entry.tilt_deg)],
        "sea_depth_m": entry.ocean_depth_m or UNLIMITED,
    }


@inline
def suits_ground(rule: np.recarray, spot: Spot) -> bool:
    """Return whether the ground passes an entry's tests of biome, zone, altitude, slope and sea depth."""
    return (
        rule.biomes & spot.biome != 0
        and rule.zone_kind & spot.zone_kind != 0
        and within(spot.height_m - SEA_LEVEL_M, rule.altitude_m)
        and within(spot.upright, rule.upright)
        and within(spot.sea_depth_m, rule.sea_depth_m)
    )
