"""What a variant is good for. Each use rests on a measured amount. The rules and their weights are model-labelled."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from worldgen.base.names import plural
from worldgen.game.biomes import Biome
from worldgen.game.dangers import HARMLESS, HOSTILE_LOCATIONS
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.prefabs import tameable
from worldgen.game.tables.resources import yield_of
from worldgen.game.tables.spawns import CREATURE, SpawnEntry, base_entries, variant_entries
from worldgen.game.tables.variants import Variant
from worldgen.game.tables.vegetation import vegetation_changes, vegetation_entries
from worldgen.guide.amounts import Amount
from worldgen.spawn.lists import running_entries

Purpose: TypeAlias = Literal[
    "taming starred",
    "taming",
    "farming",
    "mining",
    "hunting",
    "hunting starred",
    "exploring",
    "avoiding",
    "scenery",
    "views",
    "danger",
]

# What a use is worth at most. Only the order of uses and of trips depends on these.
_WORTH: dict[Purpose, float] = {
    "taming starred": 4.0,
    "taming": 3.0,
    "farming": 3.0,
    "mining": 3.0,
    "hunting": 1.5,
    "hunting starred": 0.8,
    "exploring": 1.5,
    "avoiding": 0.6,
    "scenery": 0.7,
    "views": 0.5,
    "danger": 0.0,
}
_MORE, _MOST = 1.25, 8.0  # A player notices so many times the usual amount. The second earns a use's whole worth.
SEEN_A_HECTARE = 0.5  # Fewer plants than this are easily missed.
_MET_AN_HOUR = 1.0
_GATHERED, _SCENIC, _IN_THE_WAY = ("food", "ore"), ("structure", "rock", "effect", "deadwood"), ("tree", "rock")


class Use(Struct, frozen=True):
    """One reason to go to a variant, or to beware of it."""

    purpose: Purpose
    subject: str  # What one goes for, such as `Fine Wood` or `Wolves at night`.
    name: str  # The plant, creature or location that gives it, such as `Birch`.
    variant: str
    worth: float
    amount: Amount | None  # A use of stars rests on the odds instead.


def ratio_of(amount: Amount) -> float:
    return amount.with_variant / amount.without_variant if amount.without_variant else math.inf


def _use(purpose: Purpose, variant: Variant, amount: Amount, subject: str | None = None) -> Use:
    share = math.log(min(ratio_of(amount), _MOST), _MOST) if ratio_of(amount) > 1 else 1.0
    worth = round(_WORTH[purpose] * share, 2)
    return Use(purpose, subject or plural(amount.name), amount.name, variant.name, worth, amount)


def _of_creatures(variant: Variant, amounts: Sequence[Amount]) -> Iterator[Use]:
    """A modder's own creature is not known to be harmless, so it counts as hostile."""
    entries = *base_entries(), *variant_entries(variant)
    hostile = {entry.display_name for entry in entries if entry.kind == CREATURE} - set(HARMLESS)
    for name in dict.fromkeys(it.name for it in amounts):
        rows = [it for it in amounts if it.name == name]
        rows = [it for it in rows if it.when == rows[0].when]  # What comes now, or else after the first boss.
        most, fewest = (end(rows, key=lambda it: it.with_variant - it.without_variant) for end in (max, min))
        if ratio_of(most) >= _MORE:
            yield from [_use("taming" if name in tameable() else "hunting", variant, most)] * (not most.when)
            yield from [_use("danger", variant, most)] * (name in hostile)
        elif name in hostile and not any(it.with_variant for it in rows) and not fewest.when:
            yield from [_use("avoiding", variant, fewest)] * (fewest.without_variant >= _MET_AN_HOUR)


def _of_stars(variant: Variant, starred: Sequence[SpawnEntry]) -> Iterator[Use]:
    """Prey that has stars only at night or far out is not named, unless there is no other."""
    has_plain_case = any(it.by_day and it.stars_beyond_m <= variant.min_distance_m for it in starred)
    for name in dict.fromkeys(entry.display_name for entry in starred if variant.star_multiplier > 1):
        entries = [entry for entry in starred if entry.display_name == name]
        gate_m, is_by_day = min(it.stars_beyond_m for it in entries), any(it.by_day for it in entries)
        subject = (
            plural(name) + " at night" * (not is_by_day) + f" beyond {gate_m:,g} m" * (gate_m > variant.min_distance_m)
        )
        if subject != plural(name) and name not in tameable() and has_plain_case:
            continue
        purpose: Purpose = "taming starred" if name in tameable() else "hunting starred"
        worth = _WORTH[purpose] * math.log2(min(variant.star_multiplier, 4))
        yield Use(purpose, subject, name, variant.name, round(worth, 2), None)


def _of_plants(variant: Variant, amounts: Sequence[Amount]) -> Iterator[Use]:
    kinds = {entry.display_name: entry.kind for entry in vegetation_entries([variant])}
    for amount in (it for it in amounts if it.with_variant >= SEEN_A_HECTARE and ratio_of(it) >= _MORE):
        if yield_of(amount.name) or kinds[amount.name] in _GATHERED:
            kind, gives = kinds[amount.name], yield_of(amount.name)
            gives = plural(gives) if gives and kind == "food" else gives
            yield _use("mining" if kind == "ore" else "farming", variant, amount, gives)
        elif kinds[amount.name] in _SCENIC and ratio_of(amount) >= 2:
            yield _use("scenery", variant, amount)
    in_the_way = [it for it in amounts if kinds[it.name] in _IN_THE_WAY]
    if in_the_way and sum(it.with_variant for it in in_the_way) <= 0.6 * sum(it.without_variant for it in in_the_way):
        yield _use("views", variant, min(in_the_way, key=lambda it: it.with_variant - it.without_variant))


def _of_locations(variant: Variant, amounts: Sequence[Amount]) -> Iterator[Use]:
    for amount in (it for it in amounts if ratio_of(it) >= _MORE):
        yield _use("farming" if yield_of(amount.name) else "exploring", variant, amount, yield_of(amount.name))
        yield from [_use("danger", variant, amount)] * (amount.name in HOSTILE_LOCATIONS)


def best_first(uses: Iterable[Use]) -> tuple[Use, ...]:
    return tuple(sorted(uses, key=lambda use: -use.worth))


def uses_of(variant: Variant, amounts: Sequence[Amount], starred: Sequence[SpawnEntry]) -> tuple[Use, ...]:
    """Return what follows from a variant's amounts in one biome, and from the entries that roll stars there."""
    creatures, plants, locations = (
        [it for it in amounts if it.kind == kind] for kind in ("creature", "plant", "location")
    )
    found = _of_stars(variant, starred), _of_creatures(variant, creatures), _of_plants(variant, plants)
    return best_first(use for uses in (*found, _of_locations(variant, locations)) for use in uses)


def _present(biome: Biome, variants: Sequence[Variant], settings: SpawnSettings) -> set[tuple[str, str]]:
    """Return the source and the name of each creature that comes, and of each plant and location that is added."""
    plants = (it for it in vegetation_changes(biome, variants) if it.change == "added")
    locations = (it for it in location_types() if it.variant and it.belongs(variants) and not it.blockers(variants))
    return {
        *((entry.source, entry.display_name) for entry in running_entries(biome, variants, settings)),
        *((it.source, it.name) for it in plants),
        *((it.variant or "", it.display_name) for it in locations),
    }


def uses_among(
    uses: Iterable[Use], biome: Biome, variants: Sequence[Variant], settings: SpawnSettings
) -> tuple[Use, ...]:
    """Return the uses that remain where some variants share an area. One can block what another adds."""
    if not variants[1:]:
        return best_first(uses)
    together = _present(biome, variants, settings)
    lost = set().union(*(_present(biome, [variant], settings) for variant in variants)) - together
    names = {name for _, name in together}
    obstacles = {entry.display_name for entry in vegetation_entries(variants) if entry.kind in _IN_THE_WAY}

    def remains(use: Use) -> bool:
        if use.purpose == "avoiding":
            return use.name not in names
        if use.purpose == "views":
            return not any(source != use.variant and name in obstacles for source, name in together)
        is_gone = use.name not in names and any(name == use.name for _, name in lost)
        return not is_gone and (use.amount is None or (use.variant, use.name) not in lost)

    return best_first(filter(remains, uses))
