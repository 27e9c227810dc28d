"""What `variants` says with no world: how each variant is placed, and what it does. Runs without numba."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, replace

from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.spawns import SpawnList, all_entries
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.tables.vegetation import vegetation_changes, vegetation_entries
from worldgen.reports import effects
from worldgen.reports.effects import CREATURES, PLANTS, STARS, line
from worldgen.reports.headers import Record, game_header
from worldgen.spawn.lists import describe_lists
from worldgen.spawn.odds import one_in, star_odds


def _description(variant: Variant, rule: Record, lists: Record, everything: SpawnList) -> Iterator[Record]:
    if variant.star_multiplier != 1:
        _, one, two = map(one_in, rule["star_odds"])
        yield from line(STARS, f"Star chance ×{variant.star_multiplier:g}", [f"one star {one}", f"two stars {two}"])
    for label, field in (("Adds creatures", "spawns"), ("Adds fish", "fish"), ("Also spawns", "not_creatures")):
        yield from line(CREATURES, label, (spawn["creature"] for spawn in rule[field]))
    yield from effects.blocked_lines(lists, "Blocks creatures")
    # A block reaches every list of a zone that touches the sector: a neighbouring biome's, or another variant's.
    told, names = {spawn["creature"] for spawn in rule["blocked"]}, set(variant.blocked_spawns)
    further = (entry.display_name for entry in everything if entry.name in names and not entry.defect)
    yield from line(CREATURES, "Blocks where other ground or variants meet it", (n for n in further if n not in told))
    yield from effects.defective_lines(rule["cannot_spawn"])
    yield from effects.vegetation_lines(rule["vegetation"])
    own = (entry for entry in vegetation_entries([variant]) if entry.source != BASE)
    astray = (entry.display_name for entry in own if not (entry.biomes & variant.biomes and entry.most_objects))
    yield from line(PLANTS, "Listed, but for other ground or with none to place", astray)
    yield from effects.location_lines(rule["locations"], variant.biomes)
    yield from effects.weather_lines(variant.biomes, [variant])


def _variant_rule(variant: Variant, settings: SpawnSettings, everything: SpawnList) -> Record:
    """Return how a variant is placed in any world, and what it does there."""
    described = describe_lists(variant.biomes, [variant], replace(settings, defeated=["all"]), variant.star_multiplier)
    lists = {field: [dict(vars(spawn)) for spawn in spawns] for field, spawns in vars(described).items()}

    def own(*fields: str) -> list[Record]:
        return [spawn for field in fields for spawn in lists[field] if spawn["source"] == variant.name != BASE]

    rule = {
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
        "spawns": own("spawns", "locked"),  # With every boss defeated, only those of an event are still locked.
        "fish": own("fish"),
        "not_creatures": own("not_creatures"),
        "cannot_spawn": own("cannot_spawn"),
        "blocked": lists["blocked"],
        "blocked_weather": variant.blocked_weather,
        "vegetation": [asdict(change) for change in vegetation_changes(variant.biomes, [variant])],
        "locations": effects.location_changes(variant.biomes, [variant]),
    }
    return rule | {"description": list(_description(variant, rule, lists, everything))}


def variant_table_report(table: VariantTable, settings: SpawnSettings, only: Collection[str] = ()) -> Record:
    """Return all variants, or only those of some names."""
    listed = [variant for variant in table if not only or variant.name in only]
    everything = all_entries(table)
    return game_header() | {"variants": [_variant_rule(variant, settings, everything) for variant in listed]}
