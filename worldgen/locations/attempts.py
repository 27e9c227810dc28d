"""The game's attempts to place one location type: a zone, then up to six points in it."""

import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Mask,
    any_lane,
    f32,
    first_lane,
    gather,
    lane_numbers,
    load,
    splat,
    sqrt,
    where,
    with_lane,
)
from worldgen.game.biomes import BY_INDEX, OCEAN
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.game.zones import ZONE_M, ZONE_REACH, zone_of
from worldgen.rng import FULL_TURN, between, draw_in_disc, draw_int, peek_into, restart, skip
from worldgen.terrain.arithmetic import within
from worldgen.terrain.base import base_height
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.discs import Discs
from worldgen.terrain.forest import forest_factor
from worldgen.terrain.heights import ground
from worldgen.terrain.parameters import TerrainParameters
from worldgen.variants.cells import cell_index

PLACED = np.dtype([("type", np.int32), ("x", np.float32), ("y", np.float32), ("z", np.float32)])
RULE = np.dtype(
    [
        *((name, np.int64) for name in ("order", "seed", "biomes", "zone_kind", "quantity", "attempts", "from_centre")),
        *((name, np.float32) for name in ("outer_radius_m", "margin_m", "apart_m", "near_m")),
        *((name, np.float32, (2,)) for name in ("distance_m", "altitude_m", "forest", "relief_m", "mask")),
        *((name, np.float32) for name in ("surroundings_m", "rings", "above_average")),
    ]
)

_FLAGS = np.array(BY_INDEX, np.int32)
_CELL_ZONES = np.array([zone_of(x, 0)[0] for x in AXIS_M.tolist()])
_ANY_BIOME = -1
_POINTS = 6
_RELIEF_POINTS = 10
_FEWEST_SCORES = 10
# A point takes 2 draws, or 22 if it gets as far as the relief. These are the likeliest places for a zone's points.
_FORESEEN = np.array([0, 2, 4, 6, 8, 10, 22, 24, 26, 44, 46, 66, 68, 88, 90, 110], np.int32)
DRAWS_AHEAD = int(_FORESEEN[-1]) + 2


class Site(NamedTuple):
    """The world that locations are placed in, and what has been placed so far."""

    terrain: TerrainParameters
    discs: Discs
    sector_grid: Array
    zone_kinds: Array  # [zone row, zone column], from -ZONE_REACH.
    occupied: Array
    placed: Array
    rng: Array
    units: Array  # Room for `DRAWS_AHEAD` draws.


class Task(NamedTuple):
    """One type's rule and what goes with it."""

    rules: Array  # One `RULE`.
    cells: Array  # The cell lists that its zones are drawn from, one after another.
    list_starts: Array
    draws_list: bool
    allowed: Array  # By sector, or empty if variants do not matter to it.
    kept_apart: Array  # By type: which count for the two distance rules.
    kept_near: Array
    scores: Array  # The number, the sum and the highest of its surroundings' scores.


@routine
def _ground(site: Site, x: Floats, z: Floats, wanted: Mask, biomes: int) -> tuple[Mask, Floats, Floats]:
    """Return which wanted points lie in some biomes, and the height and the ground mask of those."""
    base = base_height(site.terrain, x, z)
    biome = biome_index(site.terrain, x, z, base)
    wanted &= gather(_FLAGS, biome) & biomes != 0
    height_m, mask = ground(site.terrain, site.discs, x, z, base, where(wanted, biome, OCEAN), False)  # Ocean is free.
    return wanted, height_m, mask


@inline
def _draw_zone(site: Site, task: Task, attempt: int) -> tuple[int, int]:
    rule, rng = task.rules[0], site.rng
    if rule.from_centre:
        reach = int((rule.distance_m[0] + attempt) // ZONE_M)
        while True:
            i = draw_int(rng, -reach, reach)
            j = draw_int(rng, -reach, reach)
            if math.hypot(i * ZONE_M, j * ZONE_M) < 10000:
                return i, j
    chosen = draw_int(rng, 0, len(task.list_starts) - 1) if task.draws_list else 0
    cell = task.cells[draw_int(rng, task.list_starts[chosen], task.list_starts[chosen + 1])]
    return _CELL_ZONES[cell % GRID_SIZE], _CELL_ZONES[cell // GRID_SIZE]


@inline
def _has_kin_closer(kin: Array, count: int, x: float, y: float, z: float, metres: float) -> bool:
    for first in range(0, count, WIDTH):
        dx = f32(load(kin[0], first) - x)
        close = (abs(dx) < metres) & (lane_numbers() < count - first)
        if any_lane(close):
            dy, dz = f32(load(kin[1], first) - y), f32(load(kin[2], first) - z)
            squared = dx * dx + dy * dy + dz * dz
            close &= squared < 1.01 * metres * metres
            if any_lane(close) and any_lane(close & (f32(sqrt(squared)) < metres)):
                return True
    return False


@routine
def _relief_m(site: Site, x: float, z: float, radius_m: float) -> float:
    xs, zs = splat(x), splat(z)
    for point in range(_RELIEF_POINTS):
        east, north = draw_in_disc(site.rng)
        xs, zs = (
            with_lane(xs, point, f32(x + f32(east * radius_m))),
            with_lane(zs, point, f32(z + f32(north * radius_m))),
        )
    heights_m, lowest_m, highest_m = (
        _ground(site, xs, zs, lane_numbers() < _RELIEF_POINTS, _ANY_BIOME)[1],
        math.inf,
        -math.inf,
    )
    for point in range(_RELIEF_POINTS):
        lowest_m, highest_m = min(lowest_m, heights_m[point]), max(highest_m, heights_m[point])
    return f32(highest_m - lowest_m)


@routine
def _stands_out(site: Site, task: Task, x: float, z: float) -> bool:
    """Score the ground mask around a point, and compare with all of this type's scores so far."""
    rule, scores, score = task.rules[0], task.scores, 0.0
    reach_m = np.float64(rule.surroundings_m)
    for ring in range(1, int(rule.rings) + 1):
        radius_m, xs, zs = f32(reach_m * ring / rule.rings), splat(x), splat(z)
        for point in range(6):
            angle = f32(f32(point / 6) * FULL_TURN)
            xs = with_lane(xs, point, f32(x + f32(f32(math.sin(angle)) * radius_m)))
            zs = with_lane(zs, point, f32(z + f32(f32(math.cos(angle)) * radius_m)))
        masks = _ground(site, xs, zs, lane_numbers() < 6, _ANY_BIOME)[2]
        for point in range(6):
            score = f32(score + f32(masks[point] * f32((reach_m - radius_m) / (2 * reach_m))))
    scores[0], scores[1], scores[2] = scores[0] + 1, scores[1] + score, max(scores[2], score)
    mean = f32(scores[1] / scores[0])
    return scores[0] >= _FEWEST_SCORES and score >= f32(mean + (scores[2] - mean) * rule.above_average)


@inline
def _passes_late_tests(
    site: Site, task: Task, kin: Array, kin_counts: Array, point: tuple[float, float, float], mask: float
) -> bool:
    """Make the tests from the relief on. The relief always takes its draws, so it can wait for the cheaper ones."""
    rule, (x, y, z) = task.rules[0], point
    if not (
        rule.mask[0] < mask < rule.mask[1]
        and (len(task.allowed) == 0 or task.allowed[site.sector_grid[cell_index(z), cell_index(x)]])
        and not (rule.apart_m > 0 and _has_kin_closer(kin[0], kin_counts[0], x, y, z, rule.apart_m))
        and not (rule.near_m > 0 and not _has_kin_closer(kin[1], kin_counts[1], x, y, z, rule.near_m))
    ):
        skip(site.rng, 2 * _RELIEF_POINTS)
        return False
    if not within(_relief_m(site, x, z, np.float64(rule.outer_radius_m)), rule.relief_m):
        return False
    return rule.rings == 0 or _stands_out(site, task, x, z)


@routine
def _foresee(site: Site, task: Task, i: int, j: int) -> tuple[Mask, Floats, Floats, Floats, Floats]:
    """Judge the points that the draws at `_FORESEEN` would give, up to the relief. Return also x, y, z and the mask."""
    rule, margin_m = task.rules[0], np.float64(task.rules[0].margin_m)
    peek_into(site.rng, site.units)
    x = f32(i * ZONE_M + between(-margin_m, margin_m, gather(site.units, load(_FORESEEN, 0))))
    z = f32(j * ZONE_M + between(-margin_m, margin_m, gather(site.units, load(_FORESEEN, 0) + 1)))
    suits = within(f32(sqrt(f32(x * x + z * z))), rule.distance_m)
    if any_lane(suits) and rule.forest[1] < math.inf:
        suits &= within(forest_factor(x, z), rule.forest)
    y = masks = splat(0.0)
    if any_lane(suits):
        if margin_m:
            suits, y, masks = _ground(site, x, z, suits, rule.biomes)
        else:  # Every point is the zone's centre.
            suits, y, masks = _ground(site, x, z, lane_numbers() == 0, rule.biomes)
            suits, y, masks = splat(suits[0]), splat(y[0]), splat(masks[0])
        suits &= within(f32(y - SEA_LEVEL_M), rule.altitude_m)
    return suits, x, y, z, masks


@routine
def _try_zone(site: Site, task: Task, kin: Array, kin_counts: Array, i: int, j: int, out: np.recarray) -> bool:
    """Try a zone's points in turn, looking ahead anew whenever the draws have taken a course that was not foreseen."""
    (suits, x, y, z, masks), drawn = _foresee(site, task, i, j), 0
    for _ in range(_POINTS):
        if not any_lane(load(_FORESEEN, 0) == drawn):
            (suits, x, y, z, masks), drawn = _foresee(site, task, i, j), 0
        lane = first_lane(load(_FORESEEN, 0) == drawn)
        skip(site.rng, 2)
        drawn += 2 + 2 * _RELIEF_POINTS * suits[lane]
        if suits[lane] and _passes_late_tests(site, task, kin, kin_counts, (x[lane], y[lane], z[lane]), masks[lane]):
            out.type, out.x, out.y, out.z = task.rules[0].order, x[lane], y[lane], z[lane]
            return True
    return False


@inline
def _add_kin(task: Task, kin: Array, kin_counts: Array, location: np.recarray) -> None:
    for which, counts in enumerate((task.kept_apart[location.type], task.kept_near[location.type])):
        if counts:
            for axis, value in enumerate((location.x, location.y, location.z)):
                kin[which, axis, kin_counts[which]] = value
            kin_counts[which] += 1


@kernel
def place_type(site: Site, task: Task, count: int, kin: Array, kin_counts: Array) -> int:
    """Place one type after `count` earlier locations. Return the new count. Falling short is normal."""
    rule, stop = task.rules[0], count + task.rules[0].quantity
    for earlier in site.placed[:count]:
        _add_kin(task, kin, kin_counts, earlier)
    restart(site.rng, rule.seed)
    for attempt in range(rule.attempts):
        i, j = _draw_zone(site, task, attempt)
        row, column = j + ZONE_REACH, i + ZONE_REACH
        if site.occupied[row, column] or not site.zone_kinds[row, column] & rule.zone_kind:
            continue
        if _try_zone(site, task, kin, kin_counts, i, j, site.placed[count]):
            site.occupied[row, column] = True
            _add_kin(task, kin, kin_counts, site.placed[count])
            count += 1
            if count == stop:
                break
    return count
