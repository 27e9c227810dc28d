"""`at` in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from worldgen.base.names import plural
from worldgen.game.biomes import Biome
from worldgen.game.modifiers import SpawnSettings
from worldgen.questions.answer import Answer
from worldgen.questions.at import HiddenPoint, Point, SectorEffects
from worldgen.questions.requests.world import PointRequest
from worldgen.questions.variant_table import Effect, not_blocked
from worldgen.spawn.lists import SpawnLists
from worldgen.text import guide, variant_effects, words
from worldgen.text.accuracy import with_text
from worldgen.text.blocks import Block, Facts, Heading, Note, listed
from worldgen.text.variant_effects import CREATURES, LOCATIONS, effect
from worldgen.text.variants import counts_text

_Answer = Answer[PointRequest, Point | HiddenPoint]
_MAX_LANDMARKS = 4


def _sector_effects(sector: SectorEffects) -> Iterator[Effect]:
    yield from variant_effects.vegetation_effects(sector.vegetation)
    yield from variant_effects.location_effects(sector.location_changes, Biome.from_name(sector.sector_biome))
    if sector.sector_locations:
        yield Effect(LOCATIONS, "This area got", counts_text(sector.sector_locations))
    yield from variant_effects.weather_effects({sector.sector_biome: sector.weather})


def _spawn_effects(lists: SpawnLists) -> Iterator[Effect]:
    """Say why some entries of a zone do not run."""
    yield from variant_effects.blocked_effects(lists.blocked, not_blocked(lists))
    blocked, running = ({spawn.creature for spawn in spawns} for spawns in (lists.blocked, lists.spawns))
    locked = [spawn for spawn in lists.locked if spawn.creature not in blocked]
    for reason in dict.fromkeys(spawn.reason or "" for spawn in locked):
        creatures = (spawn.creature for spawn in locked if spawn.reason == reason)
        named = (f"more {plural(name)}" if name in running else name for name in creatures)
        yield from effect(CREATURES, words.capitalised(reason), named)
    yield from variant_effects.idle_effects(lists.cannot_spawn)


def with_sentences(answer: _Answer) -> Point | HiddenPoint:
    if isinstance(point := answer.result, HiddenPoint):
        return point
    description, accuracy = (*_spawn_effects(point), *_sector_effects(point)), map(with_text, point.nearest_accuracy)
    entries = tuple(map(guide.with_guide_words, point.guide))
    return replace(point, description=description, nearest_accuracy=tuple(accuracy), guide=entries)


def describe_sector(sector: SectorEffects) -> Iterator[Block]:
    """Name a sector's variants, and say what they change. A shared file has these blocks too."""
    stars = [("Stars", f"×{sector.star_multiplier:g} the usual chance of each star")] * (sector.star_multiplier != 1)
    yield Facts([("Variants", ", ".join(sector.variants) or "none"), *stars])
    for entry in sector.guide:
        yield from [Heading(entry.name)] * (len(sector.guide) > 1)
        yield from guide.describe_entry(entry, is_alone=len(sector.guide) == 1)
    yield from variant_effects.as_facts(variant_effects.beyond_amounts(_sector_effects(sector), sector.guide))
    if sector.guide:
        yield Note(guide.method_text(sector.guide))


def describe_spawns(
    lists: SpawnLists, from_next_door: Sequence[str], settings: SpawnSettings, *, near_fog: bool
) -> Iterator[Block]:
    """Say what spawns, and what does not. A shared file has these blocks too."""
    yield from variant_effects.spawn_table(lists.spawns, with_source=True)
    rows = [
        *listed("Spawns reach here from", from_next_door),
        *listed("Fish", (spawn.creature for spawn in lists.fish)),
        *listed("Also spawns", (spawn.creature for spawn in lists.not_creatures)),
        *((it.label, it.text) for it in _spawn_effects(lists)),
    ]
    if rows:
        yield Facts(rows)
    if near_fog:
        yield Note("Ground under the fog next to here may add creatures, or block some.")
    yield Note(f"Creatures and odds are exact by the game's rules, at {words.settings(settings)}.")


def _surroundings(point: Point) -> Iterator[tuple[str, str]]:
    for number, nearby in enumerate(point.nearby_variants):
        effects = [f"star chance ×{nearby.star_multiplier:g}"] * (nearby.star_multiplier != 1)
        effects += [f"adds {', '.join(nearby.creatures)}"] * bool(nearby.creatures)
        where = f"{nearby.variant}, {words.metres(nearby.distance_m)} {nearby.direction or 'away'}"
        yield "" if number else "Nearby", f"{where}: {'; '.join(effects)}" if effects else where
    landmarks = point.locations[:_MAX_LANDMARKS]
    yield from listed(
        "Nearest", (f"{it.name}{' candidate' * it.candidate} {words.metres(it.distance_m)}" for it in landmarks)
    )
    found = (
        f"{it.name} {words.metres(it.distance_m)} {it.direction or 'away'}"
        + " (predicted)" * (it.certainty == "predicted")
        for it in point.nearest
    )
    yield from listed("To find", found)


def describe(answer: _Answer) -> Iterator[Block]:
    point, where = answer.result, words.labelled_position(answer.result.x, answer.result.z)
    if isinstance(point, HiddenPoint):
        yield Heading(f"{where} lies under the fog.")
        return
    level = f"{abs(point.altitude_m):.1f} m {'above sea level' if point.altitude_m >= 0 else 'under water'}"
    border = "" if point.sector_biome == point.biome else f", at the border of {point.sector_biome}"
    yield Facts(
        [
            ("Position", where + ("" if point.in_world else ", beyond the edge of the world")),
            ("Biome", point.biome + border),
            ("Height", f"{point.height:.2f} m, {level}"),
            ("Reach", f"{words.reach(point)}, from {words.origin(answer.request.origin, point.origin)}"),
        ]
    )
    yield from describe_sector(point)
    if surroundings := list(_surroundings(point)):
        yield Facts(surroundings)
    next_door = [name for name in point.zone_variants if name not in point.variants]
    yield from describe_spawns(point, next_door, point.settings, near_fog=point.near_fog)
    if surroundings:
        yield Note("Distances are from this position.")
    yield from words.reach_notes([point])
