"""`stars` in words: the verdict first, then a row for each multiplier."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from worldgen.base.names import counted
from worldgen.game.catalogue import resolve_creature
from worldgen.game.modifiers import SpawnSettings, star_modifiers_text
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.spawns import DEFAULT_LEVEL_UP_PCT, SpawnEntry, SpawnList, most_stars
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.requests.checks import StarsRequest
from worldgen.spawn.multiplier_fits import MAX_TOLD_APART
from worldgen.spawn.odds import star_odds
from worldgen.spawn.star_reports import SaveStarReport, StarCheck, StarReport, TallyReport
from worldgen.text import words
from worldgen.text.blocks import Block, Heading, Hint, Note, Table

_MAX_NAMED = 8
_SURVIVORS = (
    "The creatures in a save are survivors, not a perfect sample: players hunt those with stars or flee from them, "
    "and a spawner's creature cannot always be told from a wild one."
)
_NO_VARIANTS = "This save is from before 1.0, so its creatures were rolled without variants."
_CONVERTED = "If this world was played before 1.0, its oldest creatures were rolled without variants."


def _occasion(entry: SpawnEntry) -> str:
    if entry.source != BASE:
        return f"in {entry.source}"
    if entry.unlocked_by:
        return f"in other biomes {entry.unlocked_by}"
    return "by night" if entry.by_night else "by day"


def _bias_notes(entries: SpawnList) -> Iterator[str]:
    """Say when a creature comes without its usual odds, since such kills would bias a tally."""
    creature, working = entries[0].display_name, [entry for entry in entries if not entry.defect]
    if not (most := min(most_stars(entries), MAX_TOLD_APART)):
        yield f"{creature} never has stars and is left out."
        return
    cases = {
        _occasion(entry)
        for entry in working
        if entry.star_range[0] or entry.star_range[1] < most or entry.level_up_pct != DEFAULT_LEVEL_UP_PCT
    }
    cases |= {f"within {entry.stars_beyond_m:,g} m of the centre" for entry in working if entry.stars_beyond_m}
    if cases:
        yield f"Leave out {creature} kills {' or '.join(sorted(cases))}: there it can spawn without the usual stars."


def with_sentences(answer: Answer[object, StarReport | TallyReport]) -> StarReport | TallyReport:
    report = answer.result
    if isinstance(report, SaveStarReport):
        return replace(report, notes=(_SURVIVORS, _CONVERTED if report.with_variants else _NO_VARIANTS))
    if isinstance(report, TallyReport):
        lists = (resolve_creature(creature, answer.context.table) for creature in sorted(report.counts))
        return replace(report, notes=tuple(note for entries in lists for note in _bias_notes(entries)))
    return report


def _shares(values: Sequence[float]) -> str:
    """Two decimals, since the table is there to show small differences."""
    return " / ".join(f"{value:.2%}" for value in values)


def _multiplier_row(checks: list[StarCheck], settings: SpawnSettings) -> tuple[str, ...]:
    """The rates are those of the creatures that can have 0, 1 or 2 stars at the usual chance, taken together."""
    multiplier, expected = checks[0].star_multiplier, star_odds(checks[0].star_multiplier, settings)
    counts = [sum(column) for column in zip(*(c.observed for c in checks if c.expected == expected), strict=True)]
    variants = list(dict.fromkeys(check.variant or "no variant" for check in checks))
    named = variants if len(variants) <= _MAX_NAMED else [f"{variants[0]} and {len(variants) - 1} others"]
    return (
        f"×{multiplier:g}",
        _shares(expected[1:]),
        _shares([count / sum(counts) for count in counts[1:]]),
        f"{sum(check.passed for check in checks)} of {len(checks)}",
        "everywhere else" if multiplier == 1 else ", ".join(named),
    )


def _check_row(check: StarCheck, samples: int) -> tuple[str, ...]:
    observed = _shares([count / samples for count in check.observed[1:]])
    verdict = f"{check.p_value:.2g}" + ("" if check.passed else " FAILED")
    return check.variant or "none", check.creature, _shares(check.expected[1:]), observed, verdict


def _is_unusual(check: StarCheck, settings: SpawnSettings) -> bool:
    """Only a changed table's creatures have odds other than the usual ones for up to one star or two."""
    return check.expected != star_odds(check.star_multiplier, settings, min(len(check.expected) - 1, 2))


def _describe_rolls(report: StarReport, *, every_row: bool) -> Iterator[Block]:
    """A check that failed, or that has unusual odds, always gets its own row."""
    checks, settings, expected = report.checks, report.settings, ">Expected 1 / 2 stars"
    failed = sum(not check.passed for check in checks)
    verdict = f"FAILED: {failed} of" if failed else "PASSED: all"
    yield Heading(f"{verdict} {len(checks)} checks of star rates, at {star_modifiers_text(settings)}.")
    multipliers = sorted({check.star_multiplier for check in checks})
    rows = [_multiplier_row([it for it in checks if it.star_multiplier == factor], settings) for factor in multipliers]
    yield Table(("Star chance", expected, ">Observed", ">Passed", "Where"), rows, wrapping=("Where",))
    listed = [check for check in checks if every_row or not check.passed or _is_unusual(check, settings)]
    if rows := [_check_row(check, report.samples) for check in listed]:
        headings = "Variant", "Creature", expected, ">Observed", ">p"
        yield Table(headings, rows, wrapping=headings[:-1])
    yield Note(f"A check is {report.samples:,} rolls of one creature under one variant.")
    yield Note(f"It fails at p < {report.level_per_check:.1e}, so one run in {1 / report.level:,.0f} fails by chance.")
    yield Note(f"This tests the simulation against the formula of Valheim {GAME_VERSION}.")
    yield Hint("For real play, give --world." + " For a row for each check, add --all." * (not every_row))


def _tally_verdict(report: TallyReport) -> str:
    fitting = " or ".join(f"×{multiplier:g}" for multiplier in report.fits)
    if not report.fits:
        return "fits none of these star chances. Check the world's modifiers, and that all kills are from one place."
    if report.large_enough:
        return f"fits only a star chance of {fitting}. The sample is large enough to tell."
    if needed := report.kills_needed:
        return f"fits a star chance of {fitting}. The sample is too small to tell; that takes about {needed:,} kills."
    return f"fits {fitting}. No sample can tell them apart: at these settings their odds are the same."


def _counts_table(report: TallyReport, heading: str) -> Table:
    width = max(map(len, report.counts.values()))
    rows = [
        (name, *(f"{count:,}" for count in (*counts, *[0] * width)[:width]), f"{sum(counts):,}")
        for name, counts in report.counts.items()
    ]
    return Table((heading, *words.star_headings(width - 1), ">In all"), rows)


def _describe_tally(report: TallyReport) -> Iterator[Block]:
    yield Heading(f"A tally of {counted(report.kills, 'kill')} {_tally_verdict(report)}")
    digits = 1 if report.kills < 10_000 else 2
    rows = [("Your tally", *(f"{count / report.kills:.{digits}%}" for count in report.observed), "", "")]
    for fit in report.multipliers:
        shares = (f"{share:.{digits}%}" for share in fit.expected)
        rows.append((f"×{fit.star_multiplier:g}", *shares, f"{fit.p_value:.2g}", "fits" if fit.fits else "ruled out"))
    yield Table(("Star chance", *words.star_headings(len(report.observed) - 1), ">p", ""), rows)
    yield _counts_table(report, "Kills read")


def _save_verdict(report: SaveStarReport) -> str:
    wild = counted(sum(sum(group.observed) for group in report.groups), "wild creature")
    others = " or ".join(f"×{factor:g}" for factor in report.fits if factor != 1)
    if not report.groups:
        return "This save holds no wild creature, so there is nothing to test."
    if not report.passed:
        why = "Some have stars that the rules forbid." if 1 in report.fits else "Their stars do not fit the odds."
        instead = f" They fit a star chance of {others}." if others and 1 not in report.fits else ""
        return f"FAILED: {wild}. {why}{instead} Were the world's modifiers changed, or does it have mods?"
    if not report.kills:
        return f"PASSED: {wild}, though none of them had its stars left to chance."
    weak = f"They are too few to rule out a star chance of {others}." if others else "Twice those odds are ruled out."
    return f"PASSED: the stars of {wild} fit the odds where each spawned. {weak}"


def _describe_save(report: SaveStarReport) -> Iterator[Block]:
    yield Heading(_save_verdict(report))
    if report.groups:
        rows = [
            (
                group.rule + (f", at ×{group.star_multiplier:g}" if group.star_multiplier not in (None, 1) else ""),
                " / ".join(f"{count:,}" for count in group.observed),
                " / ".join(f"{count:,.1f}".removesuffix(".0") for count in group.expected),
                f"{group.p_value:.2g}",
                ", ".join(group.creatures),
            )
            for group in report.groups
        ]
        yield Table(("Rule", ">Saved 0 / 1 / 2 stars", ">Expected", ">p", "Creatures"), rows, wrapping=("Creatures",))
        yield _counts_table(report, "Wild")
    if report.left_out:
        yield Note(f"Left out: {', '.join(f'{count:,} {reason}' for reason, count in report.left_out.items())}.")


def describe(answer: Answer[StarsRequest, StarReport | TallyReport]) -> Iterator[Block]:
    report = answer.result
    if isinstance(report, StarReport):
        yield from _describe_rolls(report, every_row=answer.request.every_row)
        return
    yield from _describe_save(report) if isinstance(report, SaveStarReport) else _describe_tally(report)
    yield from map(Note, report.notes)
    yield Note(f"Statistical, for {star_modifiers_text(report.settings)}. Odds are ruled out at p < {report.level}.")
