"""Checks of star rates as text: the verdict first, then a row for each multiplier."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.game.modifiers import SpawnSettings, star_modifiers_text
from worldgen.game.version import GAME_VERSION
from worldgen.spawn.odds import star_odds
from worldgen.text import words

if TYPE_CHECKING:
    from worldgen.spawn.multiplier_fits import TallyReport
    from worldgen.spawn.saved_stars_check import SaveStarReport
    from worldgen.spawn.star_checks import StarCheck, StarReport

_MAX_NAMED = 8


def _shares(values: Sequence[float]) -> str:
    return " / ".join(f"{value:.2%}" for value in values)


def _multiplier_row(checks: list["StarCheck"], settings: SpawnSettings) -> tuple[str, ...]:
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
        "without a multiplier" if multiplier == 1 else ", ".join(named),
    )


def _is_unusual(check: "StarCheck", settings: SpawnSettings) -> bool:
    """Only a changed table's creatures have odds other than the usual ones for up to one star or two."""
    return check.expected != star_odds(check.star_multiplier, settings, min(len(check.expected) - 1, 2))


def _say_each(checks: Sequence["StarCheck"], samples: int) -> None:
    rows = [
        (
            check.variant or "none",
            check.creature,
            _shares(check.expected[1:]),
            _shares([count / samples for count in check.observed[1:]]),
            f"{check.p_value:.2g}" + ("" if check.passed else " FAILED"),
        )
        for check in checks
    ]
    expected = ">Expected 1 / 2 stars"
    wrapping = expected, ">Observed", "Variant", "Creature"
    output.print_table(("Variant", "Creature", expected, ">Observed", ">p"), rows, wrapping=wrapping)
    output.print_line()


def say_checks(report: "StarReport", settings: SpawnSettings, *, every_row: bool) -> None:
    """Print the check of the simulation's roll. One that failed, or has unusual odds, always gets its own row."""
    failed, total = [check for check in report.checks if not check.passed], len(report.checks)
    verdict = (
        f"FAILED: {len(failed)} of {total} checks of star rates"
        if failed
        else f"PASSED: all {total} checks of star rates"
    )
    output.print_wrapped(f"{verdict}, at {star_modifiers_text(settings)}.")
    output.print_line()
    by_multiplier: dict[float, list[StarCheck]] = {}
    for check in sorted(report.checks, key=lambda check: check.star_multiplier):
        by_multiplier.setdefault(check.star_multiplier, []).append(check)
    rows = [_multiplier_row(checks, settings) for checks in by_multiplier.values()]
    headings = "Star chance", ">Expected 1 / 2 stars", ">Observed", ">Passed", "Where"
    output.print_table(headings, rows, wrapping=("Where",))
    output.print_line()
    listed = [check for check in report.checks if every_row or not check.passed or _is_unusual(check, settings)]
    if listed:
        _say_each(listed, report.samples)
    more = "" if every_row else " Add --all for a row for each."
    output.print_wrapped(
        f"A check is {report.samples:,} rolls of one creature under one variant.{more} It fails at p < "
        f"{report.level_per_check:.1e}, so a correct roll fails one run in {1 / report.level:,.0f}. This tests the "
        f"simulation against the formula of Valheim {GAME_VERSION}. For real play, give --world."
    )


def _tally_verdict(report: "TallyReport") -> str:
    fitting = " or ".join(f"×{multiplier:g}" for multiplier in report.fits)
    if not report.fits:
        return "fits none of these star chances. Check --combat and --world-level, and that all come from one place."
    if report.large_enough:
        return f"fits only a star chance of {fitting}. The sample is large enough to tell."
    if report.kills_needed:
        return (
            f"fits a star chance of {fitting}. The sample is too small to tell; "
            f"that takes about {report.kills_needed:,} kills."
        )
    return f"fits {fitting}. No sample can tell them apart: at these settings their odds are the same."


def _say_counts(report: "TallyReport", heading: str) -> None:
    width = max(map(len, report.counts.values()))
    read = [
        (name, *(f"{n:,}" for n in (*own, *[0] * width)[:width]), f"{sum(own):,}")
        for name, own in report.counts.items()
    ]
    output.print_table((heading, *words.star_headings(width - 1), ">In all"), read)
    output.print_line()


def _say_notes(report: "TallyReport", settings: SpawnSettings) -> None:
    for note in report.notes:
        output.print_wrapped(f"Note: {note}")
    output.print_wrapped(f"Statistical, at the level {report.level}, for {star_modifiers_text(settings)}.")


def say_tally(report: "TallyReport", settings: SpawnSettings) -> None:
    """Print how a player's tally fits, and the counts that were read."""
    output.print_wrapped(f"A tally of {counted(report.kills, 'kill')} {_tally_verdict(report)}")
    output.print_line()
    digits = 1 if report.kills < 10_000 else 2
    rows = [("Your tally", *(f"{count / report.kills:.{digits}%}" for count in report.observed), "", "")]
    rows += [
        (
            f"×{fit.star_multiplier:g}",
            *(f"{p:.{digits}%}" for p in fit.expected),
            f"{fit.p_value:.2g}",
            "fits" if fit.fits else "ruled out",
        )
        for fit in report.multipliers
    ]
    output.print_table(("Star chance", *words.star_headings(len(report.observed) - 1), ">p", ""), rows)
    output.print_line()
    _say_counts(report, "Kills read")
    _say_notes(report, settings)


def _save_verdict(report: "SaveStarReport") -> str:
    wild = counted(sum(sum(group.observed) for group in report.groups), "wild creature")
    others = " or ".join(f"×{factor:g}" for factor in report.fits if factor != 1)
    if not report.groups:
        return "This save holds no wild creature, so there is nothing to test."
    if not report.passed:
        why = "Some have stars that the rules forbid" if 1 in report.fits else "Their stars do not fit the odds"
        instead = f", but {others} of them" if others and 1 not in report.fits else ""
        return f"FAILED: {wild}. {why}{instead}. Were the world's modifiers changed, or has it mods?"
    if not report.kills:
        return f"PASSED: {wild}, though none of them had its stars left to chance."
    weak = f" They are too few to rule out {others} of those odds." if others else " Twice those odds are ruled out."
    return f"PASSED: the stars of {wild} fit the odds where each spawned.{weak}"


def say_save_stars(report: "SaveStarReport", settings: SpawnSettings) -> None:
    """Print how the wild creatures of a save fit, and the counts that were read."""
    output.print_wrapped(_save_verdict(report))
    output.print_line()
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
        headings = "Rule", ">Saved 0 / 1 / 2 stars", ">Expected", ">p", "Creatures"
        output.print_table(headings, rows, wrapping=("Creatures",))
        output.print_line()
        _say_counts(report, "Wild")
    if report.left_out:
        output.print_wrapped(f"Left out: {', '.join(f'{n:,} {reason}' for reason, n in report.left_out.items())}.")
    _say_notes(report, settings)
