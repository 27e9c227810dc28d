"""The wild creatures of a save, each against the star odds of the place where it spawned."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from worldgen.base.names import counted
from worldgen.game.grid import ZONE_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.prefabs import WildCreature
from worldgen.game.tables.spawns import SpawnEntry, variant_entries
from worldgen.game.zones import Zone, borders_m, zone_of
from worldgen.spawn.goodness_of_fit import goodness_of_fit
from worldgen.spawn.lists import biomes_and_variants_of, running_entries, zone_lists
from worldgen.spawn.multiplier_fits import LEVEL, MULTIPLIERS, by_stars, fit_of, report_of
from worldgen.spawn.odds import entry_odds, is_gated
from worldgen.spawn.star_reports import SaveStarReport, StarGroup
from worldgen.stages import Stages

_MAX_STARS = 10  # Mods give more, which count as this many.
_NOT_LISTED, _AMBIGUOUS = "in no spawn list there", "whose odds are not known"


class _Odds(NamedTuple):
    rule: str
    multiplier: float | None
    odds: tuple[tuple[float, ...], ...]  # Under each of `MULTIPLIERS`.


def _chance(entry: SpawnEntry, multiplier: float, settings: SpawnSettings, gated: bool) -> _Odds:
    fewest, most = entry.star_range
    if not most:
        return _Odds("never has stars", None, ((1.0,),) * len(MULTIPLIERS))
    if gated:
        return _Odds(f"no stars within {entry.stars_beyond_m:,g} m", None, ((1.0,),) * len(MULTIPLIERS))
    odds = tuple(entry_odds(entry, multiplier * factor, settings) for factor in MULTIPLIERS)
    if fewest == most:
        return _Odds(f"always has {counted(most, 'star')}", None, odds)
    return _Odds(f"{fewest} to {most} stars", multiplier, odds)


def _entries_around(stages: Stages, zone: Zone, settings: SpawnSettings, with_variants: bool) -> list[SpawnEntry]:
    """A creature lands up to 80 m from a player, so the lists of any zone beside its own may have made it."""
    sectors = stages.sectors_on(borders_m(zone[0] - 1, 3), borders_m(zone[1] - 1, 3))
    biomes, variants = biomes_and_variants_of(stages, sectors.ravel().tolist())
    added = [entry for variant in variants for entry in variant_entries(variant) if not entry.defect]
    return [*running_entries(biomes, [], settings), *(added if with_variants else ())]


def _sorted_by_chance(
    stages: Stages, creatures: Sequence[WildCreature], settings: SpawnSettings, with_variants: bool
) -> tuple[dict[_Odds, list[WildCreature]], Counter[str]]:
    around = functools.cache(lambda zone: _entries_around(stages, zone, settings, with_variants))
    # The ground's biome is blended from those of its zone's corners.
    ground = functools.cache(lambda zone: zone_lists(stages, zone[0] * ZONE_M, zone[1] * ZONE_M)[0])
    groups, left_out = defaultdict[_Odds, list[WildCreature]](list), Counter[str]()
    for creature in creatures:
        x, _, z = creature.spawned_at
        sector, zone = stages.sector_at(x, z), zone_of(x, z)
        listed = [entry for entry in around(zone) if entry.prefab == creature.prefab]
        listed = [entry for entry in listed if entry.by_day != creature.night_only] or listed
        listed = [entry for entry in listed if entry.biomes & ground(zone)] or listed
        multiplier = float(stages.star_multipliers[sector.number]) if with_variants else 1.0
        distance_m = math.hypot(*creature.spawned_at)
        chances = [_chance(entry, multiplier, settings, is_gated(entry, distance_m)) for entry in listed]
        if len({chance.odds for chance in chances}) == 1:
            groups[chances[0]].append(creature)
        else:
            left_out[_AMBIGUOUS if chances else _NOT_LISTED] += 1
    return groups, left_out


def _counts(creatures: Sequence[WildCreature], width: int) -> tuple[int, ...]:
    stars = Counter(min(creature.stars, _MAX_STARS) for creature in creatures)
    return tuple(stars[number] for number in range(max(width, max(stars) + 1)))


def _padded(odds: tuple[float, ...], counts: tuple[int, ...]) -> tuple[float, ...]:
    return (*odds, *[0.0] * (len(counts) - len(odds)))


def _group(chance: _Odds, creatures: Sequence[WildCreature]) -> StarGroup:
    counts = _counts(creatures, len(chance.odds[0]))
    odds = _padded(chance.odds[0], counts)
    return StarGroup(
        rule=chance.rule,
        star_multiplier=chance.multiplier,
        creatures=tuple(name for name, _ in Counter(creature.name for creature in creatures).most_common()),
        observed=counts,
        expected=tuple(p * len(creatures) for p in odds),
        p_value=goodness_of_fit(counts, odds),
    )


def check_creatures(
    stages: Stages,
    creatures: Sequence[WildCreature],
    ruled_out: Counter[str],
    settings: SpawnSettings,
    *,
    with_variants: bool,
) -> SaveStarReport:
    """Test some creatures. One with stars that the rules forbid fails the check, whatever the others fit."""
    by_chance, left_out = _sorted_by_chance(stages, creatures, settings, with_variants)
    largest_first = sorted(by_chance, key=lambda chance: -len(by_chance[chance]))
    groups = {chance: _group(chance, by_chance[chance]) for chance in largest_first}
    rolled = {chance: group.observed for chance, group in groups.items() if chance.multiplier is not None}
    results = [
        fit_of(factor, [(counts, _padded(chance.odds[index], counts)) for chance, counts in rolled.items()])
        for index, factor in enumerate(MULTIPLIERS)
    ]
    by_name = defaultdict[str, list[WildCreature]](list)
    for creature in (creature for alike in by_chance.values() for creature in alike):
        by_name[creature.name].append(creature)
    return report_of(
        SaveStarReport,
        by_stars(rolled.values()),
        results,
        passed=results[0].fits and all(g.p_value >= LEVEL for g in groups.values() if g.star_multiplier is None),
        settings=settings,
        counts={name: _counts(by_name[name], 3) for name in sorted(by_name)},
        groups=tuple(groups.values()),
        left_out=dict(ruled_out + left_out),
        with_variants=with_variants,
    )
