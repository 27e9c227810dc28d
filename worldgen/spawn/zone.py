"""Spawns at a position of a world.

Source of the rule that a zone takes its variants from its four corners: the game's `SpawnSystem`.
"""

from collections.abc import Iterable

from worldgen.game.biomes import Biome
from worldgen.game.coordinates import checked_point
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.tables.variants import Variant
from worldgen.game.zones import borders_m, zone_of
from worldgen.spawn.lists import SpawnLists, describe_lists
from worldgen.spawn.odds import gate_distance_m
from worldgen.stages import Stages
from worldgen.world import World


def biomes_and_variants_of(stages: Stages, corners: Iterable[int]) -> tuple[Biome, list[Variant]]:
    """Return the biomes and the variants that a zone takes from the sectors at its corners. One corner is enough."""
    numbers = list(corners)
    variants = {variant.name: variant for number in numbers for variant in stages.variants_of(number)}
    return Biome(sum({stages.sectors[number].biome for number in numbers})), list(variants.values())


def corner_sectors(stages: Stages, x: float, z: float) -> list[int]:
    """Return the sectors at the corners of a position's zone."""
    i, j = zone_of(x, z)
    return stages.sectors_on(borders_m(i, 1), borders_m(j, 1)).ravel().tolist()


def zone_lists(stages: Stages, x: float, z: float) -> tuple[Biome, list[Variant]]:
    """Return the biomes and the variants whose lists the zone of a position runs."""
    return biomes_and_variants_of(stages, corner_sectors(stages, x, z))


def spawns_at(world: World, x: float, z: float, settings: SpawnSettings = DEFAULT_SETTINGS) -> SpawnLists:
    """Return what can spawn around a player at a position, with the star odds of a creature that lands there."""
    x, z = checked_point(x, z)
    biomes, variants = zone_lists(world.stages, x, z)
    distance_m = gate_distance_m(x, float(world.height(x, z)), z)
    return describe_lists(biomes, variants, settings, world.star_multiplier(x, z), distance_m)
