"""What was measured of each variant. The game's are in `data/samples.json`; a changed one is measured on first use."""

import functools
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import msgspec
from msgspec import Struct

from worldgen.base import datafiles
from worldgen.game.tables.spawns import SpawnEntry, variant_entries
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import Variant, VariantTable, table_text
from worldgen.game.tables.vegetation import vegetation_entries

WORLDS_FOR_CHANGED = 4  # They take a few seconds.


class Pair(NamedTuple):
    """One figure on the same ground, with the variant alone and with none."""

    with_variant: float
    without_variant: float


class Sample(Struct, frozen=True):
    """One variant in one biome."""

    biome: str
    worlds: int
    areas: int
    land_ha: float  # The mean of those areas.
    plants: dict[str, Pair]  # A hectare of land, by display name. Only those that the variant adds or removes.
    spawns: dict[str, Pair]  # An hour, by `entry_key`, while the entry's time of day and its boss allow it.
    locations: dict[str, Pair]  # An area, by display name. Only those that the variant adds or blocks.


Samples = dict[str, tuple[Sample, ...]]  # By the variant's name.


class SamplesFile(Struct, frozen=True):
    credit: str
    variants: Samples


def entry_key(entry: SpawnEntry) -> str:
    return f"{entry.list_name} {entry.position}"


@functools.cache
def _shipped() -> Samples:
    return msgspec.json.decode(datafiles.read_bytes("samples.json"), type=SamplesFile).variants


def _all_that_counts(variant: Variant) -> object:
    rule = replace(variant, incompatible=(), spawns=None, vegetation=None)
    return rule, variant_entries(variant), vegetation_entries([variant])


@functools.lru_cache(4)
def _changed(table: VariantTable) -> set[str]:
    games = {variant.name: variant for variant in load_variant_table()}
    others = (it for it in table if it != games.get(it.name))
    return {
        it.name for it in others if it.name not in games or _all_that_counts(it) != _all_that_counts(games[it.name])
    }


@functools.lru_cache(4)
def _measured_so_far(question: str) -> Samples:
    from worldgen.compiled import results

    return results.recall(question) or {}


def samples_of(table: VariantTable, variants: Iterable[Variant]) -> Samples:
    """Return the samples of some variants of a table. Changed ones share their worlds, so ask for all at once."""
    variants, changed = list(variants), _changed(table)
    if not any(variant.name in changed for variant in variants):
        return _shipped()
    measured = _measured_so_far(question := f"samples of {table_text(table)!a}")
    if lacking := [it for it in variants if it.name in changed and it.name not in measured]:
        from worldgen.compiled import results
        from worldgen.guide.measuring import measure

        measured |= measure(table, lacking, range(WORLDS_FOR_CHANGED))
        results.keep(question, measured)
    return _shipped() | measured
