"""`worldgen selftest`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option
from worldgen.reports.selftest import selftest_report


@click.command("selftest", short_help="Check that this computer reproduces the game's worlds.")
@json_option
def command(as_json: bool) -> int:
    """Check that this computer reproduces known worlds bit for bit. Exits with 1 if it does not.

    The last bits of sine, cosine, arctangent and power can differ between systems, and one bit can move a stream
    or a location.
    """
    from worldgen.stages.selftest import run_checks

    outcomes = []
    for name, passed in run_checks():
        outcomes.append((name, passed))
        if not as_json:
            output.print_line(f"{'ok    ' if passed else 'FAILED'}  {name}")
    answer, failed = selftest_report(outcomes), sum(not passed for _, passed in outcomes)
    system = answer["system"]
    if as_json:
        output.print_json(answer)
    elif failed:
        output.print_line(
            f"{failed} of {len(outcomes)} checks failed on {system}: answers here can differ from the game's."
        )
    else:
        output.print_line(f"All {len(outcomes)} checks passed on {system}.")
    return 1 if failed else 0
