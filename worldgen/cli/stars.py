"""`worldgen stars`."""

from typing import Any

import click

from worldgen import dispatch
from worldgen.base.limits import DEFAULT_SAMPLES, MAX_SAMPLES
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, checked_output, json_option, rng_seed_option
from worldgen.cli.shared.world_options import SAVE, SETTINGS, context_options
from worldgen.context.context import Context
from worldgen.questions.requests.checks import StarsRequest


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
def command(context: Context, target: str | None, as_json: bool, **arguments: Any) -> int:
    """Roll every creature's stars under every variant and compare with the formula. Exits with 1 if a check fails.

    With --world, test instead the wild creatures in the save, each against the odds where it spawned.

    With --observed, say instead which multiplier your own kills fit; exits with 1 if they fit none. The file is like:

    \b
    creature,0 stars,1 star,2 stars
    Boar,160,33,7
    """
    request = StarsRequest(**arguments)
    context = dispatch.checked(context, request)
    path = None if target is None else checked_output(target, "stars.png")
    answer = dispatch.ask(context, request)
    if path:
        from worldgen.render.charts.stars import draw_stars
        from worldgen.render.png import save_png

        save_png(draw_stars(answer.result), path)
    output.show(answer, as_json=as_json, more={"path": path}, written=filter(None, [path]))
    return 0 if answer.result.passed else 1
