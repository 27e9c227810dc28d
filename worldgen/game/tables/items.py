"""The names of items, and which items a player's words mean. From 1.0 a save has only each prefab's hash."""

import functools
import re
from collections.abc import Collection

from worldgen.base import names
from worldgen.base.datafiles import shared_json
from worldgen.base.errors import InputError
from worldgen.game.seeds import stable_hash
from worldgen.game.tables.prefabs import unknown_prefab
from worldgen.game.tables.spawns import FISH


@functools.cache
def _known_names() -> dict[str, str | None]:
    """Return the display name of every known item by its prefab, or None where no table has one."""
    materials = {prefab: row["name"] for prefab, row in shared_json("costs.json")["items"].items()}
    others = dict.fromkeys(shared_json("pieces.json")["not_pieces"]["item"])
    return others | shared_json("items.json")["names"] | shared_json("spawns.json")[FISH] | materials


@functools.cache
def _prefabs_by_hash() -> dict[int, str]:
    return {stable_hash(prefab): prefab for prefab in _known_names()}


def item_prefab(name_hash: int) -> str:
    """Return the prefab that has a hash, or what stands for an unknown one."""
    return _prefabs_by_hash().get(name_hash) or unknown_prefab(name_hash)


@functools.lru_cache(4096)
def item_name(prefab: str) -> str:
    """Return the name that players know, or else one made from the prefab's words."""
    if prefab not in _known_names():
        return prefab
    first, *rest = re.split(r"_|(?<=[a-z])(?=[A-Z0-9])", prefab)
    made = [*rest, first] if first in shared_json("items.json")["named_last"] else [first, *rest]
    return _known_names()[prefab] or " ".join(made)


def _is_named(prefab: str, typed: str) -> bool:
    spellings = prefab, item_name(prefab), names.plural(item_name(prefab)), item_name(prefab).removesuffix("s")
    return names.normalised(typed) in map(names.normalised, spellings) or prefab == unknown_prefab(stable_hash(typed))


def items_with_words(typed: str, prefabs: Collection[str]) -> list[str]:
    """Return the prefabs whose names have every word of a text, in any order and either number."""
    stems = [re.sub(r"(?<=\w{3})(ies|y|s)$", "", word) for word in typed.casefold().split()]
    return [it for it in prefabs if all(stem in f"{it} {item_name(it)}".casefold() for stem in stems)]


def is_item(typed: str) -> bool:
    """Return whether a text is the name of a known item."""
    return any(_is_named(prefab, typed) for prefab in _known_names())


def resolve_items(typed: str, stored: Collection[str]) -> list[str]:
    """Return the prefabs of the item of a name, or else of all whose names have its words.

    `stored` are the prefabs at hand, which may be a mod's.
    """
    prefabs = dict.fromkeys([*_known_names(), *stored])
    if meant := typed.strip() and ([it for it in prefabs if _is_named(it, typed)] or items_with_words(typed, prefabs)):
        return meant
    raise InputError(f"unknown item {names.short_repr(typed)}{names.suggestion(typed, map(item_name, prefabs))}")
