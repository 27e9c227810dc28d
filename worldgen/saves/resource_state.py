"""What is left of a save's plants and deposits."""

import base64
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from worldgen.game.seeds import stable_hash
from worldgen.game.tables.resources import partly_mined
from worldgen.saves.data.objects import SavedObjects
from worldgen.saves.data.records import INTS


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


def remains_of(objects: SavedObjects, prefabs: Collection[str]) -> Iterator[SavedResource]:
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
