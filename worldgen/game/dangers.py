"""What makes a biome, a variant or a location dangerous. The judgements are model-labelled."""

from collections.abc import Iterable

from worldgen.base import names
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import BIOME, VARIANT, ResolvedName, resolve_name
from worldgen.game.tables.spawns import added_creatures
from worldgen.game.tables.variants import Variant, VariantTable

BIOME_DANGERS = {
    Biome.SWAMP: "Draugr, Leeches and poison",
    Biome.MOUNTAIN: "freezing, Wolves and Drakes",
    Biome.PLAINS: "Deathsquitos and Fulings",
    Biome.MISTLANDS: "Seekers, Gjall and mist",
    Biome.ASHLANDS: "the Charred, lava and boiling water",
    Biome.DEEP_NORTH: "freezing and Jotuns",
}
HOSTILE_LOCATIONS = ("Greydwarf Nest", "Troll Cave", "Bear Cave", "Draugr Village", "Fuling Village", "Tar Pit")
DANGERS = "dangers"  # A name for all dangerous biomes and variants.
HARMLESS = ("Boar", "Deer", "White Deer", "Neck", "Hare", "Gull")


def variant_danger(variant: Variant) -> str | None:
    """Return in words what makes a variant dangerous, if anything does."""
    hostile = [name for name in added_creatures(variant) if name not in HARMLESS]
    causes = [f"adds {', '.join(hostile)}"] if hostile else []
    causes += [f"star chance ×{variant.star_multiplier:g}"] if variant.star_multiplier > 1 else []
    return "; ".join(causes) or None


def means_dangers(typed: str) -> bool:
    """Return whether a text is the name for all of `dangerous_ground`."""
    return names.normalised(typed) in (DANGERS, "danger", "dangerous")


def dangerous_ground(table: VariantTable) -> list[ResolvedName]:
    biomes = [ResolvedName(BIOME, biome.display_name) for biome in BIOME_DANGERS]
    return biomes + [ResolvedName(VARIANT, variant.name) for variant in table if variant_danger(variant)]


def resolve_ground(typed: Iterable[str] | str, table: VariantTable) -> list[ResolvedName]:
    found = []
    for text in names.name_tuple(typed, "variant or biome"):
        if means_dangers(text):
            found += dangerous_ground(table)
        else:
            found.append(resolve_name(text, [VARIANT, BIOME], "variant or biome", table))
    return found
