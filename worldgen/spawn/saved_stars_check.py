"""The wild creatures of a save, each against the star odds of the place where it spawned."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from worldgen.base.names import counted
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.prefabs import WildCreature
from worldgen.game.tables.spawns import SpawnEntry, variant_entries
from worldgen.game.zones import ZONE_M, Zone, borders_m, zone_of
from worldgen.spawn.goodness_of_fit import goodness_of_fit
from worldgen.spawn.lists import running_entries
from worldgen.spawn.multiplier_fits import LEVEL, MULTIPLIERS, TallyReport, by_stars, fit_of, tally_fields
from worldgen.spawn.odds import entry_odds, is_gated
from worldgen.spawn.zone import biomes_and_variants_of, zone_lists
from worldgen.stages import Stages

_MAX_STARS = 10  # Mods give more, which count as this many.
_NOT_LISTED, _AMBIGUOUS = "in no spawn list there", "from one of several entries whose odds differ"
_SURVIVORS = (
    "The creatures in a save are survivors, not a perfect sample: players hunt those with stars or flee from them, "
    "and a spawner's creature cannot always be told from a wild one."
)
_NO_VARIANTS = "This save is from before 1.0, so its creatures were rolled without variants."
_CONVERTED = "If this world was played before 1.0, its oldest creatures were rolled without variants."


@dataclass(frozen=True)
class StarGroup:
    """The creatures of a save that had the same odds."""

    rule: str  # Why they had these odds.
    star_multiplier: float | None  # Where they spawned. None if it made no difference.
    creatures: tuple[str, ...]
    observed: tuple[int, ...]  # By number of stars.
    expected: tuple[float, ...]  # Counts too.
    p_value: float


@dataclass(frozen=True)
class SaveStarReport(TallyReport):
    """A save's wild creatures. `kills` counts those whose stars were left to chance, and `passed` is for ×1.

    Each of `multipliers` is a factor on top of what is predicted for each creature's place.
    """

    groups: tuple[StarGroup, ...] = ()
    left_out: Mapping[str, int] = field(default_factory=dict, hash=False)  # By reason.
    with_variants: bool = False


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
    stages: Stages, sightings: Sequence[WildCreature], settings: SpawnSettings, with_variants: bool
) -> tuple[dict[_Odds, list[WildCreature]], Counter[str]]:
    around = functools.cache(lambda zone: _entries_around(stages, zone, settings, with_variants))
    # The ground's biome is blended from those of its zone's corners.
    ground = functools.cache(lambda zone: zone_lists(stages, zone[0] * ZONE_M, zone[1] * ZONE_M)[0])
    groups, left_out = defaultdict[_Odds, list[WildCreature]](list), Counter[str]()
    for seen in sightings:
        x, _, z = seen.spawned_at
        sector, zone = stages.sector_at(x, z), zone_of(x, z)
        listed = [entry for entry in around(zone) if entry.prefab == seen.prefab]
        listed = [entry for entry in listed if entry.by_day != seen.night_only] or listed
        listed = [entry for entry in listed if entry.biomes & ground(zone)] or listed
        multiplier = float(stages.star_multipliers[sector.number]) if with_variants else 1.0
        distance_m = math.hypot(*seen.spawned_at)
        chances = [_chance(entry, multiplier, settings, is_gated(entry, distance_m)) for entry in listed]
        if len({chance.odds for chance in chances}) == 1:
            groups[chances[0]].append(seen)
        else:
            left_out[_AMBIGUOUS if chances else _NOT_LISTED] += 1
    return groups, left_out


def _counts(sightings: Sequence[WildCreature], width: int) -> tuple[int, ...]:
    stars = Counter(min(seen.stars, _MAX_STARS) for seen in sightings)
    return tuple(stars[number] for number in range(max(width, max(stars) + 1)))


def _padded(odds: tuple[float, ...], counts: tuple[int, ...]) -> tuple[float, ...]:
    return (*odds, *[0.0] * (len(counts) - len(odds)))


def _group(chance: _Odds, sightings: Sequence[WildCreature]) -> StarGroup:
    counts = _counts(sightings, len(chance.odds[0]))
    odds = _padded(chance.odds[0], counts)
    return StarGroup(
        rule=chance.rule,
        star_multiplier=chance.multiplier,
        creatures=tuple(name for name, _ in Counter(seen.name for seen in sightings).most_common()),
        observed=counts,
        expected=tuple(p * len(sightings) for p in odds),
        p_value=goodness_of_fit(counts, odds),
    )


def check_sightings(
    stages: Stages,
    sightings: Sequence[WildCreature],
    ruled_out: Counter[str],
    settings: SpawnSettings,
    *,
    with_variants: bool,
) -> SaveStarReport:
    """Test some creatures. One with stars that the rules forbid fails the check, whatever the others fit."""
    by_chance, left_out = _sorted_by_chance(stages, sightings, settings, with_variants)
    groups = {chance: _group(chance, own) for chance, own in sorted(by_chance.items(), key=lambda own: -len(own[1]))}
    rolled = {chance: group.observed for chance, group in groups.items() if chance.multiplier is not None}
    results = [
        fit_of(factor, [(counts, _padded(chance.odds[at], counts)) for chance, counts in rolled.items()])
        for at, factor in enumerate(MULTIPLIERS)
    ]
    by_name = defaultdict[str, list[WildCreature]](list)
    for seen in (seen for own in by_chance.values() for seen in own):
        by_name[seen.name].append(seen)
    return SaveStarReport(
        passed=results[0].fits and all(g.p_value >= LEVEL for g in groups.values() if g.star_multiplier is None),
        **tally_fields(by_stars(rolled.values()), results),
        notes=(_SURVIVORS, _CONVERTED if with_variants else _NO_VARIANTS),
        counts={name: _counts(by_name[name], 3) for name in sorted(by_name)},
        groups=tuple(groups.values()),
        left_out=dict(ruled_out + left_out),
        with_variants=with_variants,
    )
