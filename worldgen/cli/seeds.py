"""The commands that generate no world: `seed`, `worlds` and `new`."""

import itertools
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import options, output
from worldgen.cli.shared.options import OUTPUTS, OUTPUTS_HELP, PATH, json_option, option
from worldgen.cli.shared.world_options import SEED, checked_seed, context_options
from worldgen.context.context import Context
from worldgen.game.world_menu import CHECKBOXES, NORMAL, PRESETS, SLIDERS, checked_setting
from worldgen.questions.requests.seeds import NewRequest, SeedRequest, WorldsRequest

# A text may begin with a dash, so `-Thor` must not be read as holding `-h`.
_SETTINGS = {**options.WITH_NEGATIVE_ARGUMENTS, "help_option_names": ["--help"]}


class _TextCommand(click.Command):
    """Refuses a mistyped long option, which would otherwise pass as the seed text."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = [name for parameter in self.get_params(ctx) for name in parameter.opts]
        for argument in itertools.takewhile(lambda argument: argument != "--", args):
            if argument.startswith("--") and argument.partition("=")[0] not in known:
                raise click.NoSuchOption(argument, possibilities=known, ctx=ctx)
        return super().parse_args(ctx, ["--help"] if args == ["-h"] else args)


@click.command(
    "seed", short_help="Turn a seed text into its integer, or back.", cls=_TextCommand, context_settings=_SETTINGS
)
@click.argument("texts", nargs=-1, metavar="[TEXT]")
@option("--int --seed-int N", "Find a text for this integer.", "integers", multiple=True, type=int)
@options.version_option
@json_option
def seed_command(
    texts: tuple[str, ...], integers: tuple[int, ...], worldgen_version: int | None, as_json: bool
) -> None:
    """Turn a seed text into the integer that decides the world, or an integer into a text to type into the game.

    \b
    worldgen seed HHcLC5acQt
    worldgen seed --int -1772362158
    """
    seed = checked_seed(texts, integers, worldgen_version)
    if seed is None:
        raise InputError("no seed given; give a text, or --int N")
    output.answer(Context(seed), SeedRequest(), as_json=as_json)


@click.command("worlds", short_help="List the worlds on this computer.")
@options.save_dir_option
@json_option
def worlds_command(save_dir: str | None, as_json: bool) -> None:
    """List the worlds in the game's usual folders, Steam Cloud included. Use a name with --world."""
    output.answer(Context(), WorldsRequest(save_dir), as_json=as_json)


@click.command("new", short_help="Write an unplayed world, to start a server on a seed.")
@click.argument("name")
@context_options(*SEED, ignore_save=True)
@option("-o --output DIR", f"Where the world goes. Default: {OUTPUTS_HELP}.", "folder", default=str(OUTPUTS), type=PATH)
@option("--preset NAME", f"As the server's -preset: {', '.join(PRESETS).replace(NORMAL, 'normal')}.")
@option(
    "--modifier SLIDER SETTING", f"As the server's -modifier: {', '.join(SLIDERS)}.", "pairs", nargs=2, multiple=True
)
@option("--key KEY", f"As the server's -setkey: {', '.join(CHECKBOXES)}.", "keys", multiple=True)
@option("--combat NAME", "Short for --modifier combat NAME.")
@option("--world-level N", "0 to 10. Above 0, the game gives no achievements in this world.", type=int)
@option(
    "--fire-hazards/--no-fire-hazards --fire/--no-fire",
    "Embers spread fire in every biome.",
    "fire_hazards",
    default=None,
)
@json_option
def new_command(context: Context, pairs: tuple[tuple[str, str], ...], as_json: bool, **arguments: Any) -> None:
    """Write the unplayed world folder DIR/NAME. A dedicated server has no seed option, but starts on such a world.

    \b
    worldgen new Midgard --seed HHcLC5acQt --preset hard -o /path/to/worlds_local
    worldgen new Midgard --seed HHcLC5acQt --modifier raids none --modifier resources more --key nomap
    """
    modifiers = dict(checked_setting(*pair) for pair in pairs)  # As on a server, the last setting of a slider counts.
    output.answer(context, NewRequest(modifiers=modifiers, **arguments), as_json=as_json)
