"""The commands that plan: `find`, `route`, `sites` and `hunt`."""

from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.cli.shared import output
from worldgen.cli.shared.name_arguments import (
    CommandWithOrigin,
    is_numeric,
    joined_names,
    origin_option,
    typed_position,
)
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, comma_separated, flags_given, json_option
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
from worldgen.planner.site_records import (
    DEFAULT_APART_M,
    DEFAULT_AVOID_M,
    DEFAULT_NEAR_M,
    DEFAULT_SITES,
    DEFAULT_WEIGHTS,
)
from worldgen.questions.requests.plans import DEFAULT_LIMIT, FindRequest, HuntRequest, RouteRequest, SitesRequest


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
def find_command(context: Context, words: tuple[str, ...], **arguments: Any) -> FindRequest:
    """List the nearest of each NAME: a resource or what it yields, a location, a variant, a biome or a creature.

    `next boss`, `two-star wolf` and `base sites` are names too. With --world, so are portals, boats, carts, beds,
    bases, tombstones and tamed animals; and where the game has been, resources are what is really left.

    \b
    worldgen find silver --seed Yggdrasil
    worldgen find tar, sunken crypts --from 1200 -800 --within 2000 --seed Yggdrasil --draw
    worldgen find silver --from base --world Midgard
    """
    return FindRequest(joined_names(words, context.table), **arguments)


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
def route_command(context: Context, words: tuple[str, ...], avoid: tuple[str, ...], **arguments: Any) -> RouteRequest:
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


def _weights_text(weights: dict[str, float]) -> str:
    return ", ".join(f"{name}={weight:g}" for name, weight in weights.items())


def _typed_weights(given: tuple[str, ...]) -> dict[str, float]:
    weights = {}
    for text in given:
        for pair in text.split(",") if text.count("=") > 1 else [text]:
            name, _, value = pair.partition("=")
            try:
                weights[name] = float(value)
            except ValueError:
                raise InputError(
                    f"--weight takes a name and a number, as in harbour=2.5, not {short_repr(pair)}"
                ) from None
    return weights


@click.command("sites", cls=CommandWithOrigin, short_help="Rank places for a base.")
@world_and_spawn_options
@origin_option
@click.option(
    "--near", multiple=True, metavar="NAME", help="Be near this: anything that `find` takes. Can be repeated."
)
@click.option(
    "--avoid", multiple=True, metavar="NAME", help=f"Keep away from this, or from all {DANGERS}. Can be repeated."
)
@click.option(
    "--limit",
    type=int,
    default=DEFAULT_SITES,
    metavar="N",
    help=f"How many. Default: {DEFAULT_SITES}.",
)
@click.option(
    "--weight", "weights", multiple=True, metavar="NAME=N", help=f"Change one of {_weights_text(DEFAULT_WEIGHTS)}."
)
@click.option(
    "--within",
    "near_m",
    type=METRES,
    default=DEFAULT_NEAR_M,
    metavar="M",
    help=f"How near --near is. Default: {DEFAULT_NEAR_M:g}.",
)
@click.option(
    "--beyond",
    "avoid_m",
    type=METRES,
    default=DEFAULT_AVOID_M,
    metavar="M",
    help=f"How far --avoid is. Default: {DEFAULT_AVOID_M:g}.",
)
@click.option(
    "--apart",
    "apart_m",
    type=METRES,
    default=DEFAULT_APART_M,
    metavar="M",
    help=f"Between two sites. Default: {DEFAULT_APART_M:g}.",
)
@plan_command
def sites_command(
    context: Context, near: tuple[str, ...], avoid: tuple[str, ...], weights: tuple[str, ...], **arguments: Any
) -> SitesRequest:
    """Rank a world's places for a base, and say why.

    \b
    worldgen sites --seed Yggdrasil --draw
    worldgen sites --seed Yggdrasil --near "Wolf Mountain" --avoid plains --weight harbour=5
    """
    return SitesRequest(comma_separated(near), comma_separated(avoid), weights=_typed_weights(weights), **arguments)


@click.command("hunt", cls=CommandWithOrigin, short_help="Find the best places for a creature.")
@click.argument("creature", nargs=-1, required=True, metavar="CREATURE")
@world_and_spawn_options
@click.option("--stars", type=int, default=0, metavar="N", help="Count only those with at least N stars.")
@origin_option
@click.option(
    "--limit", type=int, default=DEFAULT_LIMIT, metavar="N", help=f"How many places. Default: {DEFAULT_LIMIT}."
)
@json_option
def hunt_command(context: Context, creature: tuple[str, ...], as_json: bool, **arguments: Any) -> None:
    """Rank a world's places by how many of CREATURE they give an hour, and list the nearest locations that it lives in.

    \b
    worldgen hunt wolf --stars 2 --seed HHcLC5acQt
    """
    output.answer(context, HuntRequest(" ".join(creature), **arguments), as_json=as_json)
