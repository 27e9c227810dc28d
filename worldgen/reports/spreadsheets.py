"""Rows as a CSV file."""

import csv
import io
from collections.abc import Sequence

from worldgen.reports.headers import Record


def _inert(cell: object) -> object:
    """Keep a spreadsheet from reading a name as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_bytes(headings: Sequence[str], rows: Sequence[Record]) -> bytes:
    """Return a table whose rows have these keys."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, headings))
    writer.writerows([_inert(row[heading]) for heading in headings] for row in rows)
    return text.getvalue().encode()
