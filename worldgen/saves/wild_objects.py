"""What a save holds of the wild: what is left of its resources, and its untamed creatures."""

import base64
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from worldgen.game.seeds import stable_hash
from worldgen.game.tables.prefabs import WildCreature, prefabs_of
from worldgen.game.tables.resources import partly_mined
from worldgen.saves.data.objects import FARTHEST_M, SPAWNER_LINK, SavedObjects
from worldgen.saves.data.records import ABSENT, INTS, VECTORS
from worldgen.saves.player_objects import stars_of


class SavedResource(NamedTuple):
    prefab: str  # As it was before anyone mined it.
    x: float
    y: float
    z: float
    state: str | None  # In words, unless it is untouched.


def share_left(health: str) -> float | None:
    """Return the share of a deposit's fragments that are left, or None if its list of their health is unreadable."""
    try:
        packed = base64.b64decode(health, validate=True)
    except ValueError:
        return None
    if len(packed) < 8 or len(packed) != 4 + 4 * int.from_bytes(packed[:4], "little"):
        return None
    return float((np.frombuffer(packed, "<f4", offset=4) > 0).mean())


def saved_resources_of(objects: SavedObjects, prefabs: Collection[str]) -> Iterator[SavedResource]:
    """Yield the saved objects of some prefabs that stand above ground."""
    begun = {stable_hash(mined): whole for mined, whole in partly_mined().items() if whole in prefabs}
    names = {stable_hash(prefab): prefab for prefab in prefabs} | begun
    saved = objects.of(names)
    saved = saved[~saved.in_dungeon]
    columns = saved.prefabs.tolist(), saved.positions.tolist(), saved.numbers(INTS, "picked").tolist()
    for prefab, (x, y, z), picked, health in zip(*columns, saved.texts("health"), strict=True):
        if prefab not in begun:
            yield SavedResource(names[prefab], x, y, z, "picked" if picked else None)
        elif (left := share_left(health)) != 0:
            yield SavedResource(names[prefab], x, y, z, "partly mined" if left is None else f"{left:.0%} left")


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
