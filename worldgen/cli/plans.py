"""The commands that plan: `find`, `route`, `sites` and `hunt`."""

from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.cli.shared import name_arguments, options
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import METRES, comma_separated, expert_option, option
from worldgen.cli.shared.plan_output import plan_command
from worldgen.cli.shared.trip_options import route_request, trip_options
from worldgen.cli.shared.world_options import world_and_pin_options
from worldgen.context.context import Context
from worldgen.game.dangers import DANGERS
from worldgen.planner import site_records
from worldgen.questions.requests.plans import DEFAULT_LIMIT, FindRequest, HuntRequest, RouteRequest, SitesRequest


@command("find", "Find the nearest ore, crypt, variant, creature or chest.", cls=name_arguments.CommandWithOrigin)
@click.argument("words", nargs=-1, metavar="NAME...")
@world_and_pin_options
@name_arguments.origin_option
@option("--within M", "Look no farther than this.", "within_m", type=METRES)
@option(
    "--limit N",
    f"How many things to list. Default: {DEFAULT_LIMIT}; all with --within, and all chests and pins.",
    type=int,
)
@option("--stars N", "Count only creatures with at least N stars.", type=int, default=0)
@option("--holding ITEM", "List only the chests, boats, carts or tombstones that hold this item.", multiple=True)
@plan_command
def find_command(context: Context, words: tuple[str, ...], holding: tuple[str, ...], **arguments: Any) -> FindRequest:
    """List the nearest things of each NAME.

    NAME is a resource or what it yields, a location, a variant, a biome or a creature. `next boss`, `two-star wolf` and
    `base sites` work too.

    With --world, NAME can also be portals, boats, carts, beds, bases, chests, tombstones, tamed animals, pins, a
    portal's tag or a pin's name. Where players have been, the save then says which resources are really left.

    \b
    worldgen find silver --seed Yggdrasil
    worldgen find tar, sunken crypts --from 1200 -800 --within 2000 --seed Yggdrasil --draw
    worldgen find silver --from base --world Midgard
    worldgen find chests --holding iron --world Midgard
    """
    names = name_arguments.joined_names(words, context)
    return FindRequest(names, holding=comma_separated(holding), **arguments)


@command(
    "route",
    "Plan a trip: on foot, by boat and through portals.",
    cls=name_arguments.CommandWithOrigin,
    context_settings=options.WITH_NEGATIVE_ARGUMENTS,
)
@click.argument("words", nargs=-1, required=True, metavar="X Z | NAME")
@world_and_pin_options
@trip_options
@option("--turns", "List every turn, as a bearing and a distance.")
@plan_command
def route_command(context: Context, words: tuple[str, ...], **arguments: Any) -> RouteRequest:
    """Find a quick and safe way to a position, or to a NAME that `find` takes.

    Of the nearest things of that NAME, the route goes to the one with the quickest safe way.

    With --world, the route uses your portals and boats. With --world, --day or --time, the answer also says when the
    wind is best for leaving.

    \b
    worldgen route -1086 4422 --seed Yggdrasil --draw
    worldgen route next boss --world Midgard --from base --draw
    worldgen route Bonemass --seed Yggdrasil --ship longship --day 42 --waypoints
    worldgen route base --from base --via Haldor --via silver --via 1200,-800 --any-order --world Midgard
    """
    goal = name_arguments.position_in(words, context)
    x, z = goal or (None, None)
    names = () if goal else name_arguments.joined_names(words, context)
    is_for_people = not {"--json", "--csv", "--waypoints"} & set(options.flags_given())
    return route_request(x, z, names, compare_walk=is_for_people, **arguments)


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


@command("sites", "Rank places for a base.", cls=name_arguments.CommandWithOrigin)
@world_and_pin_options
@name_arguments.origin_option
@option("--on-foot", "List only sites that can be reached on foot.")
@option("--near NAME", "A site must be near this. Takes any name that `find` takes.", multiple=True)
@option(
    "--avoid NAME", f"A site must be away from this. The name {DANGERS} stands for all dangerous places.", multiple=True
)
@option("--limit N", "How many sites to list.", type=int, default=site_records.DEFAULT_SITES)
@expert_option(
    "--weight NAME=N",
    f"Change how much a criterion counts. The defaults are {_weights_text(site_records.DEFAULT_WEIGHTS)}.",
    "weights",
    multiple=True,
)
@expert_option(
    "--within M",
    "A site must be this near to each name of --near.",
    "near_m",
    type=METRES,
    default=site_records.DEFAULT_NEAR_M,
)
@expert_option(
    "--beyond M",
    "A site must be this far from each name of --avoid.",
    "avoid_m",
    type=METRES,
    default=site_records.DEFAULT_AVOID_M,
)
@expert_option(
    "--apart M", "The least distance between two sites.", "apart_m", type=METRES, default=site_records.DEFAULT_APART_M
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


@command("hunt", "Find the best places for a creature.", cls=name_arguments.CommandWithOrigin)
@click.argument("creature", nargs=-1, required=True, metavar="CREATURE")
@world_and_pin_options
@option("--stars N", "Count only creatures with at least N stars.", type=int, default=0)
@name_arguments.origin_option
@option("--limit N", "How many places to list.", type=int, default=DEFAULT_LIMIT)
@plan_command
def hunt_command(context: Context, creature: tuple[str, ...], **arguments: Any) -> HuntRequest:
    """Rank places by how many of CREATURE spawn there in an hour. Also list the nearest locations that it lives in.

    \b
    worldgen hunt wolf --stars 2 --seed HHcLC5acQt
    worldgen hunt boar --world Midgard --from base --draw
    """
    return HuntRequest(" ".join(creature), **arguments)
