"""What `variants` says with no world: how each variant is placed, and what it does. Runs without numba."""

from collections.abc import Collection
from dataclasses import asdict, replace

from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.tables.vegetation import vegetation_changes
from worldgen.reports.headers import Record, game_header
from worldgen.spawn.lists import describe_lists
from worldgen.spawn.odds import star_odds


def _variant_rule(variant: Variant, settings: SpawnSettings) -> Record:
    """Return how a variant is placed in any world, and what it does there."""
    lists = describe_lists(variant.biomes, [variant], replace(settings, defeated=["all"]), variant.star_multiplier)
    return {
        "name": variant.name,
        "enabled": variant.enabled,
        "biomes": [biome.display_name for biome in variant.biomes],
        "min_count": variant.min_count,
        "max_count": variant.max_count,
        "chance": variant.chance,
        "min_distance_m": variant.min_distance_m,
        "edge_count": {"min": variant.edge_count[0], "below": variant.edge_count[1]},
        "incompatible": list(variant.incompatible),
        "star_multiplier": variant.star_multiplier,
        "star_odds": star_odds(variant.star_multiplier, settings),
        "spawns": [asdict(spawn) for spawn in lists.spawns if spawn.source == variant.name],
        "cannot_spawn": [asdict(spawn) for spawn in lists.cannot_spawn if spawn.source == variant.name],
        "blocked": [asdict(spawn) for spawn in lists.blocked],
        "blocked_weather": variant.blocked_weather,
        "vegetation": [asdict(change) for change in vegetation_changes(variant.biomes, [variant])],
    }


def variant_table_report(table: VariantTable, settings: SpawnSettings, only: Collection[str] = ()) -> Record:
    """Return all variants, or only those of some names."""
    listed = [variant for variant in table if not only or variant.name in only]
    return game_header() | {"variants": [_variant_rule(variant, settings) for variant in listed]}
