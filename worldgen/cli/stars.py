"""`worldgen stars`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from worldgen.base.limits import DEFAULT_SAMPLES, MAX_SAMPLES
from worldgen.cli.shared import output
from worldgen.cli.shared.options import checked_output, json_option, rng_seed_option, variant_table_option
from worldgen.cli.shared.world_choice import spawn_options
from worldgen.game.modifiers import SpawnSettings, star_modifiers_text
from worldgen.game.tables.variants import load_variant_table
from worldgen.game.version import GAME_VERSION
from worldgen.reports.spawns import stars_report
from worldgen.spawn.tally import read_tally

if TYPE_CHECKING:
    from worldgen.spawn.star_checks import StarReport
    from worldgen.spawn.tally_check import TallyReport


def _shares(values: Sequence[float], digits: int) -> str:
    return " / ".join(f"{value:.{digits}%}" for value in values)


def _say_checks(report: "StarReport") -> None:
    rows = [
        (
            check.variant or "none",
            check.creature,
            _shares(check.expected[1:], 2),
            _shares([count / report.samples for count in check.observed[1:]], 2),
            f"{check.p_value:.2g}" + ("" if check.passed else " FAILED"),
        )
        for check in report.checks
    ]
    output.say_table(
        ("Variant", "Creature", ">Expected 1 / 2 stars", ">Observed", ">p"), rows, wrapping=("Variant", "Creature")
    )
    failed = sum(not check.passed for check in report.checks)
    output.say()
    output.say_wrapped(
        f"{len(rows) - failed} of {len(rows)} checks passed, with {report.samples:,} rolls each. A check fails at p < "
        f"{report.level_per_check:.1e}, so a correct roll fails one run in {1 / report.level:,.0f}. This tests the "
        f"simulation against the formula of Valheim {GAME_VERSION}; neither was measured in play."
    )


def _say_tally(report: "TallyReport") -> None:
    digits = 1 if report.kills < 10_000 else 2
    rows = [("Your tally", *(f"{count / report.kills:.{digits}%}" for count in report.observed), "", "")]
    rows += [
        (
            f"×{fit.star_multiplier}",
            *(f"{p:.{digits}%}" for p in fit.expected),
            f"{fit.p_value:.2g}",
            "fits" if fit.fits else "ruled out",
        )
        for fit in report.multipliers
    ]
    output.say_table(("Star chance", *(">0 stars", ">1 star", ">2 stars")[: len(report.observed)], ">p", ""), rows)
    output.say()
    fitting = " or ".join(f"×{multiplier}" for multiplier in report.fits)
    if not report.fits:
        verdict = "fits none of ×1, ×2 and ×3. Check --combat and --world-level, and that all come from one place."
    elif report.large_enough:
        verdict = f"fits only a star chance of {fitting}. The sample is large enough to tell."
    elif report.kills_needed:
        verdict = f"fits a star chance of {fitting}. The sample is too small to tell; "
        verdict += f"that takes about {report.kills_needed:,} kills."
    else:
        verdict = f"fits {fitting}. No sample can tell them apart: at these settings their odds are the same."
    output.say_wrapped(f"A tally of {report.kills:,} {verdict} (Statistical, at the level {report.level}.)")
    for note in report.notes:
        output.say_wrapped(f"Note: {note}")


@click.command("stars", short_help="Check star rates statistically, or test your own tally.")
@click.option(
    "--samples",
    type=click.IntRange(1, MAX_SAMPLES),
    default=DEFAULT_SAMPLES,
    metavar="N",
    help="Rolls for each check. Default: a million.",
)
@click.option("--observed", metavar="FILE.csv", help="Test your own tally of kills.")
@spawn_options
@variant_table_option
@rng_seed_option
@click.option("-o", "--output", "target", metavar="PATH", help="Also draw observed against expected, as a PNG.")
@json_option
def command(
    samples: int,
    observed: str | None,
    settings: SpawnSettings,
    variant_table: str | None,
    rng_seed: int,
    target: str | None,
    as_json: bool,
) -> int:
    """Roll every creature's stars under every variant and compare with the formula. Exits with 1 if a check fails.

    With --observed, say instead which multiplier your own kills fit; exits with 1 if they fit none. The file is like:

    \b
    creature,0 stars,1 star,2 stars
    Boar,160,33,7
    """
    table, tally = load_variant_table(variant_table), None if observed is None else read_tally(observed)
    path = None if target is None else checked_output(target, "stars.png")
    from worldgen.render.charts import stars as star_charts
    from worldgen.render.png import save_png

    report: StarReport | TallyReport
    if tally is None:
        from worldgen.spawn.star_checks import check_star_rates

        report = checks = check_star_rates(samples, settings, rng_seed=rng_seed, variant_table=table)
        say, draw = partial(_say_checks, checks), partial(star_charts.draw_star_report, checks)
    else:
        from worldgen.spawn.tally_check import check_tally

        report = fits = check_tally(tally, settings)
        say, draw = partial(_say_tally, fits), partial(star_charts.draw_tally_report, fits)
    if path:
        save_png(draw(), path)
    if as_json:
        output.say_json(stars_report(report, settings, path))
    else:
        output.say(f"Star rates at {star_modifiers_text(settings)}")
        output.say()
        say()
        if path:
            output.say(f"Wrote {path}")
    return 0 if report.passed else 1
