"""The statistical check that the simulation's roll gives the odds of the closed form."""

from collections.abc import Iterator
from dataclasses import replace

from worldgen.base.intervals import exact_intervals
from worldgen.compiled.threads import in_chunks
from worldgen.game.biomes import Biome
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import CREATURE, SpawnEntry
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.spawn.goodness_of_fit import goodness_of_fit
from worldgen.spawn.lists import running_entries
from worldgen.spawn.odds import entry_odds
from worldgen.spawn.star_reports import StarCheck, StarReport
from worldgen.spawn.star_rolls import count_rolls

OVERALL_LEVEL = 0.001


def _cases(table: VariantTable) -> Iterator[tuple[Variant | None, SpawnEntry]]:
    """Yield, for no variant and for each, one entry for each way in which a creature can get stars there."""
    everything_unlocked = SpawnSettings(defeated=["all"])
    for variant in (None, *table):
        # A creature that a variant blocks can still land in it from the next zone, and then gets its multiplier.
        biomes, variants = (
            (variant.biomes, [replace(variant, blocked_spawns=())]) if variant else (Biome(sum(Biome)), [])
        )
        entries = running_entries(biomes, variants, everything_unlocked)
        starred = [entry for entry in entries if entry.kind == CREATURE and entry.star_range[1]]
        for entry in {(entry.display_name, entry.level, entry.level_up_pct): entry for entry in starred}.values():
            yield variant, entry


def check_rolls(samples: int, settings: SpawnSettings, rng_seed: int, table: VariantTable) -> StarReport:
    """Roll every creature's stars under every variant, and compare the counts with the closed form."""
    cases = list(_cases(table))
    multipliers = [variant.star_multiplier if variant else 1.0 for variant, _ in cases]
    counts: dict[int, list[int]] = {}

    def roll(part: slice) -> None:
        case = part.start
        counts[case] = count_rolls(cases[case][1], settings, multipliers[case], samples, (rng_seed, case))

    in_chunks(roll, len(cases), 1)
    level, checks = OVERALL_LEVEL / len(cases), []
    for case, (variant, entry) in enumerate(cases):
        expected, observed = entry_odds(entry, multipliers[case], settings), tuple(counts[case])
        p_value, intervals = goodness_of_fit(observed, expected), exact_intervals(observed, level / len(observed))
        check = StarCheck(
            variant=variant.name if variant else None,
            creature=entry.display_name,
            star_multiplier=multipliers[case],
            expected=expected,
            observed=observed,
            intervals=intervals,
            p_value=p_value,
            passed=p_value >= level,
        )
        checks.append(check)
    return StarReport(all(check.passed for check in checks), samples, OVERALL_LEVEL, level, tuple(checks), settings)
