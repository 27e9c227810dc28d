"""One variant's entry in the guide."""

import functools
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct, structs

from worldgen.game.biomes import Biome
from worldgen.game.modifiers import SpawnSettings, has_key
from worldgen.game.tables.spawns import CREATURE, SpawnEntry
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.guide.amounts import Amount, amounts_of, sampled_entries
from worldgen.guide.samples import Sample, samples_of
from worldgen.guide.uses import Use, uses_among, uses_of
from worldgen.spawn.odds import star_odds


class GuideEntry(Struct, frozen=True, kw_only=True):
    """What a variant means for a player. Amounts are statistical, and uses are model-labelled."""

    name: str
    star_multiplier: float  # The factor on the chance of each star.
    star_odds: tuple[float, ...]  # By number of stars.
    plain_star_odds: tuple[float, ...]  # The odds without the variant.
    blocked_weather: tuple[str, ...]
    amounts: tuple[Amount, ...]  # With a world, only for the biomes that the variant lies in.
    sampled_worlds: int  # The number of worlds in which the amounts were measured. 0 if they are unknown.
    main_biome: str  # The biome that the game fills first. `starred` and `uses` are for this biome.
    starred: tuple[str, ...]  # The creatures in the open that its multiplier works on, the commonest first.
    uses: tuple[Use, ...]  # For the page.
    lost_uses: tuple[Use, ...] = ()  # The uses that do not hold on one area. For the page.
    good_for: tuple[str, ...] = ()  # In words that may change.
    recognise: str = ""  # How to recognise the variant, in words that may change.
    summary: tuple[tuple[str, str], ...] = ()  # Labels with their sentences. For the page.
    amount_table: tuple[tuple[str, ...], ...] = ()  # Headings, and then rows. For the page.


def _starred(variant: Variant, sample: Sample, settings: SpawnSettings) -> list[SpawnEntry]:
    rates = sorted(sampled_entries(variant, sample), key=lambda rate: -rate[1].with_variant)
    rolled = (entry for entry, pair in rates if pair.with_variant and entry.star_range[0] < entry.star_range[1])
    return [entry for entry in rolled if entry.kind == CREATURE and has_key(settings, entry.needs_key)]


def _entry(variant: Variant, biomes: Biome, settings: SpawnSettings, of_all_biomes: Iterable[Sample]) -> GuideEntry:
    by_biome = {sample.biome: sample for sample in of_all_biomes}
    samples = [by_biome[biome.display_name] for biome in sorted(biomes) if biome.display_name in by_biome]
    amounts = [tuple(amounts_of(variant, sample, settings)) for sample in samples]
    starred = _starred(variant, samples[0], settings) if samples and variant.star_multiplier != 1 else []
    return GuideEntry(
        name=variant.name,
        star_multiplier=variant.star_multiplier,
        star_odds=star_odds(variant.star_multiplier, settings),
        plain_star_odds=star_odds(1, settings),
        blocked_weather=variant.blocked_weather,
        amounts=tuple(amount for of_biome in amounts for amount in of_biome),
        sampled_worlds=samples[0].worlds if samples else 0,
        main_biome=samples[0].biome if samples else min(biomes).display_name,
        starred=tuple(dict.fromkeys(entry.display_name for entry in starred)),
        uses=uses_of(variant, amounts[0], starred) if samples else (),
    )


def guide_entries(table: VariantTable, biomes: Mapping[Variant, Biome], settings: SpawnSettings) -> list[GuideEntry]:
    """Return the entries of some variants of a table, each for some of its biomes."""
    samples = samples_of(table, biomes)
    return [_entry(variant, where, settings, samples[variant.name]) for variant, where in biomes.items()]


def keeping(entry: GuideEntry, holds: Callable[[Use], bool]) -> GuideEntry:
    """Return an entry for an area on which only some of its uses hold."""
    lost = tuple(use for use in entry.uses if not holds(use))
    return structs.replace(entry, uses=tuple(filter(holds, entry.uses)), lost_uses=entry.lost_uses + lost)


@functools.lru_cache(256)
def entries_together(
    variants: tuple[Variant, ...], biome: Biome, settings: SpawnSettings, table: VariantTable
) -> tuple[GuideEntry, ...]:
    """Return the entries of the variants of one area, each with the uses that the others leave it."""
    entries = guide_entries(table, dict.fromkeys(variants, biome), settings)
    left = set(uses_among((use for entry in entries for use in entry.uses), biome, variants, settings))
    return tuple(keeping(entry, left.__contains__) for entry in entries)
