"""`variant_table`: how each variant is placed in any world, and what it does."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from msgspec import Struct, structs

from worldgen.context.context import Context
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import variant_names
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.spawns import all_entries
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.tables.vegetation import VegetationChange, vegetation_changes, vegetation_entries
from worldgen.game.tables.weather import weather_shares
from worldgen.guide.entries import GuideEntry, guide_entries
from worldgen.questions.requests.world import VariantTableRequest
from worldgen.spawn.lists import Spawn, SpawnLists, describe_lists


class Effect(Struct, frozen=True):
    """One thing that variants do, in words."""

    topic: str  # `stars`, `creatures`, `plants`, `locations` or `weather`.
    label: str
    text: str


class LocationChange(Struct, frozen=True):
    """A location type that a variant adds or blocks."""

    name: str
    prefab: str
    quantity: int  # The most in a world.
    change: str  # `added`, `blocked` or `never_placed`.
    source: str


class EdgeCount(Struct, frozen=True):
    """The sizes of sector that a variant takes, in edge cells."""

    min: int
    below: int


class VariantRule(GuideEntry, frozen=True, kw_only=True):
    """One variant. Its spawn entries are those that run once every boss is defeated."""

    enabled: bool
    biomes: tuple[str, ...]
    min_count: int  # In a world.
    max_count: int  # In a world.
    chance: float  # For each sector, once `min_count` is met.
    min_distance_m: float  # From (0, 0) to the sector's centre.
    edge_count: EdgeCount
    incompatible: tuple[str, ...]  # The variants that cannot share a sector with it.
    spawns: tuple[Spawn, ...]
    fish: tuple[Spawn, ...]
    not_creatures: tuple[Spawn, ...]
    cannot_spawn: tuple[Spawn, ...]
    blocked: tuple[Spawn, ...]
    not_blocked: tuple[Spawn, ...]  # The other entries of the blocked creatures.
    # Creatures of other biomes and variants that it blocks in zones that touch the sector.
    blocked_at_borders: tuple[str, ...]
    weather: dict[str, dict[str, float]]  # By biome, each weather's share of the time.
    vegetation: tuple[VegetationChange, ...]
    idle_vegetation: tuple[str, ...]  # Its own plants that never grow there.
    locations: tuple[LocationChange, ...]
    description: tuple[Effect, ...] = ()  # What the variant does, in words that may change.


class VariantRules(Struct, frozen=True):
    """The variant table, which `variants` describes when it has no seed."""

    variants: tuple[VariantRule, ...]  # In the table's order.


def location_changes(biomes: Biome, variants: Sequence[Variant]) -> tuple[LocationChange, ...]:
    """Return the location types that some variants on one sector add to its biome and block in it."""
    changes = []
    for location_type in location_types():
        if location_type.biomes & biomes and location_type.belongs(variants):
            about = location_type.display_name, location_type.prefab, location_type.quantity
            blockers = location_type.blockers(variants)
            changes += [LocationChange(*about, "blocked", blocker) for blocker in blockers]
            if location_type.variant and not blockers:
                change = "added" if location_type.is_ever_placed else "never_placed"
                changes.append(LocationChange(*about, change, location_type.variant))
    return tuple(changes)


def not_blocked(lists: SpawnLists) -> tuple[Spawn, ...]:
    """Return the entries that remain of creatures of which others are blocked."""
    blocked = {spawn.creature for spawn in lists.blocked}
    return tuple(it for it in lists.spawns + lists.fish + lists.not_creatures + lists.locked if it.creature in blocked)


@functools.lru_cache(256)  # It is the same in every world.
def _rule(variant: Variant, in_guide: GuideEntry, settings: SpawnSettings, table: VariantTable) -> VariantRule:
    lists = describe_lists(variant.biomes, [variant], replace(settings, defeated=["all"]), variant.star_multiplier)

    def added(spawns: Iterable[Spawn]) -> tuple[Spawn, ...]:
        return tuple(spawn for spawn in spawns if spawn.source == variant.name != BASE)

    # A block reaches every list of a zone that touches the sector: a neighbouring biome's, or another variant's.
    names, blocked_here = set(variant.blocked_spawns), {spawn.creature for spawn in lists.blocked}
    blocked = (
        (entry.display_name for entry in all_entries(table) if entry.name in names and not entry.defect)
        if names
        else ()
    )
    plants = (entry for entry in vegetation_entries([variant]) if entry.source != BASE)
    return VariantRule(
        **structs.asdict(in_guide),
        enabled=variant.enabled,
        biomes=tuple(biome.display_name for biome in variant.biomes),
        min_count=variant.min_count,
        max_count=variant.max_count,
        chance=variant.chance,
        min_distance_m=variant.min_distance_m,
        edge_count=EdgeCount(*variant.edge_count),
        incompatible=variant.incompatible,
        spawns=added(lists.spawns + lists.locked),  # Only those of an event are still locked.
        fish=added(lists.fish),
        not_creatures=added(lists.not_creatures),
        cannot_spawn=added(lists.cannot_spawn),
        blocked=lists.blocked,
        not_blocked=not_blocked(lists),
        blocked_at_borders=tuple(name for name in dict.fromkeys(blocked) if name not in blocked_here),
        weather={biome.display_name: weather_shares(biome, [variant]) for biome in variant.biomes},
        vegetation=tuple(vegetation_changes(variant.biomes, [variant])),
        idle_vegetation=tuple(it.display_name for it in plants if not (it.biomes & variant.biomes and it.most_objects)),
        locations=location_changes(variant.biomes, [variant]),
    )


def chosen_variants(context: Context, names: Iterable[str]) -> list[Variant]:
    """Return the variants of some names in the table's order, or all if there are no names."""
    chosen = variant_names(context.table, names)
    return [variant for variant in context.table if not chosen or variant.name in chosen]


def rules_of(context: Context, variants: Iterable[Variant], lying_in: Mapping[str, Biome]) -> tuple[VariantRule, ...]:
    """A variant's amounts are those of the biomes that it is known to lie in, or else of all its biomes."""
    biomes, settings = {variant: lying_in.get(variant.name, variant.biomes) for variant in variants}, context.settings
    entries = guide_entries(context.table, biomes, settings)
    return tuple(_rule(variant, it, settings, context.table) for variant, it in zip(biomes, entries, strict=True))


def answer(context: Context, request: VariantTableRequest) -> VariantRules:
    return VariantRules(rules_of(context, chosen_variants(context, request.names), {}))
