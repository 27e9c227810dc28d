"""`worldgen vegetation`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, json_option
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.questions.requests.world import (
    VegetationRequest,
)


@click.command("vegetation", short_help="Say what grows in one zone.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_options
@json_option
def command(context: Context, x: float, z: float, as_json: bool) -> None:
    """List the trees, rocks and pickables of the 64 m zone that holds X Z. --json has their positions.

    \b
    worldgen vegetation --seed HHcLC5acQt -1308 -2100
    """
    output.answer(context, VegetationRequest(x, z), as_json=as_json)
