"""The command `forecast`."""

import zlib
from typing import Any

import click

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.cli.shared import name_arguments, options, output
from worldgen.cli.shared.added_fields import Drawn
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import PATH, expert_option, json_option, option
from worldgen.cli.shared.world_options import world_options
from worldgen.context.context import Context
from worldgen.game.clock import day_of
from worldgen.questions.requests.weather import DEFAULT_HOURS, ForecastRequest


@command("forecast", "Give the weather and the wind to come.", context_settings=options.WITH_NEGATIVE_ARGUMENTS)
@click.argument("words", nargs=-1, metavar="[X Z]")
@world_options
@option("--biome NAME", "Give the weather of this biome, or of a variant such as 'Dark Meadows'. This needs no seed.")
@expert_option("--variant NAME", "Add this variant to the biome.", "variants", multiple=True)
@options.time_options
@option("--hours H", "How many hours of play to cover. One hour is two game days.", type=float, default=DEFAULT_HOURS)
@option("-o --output PATH", "Also draw a timeline, in this PNG file.", "target", type=PATH)
@option("--draw", f"Also draw a timeline, in {options.OUTPUTS_HELP}.")
@json_option
def forecast_command(
    context: Context, words: tuple[str, ...], target: str | None, draw: bool, as_json: bool, **arguments: Any
) -> None:
    """Say when the next storm, clear spell and fair wind come.

    The forecast is for all biomes, unless you give --biome, or a world and a position X Z.

    \b
    worldgen forecast --day 42
    worldgen forecast --biome ocean --world Midgard --draw
    worldgen forecast -1308 -2100 --seed HHcLC5acQt --day 42 --hours 5
    """
    position = name_arguments.position_in(words)
    if words and not position:
        if arguments["biome"] is not None:
            raise InputError("give one biome; a name of several words needs quotes, as in --biome 'Black Forest'")
        arguments["biome"] = " ".join(words)
    request = ForecastRequest(*position or (None, None), **arguments)
    answer, path = dispatch.ask(context, request), None
    if draw or target is not None:
        from worldgen.render.charts.timeline import timeline
        from worldgen.render.image import save_png

        checksum = zlib.crc32(ascii(answer.result).encode())  # So that one picture does not replace another.
        path = options.checked_output(target, f"forecast_day{day_of(answer.result.time_s)}_{checksum:08x}.png")
        save_png(timeline(answer.result), path)
    output.show(answer, as_json=as_json, more=Drawn(path=path) if path else None, written=filter(None, [path]))
