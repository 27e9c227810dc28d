"""`worldgen new`."""

from typing import Any

import click

from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.options import PATH, json_option
from worldgen.cli.shared.world_options import SEED, context_options
from worldgen.context.context import Context
from worldgen.game.modifiers import star_modifiers_text
from worldgen.game.seeds import text_warnings
from worldgen.questions.answer import SeedInfo
from worldgen.reports.saves import NEW_WORLD_NOTE, new_world_report
from worldgen.saves.creating import create_world
from worldgen.saves.metadata import text_gives_seed
from worldgen.text.header import seed_line


@click.command("new", short_help="Write an unplayed world, to start a server on a seed.")
@click.argument("name")
@context_options(*SEED, ignore_save=True)
@click.option(
    "-o",
    "--output",
    "target",
    default="outputs",
    type=PATH,
    metavar="DIR",
    help="Where the world's folder goes. Default: outputs/.",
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
def command(context: Context, name: str, target: str, as_json: bool, **modifiers: Any) -> None:
    """Write the unplayed world folder DIR/NAME. A dedicated server has no seed option, but starts on such a world.

    \b
    worldgen new Midgard --seed HHcLC5acQt -o /path/to/worlds_local
    """
    seed, keys = context.seed, context.header.keys if context.header else ()
    given = seed.value if context.header and not text_gives_seed(context.header) else seed.given
    world = create_world(name, given, target, worldgen_version=seed.worldgen_version, keys=keys, **modifiers)
    warn(*text_warnings(seed.typed))
    if as_json:
        output.print_json(new_world_report(seed, context.table, world))
        return
    output.print_line(seed_line(SeedInfo.of(seed), is_modded=context.is_modded))
    output.print_line(f'Wrote {world.path.parent}, with the seed "{world.seed_text}"')
    if world.keys:
        output.print_line(
            f"Modifiers: {star_modifiers_text(world.settings)}, fire hazards {'on' if world.fire_hazards else 'off'}."
        )
    output.print_wrapped(f'With that folder in the server\'s worlds_local, start the server with -world "{name}".')
    output.print_wrapped(
        f"{NEW_WORLD_NOTE} A server that cannot read a world makes a random one, so check its seed "
        "with the command printseeds in the game's console."
    )
