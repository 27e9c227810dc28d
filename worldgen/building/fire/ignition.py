"""How fires start: the burn test, shields, cinders that land, the flames of fireplaces, and Ashlands weather.

Source: the game's `Cinder`, `CinderSpawner`, `Fireplace`, `ShieldGenerator` and `SpawnSystem`.
"""

import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.building.boxes import distance, gap, point_along, raised, vector
from worldgen.building.bvh import box_of, first_near, next_near, region_around
from worldgen.building.fire.cinders import NOTHING, TERRAIN, draw_direction, fly
from worldgen.building.fire.raycast import Colliders, first_solid, roof_over
from worldgen.building.fire.scene import FireScene
from worldgen.building.fire.state import MAX_FIRES, UNKNOWN, FireState
from worldgen.building.ground import height_at
from worldgen.building.support import NONE
from worldgen.compiled.jit import inline, routine
from worldgen.game.tables.fire import FIRES, GROUND_FIRE, HOUSE_FIRE, fire_data
from worldgen.game.tables.pieces import Vector
from worldgen.game.tables.spawns import CENTRE_TRIES
from worldgen.rng import FULL_TURN, draw_in_disc, draw_int, draw_real, draw_unit, succeeds

_GROUND_FIRE_KIND, _HOUSE_FIRE_KIND = FIRES.index(GROUND_FIRE), FIRES.index(HOUSE_FIRE)
_PLAIN_CINDER = 0  # Its position in the scene's table of cinders.

_SHIELD_M, _SHIELD_COST = fire_data()["shield"]["radius"], fire_data()["shield"]["fuel_per_cinder"]
_JITTER_M = 0.1
_ABOVE_ALL_M = 1000.0


class FireAncestry(NamedTuple):
    """What a cinder or a fire inherits. The budget is the number of generations that may follow."""

    source: int
    budget: int
    generation: int


@inline
def shield_over(scene: FireScene, state: FireState, point: Vector) -> int:
    """Return a working shield that covers a point, or `NONE`."""
    for number in range(len(scene.shields)):
        shield = scene.shields[number]
        works = state.shield_fuel[number] > 1e-9 and state.space.present[shield.piece]
        if works and distance(point, vector(shield.position)) <= _SHIELD_M:
            return number
    return NONE


@inline
def is_stale(state: FireState, overhead: int) -> bool:
    """Return whether to look again for the piece overhead. None is ever added, so `NONE` stays true."""
    return overhead == UNKNOWN or (overhead != NONE and not state.space.present[overhead])


@inline
def _can_burn(scene: FireScene, state: FireState, piece: int) -> bool:
    kind, now = scene.pieces[piece], state.pieces[piece]
    if not (kind.burnable and scene.settings[0].rain and kind.rain_wear):
        return kind.burnable
    if is_stale(state, now.roof):
        now.roof = roof_over(state.space, vector(kind.rain_from), piece)
    return now.roof != NONE or shield_over(scene, state, vector(kind.rain_from)) != NONE


@inline
def note_catching(state: FireState, source: int, at_s: int) -> None:
    """Note that fire has reached the building."""
    if state.runs[0].culprit == NONE:
        state.runs[0].culprit, state.runs[0].caught_s = source, at_s


@routine
def light(
    scene: FireScene, state: FireState, kind: int, point: Vector, host: int, ancestry: FireAncestry, lit_s: int
) -> None:
    """Start a fire, and list what is in its reach."""
    clock, run, space = state.clocks[0], state.runs[0], state.space
    if lit_s > scene.settings[0].seconds or point[1] < scene.settings[0].sea_m:
        return
    if clock.burning == MAX_FIRES:
        run.unlit += 1
        return
    fire = state.fires[state.slots[clock.burning]]
    clock.burning += 1
    run.fires += 1
    run.generations = max(run.generations, ancestry.generation)
    fire.position[0], fire.position[1], fire.position[2] = point
    fire.source, fire.budget, fire.generation = ancestry
    fire.kind, fire.host, fire.lit_s, fire.suffocation = kind, host, lit_s, 0.0
    fire.roof, fire.ceiling, fire.near_count = UNKNOWN, UNKNOWN, 0
    if host != NONE:
        state.pieces[host].lit = True
        note_catching(state, ancestry.source, lit_s)
    reach_m = scene.fire_kinds[kind].damage_radius
    region = region_around(point, point, reach_m)
    leaf = first_near(space.tree, region)
    while leaf and fire.near_count < len(fire.near):
        box, leaf = space.boxes[box_of(space.tree, leaf)], next_near(space.tree, region, leaf)
        matters = scene.pieces[box.piece].burnable or scene.pieces[box.piece].flame != NONE
        if matters and box.seen_by_fire and space.present[box.piece] and gap(box, point) <= reach_m:
            fire.near[fire.near_count] = box.piece
            fire.near_count += 1


@inline
def drop_cinder(
    scene: FireScene, state: FireState, cinder: int, start: Vector, velocity: Vector, ancestry: FireAncestry
) -> None:
    """Let a cinder fly, and light what it lands on if that passes the burn test."""
    kind, clock = scene.cinders[cinder], state.clocks[0]
    hit, point, seconds = fly(state.space, kind, start, velocity, vector(clock.wind), state.path)
    state.runs[0].cinders += 1
    if hit == NOTHING:
        return
    shield = shield_over(scene, state, point)
    if shield != NONE:
        state.shield_fuel[shield] -= _SHIELD_COST
        return
    if hit == TERRAIN:
        burns = scene.settings[0].grass_burns and draw_unit(state.rng) < kind.grass_chance
        fire, host = _GROUND_FIRE_KIND, NONE
    else:
        burns, fire, host = _can_burn(scene, state, hit), _HOUSE_FIRE_KIND, hit
    if burns:
        light(scene, state, fire, point, host, ancestry, clock.now_s + round(seconds))


@routine
def emit(scene: FireScene, state: FireState, spawner: np.recarray, origin: Vector, parent: FireAncestry) -> None:
    """Throw a spawner's cinders, unless it is inside a shield."""
    ancestry = FireAncestry(parent.source, parent.budget - 1, parent.generation + 1)
    for _ in range(spawner.count if shield_over(scene, state, origin) == NONE else 0):
        direction = draw_direction(state.rng)
        velocity = point_along((0.0, 0.0, 0.0), direction, spawner.speed)
        drop_cinder(scene, state, _PLAIN_CINDER, point_along(origin, direction, spawner.offset), velocity, ancestry)


@inline
def emit_if_due(
    scene: FireScene, state: FireState, spawner: np.recarray, origin: Vector, parent: FireAncestry, age_s: int
) -> None:
    """Make the periodic emission of a spawner that is so old."""
    if parent.budget > 0 and age_s % int(spawner.interval) == 0 and draw_unit(state.rng) < spawner.chance:
        emit(scene, state, spawner, origin, parent)


@inline
def ignite_by_flame(scene: FireScene, state: FireState, flame: np.recarray) -> None:
    """Let a fireplace light the colliders in its capsule, each at its own middle. Shields do not stop this."""
    for number in flame.targets[: flame.target_count]:
        box = state.space.boxes[number]
        if (
            state.space.present[box.piece]
            and draw_unit(state.rng) <= flame.chance
            and _can_burn(scene, state, box.piece)
        ):
            point = point_along(vector(box.centre), draw_direction(state.rng), _JITTER_M * draw_unit(state.rng))
            ancestry = FireAncestry(flame.source, flame.budget, 1)
            light(scene, state, _GROUND_FIRE_KIND, point, np.int64(box.piece), ancestry, state.clocks[0].now_s)  # type: ignore[arg-type]


@inline
def draw_weather(weathers: Array, rng: Array) -> int:
    """Draw one of the weathers by its share."""
    left, weather = np.float64(draw_unit(rng)), 0
    while weather < len(weathers) - 1 and left > weathers[weather].share:
        left, weather = left - weathers[weather].share, weather + 1
    return weather


@inline
def _is_open(space: Colliders, x: float, z: float) -> bool:
    """Nothing spawns over a solid object, so a cinder reaches a roof only on the wind."""
    top = x, height_at(space.ground, x, z) + _ABOVE_ALL_M, z
    return first_solid(space, top, (0.0, -_ABOVE_ALL_M, 0.0), 0.0, False, NONE)[0] == NONE


@routine
def rain_cinders(scene: FireScene, state: FireState, weather: np.recarray) -> None:
    """Make one attempt of a weather's spawn entry, around a player who stands in the middle of the building."""
    setting, rng, x, z, found = scene.settings[0], state.rng, 0.0, 0.0, False
    for _ in range(CENTRE_TRIES if succeeds(rng, weather.chance_pct) else 0):
        turn, away_m = draw_real(rng, 0.0, FULL_TURN), draw_real(rng, weather.ring_m[0], weather.ring_m[1])
        x, z = setting.middle[0] + away_m * math.sin(turn), setting.middle[2] + away_m * math.cos(turn)
        found = _is_open(state.space, x, z)
        if found:
            break
    left = draw_int(rng, weather.group_size[0], weather.group_size[1] + 1) if found else 0
    radius_m = weather.group_radius_m if left > 1 else 0.0
    ancestry = FireAncestry(setting.sky_source, int(scene.cinders[weather.cinder].default_budget), 1)
    for _ in range(2 * left):
        east, north = draw_in_disc(rng)
        at_x, at_z = x + east * radius_m, z + north * radius_m
        if left and _is_open(state.space, at_x, at_z):
            start = raised((at_x, height_at(state.space.ground, at_x, at_z), at_z), weather.lift_m)
            drop_cinder(scene, state, weather.cinder, start, (0.0, 0.0, 0.0), ancestry)
            left -= 1
