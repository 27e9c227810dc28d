"""Which star multiplier a player's own tally fits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from worldgen.base import files
from worldgen.base.checks import checked_int
from worldgen.base.errors import InputError
from worldgen.game.catalogue import resolve_creature
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.spawns import DEFAULT_LEVEL_UP_PCT, SpawnEntry, SpawnList, most_stars
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.spawn.multiplier_fits import MULTIPLIERS, TallyReport, by_stars, fit_of, tally_fields
from worldgen.spawn.odds import star_odds
from worldgen.spawn.tally import MAX_COUNT, checked_kill, read_tally

_MAX_TOLD_APART = 2  # Kills with more stars count as this many: both passed the same first rolls.


def _occasion(entry: SpawnEntry) -> str:
    if entry.source != BASE:
        return f"in {entry.source}"
    if entry.unlocked_by:
        return f"in other biomes {entry.unlocked_by}"
    return "by night" if entry.by_night else "by day"


def _note(entries: SpawnList, most: int) -> str | None:
    """Say when a creature comes without its usual odds, since such kills would bias a tally."""
    creature, working = entries[0].display_name, [entry for entry in entries if not entry.defect]
    if not most:
        return f"{creature} never has stars and is left out."
    cases = {
        _occasion(entry)
        for entry in working
        if entry.star_range[0] or entry.star_range[1] < most or entry.level_up_pct != DEFAULT_LEVEL_UP_PCT
    }
    cases |= {f"within {entry.stars_beyond_m:,g} m of the centre" for entry in working if entry.stars_beyond_m}
    return (
        f"Leave out {creature} kills {' or '.join(sorted(cases))}: there it can spawn without the usual stars."
        if cases
        else None
    )


def check_tally(
    tally: files.PathLike | Mapping[tuple[str, int], int],
    settings: SpawnSettings = DEFAULT_SETTINGS,
    *,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
) -> TallyReport:
    """Test a CSV file of kills, or counts by (creature, stars), against the multipliers 1, 2, 3 and a table's own."""
    table = as_table(variant_table)
    read = defaultdict[str, Counter[int]](Counter)
    for kill, count in (tally if isinstance(tally, Mapping) else read_tally(tally, table)).items():
        creature, stars = checked_kill(kill[0], checked_int(kill[1], "a number of stars", 0, 10), table)
        read[creature][stars] += checked_int(count, "a count", 0, MAX_COUNT)
    by_most_stars: dict[int, list[int]] = {}
    notes = []
    for creature in sorted(read):
        entries = resolve_creature(creature, table)
        most = min(most_stars(entries), _MAX_TOLD_APART)
        notes.append(_note(entries, most))
        for stars, count in read[creature].items():
            if count and most:
                by_most_stars.setdefault(most, [0] * (most + 1))[min(stars, most)] += count
    if not by_most_stars:
        raise InputError("the tally has no kill of a creature that can have stars")

    results = [
        fit_of(multiplier, [(counts, star_odds(multiplier, settings, most)) for most, counts in by_most_stars.items()])
        for multiplier in sorted({*MULTIPLIERS, *(variant.star_multiplier for variant in table)})
    ]
    return TallyReport(
        passed=any(result.fits for result in results),
        **tally_fields(by_stars(by_most_stars.values()), results),
        notes=tuple(filter(None, notes)),
        counts={name: tuple(own[n] for n in range(max(_MAX_TOLD_APART, *own) + 1)) for name, own in read.items()},
    )
