"""`worldgen verify`."""

from pathlib import Path

import click

from worldgen import dispatch
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, checked_output, json_option
from worldgen.cli.shared.world_options import SEED, context_options
from worldgen.context.context import Context
from worldgen.questions.requests.checks import VerifyRequest


@click.command("verify", short_help="Compare with what your own game saved and drew.")
@context_options(*SEED, "ignore_save")
@click.option("--cache", type=PATH, metavar="PATH", help="The map cache's folder or file. Default: the world's own.")
@click.option("-o", "--output", "target", type=PATH, metavar="PATH", help="Also draw the differences, as a PNG.")
@json_option
def command(context: Context, cache: str | None, target: str | None, as_json: bool) -> int:
    """Compare a world's save with our terrain, locations and variants. If the game has cached its map, compare all 4
    million cells of that too. Exits with 1 if they differ. The report is safe to paste into a bug report.

    \b
    worldgen verify --world Midgard
    """
    options = click.get_current_context().params
    request = VerifyRequest(cache, options["save_dir"])
    context = dispatch.checked(request.completed(context, options["worldgen_version"]), request)
    path = None if target is None else checked_output(target, f"verify_{context.seed.value}.png")
    answer = dispatch.ask(context, request)
    if path:
        from worldgen.render.map.differences import draw_differences
        from worldgen.render.png import save_png

        save_png(draw_differences(context.stages, *answer.result.details), path)
    name = path and Path(path.name)  # Its folder can hold the user's name.
    output.show(answer, as_json=as_json, more={"path": name}, written=filter(None, [name]))
    return 0 if answer.result.report.passed else 1
