"""Reading a table as people and spreadsheets save it: with any delimiter, titles, remarks and further headings."""

import csv
import io
import itertools
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path

from worldgen.base.errors import InputError
from worldgen.base.files import PathLike, read_text, refuse_archive

Column = str | int  # Only a column whose name begins with `_` may occur twice.
Row = dict[Column, str]

TOTAL_ROW = re.compile(r"(?i)((grand|sub)[ _-]?)?(tota+l[est]?|sum(me|ma)?|gesamt|average|mean|median) ?:?")

_DELIMITERS = ",;\t|"
_HEAD_LINES = 1000  # The first heading row is among these.
_END = "\0"  # A last line of our own. Only a quote that is never closed can swallow it.
_REMARK = re.compile(r"#(?![0-9]|\S+[!?]$|N/?[ADV]$)")  # Not a rank such as #1, nor a spreadsheet's #NAME? or #N/A.


def read_table_text(path: PathLike, limit_bytes: int) -> str:
    if Path(path).suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a spreadsheet; save it as CSV")
    refuse_archive(path)
    return read_text(path, limit_bytes)


def _trimmed(cells: list[str]) -> list[str]:
    return [cell.strip().strip("\ufeff\u200b") for cell in cells]


def _filled_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row that has any, with the line on which it begins."""
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if "".join(cells).strip("-: \t\xa0\ufeff\u200b"):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        yield line, [_END, _END]


class TableReader(ABC):
    """Hands each row of a table to `add`, under the last heading row before it. A subclass says what the cells mean."""

    delimiter = ","
    columns: tuple[Column, ...] = ()
    has_heading = False
    rows_read = 0  # Since the last heading row.

    @abstractmethod
    def columns_of(self, cells: list[str]) -> tuple[Column, ...]:
        """Return the columns that a heading row names, or none if the cells are no heading row."""

    @abstractmethod
    def holds_data(self, row: Row) -> bool:
        """Return whether a row would be read as data."""

    @abstractmethod
    def add(self, cells: list[str]) -> None:
        """Take a row. `columns` is empty above the first heading row, and in a table that has none."""

    def read(self, text: str) -> None:
        """Read all rows. An error names its line."""
        head = list(itertools.islice(io.StringIO(text), _HEAD_LINES))
        widths = {
            delimiter: max((len(self._heading(_trimmed(row))) for _, row in _filled_rows(head, delimiter)), default=0)
            for delimiter in _DELIMITERS
        }
        body = "".join(line for line in head if not line.startswith("#"))
        self.delimiter = max(_DELIMITERS, key=lambda delimiter: (widths[delimiter], body.count(delimiter)))
        self.has_heading = widths[self.delimiter] > 0
        for line, cells in _filled_rows(io.StringIO(f"{text}\n{_END}"), self.delimiter):
            try:
                if cells != [_END]:
                    self._read_row(cells)
            except InputError as error:
                raise InputError(f"line {line}: {error}") from None

    def _heading(self, cells: list[str]) -> tuple[Column, ...]:
        """A heading row may begin with `#`, and the first with `#` and one word."""
        is_remark = re.match(r"#." if self.columns else r"# *[^ ]+ ", cells[0])
        return () if is_remark else self.columns_of(cells)

    def _is_row(self, line: str) -> bool:
        """Return whether a further line of a quoted cell is a whole row of the table, and no sentence."""
        cells = _trimmed(line.split(self.delimiter))
        is_whole = len(cells) >= len(self.columns) and not re.search(r", [^\W\d]", line)
        return is_whole and self.holds_data(dict(zip(self.columns, cells, strict=False)))

    def _read_row(self, cells: list[str]) -> None:
        if _END in cells[-1] or any(self._is_row(line) for cell in cells for line in cell.split("\n")[1:]):
            raise InputError("a quote is never closed on this line, or a cell is far too long")
        cells = _trimmed(cells)
        is_remark, is_data = _REMARK.match(cells[0]), self.holds_data(dict(zip(self.columns, cells, strict=False)))
        columns = self._heading(cells) if self.has_heading else ()
        if is_data and (self.rows_read if columns else is_remark):
            raise InputError(f"this may be a row or a {'heading' if columns else 'remark'}; change it or remove it")
        if columns:
            if any(columns.count(column) > 1 for column in set(columns) if not str(column).startswith("_")):
                raise InputError("two columns hold the same thing; put tables below each other, not side by side")
            self.columns, self.rows_read = columns, 0
        elif not is_remark:
            if self.columns and any(cells[len(self.columns) :]):
                raise InputError("it has a cell too many; give every column a heading, and write 1600 for 1,600")
            self.add(cells)
            self.rows_read += 1
