"""`worldgen cost`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.building_choice import base_option, read_quietly
from worldgen.cli.shared.options import PATH, json_option
from worldgen.cli.shared.world_options import SAVE, context_options
from worldgen.context.context import Context
from worldgen.game.positions import Position
from worldgen.questions.requests.buildings import CostRequest


@click.command("cost", short_help="List the materials and stations that a building needs.")
@click.argument("file", type=PATH, required=False)
@base_option
@context_options(*SAVE)
@json_option
def command(context: Context, file: str | None, base: Position | None, as_json: bool) -> None:
    """Add up what a .blueprint or .vbuild FILE, or a base of your save, costs to build.

    \b
    worldgen cost example
    worldgen cost --world Midgard --base -300 300
    """
    output.answer(context, CostRequest(read_quietly(file), base), as_json=as_json)
