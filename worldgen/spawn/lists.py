"""Which entries a zone runs, and how they are described.

Source, also of the rule that a zone takes its variants from its four corners: the game's `SpawnSystem`.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from worldgen.game.biomes import Biome
from worldgen.game.modifiers import SpawnSettings, has_key
from worldgen.game.tables.spawns import CREATURE, FISH, SpawnEntry, base_entries, variant_entries
from worldgen.game.tables.variants import Variant
from worldgen.game.tables.weather import weather_words
from worldgen.game.zones import borders_m, zone_of
from worldgen.spawn.odds import entry_odds

if TYPE_CHECKING:
    from worldgen.stages import Stages

_RUNS, _LOCKED, _BLOCKED, _CANNOT = "runs", "locked", "blocked", "cannot_spawn"


@dataclass(frozen=True)
class Spawn:
    """One entry of a spawn list, as it applies in some place."""

    creature: str
    prefab: str
    source: str  # A variant's name, or `base`.
    entry: str
    by_day: bool
    by_night: bool
    group_size: tuple[int, int]  # The least and the most.
    cap: int  # The most that may be alive nearby. 0 is no cap.
    interval_s: float  # How often the entry tries to spawn.
    chance: float  # That a try goes ahead.
    conditions: tuple[str, ...]
    star_odds: tuple[float, ...]  # By number of stars.
    reason: str | None  # Why the entry does not spawn, if it does not.


@dataclass(frozen=True)
class SpawnLists:
    """The spawn entries of a place. `spawns`, `fish` and `not_creatures` run. Each other entry has a `reason`."""

    spawns: tuple[Spawn, ...]
    fish: tuple[Spawn, ...]
    not_creatures: tuple[Spawn, ...]
    locked: tuple[Spawn, ...]  # Entries that wait for a boss.
    blocked: tuple[Spawn, ...]  # Entries that a variant blocks.
    cannot_spawn: tuple[Spawn, ...]  # Entries that can never spawn.


def _verdicts(
    biomes: Biome, variants: Sequence[Variant], settings: SpawnSettings
) -> Iterator[tuple[SpawnEntry, str, str | None]]:
    """Yield each entry that concerns a zone with these corner biomes and variants, with its status and the reason."""
    listed = [(entry, entry.biomes) for entry in base_entries()]
    listed += [(entry, variant.biomes) for variant in variants for entry in variant_entries(variant)]
    # Blocks go by the entry's exact name, and reach every list that the zone runs.
    blocking: defaultdict[str, list[str]] = defaultdict(list)
    for variant in variants:
        for name in set(variant.blocked_spawns):
            blocking[name].append(variant.name)
    for entry, home in listed:
        if not entry.biomes & biomes:
            if not entry.biomes & home:  # A variant lists it, but for another biome than its own.
                yield entry, _CANNOT, f"it needs {entry.biomes.display_name} ground"
        elif entry.defect:
            yield entry, _CANNOT, entry.defect
        elif blockers := blocking.get(entry.name):
            yield entry, _BLOCKED, f"blocked by {' and '.join(blockers)}"
        elif entry.needs_event or not has_key(settings, entry.needs_key):
            yield entry, _LOCKED, f"only {entry.unlocked_by}"
        else:
            yield entry, _RUNS, None


def running_entries(biomes: Biome, variants: Sequence[Variant], settings: SpawnSettings) -> list[SpawnEntry]:
    """Return the entries that can spawn from a zone, in the order in which it runs them."""
    return [entry for entry, status, _ in _verdicts(biomes, variants, settings) if status == _RUNS]


def _altitude(low_m: float, high_m: float) -> str | None:
    if low_m >= 5:
        return f"above {low_m:g} m"
    if high_m < 0:
        return f"water over {-high_m:g} m deep" if low_m < -100 else f"water {-high_m:g}–{-low_m:g} m deep"
    return "shores" if high_m <= 1 else f"below {high_m:g} m" if high_m < 100 else None


def _conditions(entry: SpawnEntry, biomes: Biome) -> Iterator[str]:
    """Yield, in players' words, what an entry needs besides a zone that runs it."""
    if biomes & ~entry.biomes & ~Biome.OCEAN:
        yield f"in {(entry.biomes & biomes or entry.biomes).display_name}"
    if entry.unlocked_by:
        yield entry.unlocked_by
    if entry.needs_weather:
        yield "in " + " or ".join(map(weather_words, entry.needs_weather))
    if not entry.outside_forest:
        yield "in forest"
    if not entry.in_forest:
        yield "outside forest"
    if not entry.off_lava:
        yield "on lava"
    if entry.zone_kind == "median":
        yield "away from biome borders"
    if entry.zone_kind == "edge":
        yield "at biome borders"
    if altitude := _altitude(*entry.altitude_m):
        yield altitude
    nearest_m, farthest_m = entry.centre_distance_m
    if farthest_m:
        yield f"{nearest_m:,g}–{farthest_m:,g} m from the centre"
    elif nearest_m:
        yield f"beyond {nearest_m:,g} m from the centre"
    if entry.kind == CREATURE and entry.star_range[1] > 2:
        yield f"{'always' if entry.star_range[0] == entry.star_range[1] else 'up to'} {entry.star_range[1]} stars"
    if entry.stars_beyond_m and entry.star_range[1]:
        yield f"stars only beyond {entry.stars_beyond_m:,g} m"


@functools.lru_cache(4096)  # A shared file describes hundreds of zones.
def _condition_texts(entry: SpawnEntry, biomes: Biome) -> tuple[str, ...]:
    return tuple(_conditions(entry, biomes))


def describe_lists(
    biomes: Biome, variants: Sequence[Variant], settings: SpawnSettings, multiplier: float, distance_m: float = math.inf
) -> SpawnLists:
    """Return what a zone runs, with the star odds of a point that has this multiplier and distance from the origin."""
    sorted_out: dict[str, list[Spawn]] = {field: [] for field in SpawnLists.__dataclass_fields__}
    for entry, status, reason in _verdicts(biomes, variants, settings):
        field = status if status != _RUNS else {CREATURE: "spawns", FISH: "fish"}.get(entry.kind, "not_creatures")
        smallest, largest = (min(size, entry.cap or size) for size in entry.group_size)
        spawn = Spawn(
            creature=entry.display_name,
            prefab=entry.prefab,
            source=entry.source,
            entry=entry.name,
            by_day=entry.by_day,
            by_night=entry.by_night,
            group_size=(smallest, largest),
            cap=entry.cap,
            interval_s=entry.interval_s,
            chance=round(entry.chance_pct / 100, 6),
            conditions=_condition_texts(entry, biomes),
            star_odds=entry_odds(entry, multiplier, settings, distance_m),
            reason=reason,
        )
        sorted_out[field].append(spawn)
    return SpawnLists(**{field: tuple(spawns) for field, spawns in sorted_out.items()})


def biomes_and_variants_of(stages: "Stages", corners: Iterable[int]) -> tuple[Biome, list[Variant]]:
    """Return the biomes and the variants that a zone takes from the sectors at its corners. One corner is enough."""
    numbers = list(corners)
    variants = {variant.name: variant for number in numbers for variant in stages.variants_of(number)}
    return Biome(sum({stages.sectors[number].biome for number in numbers})), list(variants.values())


def zone_lists(stages: "Stages", x: float, z: float) -> tuple[Biome, list[Variant]]:
    """Return the biomes and the variants whose lists the zone of a position runs."""
    i, j = zone_of(x, z)
    return biomes_and_variants_of(stages, stages.sectors_on(borders_m(i, 1), borders_m(j, 1)).ravel().tolist())
