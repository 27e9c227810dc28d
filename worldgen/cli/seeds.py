"""The commands that generate no world: `seed`, `worlds` and `new`."""

import itertools
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import options, output
from worldgen.cli.shared.help import SectionedCommand, command
from worldgen.cli.shared.options import OUTPUTS, OUTPUTS_HELP, PATH, expert_option, json_option, option
from worldgen.cli.shared.world_options import SEED, checked_seed, context_options
from worldgen.context.context import Context
from worldgen.game.world_menu import CHECKBOXES, NORMAL, PRESETS, SLIDERS, checked_setting
from worldgen.questions.requests.seeds import NewRequest, SeedRequest, WorldsRequest

# A text may begin with a dash, so `-Thor` must not be read as holding `-h`.
_SETTINGS = {**options.WITH_NEGATIVE_ARGUMENTS, "help_option_names": ["--help"]}


class _TextCommand(SectionedCommand):
    """Refuses a mistyped long option, which would otherwise pass as the seed text."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = [name for parameter in self.get_params(ctx) for name in parameter.opts]
        for argument in itertools.takewhile(lambda argument: argument != "--", args):
            if argument.startswith("--") and argument.partition("=")[0] not in known:
                raise click.NoSuchOption(argument, possibilities=known, ctx=ctx)
        return super().parse_args(ctx, ["--help"] if args == ["-h"] else args)


@command("seed", "Turn a seed text into its integer, or back.", cls=_TextCommand, context_settings=_SETTINGS)
@click.argument("texts", nargs=-1, metavar="[TEXT]")
@option(
    "--int --seed-int N",
    "Find a short text for this integer. The text has none of l, I, 1, o and O, which are easily misread.",
    "integers",
    multiple=True,
    refuses_repeats=True,
    type=int,
)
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


@command("worlds", "List the worlds on this computer.")
@options.save_dir_option
@json_option
def worlds_command(save_dir: str | None, as_json: bool) -> None:
    """List the worlds in the game's usual folders, Steam Cloud included.

    Other commands take one of these names with --world.
    """
    output.answer(Context(), WorldsRequest(save_dir), as_json=as_json)


@command("new", "Write an unplayed world, to start a server on a seed.")
@click.argument("name")
@context_options(*SEED, ignore_save=True)
@option("-o --output DIR", f"Where the world goes. Default: {OUTPUTS_HELP}.", "folder", default=str(OUTPUTS), type=PATH)
@option("--preset NAME", f"The difficulty, as the server's -preset: {', '.join(PRESETS).replace(NORMAL, 'normal')}.")
@option(
    "--modifier SLIDER SETTING",
    f"Set a slider, as the server's -modifier does: {', '.join(SLIDERS)}.",
    "pairs",
    nargs=2,
    multiple=True,
)
@option("--key KEY", f"Tick a box, as the server's -setkey does: {', '.join(CHECKBOXES)}.", "keys", multiple=True)
@expert_option("--combat NAME", "Short for `--modifier combat NAME`.")
@expert_option(
    "--world-level N", "The world level, from 0 to 10. Above 0, the game gives no achievements in this world.", type=int
)
@expert_option(
    "--fire-hazards/--no-fire-hazards --fire/--no-fire",
    "Whether embers spread fire in every biome.",
    "fire_hazards",
    default=None,
)
@json_option
def new_command(context: Context, pairs: tuple[tuple[str, str], ...], as_json: bool, **arguments: Any) -> None:
    """Write an unplayed world, as the folder DIR/NAME.

    A dedicated server has no option for the seed. To choose its seed, start the server on this world.

    \b
    worldgen new Midgard --seed HHcLC5acQt --preset hard -o /path/to/worlds_local
    worldgen new Midgard --seed HHcLC5acQt --modifier raids none --modifier resources more --key nomap
    """
    modifiers = dict(checked_setting(*pair) for pair in pairs)  # As on a server, the last setting of a slider counts.
    output.answer(context, NewRequest(modifiers=modifiers, **arguments), as_json=as_json)
