"""`worldgen survey`."""

import itertools
import zlib
from dataclasses import astuple, replace
from typing import TYPE_CHECKING

import click

from worldgen.base import files
from worldgen.base.limits import MAX_SURVEY_SEEDS
from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import (
    PATH,
    checked_output,
    jobs_option,
    json_option,
    variant_table_option,
    version_option,
)
from worldgen.cli.shared.progress import progress_bar
from worldgen.context.context import table_suffix
from worldgen.game.catalogue import resolve_variant
from worldgen.game.seeds import MAX_SEED, MIN_SEED
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.version import GAME_VERSION
from worldgen.reports.frequencies import frequency_of
from worldgen.reports.survey import survey_csv, survey_report

if TYPE_CHECKING:
    from worldgen.seedsearch.survey import Survey


def _say_variants(survey: "Survey") -> None:
    cells = [
        (
            row.variant,
            f"{row.share_of_worlds:.0%}",
            f"{row.mean_count:.1f}",
            *("-" if metres is None else f"{metres:,.0f} m" for metres in (row.nearest_m, row.median_nearest_m)),
            *("-" if area is None else f"{area:.0f}" for area in (row.median_area_ha, row.median_land_ha)),
        )
        for row in survey.variants
    ]
    output.print_table(("Variant", ">Worlds", ">Count", ">Nearest", ">Typical", ">Area ha", ">Land ha"), cells)
    output.print_wrapped(
        "Count is a mean. From the world's centre, Nearest is the least distance seen, and Typical the median of each "
        "world's nearest. Areas are medians."
    )
    output.print_line()


def _say_landmarks(survey: "Survey") -> None:
    cells = [("Start island", *(f"{land_ha:,.0f} ha" for land_ha in astuple(survey.start_island_ha)), "")]
    for row in survey.landmarks:
        distances = [f"{metres:,.0f} m" for metres in astuple(row.distance_m)] if row.distance_m else ["-"] * 5
        cells.append((row.name, *distances, f"{row.share_on_foot:.0%}"))
    output.print_table(("From the start", ">Least", ">Low", ">Typical", ">High", ">Most", ">On foot"), cells)
    output.print_wrapped(
        "From the start temple to each world's nearest. A tenth of the worlds lie below Low, and a tenth above High. "
        "On foot is the share of worlds in which any can be walked to. The island's figure is its dry land."
    )
    output.print_line()


@click.command("survey", short_help="Say what is usual for variants, bosses and the start island.")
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
@click.option(
    "--variant", "variants", multiple=True, metavar="NAME", help="Chart only this variant, in detail. Can be repeated."
)
@version_option
@variant_table_option
@jobs_option
@click.option("-o", "--output", "target", type=PATH, metavar="PATH", help="Where the chart goes. Default: outputs/.")
@click.option(
    "--csv",
    "rows_target",
    is_flag=False,
    flag_value="",
    type=PATH,
    metavar="[PATH]",
    help="Also write a row for each seed.",
)
@json_option
def command(
    seeds: int,
    start: int,
    variants: tuple[str, ...],
    worldgen_version: int | None,
    variant_table: str | None,
    jobs: int | None,
    target: str | None,
    rows_target: str | None,
    as_json: bool,
) -> None:
    """Generate many worlds and say what is usual for each variant, boss and trader, and for the start island.

    \b
    worldgen survey --seeds 200
    worldgen survey --variant "Haunted Meadows" --variant-table haunted.json
    """
    table, version = load_variant_table(variant_table), 2 if worldgen_version is None else worldgen_version
    stem = f"survey_{seeds}_from_{start}_v{version}{table_suffix(table)}"
    chosen = list(dict.fromkeys(resolve_variant(table, name).name for name in variants))
    path = checked_output(target, f"{stem}_{zlib.crc32(ascii(chosen).encode()):08x}.png" if chosen else f"{stem}.png")
    rows_path = None if rows_target is None else checked_output(rows_target or None, f"{stem}.csv")
    from worldgen.render.charts.frequencies import draw_frequencies
    from worldgen.render.charts.survey import draw_survey
    from worldgen.render.png import save_png
    from worldgen.seedsearch.survey import survey_worlds

    with progress_bar() as show:
        counter = itertools.count(1)

        def on_world() -> None:
            done = next(counter)
            show(done / seeds, f"{done:,} of {seeds:,} worlds")

        survey = survey_worlds(
            seeds, start=start, worldgen_version=version, variant_table=table, jobs=jobs, on_world=on_world
        )
    if rows_path:
        files.write_atomic(rows_path, survey_csv(survey, version))
    frequencies = [frequency_of(survey, name) for name in chosen]
    save_png(draw_frequencies(frequencies, seeds) if chosen else draw_survey(survey, table), path)
    if chosen:
        survey = replace(survey, variants=tuple(row for row in survey.variants if row.variant in chosen))
    if as_json:
        output.print_json(survey_report(survey, start=start, worldgen_version=version, picture=path, table=rows_path))
        return
    for frequency in frequencies:
        output.print_wrapped(frequency.summary)
        output.print_line()
    _say_variants(survey)
    if not chosen:
        _say_landmarks(survey)
    output.print_line(
        f"Statistical, from {counted(seeds, 'world')} of Valheim {GAME_VERSION}, world-gen version {version}."
    )
    for written in filter(None, (path, rows_path)):
        output.print_line(f"Wrote {written}")
