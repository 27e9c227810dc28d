"""One vegetation entry in one zone, with the game's seeding and order of draws.

A wrong verdict on whether a spot is free changes the later draws of that entry in that zone. What the game stands on
rock stands on the ground here.

Source: the game's vegetation pass, as described in SeedLab and ported in valheim-world-editor and valheim-wiki.
"""

import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, record_type
from worldgen.compiled.jit import inline, routine
from worldgen.compiled.lanes import f32
from worldgen.game.grid import SEA_LEVEL_M, ZONE_M
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.entries import UNLIMITED, open_ended
from worldgen.game.tables.vegetation import VegetationEntry
from worldgen.game.zones import Zone
from worldgen.rng import FULL_TURN, draw_in_disc, draw_int, draw_real, draw_unit, restart, skip
from worldgen.stages.lazy_surface import LazySurface, lazy_spot_at
from worldgen.stages.surface import GROUND_FIELDS, forest_under, ground_values, sector_under, suits_ground
from worldgen.terrain.arithmetic import within
from worldgen.vegetation.footprints import SHAPE_FIELDS, ShapeTable, grounded_axes, is_blocked, leaning_axes

# One placed object.
OBJECT = record_type(
    entry=np.int32,  # Its position in `vegetation_entries(table)`.
    x=np.float32,
    y=np.float32,
    z=np.float32,
    scale=np.float32,
    heading_deg=np.float32,
)

_INSISTENT_TRIES = 50
_RELIEF_POINTS = 10
_RANGE = np.float32, 2
RULE = record_type(
    **GROUND_FIELDS,
    **SHAPE_FIELDS,
    entry=int,
    prefab_hash=int,
    tries_per_group=int,
    creation_draws=int,
    floats=bool,
    needs_free_spot=bool,
    groups=(int, 2),
    group_size=(int, 2),
    one_group_chance=np.float32,  # NaN for an entry that has a number of groups instead.
    group_radius_m=np.float32,
    relief_radius_m=np.float32,  # NaN for an entry that does not test the relief.
    lift_m=np.float32,
    lean_deg=np.float32,
    follow_ground_chance=np.float32,
    scale=_RANGE,
    mask=_RANGE,
    relief_m=_RANGE,
    centre_distance_m=_RANGE,
    forest=_RANGE,
)


class ZoneLocation(NamedTuple):
    """A zone's location. Nothing grows in its square, which reaches `cleared_m` each way; its pieces fill a disc."""

    x: float
    z: float
    cleared_m: float
    solid_m: float


class ZoneWork(NamedTuple):
    """A zone in which things are being placed."""

    zone: Zone
    seed: int
    rng: Array
    surface: LazySurface
    location: ZoneLocation
    capsules: Array
    obstacles: Array  # Room for all that is solid.
    obstacle_count: Array  # One number: how much of that is in use.


def _or_nan(value: float | None) -> float:
    return math.nan if value is None else value


def rule_values(position: int, entry: VegetationEntry, shapes: ShapeTable) -> dict[str, object]:
    return (vars(entry) | ground_values(entry) | shapes.of(entry.prefab)) | {
        "entry": position,
        "prefab_hash": stable_hash(entry.prefab),
        "tries_per_group": _INSISTENT_TRIES if entry.insist else 1,
        "groups": tuple(map(int, entry.groups or (1, 1))),
        "one_group_chance": _or_nan(entry.one_group_chance),
        "relief_radius_m": _or_nan(entry.relief_radius_m),
        "mask": entry.mask or UNLIMITED,
        "relief_m": entry.relief_m or UNLIMITED,
        "centre_distance_m": open_ended(entry.centre_distance_m),
        "forest": entry.forest or UNLIMITED,
    }


@inline
def _relief_m(work: ZoneWork, x: float, z: float, radius_m: float) -> float:
    lowest_m, highest_m = math.inf, -math.inf
    for _ in range(_RELIEF_POINTS):
        east, north = draw_in_disc(work.rng)
        height_m = lazy_spot_at(work.surface, f32(x + f32(east * radius_m)), f32(z + f32(north * radius_m))).height_m
        lowest_m, highest_m = min(lowest_m, height_m), max(highest_m, height_m)
    return highest_m - lowest_m


@inline
def _is_free(work: ZoneWork, x: float, z: float) -> bool:
    if (x - work.location.x) ** 2 + (z - work.location.z) ** 2 < work.location.solid_m**2:
        return False
    return not is_blocked(work.obstacles[: work.obstacle_count[0]], work.capsules, x, z)


@routine
def _place_member(work: ZoneWork, rule: np.recarray, x: float, z: float, out: np.recarray) -> bool:
    """Draw one object's heading, size and lean, then test its spot. Return whether it was placed."""
    rng, lean_deg, location = work.rng, np.float64(rule.lean_deg), work.location
    heading_deg = float(draw_int(rng, 0, 360))
    scale = draw_real(rng, np.float64(rule.scale[0]), np.float64(rule.scale[1]))
    about_x_deg, about_z_deg = draw_real(rng, -lean_deg, lean_deg), draw_real(rng, -lean_deg, lean_deg)
    if rule.needs_free_spot and not _is_free(work, x, z):
        return False
    spot = lazy_spot_at(work.surface, x, z)
    if not (suits_ground(rule, spot) and within(spot.mask, rule.mask)):
        return False
    if not math.isnan(rule.relief_radius_m) and not within(_relief_m(work, x, z, rule.relief_radius_m), rule.relief_m):
        return False
    if not (within(math.hypot(x, z), rule.centre_distance_m) and within(forest_under(x, z), rule.forest)):
        return False
    if max(abs(x - location.x), abs(z - location.z)) < location.cleared_m:
        return False

    out.entry, out.scale, out.heading_deg = rule.entry, scale, heading_deg
    out.x, out.y, out.z = x, (SEA_LEVEL_M if rule.floats else spot.height_m) + rule.lift_m, z
    follows_ground = rule.follow_ground_chance > 0 and draw_unit(rng) <= rule.follow_ground_chance
    skip(rng, rule.creation_draws)
    if rule.shape_reach_m * scale > 0:
        solid = work.obstacles[work.obstacle_count[0]]
        work.obstacle_count[0] += 1
        solid.x, solid.z, solid.scale, solid.reach_m = x, z, scale, rule.shape_reach_m * scale
        solid.capsules[0], solid.capsules[1] = rule.capsules[0], rule.capsules[1]
        if follows_ground:
            east, north = grounded_axes(heading_deg, spot.rise_x, spot.rise_z)
        else:
            east, north = leaning_axes(heading_deg, about_x_deg, about_z_deg)
        for axis in range(3):
            solid.east[axis], solid.north[axis] = east[axis], north[axis]
    return True


@routine
def run_entry(work: ZoneWork, rule: np.recarray, allowed: Array, out: Array) -> int:
    """Place one entry's groups, whose centres must lie in sectors that are `allowed`. Return the number of objects."""
    rng, zone, corners = work.rng, work.zone, work.surface.mesh.corner_biomes[1, 1]
    if not rule.biomes & (corners[0] | corners[1] | corners[2] | corners[3]):
        return 0
    restart(rng, work.seed + 4271 * zone[0] + 9187 * zone[1] + rule.prefab_hash)
    if math.isnan(rule.one_group_chance):
        target = draw_int(rng, rule.groups[0], rule.groups[1] + 1)
    else:
        target = 0 if draw_unit(rng) > rule.one_group_chance else 1
    radius_m = np.float64(rule.group_radius_m)
    reach_m = f32(ZONE_M / 2 - radius_m)  # Negative for a few entries; the game then uses the bounds reversed.
    count = groups = 0
    for _ in range(target * rule.tries_per_group):
        centre_x = draw_real(rng, f32(zone[0] * ZONE_M - reach_m), f32(zone[0] * ZONE_M + reach_m))
        centre_z = draw_real(rng, f32(zone[1] * ZONE_M - reach_m), f32(zone[1] * ZONE_M + reach_m))
        if not allowed[sector_under(work.surface.mesh, centre_x, centre_z)]:
            continue
        before = count
        for member in range(draw_int(rng, rule.group_size[0], rule.group_size[1] + 1)):
            x, z = centre_x, centre_z
            if member:
                angle, away_m = f32(draw_unit(rng) * FULL_TURN), draw_real(rng, 0.0, radius_m)
                x, z = f32(x + f32(f32(math.sin(angle)) * away_m)), f32(z + f32(f32(math.cos(angle)) * away_m))
            count += _place_member(work, rule, x, z, out[count])
        groups += count > before
        if groups >= target:
            break
    return count
