"""Reading a player's own count of kills, as a spreadsheet saves it. Runs without numba.

Every cell of a data row is used, or stands in a column that is plainly notes, or is the reason for a refusal.
"""

import contextlib
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import fold, quote
from worldgen.base.text import read_text
from worldgen.game import catalogue
from worldgen.game.tables import spawns
from worldgen.game.tables.variants import VariantTable
from worldgen.spawn import tally_columns as columns
from worldgen.spawn.tally_columns import COUNT, CREATURE, STARS, Role

MAX_FILE_BYTES = 5_000_000
MAX_COUNT = 100_000_000

Tally = Counter[tuple[str, int]]  # Kills by creature and stars.

_DELIMITERS = ",;\t|"
_HEAD_LINES = 60  # The heading row is among these.
_END = "\0"  # A last line of our own. Only a quote that is never closed can swallow it.
_TOTAL_WORDS = {"total", "sum", "grandtotal"}
_DATE_TIME_OR_SHARE = re.compile(
    r"(?i)[0-9]+([-/.])[0-9]+\1[0-9][-0-9:.t+z apm]*|[0-9]+:[0-9]{2}[0-9: apm]*|[0-9.,]+ ?%"
    r"|[0-9]*[ .-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-0-9 .,:]*"
)
_THOUSANDS = re.compile(r"(^|,)[1-9][0-9]?,[0-9]{3}(,|$)")  # As two cells.


class Creatures:
    """The creatures that a tally can name."""

    def __init__(self, table: VariantTable) -> None:
        self._table, self._spellings = table, catalogue.creature_spellings(table)
        self._found: dict[str, tuple[str, int]] = {}

    def __contains__(self, typed: str) -> bool:
        return fold(typed) in self._spellings

    def checked_kill(self, typed: str, stars: int) -> tuple[str, int]:
        """Return a kill under its creature's display name, if the spawn lists can give it."""
        if (key := fold(typed)) not in self._found:
            entries = catalogue.find_creature(typed, self._table)
            if entries[0].kind != spawns.CREATURE:
                raise InputError(f"{entries[0].display_name} is not a creature and has no stars")
            self._found[key] = entries[0].display_name, spawns.most_stars(entries)
        name, most = self._found[key]
        if stars > most:
            raise InputError(spawns.star_limit_text(name, most))
        return name, stars

    def signs_of_kills(self, text: str) -> int:
        """Return how many of a line's parts are a creature or a number, whichever way they are separated."""
        parts = [part.strip(' "') for part in re.split(f"[{_DELIMITERS}]", text)]
        numbers = sum(bool(re.fullmatch(r"(?i)[0-9]+(\.0+)?( ?stars?)?|[*★⭐]+", part)) for part in parts)
        return numbers + any(part in self for part in parts)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row that has any, with the line on which it begins."""
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t"), 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip().strip("\ufeff\u200b") for cell in cells]):
                yield line, stripped
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"line {line}: a quote is never closed, or a cell is far too long") from None


def _whole(cell: str, field: str) -> int:
    if field == STARS:
        cell = str(len(cell)) if re.fullmatch("[*★⭐]+", cell) else re.sub(r"(?i)\s?(stars?|[*★⭐])$", "", cell)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
        raise InputError(f"the {field} {quote(cell)} could be thousands or a fraction; write it without the separator")
    digits = re.fullmatch(r"\+?([0-9]{1,12})([.,]0+)?\s*", re.sub(r"[\s'](?=[0-9]{3}\b)", "", cell))
    if not digits:
        advice = "" if cell else "; write 0"
        raise InputError(f"the {field} must be a whole number from 0 up, not {quote(cell)}{advice}")
    return int(digits[1])


class _TallyReader:
    """Adds rows up, each under the last heading row before it."""

    def __init__(self, creatures: Creatures, delimiter: str, roles: list[Role]) -> None:
        self.tally: Tally = Counter()
        self.labels_may_be_counts = False
        self._creatures, self._delimiter, self._roles, self._row_number = creatures, delimiter, roles, 0
        self._sums, self._since_total = Counter[Role](), Counter[Role]()  # By column, to check rows of totals.

    def read(self, cells: list[str]) -> None:
        """Take one row."""
        text, row = self._delimiter.join(cells), dict(zip(self._roles, cells, strict=False))
        further_lines = (line for cell in cells for line in cell.split("\n")[1:])
        if _END in text or any(self._creatures.signs_of_kills(line) > 1 for line in further_lines):
            raise InputError("a quote is never closed on this line, and swallows the rows below it")
        remark, named = text.startswith("#") and cells[0] != "#", row.get(CREATURE, "") in self._creatures
        if not named and not (remark and self._roles) and (roles := columns.roles_of(cells)):
            columns.check_roles(roles)
            self._roles, self._row_number = roles, 0
        elif not self._roles:
            if self._creatures.signs_of_kills(text) > 1:
                raise InputError("these look like kills, but they come before the heading row")
        elif not remark or named or self._creatures.signs_of_kills(text) > text.startswith("# "):
            if any(cells[len(self._roles) :]):
                raise InputError(f"it has a cell too many for {len(self._roles)} columns; write 1600, not 1,600")
            if {fold(cell).rstrip(":") for cell in (cells[0], row.get(CREATURE, ""))} & _TOTAL_WORDS:
                self._check_totals(row, named)
            else:
                self._check_other_cells(cells)
                self._add(row)

    def _check_totals(self, row: dict[Role, str], named: bool) -> None:
        """Each number must be the sum of its column or of all kills: in the whole file, or since the last total."""
        if named:
            raise InputError("this is a total of one creature, which may repeat the rows above it; remove it")
        for role, cell in row.items():
            if (role in (STARS, COUNT, columns.TOTAL) or isinstance(role, int)) and cell[:1].isdecimal():
                sums = [part[column] for part in (self._sums, self._since_total) for column in (role, COUNT)]
                if _whole(cell, "total") not in sums:
                    ours = self._sums[role if isinstance(role, int) else COUNT]
                    raise InputError(f"the total is {cell}, but the rows above it add up to {ours}")
        self._since_total.clear()

    def _may_be_kills(self, cells: list[str], at: int) -> bool:
        """Return whether a cell of a column that is not read may hold kills all the same."""
        role, cell, has_counts = self._roles[at], cells[at], COUNT in self._roles or 0 in self._roles
        if role == columns.UNKNOWN:
            looks_counted = re.search(r"[0-9★⭐]|^[I|/*]+$", cell) and not _DATE_TIME_OR_SHARE.fullmatch(cell)
            return bool(looks_counted) or cell in self._creatures
        if role not in (columns.ROW_NUMBER, columns.NOTES, columns.LABEL) or not re.fullmatch(r"[0-9]+(\.0*)?", cell):
            return False
        if role == columns.ROW_NUMBER:
            self._row_number += 1
            return not has_counts and float(cell) not in (self._row_number - 1, self._row_number)
        if not has_counts:  # Each row is one kill, so a number after its stars may be their count.
            self.labels_may_be_counts |= at > self._roles.index(STARS)
            return role == columns.NOTES
        # A comma in `1,600` pushes the last count into the notes, or a label's empty cell past the end.
        first = next(at for at, role in enumerate(self._roles) if role == COUNT or isinstance(role, int))
        pushed = self._delimiter == "," and (role == columns.NOTES or len(cells) > len(self._roles))
        return pushed and bool(_THOUSANDS.search(",".join(cells[first : at + 1])))

    def _check_other_cells(self, cells: list[str]) -> None:
        for at, cell in enumerate(cells[: len(self._roles)]):
            if cell and self._may_be_kills(cells, at):
                raise InputError(
                    f"{quote(cell)} in column {at + 1} may be kills, and would not be read; "
                    "head its column 'count' or such as '2 stars' if so, and else 'label'"
                )

    def _add(self, row: dict[Role, str]) -> None:
        counts: dict[Role, int] = {r: _whole(c, COUNT) for r, c in row.items() if isinstance(r, int) and c.strip("-")}
        if STARS in self._roles and any(row.get(role) for role in (CREATURE, STARS, COUNT)):
            counts[_whole(row.get(STARS, ""), STARS)] = _whole(row.get(COUNT, ""), COUNT) if COUNT in self._roles else 1
        kills = sum(counts.values())
        if row.get(columns.TOTAL) and _whole(row[columns.TOTAL], "total") not in (kills, self._sums[COUNT] + kills):
            raise InputError(f"the total is {row[columns.TOTAL]}, but the row adds up to {kills}")
        if counts or row.get(CREATURE):
            self._creatures.checked_kill(row.get(CREATURE, ""), 0)
        for stars, count in counts.items():
            if count:
                self.tally[self._creatures.checked_kill(row[CREATURE], int(stars))] += count
        for sums in (self._sums, self._since_total):
            sums.update(counts | {COUNT: kills, STARS: sum(map(int, counts))})
        if self._sums[COUNT] > MAX_COUNT:
            raise InputError(f"the tally passes the limit of {MAX_COUNT:,} kills")


def _layout(head: list[str], creatures: Creatures) -> tuple[str, list[Role]]:
    """Return the delimiter and, if there is no heading row, the columns."""
    for delimiter in _DELIMITERS:
        with contextlib.suppress(InputError):
            if any(columns.roles_of(cells) for _, cells in _rows(head, delimiter)):
                return delimiter, []
    for delimiter in ";\t,|":
        for cells in itertools.islice((cells for _, cells in _rows(head, delimiter) if cells[0][:1] != "#"), 1):
            if cells[0] in creatures and len(cells) > 1 and not any(cells[3:]):
                return delimiter, [CREATURE, STARS, COUNT] if any(cells[2:]) else [CREATURE, STARS]
    raise InputError(
        "no heading row with the columns 'creature' and 'stars' and perhaps 'count', "
        "or else 'creature', '0 stars', '1 star' and '2 stars'"
    )


def parse_tally(text: str, table: VariantTable = ()) -> Tally:
    """Return the kills in a table with a row for each number of stars, or a column for each."""
    creatures, lines = Creatures(table), io.StringIO(f"{text}\n").readlines()
    delimiter, roles = _layout(lines[:_HEAD_LINES], creatures)
    reader = _TallyReader(creatures, delimiter, roles)
    for line, cells in _rows([*lines, _END], delimiter):
        try:
            if cells != [_END]:
                reader.read(cells)
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
    if reader.labels_may_be_counts and len(reader.tally) == reader.tally.total():  # Single kills repeat themselves.
        raise InputError(
            "each row counts as one kill, but has a number after its stars; head that column 'count' if so"
        )
    return reader.tally


def read_tally(path: files.PathLike, table: VariantTable = ()) -> Tally:
    """Return the kills in a CSV file, by creature and stars."""
    text = read_text(path, MAX_FILE_BYTES)
    try:
        return parse_tally(text, table)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
