"""`worldgen sites`."""

from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.cli.shared.name_arguments import CommandWithOrigin, origin_option
from worldgen.cli.shared.options import METRES, comma_separated
from worldgen.cli.shared.plan_output import plan_command
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.game.dangers import DANGERS
from worldgen.planner.site_records import (
    DEFAULT_APART_M,
    DEFAULT_AVOID_M,
    DEFAULT_NEAR_M,
    DEFAULT_SITES,
    DEFAULT_WEIGHTS,
)
from worldgen.questions.requests.plans import SitesRequest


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
def command(
    context: Context, near: tuple[str, ...], avoid: tuple[str, ...], weights: tuple[str, ...], **arguments: Any
) -> SitesRequest:
    """Rank a world's places for a base, and say why.

    \b
    worldgen sites --seed Yggdrasil --draw
    worldgen sites --seed Yggdrasil --near "Wolf Mountain" --avoid plains --weight harbour=5
    """
    return SitesRequest(comma_separated(near), comma_separated(avoid), weights=_typed_weights(weights), **arguments)
