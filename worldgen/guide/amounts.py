"""How much a variant changes, from its samples, for a world's settings."""

import operator
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from worldgen.base.rounding import significant
from worldgen.game.modifiers import SpawnSettings, has_key
from worldgen.game.tables.spawns import SpawnEntry, base_entries, variant_entries
from worldgen.game.tables.variants import Variant
from worldgen.guide.samples import Pair, Sample, entry_key

A_HECTARE, BY_DAY, BY_NIGHT, AN_AREA = "a hectare", "an hour by day", "an hour by night", "an area"
_NEGLIGIBLE = 0.01  # Of a creature's rate.


class Amount(Struct, frozen=True):
    """One mean, to two digits, with a variant and on the same ground without it."""

    name: str
    kind: Literal["plant", "creature", "location"]
    with_variant: float
    without_variant: float
    unit: str
    biome: str
    when: str | None = None  # Such as `after Bonemass`, if that boss is not defeated yet.


def _two_digits(pair: Pair) -> Pair:
    return Pair(*map(significant, pair))


def sampled_entries(variant: Variant, sample: Sample) -> Iterator[tuple[SpawnEntry, Pair]]:
    """Yield each entry that gives something with a variant or without it, and how many an hour."""
    for entry in (*variant_entries(variant), *base_entries()):
        if any(pair := sample.spawns.get(entry_key(entry), Pair(0, 0))):
            yield entry, pair


def _total(rates: list[tuple[SpawnEntry, Pair]], unit: str) -> Pair:
    pairs = [pair for entry, pair in rates if (entry.by_day if unit == BY_DAY else entry.by_night)]
    return _two_digits(Pair(sum(it.with_variant for it in pairs), sum(it.without_variant for it in pairs)))


def _creatures(variant: Variant, sample: Sample, settings: SpawnSettings) -> Iterator[Amount]:
    """A change that waits for a boss has rows of its own, which also count what comes already."""
    by_creature = defaultdict[str, list[tuple[SpawnEntry, Pair]]](list)
    for entry, pair in sampled_entries(variant, sample):
        by_creature[entry.display_name].append((entry, pair))
    for name, rates in by_creature.items():
        waits = [None if has_key(settings, entry.needs_key) else entry.unlocked_by for entry, _ in rates]
        for when in sorted(set(waits), key=lambda it: it or ""):
            own, counted = (
                [it for wait, it in zip(waits, rates, strict=True) if wait in whens] for whens in ({when}, {when, None})
            )
            totals = {unit: _total(counted, unit) for unit in (BY_DAY, BY_NIGHT)}
            changes = {unit: abs(operator.sub(*_total(own, unit))) for unit in totals}
            if any(changes[unit] > _NEGLIGIBLE * max(total) for unit, total in totals.items()):
                yield from (
                    Amount(name, "creature", *it, unit, sample.biome, when) for unit, it in totals.items() if any(it)
                )


def amounts_of(variant: Variant, sample: Sample, settings: SpawnSettings) -> Iterator[Amount]:
    """Yield all that a variant changes in one biome. A plant or a location that is never there is left out."""
    yield from _creatures(variant, sample, settings)
    for name, pair in sample.plants.items():
        yield from [Amount(name, "plant", *_two_digits(pair), A_HECTARE, sample.biome)] * any(pair)
    for name, pair in sample.locations.items():
        yield from [Amount(name, "location", *_two_digits(pair), AN_AREA, sample.biome)] * any(pair)
