"""`worldgen spawns`."""

import math
from typing import Any

import click

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.limits import DEFAULT_KILL_AFTER_S
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, WITH_NEGATIVE_ARGUMENTS, json_option, rng_seed_option
from worldgen.cli.shared.world_options import world_and_spawn_options
from worldgen.context.context import Context
from worldgen.questions.requests.world import DEFAULT_DAYS, StayRequest


def _seconds(text: str) -> float:
    try:
        return math.inf if text.lower() == "never" else float(text)
    except ValueError:
        raise InputError(f"--kill-after takes seconds or 'never', not {names.short_repr(text)}") from None


@click.command(
    "spawns", short_help="Simulate what spawns during a stay at one spot.", context_settings=WITH_NEGATIVE_ARGUMENTS
)
@click.argument("x", type=METRES)
@click.argument("z", type=METRES)
@world_and_spawn_options
@click.option(
    "--days", type=int, default=DEFAULT_DAYS, metavar="N", help=f"Game days of 30 minutes. Default: {DEFAULT_DAYS}."
)
@click.option(
    "--weather", metavar="NAME", help="Keep one weather, such as rain or mist. Default: it changes as it does there."
)
@click.option(
    "--kill-after",
    default=f"{DEFAULT_KILL_AFTER_S:g}",
    metavar="S",
    help=f"Seconds that a creature lives, or 'never'. Default: {DEFAULT_KILL_AFTER_S:g}.",
)
@rng_seed_option
@json_option
def command(context: Context, kill_after: str, as_json: bool, **arguments: Any) -> None:
    """Simulate a player who stays at X Z. The result is statistical: the game's own rolls do not follow from the seed.

    \b
    worldgen spawns --seed HHcLC5acQt -1308 -2100 --days 30 --defeated eikthyr
    """
    output.answer(context, StayRequest(kill_after_s=_seconds(kill_after), **arguments), as_json=as_json)
