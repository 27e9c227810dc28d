"""`worldgen new`."""

from typing import Any

import click

from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, json_option
from worldgen.cli.shared.world_options import SEED, context_options
from worldgen.context.context import Context
from worldgen.questions.requests.seeds import NewRequest


@click.command("new", short_help="Write an unplayed world, to start a server on a seed.")
@click.argument("name")
@context_options(*SEED, ignore_save=True)
@click.option(
    "-o",
    "--output",
    "folder",
    default="outputs",
    type=PATH,
    metavar="DIR",
    help="Where the world goes. Default: outputs/.",
)
@click.option("--combat", metavar="NAME", help="very-easy, easy, normal, hard or very-hard, as in the game's menu.")
@click.option(
    "--world-level", type=int, metavar="N", help="0 to 10. Above 0, the game gives no achievements in this world."
)
@click.option(
    "--fire-hazards/--no-fire-hazards",
    "--fire/--no-fire",
    "fire_hazards",
    default=None,
    help="Embers spread fire in every biome.",
)
@json_option
def command(context: Context, as_json: bool, **arguments: Any) -> None:
    """Write the unplayed world folder DIR/NAME. A dedicated server has no seed option, but starts on such a world.

    \b
    worldgen new Midgard --seed HHcLC5acQt -o /path/to/worlds_local
    """
    output.answer(context, NewRequest(**arguments), as_json=as_json)
