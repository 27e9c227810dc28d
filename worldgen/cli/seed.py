"""`worldgen seed`."""

import itertools

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import WITH_NEGATIVE_ARGUMENTS, json_option, version_option
from worldgen.cli.shared.world_options import checked_seed
from worldgen.context.context import Context
from worldgen.questions.requests.seeds import SeedRequest

# A text may begin with a dash, so `-Thor` must not be read as holding `-h`.
_SETTINGS = {**WITH_NEGATIVE_ARGUMENTS, "help_option_names": ["--help"]}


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
@click.option(
    "--int", "--seed-int", "integers", multiple=True, type=int, metavar="N", help="Find a text for this integer."
)
@version_option
@json_option
def command(texts: tuple[str, ...], integers: tuple[int, ...], worldgen_version: int | None, as_json: bool) -> None:
    """Turn a seed text into the integer that decides the world, or an integer into a text to type into the game.

    \b
    worldgen seed HHcLC5acQt
    worldgen seed --int -1772362158
    """
    seed = checked_seed(texts, integers, worldgen_version)
    if seed is None:
        raise InputError("no seed given; give a text, or --int N")
    output.answer(Context(seed), SeedRequest(), as_json=as_json)
