"""`worldgen locations`."""

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.name_arguments import CommandWithOrigin, origin_option
from worldgen.cli.shared.options import json_option
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.questions.requests.world import LocationsRequest


@click.command(
    "locations", cls=CommandWithOrigin, short_help="List the start temple, bosses, traders and other locations."
)
@world_options
@click.option("--all", "everything", is_flag=True, help="All 183 types: some 12,000 locations.")
@click.option(
    "--type",
    "types",
    multiple=True,
    metavar="NAME",
    help="Only this, such as Haldor, bosses or 'Sunken Crypts'. Can be repeated.",
)
@origin_option
@json_option
def command(context: Context, everything: bool, types: tuple[str, ...], origin: str | None, as_json: bool) -> None:
    """List locations: by default the temple, bosses and traders.

    The nearest of each kind come first, with the bosses in the order in which they are fought.

    \b
    worldgen locations --seed HHcLC5acQt --type Haldor --type "Sunken Crypts"
    """
    output.answer(context, LocationsRequest(types or ("all",) * everything, origin=origin), as_json=as_json)
