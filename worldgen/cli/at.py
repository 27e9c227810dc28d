"""`worldgen at`."""

from typing import Any

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.name_arguments import CommandWithOrigin, origin_option
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, json_option
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.questions.requests.world import PointRequest


@click.command(
    "at", cls=CommandWithOrigin, short_help="Say what is at one position.", context_settings=WITH_NEGATIVE_ARGUMENTS
)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_and_spawn_options
@origin_option
@json_option
def command(context: Context, as_json: bool, **arguments: Any) -> None:
    """Say what is at X metres east and Z metres north of the world's centre.

    \b
    worldgen at --seed HHcLC5acQt -1308 -2100
    """
    output.answer(context, PointRequest(**arguments), as_json=as_json)
