"""`worldgen selftest`."""

import click

from worldgen import dispatch
from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option
from worldgen.context.context import Context
from worldgen.questions.requests.checks import SelftestRequest


@click.command("selftest", short_help="Check that this computer reproduces the game's worlds.")
@json_option
def command(as_json: bool) -> int:
    """Check that this computer reproduces known worlds bit for bit. Exits with 1 if it does not.

    The last bits of sine, cosine, arctangent and power can differ between systems, and one bit can move a stream
    or a location.
    """
    from worldgen.text.selftest import check_line

    request = SelftestRequest(None if as_json else lambda name, passed: output.print_line(check_line(name, passed)))
    answer = dispatch.ask(Context(), request)
    output.show(answer, as_json=as_json)
    return 0 if answer.result.passed else 1
