"""`worldgen stars`."""

from functools import partial
from typing import TYPE_CHECKING

import click

from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_SAMPLES, MAX_SAMPLES
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, checked_output, json_option, rng_seed_option
from worldgen.cli.shared.world_options import SAVE, SETTINGS, context_options
from worldgen.cli.text.stars import say_checks, say_save_stars, say_tally
from worldgen.context.context import Context
from worldgen.reports.headers import table_header
from worldgen.reports.spawns import stars_report
from worldgen.spawn.tally import read_tally

if TYPE_CHECKING:
    from worldgen.spawn.multiplier_fits import TallyReport
    from worldgen.spawn.star_checks import StarReport


@click.command("stars", short_help="Check star rates statistically, or test your own tally or save.")
@context_options(*SAVE, *SETTINGS)
@click.option(
    "--samples",
    type=click.IntRange(1, MAX_SAMPLES),
    default=DEFAULT_SAMPLES,
    metavar="N",
    help="Rolls for each check. Default: a million.",
)
@click.option("--observed", type=PATH, metavar="FILE.csv", help="Test your own tally of kills.")
@click.option("--from-save", is_flag=True, help="Test the wild creatures in the save, as --world alone does.")
@click.option("--all", "every_row", is_flag=True, help="Also list each creature under each variant.")
@rng_seed_option
@click.option(
    "-o", "--output", "target", type=PATH, metavar="PATH", help="Also draw observed against expected, as a PNG."
)
@json_option
def command(
    context: Context,
    samples: int,
    observed: str | None,
    from_save: bool,
    every_row: bool,
    rng_seed: int,
    target: str | None,
    as_json: bool,
) -> int:
    """Roll every creature's stars under every variant and compare with the formula. Exits with 1 if a check fails.

    With --world, test instead the wild creatures in the save, each against the odds where it spawned.

    With --observed, say instead which multiplier your own kills fit; exits with 1 if they fit none. The file is like:

    \b
    creature,0 stars,1 star,2 stars
    Boar,160,33,7
    """
    if from_save and observed is not None:
        raise InputError("give --observed or --from-save, not both")
    checks_save = from_save or (context.header is not None and observed is None)
    settings = context.settings
    table, save = context.table, context.require_save("--from-save") if checks_save else None
    tally = None if observed is None else read_tally(observed, table)
    path = None if target is None else checked_output(target, "stars.png")
    from worldgen.render.charts import stars as star_charts
    from worldgen.render.png import save_png

    report: StarReport | TallyReport
    if save:
        from worldgen.api.saves import check_save_stars

        report = wild = check_save_stars(save, settings, variant_table=table)
        say, draw = partial(say_save_stars, wild, settings), partial(star_charts.draw_save_stars, wild)
    elif tally is None:
        from worldgen.spawn.star_checks import check_star_rates

        report = checks = check_star_rates(samples, settings, rng_seed=rng_seed, variant_table=table)
        say = partial(say_checks, checks, settings, every_row=every_row)
        draw = partial(star_charts.draw_star_report, checks, settings)
    else:
        from worldgen.spawn.tally_check import check_tally

        report = fits = check_tally(tally, settings, variant_table=table)
        say, draw = partial(say_tally, fits, settings), partial(star_charts.draw_tally_report, fits)
    if path:
        save_png(draw(), path)
    warn(*context.warnings(()))
    if as_json:
        about = table_header(context.seed, table) | {"from_save": ["objects"]} if save else {}
        output.print_json(about | stars_report(report, settings, path))
    else:
        say()
        if path:
            output.print_line(f"Wrote {path}")
    return 0 if report.passed else 1
