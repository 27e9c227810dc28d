"""The commands that check: `stars`, `verify` and `selftest`."""

from pathlib import Path
from typing import Any

import click

from worldgen import dispatch
from worldgen.base.limits import DEFAULT_SAMPLES, MAX_SAMPLES
from worldgen.cli.shared import output
from worldgen.cli.shared.added_fields import DifferencesPicture, Written
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import PATH, checked_output, expert_option, json_option, option, rng_seed_option
from worldgen.cli.shared.world_options import FOG, SAVE, SEED, SETTINGS, context_options
from worldgen.context.context import Context
from worldgen.questions.requests.checks import SelftestRequest, StarsRequest, VerifyRequest


@command("stars", "Check star rates statistically, or test your own tally or save.")
@context_options(*SAVE, *FOG, *SETTINGS)
@expert_option(
    "--samples N",
    "The number of rolls in each check. Default: a million.",
    type=click.IntRange(1, MAX_SAMPLES),
    default=DEFAULT_SAMPLES,
)
@option("--observed FILE.csv", "Test your own tally of kills.", type=PATH)
@expert_option("--from-save", "Test the wild creatures in the save, as --world alone does.")
@option("--all", "Also list each creature under each variant.", "every_row")
@rng_seed_option
@option("-o --output PATH", "Also draw observed against expected, as a PNG.", "target", type=PATH)
@json_option
def stars_command(context: Context, target: str | None, as_json: bool, **arguments: Any) -> int:
    """Check the odds of stars. Exits with 1 if a check fails.

    By default, roll every creature's stars under every variant, and compare the rolls with the formula.

    With --world, compare each wild creature in the save with the odds at the place where it spawned.

    With --observed, say which star multiplier fits your own kills. The check fails if none fits. The file is like this:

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
        from worldgen.render.image import save_png

        save_png(draw_stars(answer.result), path)
    output.show(answer, as_json=as_json, more=Written(path=path), written=filter(None, [path]))
    return 0 if answer.result.passed else 1


@command("verify", "Compare with what your own game saved and drew.")
@context_options(*SEED, "ignore_save")
@expert_option("--cache PATH", "The folder or file of the game's map cache. Default: the world's own.", type=PATH)
@option("-o --output PATH", "Also draw the differences, as a PNG.", "target", type=PATH)
@json_option
def verify_command(context: Context, cache: str | None, target: str | None, as_json: bool) -> int:
    """Compare a world's save with the predicted terrain, locations and variants. Exits with 1 if they differ.

    If the game has cached the world's map, all 4 million cells of that map are compared too. The report is safe to
    paste into a bug report.

    \b
    worldgen verify --world Midgard
    """
    options = click.get_current_context().params
    request = VerifyRequest(cache, options["save_dir"])
    context = dispatch.checked(request.completed(context, options["worldgen_version"]), request)
    path = None if target is None else checked_output(target, f"verify_{context.seed.value}.png")
    answer = dispatch.ask(context, request)
    if path:
        from worldgen.render.image import save_png
        from worldgen.render.map.differences import draw_differences

        save_png(draw_differences(context.stages, *answer.result.details), path)
    name = path and Path(path.name)  # Its folder can hold the user's name.
    output.show(answer, as_json=as_json, more=DifferencesPicture(path=name), written=filter(None, [name]))
    return 0 if answer.result.report.passed else 1


@command("selftest", "Check that this computer reproduces the game's worlds.")
@json_option
def selftest_command(as_json: bool) -> int:
    """Check that this computer reproduces known worlds bit for bit. Exits with 1 if it does not.

    The last bits of sine, cosine, arctangent and power can differ between systems, and one bit can move a stream
    or a location.
    """
    from worldgen.text.selftest import check_line

    request = SelftestRequest(None if as_json else lambda name, passed: output.print_line(check_line(name, passed)))
    answer = dispatch.ask(Context(), request)
    output.show(answer, as_json=as_json)
    return 0 if answer.result.passed else 1
