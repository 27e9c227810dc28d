"""`worldgen hunt`."""

from typing import Any

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.name_arguments import CommandWithOrigin, origin_option
from worldgen.cli.shared.options import json_option
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.questions.requests.plans import DEFAULT_LIMIT, HuntRequest


@click.command("hunt", cls=CommandWithOrigin, short_help="Find the best places for a creature.")
@click.argument("creature", nargs=-1, required=True, metavar="CREATURE")
@world_and_spawn_options
@click.option("--stars", type=int, default=0, metavar="N", help="Count only those with at least N stars.")
@origin_option
@click.option(
    "--limit", type=int, default=DEFAULT_LIMIT, metavar="N", help=f"How many places. Default: {DEFAULT_LIMIT}."
)
@json_option
def command(context: Context, creature: tuple[str, ...], as_json: bool, **arguments: Any) -> None:
    """Rank a world's places by how many of CREATURE they give an hour, and list the nearest locations that it lives in.

    \b
    worldgen hunt wolf --stars 2 --seed HHcLC5acQt
    """
    output.answer(context, HuntRequest(" ".join(creature), **arguments), as_json=as_json)
