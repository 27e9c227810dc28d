"""Printing: results to stdout, all else to stderr, and users' text only ever as text."""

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
from dataclasses import replace
from pathlib import Path
from typing import Any

from worldgen import dispatch
from worldgen.base import warning_log
from worldgen.base.names import printable
from worldgen.context.context import Context
from worldgen.questions.answer import Answer
from worldgen.questions.requests import Request
from worldgen.saves.folders import without_account
from worldgen.text.blocks import Block, Bullets, Facts, Heading, Hint, Note, Paragraph, Table
from worldgen.text.header import describe_header

BAD_INPUT = 2
INTERRUPTED = 130

_WIDTH = 100
_NARROWEST_COLUMN = 12
_LABEL_COLUMNS = 10


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_note("warning: " * (record.levelno >= logging.WARNING) + record.getMessage())


def prepare_streams() -> None:
    """Show the library's notices, and write UTF-8 to files and pipes."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, as by `2>&-`.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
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


def _print(text: str) -> None:
    """A command goes on when its reader has gone, so that it writes its files and its exit status is true."""
    try:
        print(text, flush=True)
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def print_line(text: str = "") -> None:
    """Print one line of the result."""
    _print(_safe(text))


def _width() -> int:
    return min(shutil.get_terminal_size().columns - 1, _WIDTH) if sys.stdout.isatty() else _WIDTH


def _wrapped(text: str, width: int, indent: int = 0) -> list[str]:
    """A long word, such as a path, stays whole."""
    return textwrap.wrap(text, width, subsequent_indent=" " * indent, break_on_hyphens=False, break_long_words=False)


def print_wrapped(text: str, indent: int = 2) -> None:
    """Print a sentence of the result, broken to the terminal's width."""
    for line in _wrapped(text, max(_width(), 20), indent):
        print_line(line)


def print_note(text: str) -> None:
    """Print one line that is not part of the result. The result does not hang on whether it can be written."""
    with contextlib.suppress(OSError):
        print(_safe(text), file=sys.stderr, flush=True)


def print_json(document: dict[str, Any]) -> None:
    """Print the one JSON document of a command, with all warnings so far."""
    _print(without_account(json.dumps(warning_log.with_warnings(document), indent=2, allow_nan=False)))


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], *, wrapping: Sequence[str] | None = None
) -> None:
    """Print a table. A heading that starts with `>` is that of a column of numbers.

    If it is too wide, the `wrapping` columns are broken into lines, or by default any that holds words.
    rich's tables take a millisecond a row, and ours can have a hundred thousand.
    """
    from rich.cells import cell_len

    table = [[heading.lstrip(">") for heading in headings], *([_safe(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, set(column))) for column in zip(*table, strict=True)]
    may_wrap = [
        index for index, name in enumerate(headings) if (name[:1] != ">" if wrapping is None else name in wrapping)
    ]
    for index in may_wrap:
        widths[index] = min(widths[index], _width())
    for _ in range(sum(widths) + 2 * (len(widths) - 1) - _width() if may_wrap else 0):
        widest = max(may_wrap, key=widths.__getitem__)
        widths[widest] -= widths[widest] > _NARROWEST_COLUMN

    @functools.cache
    def laid_out(cell: str, index: int) -> list[str]:
        parts = [cell] if cell_len(cell) <= widths[index] else _wrapped(cell, widths[index])
        gaps = (" " * (widths[index] - cell_len(part)) for part in parts)
        return [gap + part if headings[index][:1] == ">" else part + gap for part, gap in zip(parts, gaps, strict=True)]

    lines = []
    for row in table:
        for parts in itertools.zip_longest(*map(laid_out, row, itertools.count())):
            lines.append("  ".join(part or " " * width for part, width in zip(parts, widths, strict=True)).rstrip())
        if row is table[0]:
            lines.append("─" * (sum(widths) + 2 * (len(widths) - 1)))
    _print("\n".join(lines))


def _print_facts(rows: Sequence[tuple[str, str]]) -> None:
    """Short labels make a column. With a long one, each text follows its label."""
    are_short = all(len(label) + 2 <= _LABEL_COLUMNS for label, _ in rows)
    for label, text in rows:
        if are_short:
            print_wrapped(f"{label:{_LABEL_COLUMNS}}{text}", indent=_LABEL_COLUMNS)
        else:
            print_wrapped(f"{label}: {text}" if label else f"  {text}")


def print_blocks(blocks: Iterable[Block]) -> None:
    """Print an answer in words. Sentences follow each other, and an empty line sets all else apart."""
    before: Block | None = None
    for block in blocks:
        is_joined = isinstance(before, Heading | Paragraph | Note | Hint) and isinstance(
            block, Paragraph | Note | Hint | Bullets
        )
        is_joined |= isinstance(before, Facts) and isinstance(block, Facts)
        if isinstance(block, Hint) and not block.command:
            continue
        if before is not None and not is_joined:
            print_line()
        match block:
            case Table(headings, rows, wrapping):
                print_table(headings, rows, wrapping=wrapping)
            case Facts(rows):
                _print_facts(rows)
            case Bullets(items):
                for item in items:
                    print_wrapped(f"- {item}")
            case Hint(text) | Heading(text) | Paragraph(text) | Note(text):
                print_wrapped(text)
        before = block


def show(
    answer: Answer[Request, Any],
    *,
    as_json: bool,
    more: Mapping[str, object] | None = None,
    written: Iterable[Path] = (),
) -> None:
    """Print an answer and its warnings. Its JSON also has the fields of `more`, and its text names the `written` files.

    The result of a request for a file is in that file, so only the header is printed.
    """
    warning_log.warn(*answer.warnings)
    if as_json:
        print_json((answer if answer.request.question else replace(answer, result=None)).document(more))
        return
    header, blocks = list(describe_header(answer)), dispatch.describe(answer) if answer.request.question else []
    print_blocks(header)
    if header and blocks:
        print_line()
    print_blocks(blocks)
    for path in written:
        print_line(f"Wrote {path}")


def answer(context: Context, request: Request, *, as_json: bool) -> None:
    show(dispatch.ask(context, request), as_json=as_json)
