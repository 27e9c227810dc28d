"""Names and positions that are typed as several arguments, and the options that take either."""

import itertools
import re
from collections.abc import Sequence

import click

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.cli.shared.help import SectionedCommand
from worldgen.cli.shared.options import METRES, comma_separated, option
from worldgen.context.context import Context
from worldgen.game.catalogue import is_findable, split_stars
from worldgen.game.player_names import names_meant
from worldgen.game.positions import Position, parse_position
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.tables.variants import VariantTable

_MAX_WORDS = 6  # In a name.
_PLACE_FLAGS = "--from", "--via", "--to"

origin_option = option(
    "--from X Z | NAME",
    "Start from this position, or from a name such as base, a portal's tag or a pin. Default: the start temple.",
    "origin",
)


def is_numeric(word: str) -> bool:
    """Return whether an argument begins as a number does, and is no name such as `2-star wolf`."""
    return bool(re.match(r"[-+−(.]*\d", word)) and not split_stars(word)[0]


def typed_position(words: Sequence[str]) -> str:
    """Return a position as one text. A comma between digits is refused, since it could be part of one number."""
    is_whole = len(words) == 1 and not re.search(r"\d,\d", words[0])
    return words[0] if is_whole else " ".join(f"{METRES.convert(word, None, None):f}" for word in words)


def position_in(words: Sequence[str], context: Context | None = None) -> Position | None:
    """Return the position that a command's arguments give, or None if they are names."""
    if unknown := next((word for word in words if word.startswith("--")), None):
        METRES.convert(unknown, None, click.get_current_context())  # That names the unknown option.
    if context and len(words) == 1 and is_numeric(words[0]) and names_meant(words[0], context.typed_names()):
        return None
    return parse_position(typed_position(words)) if is_numeric(" ".join(words)) else None


def _words_in_name(words: Sequence[str], table: VariantTable) -> int:
    """Return how many of the first words make the longest name, or 0 if they make none."""
    counts = range(min(len(words), _MAX_WORDS), 0, -1)
    return next((count for count in counts if is_findable(" ".join(words[:count]), table)), 0)


def joined_names(words: Sequence[str], context: Context) -> tuple[str, ...]:
    """Return the names among some arguments. Words that make a name together, as `sunken crypts` do, need no quotes."""
    table, whole = context.table, " ".join(words)
    if not is_findable(whole, table) and names_meant(whole, context.typed_names()):
        return (whole,)  # A tag or a pin may have any words, and commas.
    left, found = [word for word in comma_separated(words) if word.strip() not in ("", "and", "or")], list[str]()
    while left:
        known = _words_in_name(left, table)
        if not known and left[0].lstrip("-").replace(".", "").isdigit():
            raise InputError(f"{short_repr(left[0])} is no name; give a position to start from with --from X Z")
        count = known or next((count for count in range(1, len(left)) if is_findable(left[count], table)), len(left))
        found, left = [*found, " ".join(left[:count])], left[count:]
    return tuple(found)


def _place_in(flag: str, args: Sequence[str]) -> tuple[str, int]:
    """Return the position or the name with which some arguments begin, and how many they are."""
    words = list(itertools.takewhile(lambda word: is_numeric(word) or not word.startswith("-"), args))
    if not words:
        raise InputError(f"{flag} needs a position or a name")
    if not is_numeric(words[0]):
        count = (_words_in_name(words, load_variant_table()) if words[1:] else 0) or 1
        return " ".join(words[:count]), count
    if flag != "--from" and re.search(r"\d,[-+−]?\d", words[0]):
        return words[0], 1
    is_whole = re.search(r"[0-9] *, +|[0-9] +[-+−(0-9]", words[0]) or not any(map(is_numeric, words[1:2]))
    count = 1 if is_whole else 2
    return typed_position(words[:count]), count


class CommandWithOrigin(SectionedCommand):
    """click gives an option a fixed number of values, so the words after one that takes a place are joined into one."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = [
            part for word in args for part in (word.split("=", 1) if word.partition("=")[0] in _PLACE_FLAGS else [word])
        ]
        if args.count("--from") > 1:
            raise InputError("give --from once")
        for index in reversed([index for index, word in enumerate(args) if word in _PLACE_FLAGS]):
            place, count = _place_in(args[index], args[index + 1 :])
            args[index + 1 : index + 1 + count] = [place]
        return super().parse_args(ctx, args)
