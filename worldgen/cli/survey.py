"""`worldgen survey`."""

import zlib
from typing import Any

import click

from worldgen import dispatch
from worldgen.base import files
from worldgen.cli.shared import output
from worldgen.cli.shared.condition_options import generation_options
from worldgen.cli.shared.options import PATH, checked_output, json_option
from worldgen.cli.shared.progress import progress_bar
from worldgen.context.context import Context, table_suffix
from worldgen.exports.survey import survey_csv
from worldgen.questions.requests.search import DEFAULT_SURVEY_SEEDS, SurveyRequest


@click.command("survey", short_help="Say what is usual for variants, bosses and the start island.")
@click.option(
    "--seeds", default=DEFAULT_SURVEY_SEEDS, metavar="N", help=f"How many worlds. Default: {DEFAULT_SURVEY_SEEDS}."
)
@click.option("--start", default=0, metavar="N", help="The first seed integer. Default: 0.")
@click.option(
    "--variant", "variants", multiple=True, metavar="NAME", help="Chart only this variant, in detail. Can be repeated."
)
@generation_options
@click.option("-o", "--output", "target", type=PATH, metavar="PATH", help="Where the chart goes. Default: outputs/.")
@click.option("--csv", is_flag=False, flag_value="", type=PATH, metavar="[PATH]", help="Also write a row a seed.")
@json_option
def command(context: Context, target: str | None, csv: str | None, as_json: bool, **arguments: Any) -> None:
    """Generate many worlds and say what is usual for each variant, boss and trader, and for the start island.

    \b
    worldgen survey --seeds 200
    worldgen survey --variant "Haunted Meadows" --variant-table haunted.json
    """
    request = SurveyRequest(**arguments)
    stem = f"survey_{request.seeds}_from_{request.start}_v{request.worldgen_version}{table_suffix(context.table)}"
    chosen = request.variants_in(context)
    path = checked_output(target, f"{stem}_{zlib.crc32(ascii(chosen).encode()):08x}.png" if chosen else f"{stem}.png")
    csv_path = None if csv is None else checked_output(csv or None, f"{stem}.csv")
    from worldgen.render.charts.survey import draw_frequencies, draw_survey
    from worldgen.render.png import save_png

    with progress_bar() as show:
        request.on_world = lambda done: show(done / request.seeds, f"{done:,} of {request.seeds:,} worlds")
        answer = dispatch.ask(context, request)
    survey = answer.result.details
    if csv_path:
        files.write_atomic(csv_path, survey_csv(survey.worlds, request.worldgen_version))
    save_png(draw_frequencies(survey, chosen) if chosen else draw_survey(survey, context.table), path)
    output.show(answer, as_json=as_json, more={"path": path, "csv": csv_path}, written=filter(None, [path, csv_path]))
