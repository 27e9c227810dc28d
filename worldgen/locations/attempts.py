"""The game's attempts to place one location type: a zone, then up to six points in it.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3, ReadOnly, record_type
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
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M, ZONE_M
from worldgen.game.zones import ZONE_REACH, zones_of
from worldgen.rng import FULL_TURN, between, draw_int, draw_polar, peek_into, restart, skip
from worldgen.terrain.arithmetic import within
from worldgen.terrain.base_height import base_height
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.carving import Discs
from worldgen.terrain.forest import forest_factor
from worldgen.terrain.heights import ground
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.trigonometry import rounded_cosine, rounded_sine
from worldgen.variants.cells import cell_index

PLACED = record_type(type=np.int32, x=np.float32, y=np.float32, z=np.float32)  # `type` is the type's order.
_RANGE = np.float32, 2
RULE = record_type(
    order=np.int64,
    seed=np.int64,
    biomes=np.int64,
    zone_kind=np.int64,
    quantity=np.int64,
    attempts=np.int64,
    from_centre=np.int64,  # Zones are drawn from a growing square around the centre, not from the biome's cells.
    outer_radius_m=np.float32,
    margin_m=np.float32,  # How far a point may lie from its zone's middle, along either axis.
    apart_m=np.float32,
    near_m=np.float32,
    distance_m=_RANGE,
    altitude_m=_RANGE,
    forest=_RANGE,
    relief_m=_RANGE,
    mask=_RANGE,
    surroundings_m=np.float32,
    rings=np.float32,  # Of points that score the surroundings; 0 if the type does not care.
    above_average=np.float32,
)

_FLAGS = np.array(BY_INDEX, np.int32)
_CELL_ZONES = zones_of(AXIS_M)
_ANY_BIOME = -1
_APART, _NEAR = range(2)  # The first axis of `kin`: the earlier locations that count for either distance rule.
_X, _Y, _Z = range(3)  # Its second axis.
_COUNT, _SUM, _HIGHEST = range(3)  # Of `TypeTask.scores`.
_POINTS = 6
_RELIEF_POINTS = 10
_FEWEST_SCORES = 10
# A point takes 2 draws, or 22 if it gets as far as the relief. These are the likeliest places for a zone's points.
_FORESEEN = np.array([0, 2, 4, 6, 8, 10, 22, 24, 26, 44, 46, 66, 68, 88, 90, 110], np.int32)
DRAWS_AHEAD = int(_FORESEEN[-1]) + 2


class PlacingState(NamedTuple):
    """The world that locations are placed in, and what has been placed so far."""

    terrain: TerrainParameters
    discs: Discs
    sector_grid: ReadOnly[Array2[np.int32]]
    zone_kinds: Array2[np.uint8]  # [zone row, zone column], from -ZONE_REACH.
    occupied: Array2[np.bool_]  # By zone as well. A zone holds one location at most.
    placed: Annotated[Array, PLACED]  # In the order made.
    rng: Array1[np.int64]
    units: Array1[np.float64]  # Room for `DRAWS_AHEAD` draws.


class TypeTask(NamedTuple):
    """One type's rule and what goes with it."""

    rules: Annotated[Array, RULE]  # One record.
    cells: Array1[np.int32]  # The cell lists that its zones are drawn from, one after another.
    list_starts: Array1[np.int64]
    draws_list: bool
    allowed: Array1[np.bool_]  # By sector, or empty if variants do not matter to it.
    kept_apart: Array1[np.bool_]  # By type: which count for the two distance rules.
    kept_near: Array1[np.bool_]
    scores: Array1[np.float64]  # The number, the sum and the highest of its surroundings' scores.


@routine
def _ground(state: PlacingState, x: Floats, z: Floats, wanted: Mask, biomes: int) -> tuple[Mask, Floats, Floats]:
    """Return which wanted points lie in some biomes, and the height and the ground mask of those."""
    base = base_height(state.terrain, x, z)
    biome = biome_index(state.terrain, x, z, base)
    wanted &= gather(_FLAGS, biome) & biomes != 0
    biome = where(wanted, biome, OCEAN)  # The Ocean's height takes no work, so the other lanes are given that.
    height_m, mask = ground(state.terrain, state.discs, x, z, base, biome)
    return wanted, height_m, mask


@inline
def _draw_zone(state: PlacingState, task: TypeTask, attempt: int) -> tuple[int, int]:
    rule, rng = task.rules[0], state.rng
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
        dx = f32(load(kin[_X], first) - x)
        close = (abs(dx) < metres) & (lane_numbers() < count - first)
        if any_lane(close):
            dy, dz = f32(load(kin[_Y], first) - y), f32(load(kin[_Z], first) - z)
            squared = dx * dx + dy * dy + dz * dz
            close &= squared < 1.01 * metres * metres
            if any_lane(close) and any_lane(close & (f32(sqrt(squared)) < metres)):
                return True
    return False


@inline
def _draws_in_disc(rng: Array, count: int) -> tuple[Floats, Floats]:
    """Return what `count` calls of `draw_in_disc` would, and the disc's centre in the other lanes."""
    angle, radius, drawn = splat(0.0), splat(0.0), lane_numbers() < count
    for lane in range(count):
        polar = draw_polar(rng)
        angle, radius = with_lane(angle, lane, polar[0]), with_lane(radius, lane, polar[1])
    return f32(rounded_cosine(angle, drawn) * radius), f32(rounded_sine(angle, drawn) * radius)


@routine
def _relief_m(state: PlacingState, x: float, z: float, radius_m: float) -> float:
    east, north = _draws_in_disc(state.rng, _RELIEF_POINTS)
    xs, zs = f32(x + f32(east * radius_m)), f32(z + f32(north * radius_m))
    _, heights_m, _ = _ground(state, xs, zs, lane_numbers() < _RELIEF_POINTS, _ANY_BIOME)
    lowest_m, highest_m = math.inf, -math.inf
    for point in range(_RELIEF_POINTS):
        lowest_m, highest_m = min(lowest_m, heights_m[point]), max(highest_m, heights_m[point])
    return f32(highest_m - lowest_m)


@routine
def _stands_out(state: PlacingState, task: TypeTask, x: float, z: float) -> bool:
    """Score the ground mask around a point, and compare with all of this type's scores so far."""
    rule, scores, score = task.rules[0], task.scores, 0.0
    reach_m = np.float64(rule.surroundings_m)
    for ring in range(1, int(rule.rings) + 1):
        radius_m, xs, zs = f32(reach_m * ring / rule.rings), splat(x), splat(z)
        for point in range(6):
            angle = f32(f32(point / 6) * FULL_TURN)
            xs = with_lane(xs, point, f32(x + f32(f32(math.sin(angle)) * radius_m)))
            zs = with_lane(zs, point, f32(z + f32(f32(math.cos(angle)) * radius_m)))
        _, _, masks = _ground(state, xs, zs, lane_numbers() < 6, _ANY_BIOME)
        for point in range(6):
            score = f32(score + f32(masks[point] * f32((reach_m - radius_m) / (2 * reach_m))))
    scores[_COUNT] += 1
    scores[_SUM] += score
    scores[_HIGHEST] = max(scores[_HIGHEST], score)
    mean = f32(scores[_SUM] / scores[_COUNT])
    return scores[_COUNT] >= _FEWEST_SCORES and score >= f32(mean + (scores[_HIGHEST] - mean) * rule.above_average)


@inline
def _passes_late_tests(
    state: PlacingState, task: TypeTask, kin: Array, kin_counts: Array, point: tuple[float, float, float], mask: float
) -> bool:
    """Make the tests from the relief on. The relief always takes its draws, so it can wait for the cheaper ones."""
    rule, (x, y, z) = task.rules[0], point
    if not (
        rule.mask[0] < mask < rule.mask[1]
        and (len(task.allowed) == 0 or task.allowed[state.sector_grid[cell_index(z), cell_index(x)]])
        and not (rule.apart_m > 0 and _has_kin_closer(kin[_APART], kin_counts[_APART], x, y, z, rule.apart_m))
        and not (rule.near_m > 0 and not _has_kin_closer(kin[_NEAR], kin_counts[_NEAR], x, y, z, rule.near_m))
    ):
        skip(state.rng, 2 * _RELIEF_POINTS)
        return False
    if not within(_relief_m(state, x, z, np.float64(rule.outer_radius_m)), rule.relief_m):
        return False
    return rule.rings == 0 or _stands_out(state, task, x, z)


@routine
def _foresee(state: PlacingState, task: TypeTask, i: int, j: int) -> tuple[Mask, Floats, Floats, Floats, Floats]:
    """Judge the points that the draws at `_FORESEEN` would give, up to the relief. Return also x, y, z and the mask."""
    rule, margin_m = task.rules[0], np.float64(task.rules[0].margin_m)
    peek_into(state.rng, state.units)
    x = f32(i * ZONE_M + between(-margin_m, margin_m, gather(state.units, load(_FORESEEN, 0))))
    z = f32(j * ZONE_M + between(-margin_m, margin_m, gather(state.units, load(_FORESEEN, 0) + 1)))
    suits = within(f32(sqrt(f32(x * x + z * z))), rule.distance_m)
    if any_lane(suits) and rule.forest[1] < math.inf:
        suits &= within(forest_factor(x, z), rule.forest)
    y = masks = splat(0.0)
    if any_lane(suits):
        if margin_m:
            suits, y, masks = _ground(state, x, z, suits, rule.biomes)
        else:  # Every point is the zone's centre.
            suits, y, masks = _ground(state, x, z, lane_numbers() == 0, rule.biomes)
            suits, y, masks = splat(suits[0]), splat(y[0]), splat(masks[0])
        suits &= within(f32(y - SEA_LEVEL_M), rule.altitude_m)
    return suits, x, y, z, masks


@routine
def _try_zone(
    state: PlacingState, task: TypeTask, kin: Array, kin_counts: Array, i: int, j: int, out: np.recarray
) -> bool:
    """Try a zone's points in turn, looking ahead anew whenever the draws have taken a course that was not foreseen."""
    (suits, x, y, z, masks), drawn = _foresee(state, task, i, j), 0
    for _ in range(_POINTS):
        if not any_lane(load(_FORESEEN, 0) == drawn):
            (suits, x, y, z, masks), drawn = _foresee(state, task, i, j), 0
        lane = first_lane(load(_FORESEEN, 0) == drawn)
        skip(state.rng, 2)
        drawn += 2 + 2 * _RELIEF_POINTS if suits[lane] else 2
        if suits[lane] and _passes_late_tests(state, task, kin, kin_counts, (x[lane], y[lane], z[lane]), masks[lane]):
            out.type, out.x, out.y, out.z = task.rules[0].order, x[lane], y[lane], z[lane]
            return True
    return False


@inline
def _add_kin(task: TypeTask, kin: Array, kin_counts: Array, location: np.recarray) -> None:
    for which, counts in enumerate((task.kept_apart[location.type], task.kept_near[location.type])):
        if counts:
            for axis, value in enumerate((location.x, location.y, location.z)):
                kin[which, axis, kin_counts[which]] = value
            kin_counts[which] += 1


@kernel
def place_type(
    state: PlacingState, task: TypeTask, count: int, kin: Array3[np.float32], kin_counts: Array1[np.int64]
) -> int:
    """Place one type after `count` earlier locations. Return the new count, which can fall short.

    `kin` is room for positions, [distance rule, axis, location], and `kin_counts` holds two zeros for their numbers.
    """
    rule, stop = task.rules[0], count + task.rules[0].quantity
    for earlier in state.placed[:count]:
        _add_kin(task, kin, kin_counts, earlier)
    restart(state.rng, rule.seed)
    for attempt in range(rule.attempts):
        i, j = _draw_zone(state, task, attempt)
        row, column = j + ZONE_REACH, i + ZONE_REACH
        if state.occupied[row, column] or not state.zone_kinds[row, column] & rule.zone_kind:
            continue
        if _try_zone(state, task, kin, kin_counts, i, j, state.placed[count]):
            state.occupied[row, column] = True
            _add_kin(task, kin, kin_counts, state.placed[count])
            count += 1
            if count == stop:
                break
    return count
