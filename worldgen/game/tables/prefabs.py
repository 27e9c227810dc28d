"""What the objects of a save are. A save holds only the hash of each prefab's name."""

import functools
from typing import NamedTuple

from worldgen.base import datafiles
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.spawns import CREATURE, spawn_prefabs

UNKNOWN_PREFIX = "unknown_"


class Prefab(NamedTuple):
    """A kind of object."""

    prefab: str
    name: str  # As players know it.


class WildCreature(NamedTuple):
    prefab: str
    name: str
    stars: int
    spawned_at: tuple[float, float, float]
    night_only: bool  # It leaves at dawn, as the monsters of an entry that cannot spawn by day do.


@functools.cache
def prefabs_of(kind: str) -> dict[int, Prefab]:
    """Return, by hash, the prefabs of a kind of `data/prefabs.json`, such as `portal`."""
    listed = datafiles.read_json("prefabs.json")
    names = listed["kinds"][kind]
    if kind == "creature":
        spawned = {prefab: name for prefab, (name, listed_as) in spawn_prefabs().items() if listed_as == CREATURE}
        names |= {prefab: name for prefab, name in spawned.items() if prefab not in listed["not_creatures"]}
    return {stable_hash(prefab): Prefab(prefab, name) for prefab, name in names.items()}


def tameable() -> list[str]:
    """Return the names of the wild creatures that can be tamed."""
    return datafiles.shared_json("prefabs.json")["tameable"]


def unknown_prefab(name_hash: int) -> str:
    """Return what stands for a name of which only the hash is known, such as a mod's."""
    return f"{UNKNOWN_PREFIX}{name_hash % 2**32:08x}"
