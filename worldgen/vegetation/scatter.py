"""The game's vegetation pass, with its seeding and order of draws.

The game also asks its physics engine whether a spot is free, or what rock lies there. Here every spot is free and
bare. A wrong verdict changes the later draws of that entry in that zone, so positions are approximate.

Source: the game's vegetation pass, as described in SeedLab and ported in valheim-world-editor and valheim-wiki.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, record_array, record_type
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
from worldgen.terrain.arithmetic import within
from worldgen.world import Stages
from worldgen.world.suitability import GROUND_FIELDS, ground_values, suits_ground
from worldgen.world.surface import Surface, forest_under, sector_under, spot_at, surface_of

# One placed object.
OBJECT = record_type(
    entry=np.int32,  # Its position in `vegetation_entries(table)`.
    x=np.float32,
    y=np.float32,
    z=np.float32,
    scale=np.float32,
    heading_deg=np.float32,
    group_x=np.float32,
    group_z=np.float32,
)


class _Clearing(NamedTuple):
    """The square around a location in which nothing grows."""

    x: float
    z: float
    reach_m: float


_NO_CLEARING = _Clearing(0.0, 0.0, reach_m=0.0)
_INSISTENT_TRIES = 50
_RELIEF_POINTS = 10
_RANGE = np.float32, 2
_RULE = record_type(
    **GROUND_FIELDS,
    prefab_hash=int,
    tries_per_group=int,
    creation_draws=int,
    floats=int,
    follows_ground=int,  # 1 if the game rolls for that, which takes a draw.
    groups=(int, 2),
    group_size=(int, 2),
    one_group_chance=np.float32,  # NaN for an entry that has a number of groups instead.
    group_radius_m=np.float32,
    relief_radius_m=np.float32,  # NaN for an entry that does not test the relief.
    lift_m=np.float32,
    scale=_RANGE,
    mask=_RANGE,
    relief_m=_RANGE,
    centre_distance_m=_RANGE,
    forest=_RANGE,
)


def _or_nan(value: float | None) -> float:
    return math.nan if value is None else value


def _row(entry: VegetationEntry) -> dict[str, object]:
    return ground_values(entry) | {
        "prefab_hash": stable_hash(entry.prefab),
        "tries_per_group": _INSISTENT_TRIES if entry.insist else 1,
        "creation_draws": entry.creation_draws,
        "floats": entry.floats,
        "follows_ground": entry.follow_ground_chance > 0,
        "groups": tuple(map(int, entry.groups or (1, 1))),
        "group_size": entry.group_size,
        "one_group_chance": _or_nan(entry.one_group_chance),
        "group_radius_m": _or_nan(entry.group_radius_m),
        "relief_radius_m": _or_nan(entry.relief_radius_m),
        "lift_m": entry.lift_m,
        "scale": entry.scale,
        "mask": entry.mask or UNLIMITED,
        "relief_m": entry.relief_m or UNLIMITED,
        "centre_distance_m": open_ended(entry.centre_distance_m),
        "forest": entry.forest or UNLIMITED,
    }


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
    if max(abs(x - clearing.x), abs(z - clearing.z)) < clearing.reach_m:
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
    reach_m = f32(ZONE_M / 2 - radius_m)  # Negative for a few entries; the game then uses the bounds reversed.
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
    """Run every entry that suits a zone's corner biomes. `allowed` is [entry, sector]. Return the number of objects."""
    count = 0
    for entry in range(len(rules)):
        if rules[entry].biomes & biomes:
            restart(rng, seed + 4271 * zone[0] + 9187 * zone[1] + rules[entry].prefab_hash)
            placed = _run_entry(surface, rng, rules[entry], allowed[entry], zone, clearing, out[count:])
            for thing in out[count : count + placed]:
                thing.entry = entry
            count += placed
    return count


def allowed_by_sector(stages: Stages) -> Array:
    """Return which entry may centre a group in which sector."""
    entries, shape = vegetation_entries(stages.table), (-1, len(stages.sectors))
    at_home = np.repeat([entry.belongs(()) for entry in entries], len(stages.sectors)).reshape(shape)
    blocked, sectors_of = np.zeros_like(at_home), defaultdict(list)
    for variant, number in stages.placed:
        sectors_of[variant.name].append(number)
    for variant in stages.table:
        own = [entry.belongs([variant]) for entry in entries]
        at_home[np.ix_(own, sectors_of[variant.name])] = True
        blocked[np.ix_([bool(entry.blockers([variant])) for entry in entries], sectors_of[variant.name])] = True
    return at_home & ~blocked


def _clearings(stages: Stages) -> dict[Zone, _Clearing]:
    clearing = [kind for kind in location_types() if kind.clears_vegetation]
    locator = stages.locator(clearing)
    rows = ((kind, row) for kind in clearing for row in locator.rows_of(kind)[["x", "z"]].tolist())
    return {zone_of(x, z): _Clearing(x, z, float(np.float32(kind.outer_radius_m))) for kind, (x, z) in rows}


def scatter(stages: Stages, first: Zone, columns: int, rows: int) -> Array:
    """Return the objects of a block of zones, from its south-western one, as an array of `OBJECT`."""
    entries, allowed, clearings = vegetation_entries(stages.table), allowed_by_sector(stages), _clearings(stages)
    rules = record_array(_RULE, map(_row, entries))
    surface = surface_of(stages, (first[0] - 1, first[1] - 1), columns + 2, rows + 2)  # Groups spill over a border.
    most = sum(entry.most_objects for entry in entries) + 1
    by_zone: dict[tuple[int, int], Array] = {}

    def run_row(part: slice) -> None:
        room, rng, row = np.empty(most, OBJECT), new_generator(), part.start
        for column in range(columns):
            biomes = int(np.bitwise_or.reduce(surface.corner_biomes[row + 1, column + 1]))
            zone = first[0] + column, first[1] + row
            clearing = clearings.get(zone, _NO_CLEARING)
            count = _run_zone(surface, rng, rules, allowed, stages.seed.value, zone, biomes, clearing, room)
            by_zone[row, column] = room[:count].copy()

    in_chunks(run_row, rows, 1)
    return np.concatenate([by_zone[key] for key in sorted(by_zone)])
