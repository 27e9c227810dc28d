"""`worldgen route`."""

from typing import Any

import click

from worldgen.cli.shared.name_arguments import (
    CommandWithOrigin,
    is_numeric,
    joined_names,
    origin_option,
    typed_position,
)
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, comma_separated, flags_given
from worldgen.cli.shared.plan_output import plan_command
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.game.dangers import DANGERS
from worldgen.game.positions import parse_position
from worldgen.game.travel import (
    DEFAULT_DEPTH_M,
    DEFAULT_SHIP,
    DEFAULT_SWIM_M,
    NO_SHIP,
    SHIPS,
)
from worldgen.questions.requests.plans import RouteRequest


@click.command(
    "route",
    cls=CommandWithOrigin,
    short_help="Plan the way, on foot and by boat.",
    context_settings=WITH_NEGATIVE_ARGUMENTS,
)
@click.argument("words", nargs=-1, required=True, metavar="X Z | NAME")
@world_and_spawn_options
@origin_option
@click.option(
    "--ship", default=DEFAULT_SHIP, metavar="NAME", help=f"{', '.join(SHIPS)}, or {NO_SHIP}. Default: {DEFAULT_SHIP}."
)
@click.option(
    "--depth",
    "depth_m",
    type=METRES,
    default=DEFAULT_DEPTH_M,
    metavar="M",
    help=f"Water that the boat needs. Default: {DEFAULT_DEPTH_M:g}.",
)
@click.option(
    "--swim",
    "swim_m",
    type=METRES,
    default=DEFAULT_SWIM_M,
    metavar="M",
    help=f"The widest swim. Default: {DEFAULT_SWIM_M:g}.",
)
@click.option(
    "--avoid", multiple=True, metavar="NAME", help=f"Go round a variant, a biome, or all {DANGERS}. Can be repeated."
)
@plan_command
def command(context: Context, words: tuple[str, ...], avoid: tuple[str, ...], **arguments: Any) -> RouteRequest:
    """Find the quickest way to a position, or to the nearest of anything that `find` takes.

    \b
    worldgen route -1086 4422 --seed Yggdrasil --draw
    worldgen route next boss --world Midgard --from base --draw
    worldgen route Bonemass --seed Yggdrasil --ship longship --avoid plains --waypoints
    """
    if option := next((word for word in words if word.startswith("--")), None):
        METRES.convert(option, None, click.get_current_context())  # That names the unknown option.
    goal = parse_position(typed_position(words)) if is_numeric(" ".join(words)) else None
    x, z = goal or (None, None)
    names = () if goal else joined_names(words, context.table)
    is_for_people = not {"--json", "--csv", "--waypoints"} & set(flags_given())
    return RouteRequest(x, z, names, avoid=comma_separated(avoid), compare_walk=is_for_people, **arguments)
