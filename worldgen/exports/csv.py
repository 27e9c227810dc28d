"""Rows as a CSV file."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from worldgen.base.names import printable


def _inert(cell: object) -> object:
    """Keep a spreadsheet from reading a name as a formula, and a terminal from reading it as a command."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)


def rows_as_csv(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """Return a table whose rows have these keys."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, headings))
    writer.writerows([_inert(row[heading]) for heading in headings] for row in rows)
    return text.getvalue()


def csv_bytes(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """Return a table's file for programs. It has a byte-order mark only where Excel would misread it without one."""
    text = rows_as_csv(headings, rows)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")
