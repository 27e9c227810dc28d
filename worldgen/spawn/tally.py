"""Reading a player's own count of kills, as a spreadsheet saves it.

Every cell of a data row is used, or stands in a column that is plainly notes, or is the reason for a refusal.
"""

import functools
import re
from collections import Counter

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import normalised, short_repr
from worldgen.base.table_reader import TOTAL_ROW, Column, Row, TableReader, read_table_text
from worldgen.game import catalogue
from worldgen.game.tables import spawns
from worldgen.game.tables.variants import VariantTable

MAX_FILE_BYTES = 5_000_000  # The file of a tally.
MAX_COUNT = 100_000_000  # Kills in a tally.

Tally = Counter[tuple[str, int]]  # Kills by creature and stars.

# A column that is a number holds the count of kills with that many stars.
CREATURE, STARS, COUNT = "creature", "stars", "count"
TOTAL = "_total"  # The sum of a row's counts, or of all so far.
LABEL, NOTES = "_label", "_notes"  # Plainly no kills. A label is often a number, and notes are usually words.
ROW_NUMBER, UNKNOWN = "_row number", "_unknown"

_WORDS = {
    CREATURE: "creature creatures mob monster name",
    STARS: "stars star",
    COUNT: "count counts kills killed killcount amount quantity qty number tally",
    TOTAL: "total sum",
    LABEL: "label day date time when run trip session id index row line x y z sector zone seed share percent %",
    NOTES: "note notes comment comments remark remarks place location where biome variant world player weapon",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_ROW_NUMBER_WORDS = ("", "#", "no", "no.", "nr", "nr.", "number")
_SPELT_OUT = {"no": 0, "zero": 0, "one": 1, "two": 2}
_HEADINGS = "'creature', 'stars' and perhaps 'count', or else 'creature', '0 stars', '1 star' and '2 stars'"
_DATE_TIME_OR_SHARE = re.compile(
    r"(?i)[0-9]+([-/.])[0-9]+\1[0-9][-0-9:.t+z apm]*|[0-9]+:[0-9]{2}[0-9: apm]*|[0-9.,]+ ?%"
    r"|[0-9]*[ .-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-0-9 .,:]*"
)
_THOUSANDS = re.compile(r"(^|,)[1-9][0-9]?,[0-9]{3}(,|$)")  # As two cells.


def _role(heading: str) -> Column:
    word = re.sub(r"\((kills|count)\)$", "", normalised(heading))
    if word.startswith(("2", "two")):  # `2+ stars` is as good as two, but `1+ stars` is not one.
        word = word.replace("+", "")
    if stars := re.fullmatch(r"([0-9]|no|zero|one|two)(?:stars?|[*★⭐])|([*★⭐]{1,2})", word):
        return len(stars[2]) if stars[2] else int(_SPELT_OUT.get(stars[1], stars[1]))
    return _ROLES.get(word.strip("*:#"), UNKNOWN)


def _roles_of(headings: list[str]) -> tuple[Column, ...]:
    """Return the role of each column, or none if these cells are no heading row."""
    roles = [
        ROW_NUMBER if normalised(headings[0]) in _ROW_NUMBER_WORDS else _role(headings[0]),
        *map(_role, headings[1:]),
    ]
    by_stars = [index for index, role in enumerate(roles) if isinstance(role, int)]
    if len(by_stars) > 1 and 0 in roles:
        roles = [TOTAL if role == COUNT else UNKNOWN if role == STARS else role for role in roles]
        if CREATURE not in roles and by_stars[0]:
            roles[by_stars[0] - 1] = CREATURE
    elif STARS in roles:
        roles = [UNKNOWN if isinstance(role, int) or (role == TOTAL and COUNT not in roles) else role for role in roles]
    else:
        return ()
    # Beside a column named `creature`, one named `name` is something else.
    named = {normalised(heading) for heading in headings} & {CREATURE, COUNT}
    roles = [UNKNOWN if r in named and normalised(h) != r else r for r, h in zip(roles, headings, strict=True)]
    return tuple(roles) if CREATURE in roles else ()


def checked_kill(typed: str, stars: int, table: VariantTable) -> tuple[str, int]:
    """Return a kill under its creature's display name, if the spawn lists can give it."""
    entries = catalogue.resolve_creature(typed, table)
    if entries[0].kind != spawns.CREATURE:
        raise InputError(f"{entries[0].display_name} is not a creature and has no stars")
    if stars > spawns.most_stars(entries):
        raise InputError(spawns.star_limit_text(entries[0].display_name, spawns.most_stars(entries)))
    return entries[0].display_name, stars


def _whole(cell: str, field: str) -> int:
    if field == STARS:
        cell = str(len(cell)) if re.fullmatch("[*★⭐]+", cell) else re.sub(r"(?i)\s?(stars?|[*★⭐])$", "", cell)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
        raise InputError(
            f"the {field} {short_repr(cell)} could be thousands or a fraction; write it without the separator"
        )
    digits = re.fullmatch(r"\+?([0-9]{1,12})([.,]0+)?\s*", re.sub(r"[\s'](?=[0-9]{3}\b)", "", cell))
    if not digits:
        advice = "" if cell else "; write 0"
        raise InputError(f"the {field} must be a whole number from 0 up, not {short_repr(cell)}{advice}")
    return int(digits[1])


class _TallyReader(TableReader):
    def __init__(self, table: VariantTable) -> None:
        self.tally: Tally = Counter()
        self.labels_may_be_counts = False
        self._creatures = catalogue.creature_spellings(table)
        self._kill = functools.cache(functools.partial(checked_kill, table=table))
        self._sums, self._since_total = Counter[Column](), Counter[Column]()  # To check rows of totals.

    def columns_of(self, cells: list[str]) -> tuple[Column, ...]:
        return () if any(normalised(cell) in self._creatures for cell in cells) else _roles_of(cells)

    def holds_data(self, row: Row) -> bool:
        return normalised(row.get(CREATURE, "")).lstrip("#") in self._creatures and sum(map(bool, row.values())) > 1

    def add(self, cells: list[str]) -> None:
        if self.has_heading and not self.columns:
            if any(normalised(cell) in self._creatures for cell in cells) and any(
                cell[:1].isdecimal() for cell in cells
            ):
                raise InputError("these look like kills, but they come before the heading row")
            return
        if not self.columns and (normalised(cells[0]) not in self._creatures or any(cells[3:])):
            raise InputError(f"no heading row names the columns {_HEADINGS}")
        self.columns = self.columns or (CREATURE, STARS, COUNT)[: 3 if any(cells[2:]) else 2]
        row = dict(zip(self.columns, cells, strict=False))
        if any(map(TOTAL_ROW.fullmatch, (cells[0], row.get(CREATURE, "")))):
            self._check_totals(row)
            return
        for index, cell in enumerate(cells[: len(self.columns)]):
            if cell and self._may_be_kills(cells, index):
                raise InputError(
                    f"{short_repr(cell)} in column {index + 1} may be kills, and would not be read; "
                    "head its column 'count' or such as '2 stars' if so, and else 'label'"
                )
        self._add_kills(row)

    def _check_totals(self, row: Row) -> None:
        """Each number must be the sum of its column or of all kills: in the whole file, or since the last total."""
        if self.holds_data(row):
            raise InputError("this is a total of one creature, which may repeat the rows above it; remove it")
        for column, cell in row.items():
            if (column in (STARS, COUNT, TOTAL) or isinstance(column, int)) and cell[:1].isdecimal():
                sums = [part[summed] for part in (self._sums, self._since_total) for summed in (column, COUNT)]
                if _whole(cell, "total") not in sums:
                    raise InputError(f"the total is {cell}, but the rows above it add up to {sums[0] or sums[1]}")
        self._since_total.clear()

    def _may_be_kills(self, cells: list[str], index: int) -> bool:
        """Return whether a cell of a column that is not read may hold kills all the same."""
        column, cell = self.columns[index], cells[index]
        if column == UNKNOWN:
            looks_counted = re.search(r"[0-9★⭐]|^[I|/*]+$", cell) and not _DATE_TIME_OR_SHARE.fullmatch(cell)
            return bool(looks_counted) or normalised(cell) in self._creatures
        if column not in (ROW_NUMBER, NOTES, LABEL) or not re.fullmatch(r"[0-9]+(\.0*)?", cell):
            return False
        if counted := [index for index, other in enumerate(self.columns) if other == COUNT or isinstance(other, int)]:
            # A comma in `1,600` pushes the last count into the notes, or a label's empty cell past the end.
            pushed = self.delimiter == "," and (column == NOTES or len(cells) > len(self.columns))
            return pushed and bool(_THOUSANDS.search(",".join(cells[counted[0] : index + 1])))
        self.labels_may_be_counts |= index > self.columns.index(STARS)  # Each row is one kill.
        return column == NOTES or (column == ROW_NUMBER and float(cell) - self.rows_read not in (0, 1))

    def _add_kills(self, row: Row) -> None:
        counts: dict[Column, int] = {n: _whole(c, COUNT) for n, c in row.items() if isinstance(n, int) and c.strip("-")}
        if STARS in self.columns and any(row.get(column) for column in (CREATURE, STARS, COUNT)):
            count = _whole(row.get(COUNT, ""), COUNT) if COUNT in self.columns else 1
            counts[_whole(row.get(STARS, ""), STARS)] = count
        kills = sum(counts.values())
        if row.get(TOTAL) and _whole(row[TOTAL], "total") not in (kills, self._sums[COUNT] + kills):
            raise InputError(f"the total is {row[TOTAL]}, but the row adds up to {kills}")
        if counts or row.get(CREATURE):
            self._kill(row.get(CREATURE, ""), 0)
        self.tally.update({self._kill(row[CREATURE], int(stars)): count for stars, count in counts.items() if count})
        for sums in (self._sums, self._since_total):
            sums.update(counts | {COUNT: kills, STARS: sum(map(int, counts))})
        if self._sums[COUNT] > MAX_COUNT:
            raise InputError(f"the tally passes the limit of {MAX_COUNT:,} kills")


def parse_tally(text: str, table: VariantTable = ()) -> Tally:
    """Return the kills in a table with a row for each number of stars, or a column for each."""
    reader = _TallyReader(table)
    reader.read(text)
    if reader.labels_may_be_counts and len(reader.tally) == reader.tally.total():  # Single kills repeat themselves.
        raise InputError("each row counts as one kill, but has a number after its stars; head it 'count' if it is one")
    return reader.tally


def read_tally(path: files.PathLike, table: VariantTable = ()) -> Tally:
    """Return the kills in a CSV file, by creature and stars."""
    text = read_table_text(path, MAX_FILE_BYTES)
    try:
        return parse_tally(text, table)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
