"""A command's help, which lists the everyday options first and the options for experts apart."""

from collections.abc import Callable
from typing import Any

import click


class ExpertOption(click.Option):
    """An option that most people never need."""


class SectionedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, for_experts in (("Options", False), ("Options for experts", True)):
            chosen = (it for it in self.get_params(ctx) if isinstance(it, ExpertOption) == for_experts)
            if rows := [row for it in chosen if isinstance(it, click.Option) and (row := it.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=26)


def command(
    name: str, summary: str, cls: type[SectionedCommand] = SectionedCommand, **settings: Any
) -> Callable[[Callable[..., Any]], SectionedCommand]:
    """Return the decorator that makes a command. The summary is its line in a list of commands."""
    return click.command(name, cls, short_help=summary, **settings)
