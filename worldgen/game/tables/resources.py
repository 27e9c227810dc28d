"""What players gather: the things that the game scatters, and the words for what they yield."""

import functools

from worldgen.base.datafiles import shared_json
from worldgen.game.biomes import Biome
from worldgen.game.tables.spawns import all_entries
from worldgen.game.tables.variants import VariantTable
from worldgen.game.tables.vegetation import vegetation_entries


def lairs() -> dict[str, list[str]]:
    """Return, for a creature such as `Troll`, the names of the locations in which it lives."""
    return shared_json("resources.json")["lairs"]


@functools.cache
def yields() -> dict[str, list[str]]:
    """Return, for a word such as `Iron`, the names of the resources and locations that it stands for.

    A creature that never spawns in the open stands for its lairs.
    """
    in_the_open = {entry.display_name for entry in all_entries(()) if not entry.defect}
    only_in_lairs = {name: homes for name, homes in lairs().items() if name not in in_the_open}
    return shared_json("resources.json")["yields"] | only_in_lairs


def yield_of(name: str) -> str | None:
    """Return what a resource or a location gives, if that is known. The table has its narrowest words first."""
    return next((word for word, names in shared_json("resources.json")["yields"].items() if name in names), None)


def partly_mined() -> dict[str, str]:
    """Return, for the prefab that a large deposit becomes at the first blow, the one that it was."""
    return shared_json("resources.json")["partly_mined"]


def resources_of_biome(biome: Biome) -> list[str]:
    """Return the names of the resources and locations that players come to a biome for."""
    return shared_json("resources.json")["sought_in"][biome.display_name]


def resource_prefabs(table: VariantTable) -> dict[str, dict[str, str]]:
    """Return, for each display name and each prefab of the vegetation, its prefabs with their display names."""
    entries = [entry for entry in vegetation_entries(table) if entry.kind != "effect"]
    by_name: dict[str, dict[str, str]] = {}
    for entry in entries:
        by_name.setdefault(entry.display_name, {})[entry.prefab] = entry.display_name
    return {entry.prefab: {entry.prefab: entry.display_name} for entry in entries} | by_name
