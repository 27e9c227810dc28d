"""`variant_table` in words."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from worldgen.base.names import counted
from worldgen.game.biomes import Biome
from worldgen.questions.answer import Answer
from worldgen.questions.requests.world import VariantTableRequest
from worldgen.questions.variant_table import Effect, VariantRule, VariantRules
from worldgen.spawn.lists import Spawn
from worldgen.text import guide, variant_effects, words
from worldgen.text.blocks import Block, Heading, Hint, Note, Paragraph
from worldgen.text.variant_effects import CREATURES, PLANTS, STARS, effect


def _with_stars(spawn: Spawn) -> str:
    """Name a creature, and say so if it never comes without stars."""
    fewest = next((stars for stars, share in enumerate(spawn.star_odds) if share), 0)
    more = " or more" * any(spawn.star_odds[fewest + 1 :])
    return f"{spawn.creature} (always {counted(fewest, 'star')}{more})" if fewest else spawn.creature


def _effects(rule: VariantRule) -> Iterator[Effect]:
    if rule.star_multiplier != 1:
        _, one, two = map(words.odds, rule.star_odds)
        yield Effect(STARS, f"Star chance ×{rule.star_multiplier:g}", f"one star {one}, two stars {two}")
    for label, spawns in (
        ("Adds creatures", rule.spawns),
        ("Adds fish", rule.fish),
        ("Also spawns", rule.not_creatures),
    ):
        yield from effect(CREATURES, label, map(_with_stars, spawns))
    yield from variant_effects.blocked_effects(rule.blocked, rule.not_blocked, "Blocks creatures")
    yield from effect(CREATURES, "Blocks at its borders", rule.blocked_at_borders)
    yield from variant_effects.idle_effects(rule.cannot_spawn)
    yield from variant_effects.vegetation_effects(rule.vegetation)
    idle = (f"{name} is listed, but for another biome or with a count of 0." for name in rule.idle_vegetation)
    yield from effect(PLANTS, "No effect", idle, " ")
    yield from variant_effects.location_effects(rule.locations, Biome(sum(map(Biome.from_name, rule.biomes))))
    yield from variant_effects.weather_effects(rule.weather)


def described_rules(rules: Iterable[VariantRule]) -> tuple[VariantRule, ...]:
    return tuple(structs.replace(guide.with_guide_words(rule), description=tuple(_effects(rule))) for rule in rules)


def with_sentences(answer: Answer[VariantTableRequest, VariantRules]) -> VariantRules:
    return VariantRules(described_rules(answer.result.variants))


def describe_rule(rule: VariantRule) -> Iterator[Block]:
    """Say where a variant can lie, and what it does."""
    count = f"{rule.min_count}–{rule.max_count} a world" if rule.enabled else "disabled"
    yield Heading(rule.name.upper())
    yield Paragraph(f"{', '.join(rule.biomes)}; {count}; not within {rule.min_distance_m:,g} m of the centre")
    yield from guide.describe_entry(rule)
    yield from variant_effects.as_facts(variant_effects.beyond_amounts(rule.description, [rule]))
    yield from variant_effects.spawn_table(rule.spawns, with_source=False)


def describe(answer: Answer[VariantTableRequest, VariantRules]) -> Iterator[Block]:
    for rule in answer.result.variants:
        yield from describe_rule(rule)
    yield Note(guide.method_text(answer.result.variants))
    yield Note("A world can have fewer of a variant, if too few of its areas fit.")
    yield Hint("Add --seed TEXT to see where a world has them, or -o poster.png for a picture.")
