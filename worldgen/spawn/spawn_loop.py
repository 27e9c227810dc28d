"""A zone's spawn controller as of game 1.0.30, run once a second for a player who stands still.

Source: the game's `SpawnSystem`.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, record_type
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.game.clock import DAY_S, DAYLIGHT_S
from worldgen.game.positions import Position
from worldgen.game.tables.spawns import CENTRE_TRIES, MAX_STARS, UNCAPPED_GROUP
from worldgen.game.tables.weather import WEATHER_S
from worldgen.rng import FULL_TURN, draw_in_disc, draw_int, draw_real, succeeds
from worldgen.spawn.spawn_points import RULE, landing_height_m
from worldgen.spawn.star_rolls import roll_stars
from worldgen.stages.surface import Surface, sector_under

# Entries with equal numbers here are in one list, spawn the same prefab, or share a timer.
LINK = record_type(list=int, prefab=int, timer=int)
# What came of one entry. `stars` counts its creatures by their stars.
OUTCOME = record_type(groups=int, by_night=int, most_alive=int, stars=(int, MAX_STARS + 1))
# A creature that counts against a cap until `gone_s`.
LIVING = record_type(prefab=int, x=float, z=float, gone_s=float)


class StayScene(NamedTuple):
    """All that stays the same during a stay."""

    x: float
    z: float
    kill_after_s: float
    surface: Surface
    multipliers: Array1[np.float64]  # The star multiplier of each sector.
    # When dawn comes in each 30 minutes. Were it fixed, a timer of 3,000 s would fire at the same three times of day
    # for ever, and a night-only entry might never spawn, by the accident of when the player arrived.
    dawns_s: Array1[np.int64]
    rules: Annotated[Array, RULE]  # By entry, from `spawn_rules_of`.
    links: Annotated[Array, LINK]  # By entry.
    crowds: Array2[np.bool_]  # [prefab, other]: the game's spacing test counts all whose name starts with the prefab's.
    weather_suits: Array2[np.bool_]  # [entry, weather]


class StayState(NamedTuple):
    """All that changes during a stay."""

    rng: Array1[np.int64]
    timers_s: Array1[np.int64]  # When each timer last fired.
    census: Array1[np.int64]  # How many of each prefab were alive at the last count.
    living: Annotated[Array, LIVING]  # Those still there come first.
    outcomes: Annotated[Array, OUTCOME]  # By entry.


@inline
def _since_dawn_s(scene: StayScene, now_s: int) -> int:
    return (now_s - scene.dawns_s[now_s // DAY_S]) % DAY_S


@inline
def _is_day(scene: StayScene, now_s: int) -> bool:
    return _since_dawn_s(scene, now_s) < DAYLIGHT_S


@routine
def _group_centre(scene: StayScene, rng: Array, rule: np.recarray) -> tuple[bool, float, float]:
    for _ in range(CENTRE_TRIES):
        angle, reach_m = draw_real(rng, 0.0, FULL_TURN), draw_real(rng, rule.ring_m[0], rule.ring_m[1])
        x, z = scene.x + reach_m * math.sin(angle), scene.z + reach_m * math.cos(angle)
        if not math.isnan(landing_height_m(scene.surface, rule, x, z, reach_m)):
            return True, x, z
    return False, 0.0, 0.0


@inline
def _crowded(crowds: Array, living: Array, x: float, z: float, spacing_m: float) -> bool:
    found = False
    for other in living:
        found |= crowds[other.prefab] and math.hypot(other.x - x, other.z - z) < spacing_m
    return found


@routine
def _spawn_group(scene: StayScene, state: StayState, entry: int, centre: Position, now_s: int, alive: int) -> int:
    """Land a group around its centre. Return how many came."""
    rule, prefab, outcome = scene.rules[entry], scene.links[entry].prefab, state.outcomes[entry]
    size = draw_int(state.rng, rule.group_size[0], rule.group_size[1] + 1)
    size = min(size, rule.cap - state.census[prefab] if rule.cap else UNCAPPED_GROUP)
    radius_m, landed = rule.group_radius_m if size > 1 else 0.0, 0
    gone_s = now_s + scene.kill_after_s
    if not rule.by_day:  # Creatures of the night leave at dawn.
        gone_s = min(gone_s, now_s + DAY_S - _since_dawn_s(scene, now_s))
    for _ in range(2 * size):
        east, north = draw_in_disc(state.rng)
        x, z = centre[0] + east * radius_m, centre[1] + north * radius_m
        from_player_m = math.hypot(x - scene.x, z - scene.z) + 1e-6  # So that rounding cannot reject a group's centre.
        height_m = landing_height_m(scene.surface, rule, x, z, from_player_m)
        if math.isnan(height_m):
            continue
        multiplier = scene.multipliers[sector_under(scene.surface, x, z)]
        outcome.stars[roll_stars(state.rng, rule, multiplier, math.sqrt(x * x + height_m * height_m + z * z))] += 1
        if rule.cap:  # Things without a cap, such as cinders, are not counted and do not stay.
            creature = state.living[alive + landed]
            creature.prefab, creature.x, creature.z, creature.gone_s = prefab, x, z, gone_s
        landed += 1
        if landed == size:
            break
    return landed


@routine
def _attempt(
    scene: StayScene, state: StayState, entry: int, attempts: int, now_s: int, weather: int, alive: int
) -> int:
    """Make an entry's attempts. Return the new number of the living."""
    rule, prefab, outcome = scene.rules[entry], scene.links[entry].prefab, state.outcomes[entry]
    just_spawned = 0
    for _ in range(attempts):
        if not succeeds(state.rng, rule.chance_pct):
            continue
        in_season = scene.weather_suits[entry, weather] and (rule.by_day if _is_day(scene, now_s) else rule.by_night)
        if not in_season or (rule.cap and state.census[prefab] + just_spawned >= rule.cap):
            break
        found, x, z = _group_centre(scene, state.rng, rule)
        if not found or _crowded(scene.crowds[prefab], state.living[:alive], x, z, rule.spacing_m):
            continue
        landed = _spawn_group(scene, state, entry, (x, z), now_s, alive)
        just_spawned += landed
        alive += landed if rule.cap else 0
        outcome.groups += landed > 0
        outcome.by_night += 0 if _is_day(scene, now_s) else landed
        outcome.most_alive = max(outcome.most_alive, state.census[prefab] + just_spawned)
    return alive


@inline
def _take_census(state: StayState, now_s: int, alive: int) -> int:
    """Drop those who are gone, and count the others. Return their number."""
    for prefab in range(len(state.census)):
        state.census[prefab] = 0
    kept = 0
    for position in range(alive):
        if state.living[position].gone_s > now_s:
            state.living[kept] = state.living[position]
            state.census[state.living[kept].prefab] += 1
            kept += 1
    return kept


@kernel
def run_controller(scene: StayScene, state: StayState, weathers: Array1[np.int64], start_s: int, stop_s: int) -> None:
    """Run all lists every second. `weathers` has one index for each period of world time."""
    alive = 0
    for now_s in range(start_s, stop_s):
        counted_list = -1
        for entry in range(len(scene.rules)):
            rule, link = scene.rules[entry], scene.links[entry]
            elapsed_s = now_s - state.timers_s[link.timer]
            if elapsed_s < rule.interval_s:
                continue
            state.timers_s[link.timer] = now_s  # The leftover of an interval is lost, and so are failed attempts.
            if link.list != counted_list:  # One census for each pass over a list.
                alive, counted_list = _take_census(state, now_s, alive), link.list
            attempts = min(max(rule.cap, 1), int(elapsed_s / rule.interval_s))
            alive = _attempt(scene, state, entry, attempts, now_s, weathers[now_s // WEATHER_S], alive)
