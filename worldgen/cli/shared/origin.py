"""`--from`, which takes a position or a name."""

import functools
import itertools
import re
from dataclasses import dataclass
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.cli.shared import output
from worldgen.cli.shared.options import METRES, Command
from worldgen.cli.shared.sought import checked_things, words_in_name
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.game.catalogue import split_stars
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.variant_file import load_variant_table


def is_numeric(word: str) -> bool:
    """Return whether an argument begins as a number does, and is no name such as `2-star wolf`."""
    return bool(re.match(r"[-+−(.]*\d", word)) and not split_stars(word)[0]


def split_position(word: str) -> list[str]:
    """Take apart a position that was pasted as one argument, such as `-1086, 4422`."""
    return word.split() if is_numeric(word) else [word]


class CommandWithOrigin(click.Command):
    """click gives an option a fixed number of values, so a name after `--from` is handed to another option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse as usual, once that is done. Words that make a name together, as `next boss` do, need no quotes."""
        for at in reversed(range(len(args) - 1)):
            if args[at] == "--from" and not args[at + 1].startswith("--"):
                words = list(itertools.takewhile(lambda word: not word.startswith("-"), args[at + 1 :]))
                count = (words_in_name(words, load_variant_table()) if words[1:] else 0) or 1
                value = " ".join(args[at + 1 : at + 1 + count])
                args[at : at + 1 + count] = ["--from" if is_numeric(value) else "--from-name", *split_position(value)]
        return super().parse_args(ctx, args)


@dataclass(frozen=True)
class TypedOrigin:
    """Where to start. With neither a position nor a name, that is the start temple."""

    position: tuple[float, float] | None
    name: str | None

    def resolved(self, choice: WorldChoice, settings: SpawnSettings) -> tuple[tuple[float, float] | None, str]:
        """Return the position, if it is not the temple's, and the words for it."""
        if self.name:
            from worldgen.planner.errands import place_named

            position = place_named(choice.open(), self.name, choice.save, settings)
            return position, f"{self.name} at {output.position(position)}"
        return self.position, "x {:.10g}, z {:.10g}".format(*self.position) if self.position else "the start temple"


def origin_option(command: Command) -> Command:
    """Add `--from` to a `CommandWithOrigin`, and hand the command a `TypedOrigin` as `start`."""

    @click.option(
        "--from",
        "position",
        nargs=2,
        type=METRES,
        metavar="X Z | NAME",
        help="Start from here, or from a thing such as base or bed. Default: the start temple.",
    )
    @click.option("--from-name", hidden=True)
    @functools.wraps(command)
    def with_origin(
        choice: WorldChoice, position: tuple[float, float] | None, from_name: str | None, **rest: Any
    ) -> Any:
        if position and from_name is not None:
            raise InputError("give --from once")
        checked_things([] if from_name is None else [from_name], choice)
        return command(choice, start=TypedOrigin(position, from_name), **rest)

    return with_origin
