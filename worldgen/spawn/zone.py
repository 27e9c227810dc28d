"""Whose spawn lists a zone runs.

Source of the rule that a zone takes its variants from its four corners: the game's `SpawnSystem`.
"""

from collections.abc import Iterable

from worldgen.game.biomes import Biome
from worldgen.game.tables.variants import Variant
from worldgen.game.zones import borders_m, zone_of
from worldgen.stages import Stages


def biomes_and_variants_of(stages: Stages, corners: Iterable[int]) -> tuple[Biome, list[Variant]]:
    """Return the biomes and the variants that a zone takes from the sectors at its corners. One corner is enough."""
    numbers = list(corners)
    variants = {variant.name: variant for number in numbers for variant in stages.variants_of(number)}
    return Biome(sum({stages.sectors[number].biome for number in numbers})), list(variants.values())


def zone_lists(stages: Stages, x: float, z: float) -> tuple[Biome, list[Variant]]:
    """Return the biomes and the variants whose lists the zone of a position runs."""
    i, j = zone_of(x, z)
    return biomes_and_variants_of(stages, stages.sectors_on(borders_m(i, 1), borders_m(j, 1)).ravel().tolist())
