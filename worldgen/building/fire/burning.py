"""One second in the life of a fire: its damage, its smoke, its cinders and its going out.

Source: the game's `Fire`.
"""

import math

import numpy as np

from worldgen.building.boxes import distance, raised, vector
from worldgen.building.fire import smoke
from worldgen.building.fire.ignition import FireAncestry, emit_if_due, is_stale, note_catching
from worldgen.building.fire.raycast import ceiling_over, roof_over
from worldgen.building.fire.scene import FireScene
from worldgen.building.fire.state import BURNT, FELL, FireState
from worldgen.building.support import NONE, take_out
from worldgen.compiled.jit import inline, routine
from worldgen.rng import draw_int, draw_unit

# A character is an upright capsule. These sizes are our estimate of a player's.
_BODY_RADIUS_M, _BODY_HEIGHT_M = 0.4, 1.8


@routine
def _destroy(state: FireState, piece: int, source: int) -> None:
    """Remove a piece that has burnt away, and all that it held up."""
    run, sums, present = state.runs[0], state.sums, state.space.present
    if not run.burnt:
        run.first_loss_s = state.clocks[0].now_s
    present[piece], run.burnt = False, run.burnt + 1
    sums.pieces[piece, BURNT] += 1
    sums.lost_by_source[source] += 1
    if state.frame.loads[piece].standing:
        for fallen in state.frame.gone[1 : take_out(state.frame, piece)]:
            present[fallen], run.fell = False, run.fell + 1
            sums.pieces[fallen, FELL] += 1
            sums.lost_by_source[source] += 1


@inline
def _hurt_characters(scene: FireScene, state: FireState, fire: np.recarray, kind: np.recarray) -> None:
    for character in range(len(scene.characters)):
        x, y, z = vector(scene.characters[character])
        spine = x, min(max(fire.position[1], y + _BODY_RADIUS_M), y + _BODY_HEIGHT_M - _BODY_RADIUS_M), z
        if distance(spine, vector(fire.position)) <= kind.damage_radius + _BODY_RADIUS_M:
            state.sums.character_damage[character] += kind.fire_damage


@inline
def _damage(scene: FireScene, state: FireState, fire: np.recarray, kind: np.recarray) -> None:
    """Hit one burnable collider in reach, and drain the fireplaces."""
    burnable = 0
    for position in range(fire.near_count):
        piece = fire.near[position]
        if not state.space.present[piece]:
            continue
        flame = scene.pieces[piece].flame
        if flame != NONE and draw_unit(state.rng) < kind.fuel_burn_chance:
            drained = min(kind.fuel_burn_amount, state.flames[flame].fuel)
            state.flames[flame].fuel -= drained
            state.sums.fuel_drained[flame] += drained if state.flames[flame].fuel < math.inf else 0.0
        if scene.pieces[piece].burnable:
            fire.near[position], fire.near[burnable], burnable = fire.near[burnable], piece, burnable + 1
    if burnable:
        piece = fire.near[draw_int(state.rng, 0, burnable)]
        note_catching(state, fire.source, state.clocks[0].now_s)
        state.pieces[piece].lit = True
        state.pieces[piece].health -= scene.pieces[piece].damage[fire.kind]
        if state.pieces[piece].health <= 0:
            _destroy(state, piece, fire.source)


@inline
def _goes_out(scene: FireScene, state: FireState, fire: np.recarray, kind: np.recarray, slot: int) -> bool:
    setting, point = scene.settings[0], vector(fire.position)
    if is_stale(state, fire.roof):
        fire.roof = roof_over(state.space, point, NONE)
    if setting.rain and fire.roof == NONE:
        return True
    if not setting.smoke:
        return False
    if fire.roof != NONE:
        puffs = smoke.count_near(state.puffs, raised(point, kind.roofed_check_height), kind.roofed_check_radius, NONE)
        choking = (puffs - kind.roofed_smoke_tolerance) * kind.smoke_per_hit
    else:  # Its own puffs rise through this ball. Were they counted, no fire in the open would last 10 s.
        choking = min(
            smoke.count_near(state.puffs, raised(point, kind.open_check_height), kind.open_check_radius, slot), 1
        )
    fire.suffocation = max(fire.suffocation + (choking if choking > 0 else -1.0), 0.0)
    return fire.suffocation >= kind.smoke_threshold


@inline
def burn(scene: FireScene, state: FireState, slot: int) -> bool:
    """Let a fire burn for a second. Return whether it still does."""
    fire, clock = state.fires[slot], state.clocks[0]
    kind, age_s, point = scene.fire_kinds[fire.kind], clock.now_s - fire.lit_s, vector(fire.position)
    if fire.host != NONE and not state.space.present[fire.host]:
        return False
    if age_s <= 0:
        return True
    _hurt_characters(scene, state, fire, kind)
    _damage(scene, state, fire, kind)
    if age_s % 2 and _goes_out(scene, state, fire, kind, slot):  # The first check comes between 1 and 2 s.
        return False
    if scene.settings[0].smoke:
        if is_stale(state, fire.ceiling):
            fire.ceiling, fire.headroom_m = ceiling_over(state.space, point, NONE)
        clock.puffs = smoke.release(state.puffs, clock.puffs, state.rng, point, fire.headroom_m, slot)
    ancestry = FireAncestry(fire.source, fire.budget, fire.generation)
    emit_if_due(scene, state, scene.spawners[kind.spawner], point, ancestry, age_s)
    return age_s < kind.lifetime
