"""The game's vegetation pass, with its seeding and order of draws.

The game also asks its physics engine whether a spot is free, or what rock lies there. Here every spot is free and
bare. A wrong verdict changes the later draws of that entry in that zone, so positions are approximate.
"""

import functools
import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import f32
from worldgen.compiled.threads import in_chunks
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.entries import UNLIMITED, open_ended
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.vegetation import VegetationEntry, vegetation_entries
from worldgen.game.zones import ZONE_M, Zone, zone_of
from worldgen.rng import FULL_TURN, draw_in_disc, draw_int, draw_real, draw_unit, new_generator, restart, skip
from worldgen.surface import (
    GROUND_FIELDS,
    Surface,
    forest_under,
    ground_values,
    sector_under,
    spot_at,
    suits_ground,
    surface_of,
)
from worldgen.terrain.arithmetic import within
from worldgen.world import World

# One placed object. `entry` is its position in `vegetation_entries()`.
OBJECT = np.dtype(
    [
        ("entry", np.int32),
        *((name, np.float32) for name in ("x", "y", "z", "scale", "heading_deg", "group_x", "group_z")),
    ]
)

_Clearing = tuple[float, float, float]  # The middle of a location, and how far its bare square reaches.
_NO_CLEARING = (0.0, 0.0, 0.0)
_INSISTENT_TRIES = 50
_RELIEF_POINTS = 10
_RULE = np.dtype(
    [
        *GROUND_FIELDS,
        *(
            (name, np.int64)
            for name in ("prefab_hash", "tries_per_group", "creation_draws", "floats", "follows_ground")
        ),
        *((name, np.int64, (2,)) for name in ("groups", "group_size")),
        *((name, np.float32) for name in ("one_group_chance", "group_radius_m", "relief_radius_m", "lift_m")),
        *((name, np.float32, (2,)) for name in ("scale", "mask", "relief_m", "centre_distance_m", "forest")),
    ]
)


def _row(entry: VegetationEntry) -> tuple[object, ...]:
    return (
        *ground_values(entry),
        *(stable_hash(entry.prefab), _INSISTENT_TRIES if entry.insist else 1, entry.creation_draws, entry.floats),
        *(entry.follow_ground_chance > 0, tuple(map(int, entry.groups or (1, 1))), entry.group_size),
        *(
            math.nan if value is None else value
            for value in (entry.one_group_chance, entry.group_radius_m, entry.relief_radius_m)
        ),
        *(entry.lift_m, entry.scale, entry.mask or UNLIMITED, entry.relief_m or UNLIMITED),
        *(open_ended(entry.centre_distance_m), entry.forest or UNLIMITED),
    )


@functools.cache
def _rules() -> Array:
    return np.array([_row(entry) for entry in vegetation_entries()], _RULE)


@inline
def _relief_m(surface: Surface, rng: Array, x: float, z: float, radius_m: float) -> float:
    lowest_m, highest_m = math.inf, -math.inf
    for _ in range(_RELIEF_POINTS):
        east, north = draw_in_disc(rng)
        height_m = spot_at(surface, f32(x + f32(east * radius_m)), f32(z + f32(north * radius_m))).height_m
        lowest_m, highest_m = min(lowest_m, height_m), max(highest_m, height_m)
    return highest_m - lowest_m


@routine
def _place_member(
    surface: Surface, rng: Array, rule: np.recarray, x: float, z: float, clearing: _Clearing, out: np.recarray
) -> bool:
    """Draw one object's heading, size and lean, then test its spot. Return whether it was placed."""
    out.heading_deg = draw_int(rng, 0, 360)
    out.scale = draw_real(rng, np.float64(rule.scale[0]), np.float64(rule.scale[1]))
    skip(rng, 2)  # The lean about x and about z.
    spot = spot_at(surface, x, z)
    if not (suits_ground(rule, spot) and within(spot.mask, rule.mask)):
        return False
    if not math.isnan(rule.relief_radius_m) and not within(
        _relief_m(surface, rng, x, z, rule.relief_radius_m), rule.relief_m
    ):
        return False
    if not (within(math.hypot(x, z), rule.centre_distance_m) and within(forest_under(x, z), rule.forest)):
        return False
    if max(abs(x - clearing[0]), abs(z - clearing[1])) < clearing[2]:
        return False
    out.x, out.y, out.z = x, (SEA_LEVEL_M if rule.floats else spot.height_m) + rule.lift_m, z
    skip(rng, rule.follows_ground + rule.creation_draws)
    return True


@routine
def _run_entry(
    surface: Surface, rng: Array, rule: np.recarray, allowed: Array, zone: Zone, clearing: _Clearing, out: Array
) -> int:
    """Place one entry's groups in one zone. Return the number of objects."""
    if math.isnan(rule.one_group_chance):
        target = draw_int(rng, rule.groups[0], rule.groups[1] + 1)
    else:
        target = 0 if draw_unit(rng) > rule.one_group_chance else 1
    radius_m = np.float64(rule.group_radius_m)
    reach_m = ZONE_M / 2 - radius_m  # Negative for a few entries; the game then uses the bounds reversed.
    count = groups = 0
    for _ in range(target * rule.tries_per_group):
        centre_x = draw_real(rng, f32(zone[0] * ZONE_M - reach_m), f32(zone[0] * ZONE_M + reach_m))
        centre_z = draw_real(rng, f32(zone[1] * ZONE_M - reach_m), f32(zone[1] * ZONE_M + reach_m))
        if not allowed[sector_under(surface, centre_x, centre_z)]:
            continue
        before = count
        for member in range(draw_int(rng, rule.group_size[0], rule.group_size[1] + 1)):
            x, z = centre_x, centre_z
            if member:
                angle, away_m = f32(draw_unit(rng) * FULL_TURN), draw_real(rng, 0.0, radius_m)
                x, z = f32(x + f32(f32(math.sin(angle)) * away_m)), f32(z + f32(f32(math.cos(angle)) * away_m))
            out[count].group_x, out[count].group_z = centre_x, centre_z
            count += _place_member(surface, rng, rule, x, z, clearing, out[count])
        groups += count > before
        if groups >= target:
            break
    return count


@kernel
def _run_zone(
    surface: Surface,
    rng: Array,
    rules: Array,
    allowed: Array,
    seed: int,
    zone: Zone,
    biomes: int,
    clearing: _Clearing,
    out: Array,
) -> int:
    count = 0
    for entry in range(len(rules)):
        if rules[entry].biomes & biomes:
            restart(rng, seed + 4271 * zone[0] + 9187 * zone[1] + rules[entry].prefab_hash)
            placed = _run_entry(surface, rng, rules[entry], allowed[entry], zone, clearing, out[count:])
            for thing in out[count : count + placed]:
                thing.entry = entry
            count += placed
    return count


def allowed_by_sector(world: World) -> Array:
    """Return which entry may centre a group in which sector."""
    entries = vegetation_entries()
    allowed = np.repeat([[entry.belongs(())] for entry in entries], len(world.sectors), axis=1)
    for number, variants in world._carried.items():
        allowed[:, number] = [entry.belongs(variants) and not entry.blockers(variants) for entry in entries]
    return allowed


def _clearings(world: World) -> dict[Zone, _Clearing]:
    clearing = (kind for kind in location_types() if kind.clears_vegetation)
    rows = ((kind, row) for kind in clearing for row in world._placer.rows_of(kind).tolist())
    return {zone_of(x, z): (x, z, float(kind.outer_radius_m)) for kind, (_, x, _, z) in rows}


def scatter(world: World, first: Zone, columns: int, rows: int) -> Array:
    """Return the objects of a block of zones, from its south-western one, as an array of `OBJECT`."""
    rules, allowed, clearings = _rules(), allowed_by_sector(world), _clearings(world)
    surface = surface_of(world, (first[0] - 1, first[1] - 1), columns + 2, rows + 2)  # Groups spill over a border.
    most = int(np.sum(rules["groups"][:, 1] * rules["group_size"][:, 1])) + 1
    by_zone: dict[tuple[int, int], Array] = {}

    def run_row(part: slice) -> None:
        room, rng, row = np.empty(most, OBJECT), new_generator(), part.start
        for column in range(columns):
            biomes = int(np.bitwise_or.reduce(surface.corner_biomes[row + 1, column + 1]))
            zone = first[0] + column, first[1] + row
            by_zone[row, column] = room[
                : _run_zone(
                    surface, rng, rules, allowed, world.seed, zone, biomes, clearings.get(zone, _NO_CLEARING), room
                )
            ].copy()

    in_chunks(run_row, rows, 1)
    return np.concatenate([by_zone[key] for key in sorted(by_zone)])
