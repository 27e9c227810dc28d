"""The options of the commands that look at many seeds."""

import functools
from typing import Any

import click

from worldgen.cli.shared.options import Command, jobs_option, variant_table_option, version_option
from worldgen.context.context import Context
from worldgen.game.tables.variant_file import load_variant_table

_OPTIONS = (
    click.option("--want", multiple=True, metavar="COND", help="A condition that must hold. Can be repeated."),
    click.option("--avoid", multiple=True, metavar="COND", help="A condition that must not hold. Can be repeated."),
    click.option(
        "--prefer", multiple=True, metavar="TERM", help="Score by this: nearer, more or larger. Can be repeated."
    ),
    click.option("--preset", metavar="NAME", help="Ready-made conditions. `worldgen search --presets` lists them."),
)


def condition_options(command: Command) -> Command:
    """Add `--want`, `--avoid`, `--prefer` and `--preset`."""
    return functools.reduce(lambda inner, option: option(inner), reversed(_OPTIONS), command)


def generation_options(command: Command) -> Command:
    """Add the options that say how worlds are generated. The command gets the variant table as a `Context`."""

    @functools.wraps(command)
    def with_context(variant_table: str | None, worldgen_version: int | None, **given: Any) -> Any:
        version = {} if worldgen_version is None else {"worldgen_version": worldgen_version}
        return command(Context(table=load_variant_table(variant_table)), **version, **given)

    return version_option(variant_table_option(jobs_option(with_context)))
