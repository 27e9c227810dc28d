"""Printing: results to stdout, all else to stderr, and users' text only ever as text."""

import codecs
import contextlib
import io
import json
import logging
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import click

from worldgen.base.names import printable
from worldgen.game.seeds import Seed

BAD_INPUT = 2
INTERRUPTED = 130

_PLAIN_FORMS = {"★": "*", "×": "x", "–": "-", "…": "..."}
_PIPED_WIDTH = 200


def _plain_form(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end]
    return "".join(_PLAIN_FORMS.get(c) or c.encode("unicode_escape").decode() for c in text), error.end


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        (warn if record.levelno >= logging.WARNING else tell)(record.getMessage())


def prepare_streams() -> None:
    """Show the library's notices, and keep a console that lacks a character from crashing on it."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, as by `2>&-`.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
    codecs.register_error("worldgen", _plain_form)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="worldgen")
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


def say(text: str = "") -> None:
    """Print one line of the result."""
    print(printable(text), flush=True)


def say_wrapped(text: str) -> None:
    """Print a sentence of the result, broken to the terminal's width."""
    width = min(shutil.get_terminal_size().columns - 1, 110) if sys.stdout.isatty() else _PIPED_WIDTH
    for line in textwrap.wrap(text, max(width, 20), subsequent_indent="  ", break_on_hyphens=False):
        say(line)


def tell(text: str) -> None:
    """Print one line that is not part of the result. The result does not hang on whether it can be written."""
    with contextlib.suppress(OSError):
        print(printable(text), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    """Print a warning."""
    tell(f"warning: {text}")


def say_json(document: dict[str, Any]) -> None:
    """Print the one JSON document of a command."""
    click.echo(json.dumps(document, indent=2, allow_nan=False))


def say_seed(seed: Seed, remark: str = "") -> None:
    """Print the line with which every answer about a world begins."""
    say(f'Seed "{seed.text}", integer {seed.value}, world-gen version {seed.worldgen_version}{remark}')


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, wrapping: Sequence[str] = ()) -> None:
    """Print a table. A heading that starts with `>` is that of a column of numbers."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in headings:
        table.add_column(
            heading.lstrip(">"),
            justify="right" if heading.startswith(">") else "left",
            overflow="fold",
            no_wrap=bool(wrapping) and heading not in wrapping,
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH, highlight=False).print(table)


def position(point: tuple[float, float]) -> str:
    """Return x and z as they are typed into `worldgen at`."""
    return f"{round(point[0])} {round(point[1])}"


def multiplier(factor: float) -> str:
    """Return a star multiplier for a table, where the usual 1 is left blank."""
    return "" if factor == 1 else f"×{factor:g}"


def location_name(name: str, candidate: bool) -> str:
    """Return a location's name, marked if it is one of several of which the game builds only one."""
    return f"{name} (candidate)" if candidate else name
