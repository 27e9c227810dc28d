"""The options that say what a world should have."""

import click

from worldgen.cli.shared.options import Command

_OPTIONS = (
    click.option("--want", multiple=True, metavar="COND", help="A condition that must hold. Can be repeated."),
    click.option("--avoid", multiple=True, metavar="COND", help="A condition that must not hold. Can be repeated."),
    click.option(
        "--prefer", multiple=True, metavar="TERM", help="Score by this: nearer, more or larger. Can be repeated."
    ),
    click.option("--preset", metavar="NAME", help="Ready-made conditions. `worldgen search --presets` lists them."),
)


def wish_options(command: Command) -> Command:
    """Add `--want`, `--avoid`, `--prefer` and `--preset`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
