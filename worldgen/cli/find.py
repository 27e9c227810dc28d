"""`worldgen find`."""

from typing import Any

import click

from worldgen.cli.shared.name_arguments import CommandWithOrigin, joined_names, origin_option
from worldgen.cli.shared.options import METRES
from worldgen.cli.shared.plan_output import plan_command
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.questions.requests.plans import DEFAULT_LIMIT, FindRequest


@click.command("find", cls=CommandWithOrigin, short_help="Find the nearest ore, crypt, variant, creature or portal.")
@click.argument("words", nargs=-1, required=True, metavar="NAME...")
@world_and_spawn_options
@origin_option
@click.option("--within", "within_m", type=METRES, metavar="M", help="Look no farther than this.")
@click.option(
    "--limit", type=int, metavar="N", help=f"How many in all. Default: {DEFAULT_LIMIT}, or with --within all."
)
@click.option("--stars", type=int, default=0, metavar="N", help="Creatures must have at least N stars.")
@plan_command
def command(context: Context, words: tuple[str, ...], **arguments: Any) -> FindRequest:
    """List the nearest of each NAME: a resource or what it yields, a location, a variant, a biome or a creature.

    `next boss`, `two-star wolf` and `base sites` are names too. With --world, so are portals, boats, carts, beds,
    bases, tombstones and tamed animals; and where the game has been, resources are what is really left.

    \b
    worldgen find silver --seed Yggdrasil
    worldgen find tar, sunken crypts --from 1200 -800 --within 2000 --seed Yggdrasil --draw
    worldgen find silver --from base --world Midgard
    """
    return FindRequest(joined_names(words, context.table), **arguments)
