"""`worldgen worlds`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import json_option, save_dir_option
from worldgen.context.context import Context
from worldgen.questions.requests.seeds import WorldsRequest


@click.command("worlds", short_help="List the worlds on this computer.")
@save_dir_option
@json_option
def command(save_dir: str | None, as_json: bool) -> None:
    """List the worlds in the game's usual folders, Steam Cloud included. Use a name with --world."""
    output.answer(Context(), WorldsRequest(save_dir), as_json=as_json)
