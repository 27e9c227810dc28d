"""Printing: results to stdout, all else to stderr, and users' text only ever as text."""

import codecs
import contextlib
import errno
import functools
import io
import itertools
import json
import logging
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from worldgen.base import warning_log
from worldgen.base.names import counted, printable
from worldgen.game.seeds import Seed
from worldgen.saves.folders import without_account

BAD_INPUT = 2
INTERRUPTED = 130
SWIM_NOTE = "A swim is about the widest on the way from the start. An unfed new character manages 17 m."

_PLAIN_FORMS = {"★": "*", "×": "x", "–": "-", "…": "...", "─": "-", "²": "2"}
_WIDTH = 100
_NARROWEST_COLUMN = 12
_held_warnings: list[str] = []


def _plain_form(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end]
    return "".join(_PLAIN_FORMS.get(c) or c.encode("unicode_escape").decode() for c in text), error.end


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell("warning: " * (record.levelno >= logging.WARNING) + record.getMessage())


def prepare_streams() -> None:
    """Show the library's notices, write UTF-8 to files and pipes, and spare a console the characters that it lacks."""
    _held_warnings.clear()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, as by `2>&-`.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
    codecs.register_error("worldgen", _plain_form)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="worldgen")
    log = logging.getLogger("worldgen")
    log.handlers, log.propagate = [_ToStderr()], False
    log.setLevel(logging.INFO)


def drop_unwritten() -> None:
    """Let go of what a full disk or a closed pipe would not take, which Python would complain of as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _safe(text: str) -> str:
    return printable(without_account(text))


def is_closed_pipe(error: OSError) -> bool:
    """Return whether writing failed because nobody reads any more. Windows calls that an invalid argument."""
    return error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None


def _give_held_warnings() -> None:
    warning_log.warn(*_held_warnings)
    _held_warnings.clear()


def _print(text: str) -> None:
    """A command goes on when its reader has gone, so that it writes its files and its exit status is true."""
    _give_held_warnings()
    try:
        print(text, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def say(text: str = "") -> None:
    """Print one line of the result."""
    _print(_safe(text))


def _width() -> int:
    return min(shutil.get_terminal_size().columns - 1, _WIDTH) if sys.stdout.isatty() else _WIDTH


def _wrapped(text: str, width: int, indent: int = 0) -> list[str]:
    """A long word, such as a path, stays whole."""
    return textwrap.wrap(text, width, subsequent_indent=" " * indent, break_on_hyphens=False, break_long_words=False)


def say_wrapped(text: str, indent: int = 2) -> None:
    """Print a sentence of the result, broken to the terminal's width."""
    for line in _wrapped(text, max(_width(), 20), indent):
        say(line)


def tell(text: str) -> None:
    """Print one line that is not part of the result. The result does not hang on whether it can be written."""
    with contextlib.suppress(OSError):
        print(_safe(text), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    """Print a warning, which a JSON document will have too."""
    warning_log.warn(text)


def warn_with_answer(text: str) -> None:
    """Give a warning just before the result, and not at all if the question is refused."""
    _held_warnings.append(text)


def say_json(document: dict[str, Any]) -> None:
    """Print the one JSON document of a command, with all warnings so far."""
    _give_held_warnings()
    _print(without_account(json.dumps(warning_log.with_warnings(document), indent=2, allow_nan=False)))


def say_seed(seed: Seed, remark: str = "") -> None:
    """Print the line with which every answer about a world begins."""
    say(f'Seed "{seed.text}", integer {seed.value}, world-gen version {seed.worldgen_version}{remark}')


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, wrapping: Sequence[str] | None = None) -> None:
    """Print a table. A heading that starts with `>` is that of a column of numbers.

    If it is too wide, the `wrapping` columns are broken into lines, or by default any that holds words.
    rich's tables take a millisecond a row, and ours can have a hundred thousand.
    """
    from rich.cells import cell_len

    table = [[heading.lstrip(">") for heading in headings], *([_safe(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, set(column))) for column in zip(*table, strict=True)]
    may_wrap = [at for at, name in enumerate(headings) if (name[:1] != ">" if wrapping is None else name in wrapping)]
    for at in sorted(may_wrap, key=lambda at: -widths[at]):
        excess = max(sum(widths) + 2 * (len(widths) - 1) - _width(), 0)
        widths[at] = min(widths[at], max(widths[at] - excess, _NARROWEST_COLUMN))

    @functools.cache
    def laid_out(cell: str, at: int) -> list[str]:
        parts = [cell] if cell_len(cell) <= widths[at] else _wrapped(cell, widths[at])
        gaps = (" " * (widths[at] - cell_len(part)) for part in parts)
        return [gap + part if headings[at][:1] == ">" else part + gap for part, gap in zip(parts, gaps, strict=True)]

    lines = []
    for row in table:
        for parts in itertools.zip_longest(*map(laid_out, row, itertools.count())):
            lines.append("  ".join(part or " " * width for part, width in zip(parts, widths, strict=True)).rstrip())
        if row is table[0]:
            lines.append("─" * (sum(widths) + 2 * (len(widths) - 1)))
    _print("\n".join(lines))


def star_headings(most: int) -> list[str]:
    """Return the headings of columns for each number of stars."""
    return [">No star", *(f">{counted(stars, 'star')}" for stars in range(1, most + 1))]


def position(point: tuple[float, float]) -> str:
    """Return x and z as they are typed into `worldgen at`."""
    return f"{round(point[0])} {round(point[1])}"


def multiplier(factor: float) -> str:
    """Return a star multiplier for a table, where the usual 1 is left blank."""
    return "" if factor == 1 else f"×{factor:g}"


def location_name(name: str, candidate: bool) -> str:
    """Return a location's name, marked if it is one of several of which the game builds only one."""
    return f"{name} (candidate)" if candidate else name


def reach(place: Mapping[str, Any]) -> str:
    """Return how a place is reached from the start, with the widest swim if there is one."""
    return f"swim {place['swim_m']} m" if place["swim_m"] else place["reach"]


def explain_swims(places: Iterable[Mapping[str, Any]]) -> None:
    """Say what the figure after `swim` is, if any was printed."""
    if any(place["swim_m"] for place in places):
        say_wrapped(SWIM_NOTE)
