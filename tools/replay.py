"""Replaying a save's zones, to learn which spots the game found blocked.

An entry is run with every spot free. Its first object that the save lacks was blocked, so that spot is barred and the
entry is run again, until all that it places is in the save.
"""

from typing import Annotated, NamedTuple

import numpy as np
from recorded import MATCH_M, THING, Recording, zone_keys

from worldgen.base.arrays import Array, Array1, Array2, record_type
from worldgen.compiled.jit import kernel, routine
from worldgen.game.tables.vegetation import vegetation_prefabs
from worldgen.game.zones import zones_of
from worldgen.vegetation.footprints import OBSTACLE, Footprints
from worldgen.vegetation.place_entry import OBJECT, RULE, ZoneWork, run_entry
from worldgen.vegetation.scatter import Scatterer, Tile, work_on

# A spot that passed all other tests. If it was free, the fields of `OBSTACLE` are those of its object.
TRIAL = record_type(zone=np.int64, prefab=np.int64, tested=bool, blocked=bool, solid=OBSTACLE)
_BAR, _THIN = [[0, 0, 0, 0, 0, 0, 0.001]], [[0, 0, 0, 0, 0.001, 0, 0]]
_MAX_TRIALS = 5000  # In a zone.


class _Zone(NamedTuple):
    things: Annotated[Array, THING]
    explained: Array1[np.bool_]  # Which of those have been placed.
    room: Annotated[Array, OBJECT]  # For one entry's objects.
    trials: Annotated[Array, TRIAL]
    solids: Annotated[Array, OBSTACLE]  # The `solid` of each trial.


@routine
def _explain(zone: _Zone, prefab: int, x: float, z: float) -> bool:
    for at, thing in enumerate(zone.things):
        if thing.prefab == prefab and max(abs(thing.x - x), abs(thing.z - z)) <= MATCH_M and not zone.explained[at]:
            zone.explained[at] = True
            return True
    return False


@routine
def _replay_entry(work: ZoneWork, rule: np.recarray, allowed: Array, zone: _Zone, first: int) -> int:
    barred = confirmed = 0
    while True:
        work.obstacle_count[0] = barred
        for placed in range(confirmed, run_entry(work, rule, allowed, zone.room)):
            trial, solid = zone.trials[first + barred + placed], work.obstacles[barred + placed]
            zone.solids[first + barred + placed] = solid
            trial.prefab, trial.tested = rule.prefab_hash, rule.needs_free_spot
            trial.blocked = not _explain(zone, rule.prefab_hash, solid.x, solid.z)
            if trial.blocked and rule.needs_free_spot:
                solid.capsules[0], solid.capsules[1] = 0, 1
                work.obstacles[barred] = solid
                barred += 1
                break
            confirmed += 1
        else:
            return barred + confirmed


@kernel
def _replay_zone(tile: Tile, number: int, rules: Annotated[Array, RULE], allowed: Array2[np.bool_], zone: _Zone) -> int:
    work, count = work_on(tile, number), 0
    for rule in rules:
        count += _replay_entry(work, rule, allowed[rule.entry], zone, count)
    return count


def trials_of(recording: Recording) -> tuple[Array, Array]:
    """Return a recording's trials, zone by zone in the game's order, and those of its things that none explains."""
    shapes = {"bar": _BAR} | dict.fromkeys(vegetation_prefabs(), _THIN)  # The first capsule is what bars a spot.
    scatterer = Scatterer(recording.stages, footprints=Footprints(shapes, {}))
    things = np.asarray(recording.things)
    keys, explained = zone_keys(zones_of(np.column_stack([things["x"], things["z"]]))), np.zeros(len(things), np.bool_)

    def replay(tile: Tile) -> Array:
        parts = []
        for number, key in enumerate(zone_keys(tile.zones)):
            own = np.flatnonzero(keys == key)
            zone = _Zone(
                things=things[own],
                explained=np.zeros(len(own), np.bool_),
                room=np.empty(scatterer.most_objects, OBJECT),
                trials=np.zeros(_MAX_TRIALS, TRIAL),
                solids=np.zeros(_MAX_TRIALS, OBSTACLE),
            )
            count = _replay_zone(tile, number, scatterer.rules, scatterer.allowed, zone)
            zone.trials["zone"], zone.trials["solid"], explained[own] = key, zone.solids, zone.explained
            parts.append(zone.trials[:count].copy())
        return np.concatenate(parts)

    return np.concatenate(scatterer.by_tile(recording.zones, replay)), things[~explained]
