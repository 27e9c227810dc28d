"""The commands that check: `stars`, `verify` and `selftest`."""

from pathlib import Path
from typing import Any

import click

from worldgen import dispatch
from worldgen.base.limits import DEFAULT_SAMPLES, MAX_SAMPLES
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, checked_output, json_option, option, rng_seed_option
from worldgen.cli.shared.world_options import FOG, SAVE, SEED, SETTINGS, context_options
from worldgen.context.context import Context
from worldgen.questions.requests.checks import SelftestRequest, StarsRequest, VerifyRequest


@click.command("stars", short_help="Check star rates statistically, or test your own tally or save.")
@context_options(*SAVE, *FOG, *SETTINGS)
@option(
    "--samples N",
    "Rolls for each check. Default: a million.",
    type=click.IntRange(1, MAX_SAMPLES),
    default=DEFAULT_SAMPLES,
)
@option("--observed FILE.csv", "Test your own tally of kills.", type=PATH)
@option("--from-save", "Test the wild creatures in the save, as --world alone does.")
@option("--all", "Also list each creature under each variant.", "every_row")
@rng_seed_option
@option("-o --output PATH", "Also draw observed against expected, as a PNG.", "target", type=PATH)
@json_option
def stars_command(context: Context, target: str | None, as_json: bool, **arguments: Any) -> int:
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
        from worldgen.render.image import save_png

        save_png(draw_stars(answer.result), path)
    output.show(answer, as_json=as_json, more={"path": path}, written=filter(None, [path]))
    return 0 if answer.result.passed else 1


@click.command("verify", short_help="Compare with what your own game saved and drew.")
@context_options(*SEED, "ignore_save")
@option("--cache PATH", "The map cache's folder or file. Default: the world's own.", type=PATH)
@option("-o --output PATH", "Also draw the differences, as a PNG.", "target", type=PATH)
@json_option
def verify_command(context: Context, cache: str | None, target: str | None, as_json: bool) -> int:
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
        from worldgen.render.image import save_png
        from worldgen.render.map.differences import draw_differences

        save_png(draw_differences(context.stages, *answer.result.details), path)
    name = path and Path(path.name)  # Its folder can hold the user's name.
    output.show(answer, as_json=as_json, more={"path": name}, written=filter(None, [name]))
    return 0 if answer.result.report.passed else 1


@click.command("selftest", short_help="Check that this computer reproduces the game's worlds.")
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
