"""A run: a building from whole to the end of the time asked, second by second."""

import math
from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array2
from worldgen.building.boxes import vector
from worldgen.building.fire import smoke
from worldgen.building.fire.burning import burn
from worldgen.building.fire.fireplaces import HEADROOM_M
from worldgen.building.fire.ignition import (
    FireAncestry,
    draw_weather,
    emit,
    emit_if_due,
    ignite_by_flame,
    is_stale,
    light,
    rain_cinders,
)
from worldgen.building.fire.raycast import ceiling_over
from worldgen.building.fire.scene import FireScene
from worldgen.building.fire.state import MAX_FIRES, REACHED, RUN, UNKNOWN, FireState
from worldgen.building.support import LOAD, NONE
from worldgen.compiled.jit import inline, kernel
from worldgen.game.tables.weather import WEATHER_S
from worldgen.rng import FULL_TURN, draw_int, draw_unit


@inline
def _rebuild(scene: FireScene, state: FireState, loads: Array) -> None:
    """Put every piece back, with the fuel of every fireplace and shield."""
    for number in range(len(loads)):
        piece, state.frame.loads[number], state.space.present[number] = state.pieces[number], loads[number], True
        piece.health, piece.roof, piece.lit = scene.pieces[number].health, UNKNOWN, False
    for number in range(len(scene.flames)):
        state.flames[number].fuel, state.flames[number].ceiling = scene.flames[number].fuel, UNKNOWN
    for number in range(len(scene.shields)):
        state.shield_fuel[number] = scene.shields[number].fuel
    smoke.clear(state.puffs)
    clock, turn = state.clocks[0], draw_unit(state.rng) * FULL_TURN
    clock.now_s = clock.burning = clock.puffs = 0
    clock.wind[0], clock.wind[2] = scene.settings[0].wind * math.sin(turn), scene.settings[0].wind * math.cos(turn)


@inline
def _light_on_purpose(scene: FireScene, state: FireState) -> None:
    setting = scene.settings[0]
    if setting.lit_spawner != NONE:
        spawner, point = scene.spawners[setting.lit_spawner], vector(setting.lit_point)
        if setting.lit_fire == NONE:
            emit(scene, state, spawner, point, FireAncestry(setting.lit_source, spawner.budget, 0))
        else:
            ancestry = FireAncestry(setting.lit_source, spawner.budget, 1)
            light(scene, state, setting.lit_fire, point, setting.lit_piece, ancestry, 0)


@inline
def _burn_fireplace(scene: FireScene, state: FireState, number: int) -> None:
    """Let a fireplace burn for a second, if it can."""
    flame, now, clock = scene.flames[number], state.flames[number], state.clocks[0]
    if flame.out or now.fuel <= 0 or not state.space.present[flame.piece]:
        return
    if is_stale(state, now.ceiling):
        now.ceiling, now.headroom_m = ceiling_over(state.space, vector(flame.top), flame.piece)
    if flame.block_check and now.headroom_m <= HEADROOM_M:
        return
    now.fuel = max(now.fuel - flame.burn_rate, 0.0)
    if flame.target_count and clock.now_s % flame.interval == 0:
        ignite_by_flame(scene, state, flame)
    if flame.spawner != NONE:
        spawner = scene.spawners[flame.spawner]
        emit_if_due(
            scene, state, spawner, vector(flame.position), FireAncestry(flame.source, spawner.budget, 0), clock.now_s
        )
    if flame.smokes and scene.settings[0].smoke and clock.burning:
        clock.puffs = smoke.release(state.puffs, clock.puffs, state.rng, vector(flame.top), now.headroom_m, MAX_FIRES)


@inline
def _burn_all(scene: FireScene, state: FireState) -> None:
    clock, slots, position = state.clocks[0], state.slots, 0
    while position < clock.burning:
        if burn(scene, state, slots[position]):
            position += 1
        else:
            clock.burning -= 1
            slots[position], slots[clock.burning] = slots[clock.burning], slots[position]


@kernel
def play(
    scene: FireScene,
    state: FireState,
    loads: Annotated[Array, LOAD],
    generators: Array2[np.int64],
    runs: Annotated[Array, RUN],
) -> None:
    """Play one run for each generator, from these loads."""
    for run in range(len(runs)):
        for word in range(4):
            state.rng[word] = generators[run, word]
        state.runs[0] = runs[run]
        _rebuild(scene, state, loads)
        _light_on_purpose(scene, state)
        weather, since_change_s = draw_weather(scene.weathers, state.rng), draw_int(state.rng, 0, WEATHER_S)
        for now_s in range(1, scene.settings[0].seconds + 1):
            state.clocks[0].now_s = now_s
            smoke.drift(state.puffs)
            for number in range(len(scene.flames)):
                _burn_fireplace(scene, state, number)
            if len(scene.weathers):
                if (now_s + since_change_s) % WEATHER_S == 0:
                    weather = draw_weather(scene.weathers, state.rng)
                if scene.weathers[weather].cinder != NONE and now_s % scene.weathers[weather].interval_s == 0:
                    rain_cinders(scene, state, scene.weathers[weather])
            _burn_all(scene, state)
            if scene.settings[0].until_caught and state.runs[0].culprit != NONE:
                break
        for number in range(len(loads)):
            state.sums.pieces[number, REACHED] += state.pieces[number].lit
        runs[run] = state.runs[0]
