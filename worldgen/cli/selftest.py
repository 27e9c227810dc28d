"""`worldgen selftest`."""

import platform

import click

from worldgen.cli import output
from worldgen.cli.options import json_option


@click.command("selftest", short_help="Check that this computer reproduces the game's worlds.")
@json_option
def command(as_json: bool) -> int:
    """Check that this computer reproduces known worlds bit for bit. Exits with 1 if it does not.

    The last bits of sine, arctangent and power can differ between systems, and one bit can move a stream.
    """
    from worldgen.world.selftest import run_checks

    checks = []
    for name, passed in run_checks():
        checks.append({"name": name, "passed": passed})
        if not as_json:
            output.say(f"{'ok    ' if passed else 'FAILED'}  {name}")
    failed = sum(not check["passed"] for check in checks)
    system = f"{platform.system()} {platform.machine()}"
    if as_json:
        output.say_json({"passed": not failed, "system": system, "checks": checks})
    elif failed:
        output.say(f"{failed} of {len(checks)} checks failed on {system}: answers here can differ from the game's.")
    else:
        output.say(f"All {len(checks)} checks passed on {system}.")
    return 1 if failed else 0
