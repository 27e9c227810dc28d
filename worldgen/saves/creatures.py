"""Which creatures of a save came from the spawn lists. No field says so, so the others are ruled out."""

from collections import Counter

import numpy as np

from worldgen.game.tables.prefabs import WildCreature, prefabs_of
from worldgen.saves.data.objects import FARTHEST_M, SPAWNER_LINK, SavedObjects
from worldgen.saves.data.records import ABSENT, INTS, VECTORS
from worldgen.saves.player_objects import stars_of


def wild_creatures(objects: SavedObjects) -> tuple[list[WildCreature], Counter[str]]:
    """Return the creatures that probably spawned in the open, and how many were ruled out for each reason."""
    known = prefabs_of("creature")
    creatures = objects.of(known)
    spawned_at, linked = creatures.numbers(VECTORS, "spawnpoint", np.nan), objects.targets(SPAWNER_LINK, creatures)
    reasons = {
        "tamed or bred": creatures.numbers(INTS, "tamed") == 1,
        "from a raid": creatures.numbers(INTS, "EventCreature") == 1,
        "from a spawner or nest": np.isin(np.arange(len(creatures)), linked[linked != ABSENT])
        | (creatures.connections["kind"] == SPAWNER_LINK.far_kind)
        | (creatures.numbers(INTS, "patrol") == 1),
        "in a dungeon": creatures.in_dungeon,
        "without a spawn point": ~(abs(spawned_at) <= FARTHEST_M).all(axis=1),
    }
    wild, ruled_out = np.ones(len(creatures), np.bool_), Counter[str]()
    for reason, applies in reasons.items():
        ruled_out[reason] = int((wild & applies).sum())
        wild &= ~applies
    creatures = creatures[wild]
    rows = creatures.prefabs.tolist(), stars_of(creatures), spawned_at[wild].tolist()
    by_night = (creatures.numbers(INTS, "DespawnInDay") == 1).tolist()
    sightings = [
        WildCreature(*known[prefab], stars=stars, spawned_at=tuple(point), night_only=night_only)
        for prefab, stars, point, night_only in zip(*rows, by_night, strict=True)
    ]
    return sightings, +ruled_out
