"""The commands that set worlds side by side: `compare` and `survey`."""

import zlib
from typing import Any

import click

from worldgen import dispatch
from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COMPARED_SEEDS
from worldgen.base.names import short_repr
from worldgen.cli.shared import options, output
from worldgen.cli.shared.added_fields import SurveyFiles, Written
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import OUTPUTS_HELP, PATH, checked_output, expert_option, json_option, option
from worldgen.cli.shared.progress import progress_bar
from worldgen.cli.shared.world_options import checked_seed
from worldgen.context.context import Context, table_suffix
from worldgen.exports.csv import survey_csv
from worldgen.game.catalogue import variant_names
from worldgen.questions.requests.search import DEFAULT_SURVEY_SEEDS, CompareRequest, SurveyRequest


@command(
    "compare", f"Show up to {MAX_COMPARED_SEEDS} seeds side by side.", context_settings=options.WITH_NEGATIVE_ARGUMENTS
)
@click.argument("texts", nargs=-1, metavar="SEED...")
@expert_option("--seed-int N", "Also compare the seed with this integer.", "integers", multiple=True, type=int)
@options.condition_options
@options.generation_options
@option("-o --output PATH", "Also draw their start areas, as one PNG.", "target", type=PATH)
@json_option
def compare_command(
    context: Context, texts: tuple[str, ...], integers: tuple[int, ...], target: str | None, as_json: bool, **given: Any
) -> None:
    """Show seeds side by side: start island, bosses, traders and variants. Conditions are those of `worldgen search`.

    \b
    worldgen compare HHcLC5acQt Yggdrasil Asgard --preset big-group
    worldgen compare HHcLC5acQt Yggdrasil --want "Haldor walkable" -o seeds.png
    """
    for text in texts:
        if text.startswith("-") and not text[1:].isdigit():
            raise InputError(f"no such option: {short_repr(text)}")
        checked_seed((text,), (), None)
    request = CompareRequest(seeds=(*texts, *integers), **given)
    name = f"compare_{zlib.crc32(ascii(list(request.seeds)).encode()):08x}.png"
    path = None if target is None else checked_output(target, name)
    answer = dispatch.ask(context, request)
    if path:
        from worldgen.render.image import save_png
        from worldgen.render.map.comparison import comparison_picture

        save_png(comparison_picture(answer.result.details, jobs=request.jobs), path)
    output.show(answer, as_json=as_json, more=Written(path=path), written=filter(None, [path]))


@command("survey", "Say what is usual for variants, bosses and the start island.")
@option("--seeds N", "How many worlds to generate.", default=DEFAULT_SURVEY_SEEDS)
@expert_option("--start N", "The first seed integer. Default: 0.", default=0)
@option("--variant NAME", "Chart only this variant, in detail.", "variants", multiple=True)
@options.generation_options
@option("-o --output PATH", f"Where the chart goes. Default: {OUTPUTS_HELP}.", "target", type=PATH)
@option("--csv [PATH]", "Also write a table with one row for each seed.", is_flag=False, flag_value="", type=PATH)
@json_option
def survey_command(context: Context, target: str | None, csv: str | None, as_json: bool, **arguments: Any) -> None:
    """Generate many worlds and say what is usual for each variant, boss and trader, and for the start island.

    \b
    worldgen survey --seeds 200
    worldgen survey --variant "Haunted Meadows" --variant-table haunted.json
    """
    request = SurveyRequest(**arguments)
    stem = f"survey_{request.seeds}_from_{request.start}_v{request.worldgen_version}{table_suffix(context.table)}"
    chosen = variant_names(context.table, request.variants)
    path = checked_output(target, f"{stem}_{zlib.crc32(ascii(chosen).encode()):08x}.png" if chosen else f"{stem}.png")
    csv_path = None if csv is None else checked_output(csv or None, f"{stem}.csv")
    from worldgen.render.charts.survey import draw_frequencies, draw_survey
    from worldgen.render.image import save_png

    with progress_bar() as show:
        request.on_world = lambda done: show(done / request.seeds, f"{done:,} of {request.seeds:,} worlds")
        answer = dispatch.ask(context, request)
    survey = answer.result.details
    if csv_path:
        files.write_atomic(csv_path, survey_csv(survey.worlds, request.worldgen_version))
    save_png(draw_frequencies(survey, chosen) if chosen else draw_survey(survey, context.table), path)
    more = SurveyFiles(path=path, csv=csv_path)
    output.show(answer, as_json=as_json, more=more, written=filter(None, [path, csv_path]))
