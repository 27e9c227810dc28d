"""`worldgen survey`."""

import itertools

import click

from worldgen.base.limits import MAX_SURVEY_SEEDS
from worldgen.cli.shared import output
from worldgen.cli.shared.options import checked_output, jobs_option, json_option, variant_table_option, version_option
from worldgen.cli.shared.progress import progress_bar
from worldgen.game.seeds import MAX_SEED, MIN_SEED
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.version import GAME_VERSION
from worldgen.reports.search import survey_report


@click.command("survey", short_help="Say how common, near and large each variant is.")
@click.option(
    "--seeds", type=click.IntRange(1, MAX_SURVEY_SEEDS), default=100, metavar="N", help="How many worlds. Default: 100."
)
@click.option(
    "--start",
    type=click.IntRange(MIN_SEED, MAX_SEED),
    default=0,
    metavar="N",
    help="The first seed integer. Default: 0.",
)
@version_option
@variant_table_option
@jobs_option
@click.option("-o", "--output", "target", metavar="PATH", help="Where the chart goes. Default: outputs/.")
@json_option
def command(
    seeds: int,
    start: int,
    worldgen_version: int | None,
    variant_table: str | None,
    jobs: int | None,
    target: str | None,
    as_json: bool,
) -> None:
    """Generate many worlds and say how often each variant appears, how many, how near and how large."""
    table, version = load_variant_table(variant_table), 2 if worldgen_version is None else worldgen_version
    path = checked_output(target, f"survey_{seeds}_from_{start}_v{version}.png")
    from worldgen.render.charts.survey import draw_survey
    from worldgen.render.png import save_png
    from worldgen.seedsearch.survey import survey

    with progress_bar() as show:
        counter = itertools.count(1)

        def on_world() -> None:
            done = next(counter)
            show(done / seeds, f"{done:,} of {seeds:,} worlds")

        rows = survey(seeds, start=start, worldgen_version=version, variant_table=table, jobs=jobs, on_world=on_world)
    save_png(draw_survey(rows, seeds, table), path)
    if as_json:
        output.say_json(survey_report(rows, seeds=seeds, start=start, worldgen_version=version, picture=path))
        return
    cells = [
        (
            row.variant,
            f"{row.share_of_worlds:.0%}",
            f"{row.mean_count:.1f}",
            *("-" if metres is None else f"{metres:,.0f} m" for metres in (row.nearest_m, row.median_nearest_m)),
            *("-" if area is None else f"{area:.0f}" for area in (row.median_area_ha, row.median_land_ha)),
        )
        for row in rows
    ]
    output.say_table(("Variant", ">Worlds", ">Count", ">Nearest", ">Typical", ">Area ha", ">Land ha"), cells)
    output.say()
    output.say_wrapped(
        f"Statistical, from {seeds:,} worlds of Valheim {GAME_VERSION}, world-gen version {version}. Count is a mean. "
        "Nearest is the least distance seen, Typical the median of each world's nearest; areas are medians."
    )
    output.say(f"Wrote {path}")
