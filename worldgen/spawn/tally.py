"""Reading a player's own count of kills, as a spreadsheet saves it. Runs without numba."""

import contextlib
import csv
import functools
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import fold, quote
from worldgen.game.tables.spawns import CREATURE, all_entries, find_creature

MAX_FILE_BYTES = 5_000_000
MAX_COUNT = 100_000_000

Tally = Counter[tuple[str, int]]  # Kills by creature and stars.

_HEADINGS = {
    "creature": ("creature", "creatures", "mob", "monster", "name"),
    "stars": ("stars", "star"),
    "count": ("count", "counts", "kills", "killed", "killcount", "amount", "quantity", "qty"),
}
_NumberedRow = tuple[int, list[str]]


@functools.lru_cache(maxsize=256)
def creature_stars(typed: str) -> tuple[str, int]:
    """Return a creature's display name, and the most stars with which the spawn lists give it."""
    known = {fold(entry.display_name) for entry in all_entries()}
    singulars = (fold(typed), fold(typed).removesuffix("s"), re.sub("ves$", "f", fold(typed)))
    entries = find_creature(next((name for name in singulars if name in known), typed))
    if entries[0].kind != CREATURE:
        raise InputError(f"{entries[0].display_name} is not a creature and has no stars")
    return entries[0].display_name, max((entry.star_range[1] for entry in entries if not entry.defect), default=0)


def _rows(text: str, delimiter: str) -> Iterator[_NumberedRow]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        for cells in reader:
            stripped = [cell.strip().strip("\ufeff\u200b") for cell in cells]
            if any(stripped) and not stripped[0].startswith("#"):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from None


def _heading_columns(line: int, cells: list[str]) -> dict[str, int]:
    """Return where a row names the columns, or nothing if it is no heading row."""
    folded = [fold(cell).strip("*:") for cell in cells]
    found = {field: [at for at, cell in enumerate(folded) if cell in words] for field, words in _HEADINGS.items()}
    if not (found["creature"] and found["stars"]):
        return {}
    for field, columns in found.items():
        exact = [at for at in columns if folded[at] == field]
        if len(exact or columns) > 1:
            raise InputError(f"line {line}: more than one column could be the {field}")
        found[field] = exact or columns
    return {field: columns[0] for field, columns in found.items() if columns}


def _check_spare_columns(rows: list[_NumberedRow], headings: list[str], columns: dict[str, int]) -> None:
    """Without a count column each row is one kill, so refuse numbers that may be counts under another name."""
    kinds = [tuple(fold(cells[at]) for at in columns.values() if at < len(cells)) for _, cells in rows]
    if "count" in columns or len(set(kinds)) < len(kinds):  # A list of single kills repeats itself.
        return
    for at, heading in enumerate(headings):
        if at not in columns.values() and any(at < len(cells) and cells[at].isdecimal() for _, cells in rows):
            raise InputError(
                f"column {at + 1} ({quote(heading)}) holds numbers; name it 'count' if it is one, or remove it"
            )


def _is_creature(cell: str) -> bool:
    with contextlib.suppress(InputError):
        return bool(creature_stars(cell))
    return False


def _head(text: str) -> str:
    return "\n".join(text.split("\n", 60)[:60])


def _layout(text: str) -> tuple[str, dict[str, int], int, int]:
    """Return the delimiter, the column of each field, the number of columns, and the line on which the data begin."""
    head = _head(text)
    for delimiter in ",;\t|":
        rows = list(_rows(head, delimiter))
        for position, (line, cells) in enumerate(rows):
            if columns := _heading_columns(line, cells):
                _check_spare_columns(rows[position + 1 :], cells, columns)
                return delimiter, columns, len(cells), line + 1
    for delimiter in ";\t,|":
        for line, cells in itertools.islice(_rows(head, delimiter), 1):  # Without headings, the data come first.
            if len(cells) in (2, 3) and _is_creature(cells[0]):
                return delimiter, dict(zip(_HEADINGS, range(len(cells)), strict=False)), len(cells), line
    raise InputError(
        "no heading row with the columns 'creature' and 'stars' and perhaps 'count', "
        "or else 'creature', '0 stars', '1 star' and '2 stars'"
    )


def _whole(cell: str, field: str) -> int:
    if field == "stars":
        cell = str(len(cell)) if re.fullmatch("[*★⭐]+", cell) else re.sub(r"(?i)\s*(stars?|[*★⭐])$", "", cell)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
        raise InputError(f"the {field} {quote(cell)} could be thousands or a fraction; write it without the separator")
    digits = re.fullmatch(r"\+?([0-9]{1,12})([.,]0+)?", re.sub(r"[\s'](?=[0-9]{3}\b)", "", cell))
    if not digits:
        advice = "" if cell else "; write 0"
        raise InputError(f"the {field} must be a whole number from 0 up, not {quote(cell)}{advice}")
    return int(digits[1])


def checked_kill(creature: str, stars: int) -> tuple[str, int]:
    """Return a kill under its creature's display name, if the spawn lists can give it."""
    name, most = creature_stars(creature)
    if not 0 <= stars <= most:
        noun = "star" if stars == 1 else "stars"
        raise InputError(f"{name} cannot have {stars} {noun}; the spawn lists give it at most {most}")
    return name, stars


def _star_columns(cells: list[str]) -> dict[int, int]:
    """Return the stars of each column, if a row has headings such as `0 stars`, `1 star` and `2 stars`."""
    words = {"no": "0", "zero": "0", "one": "1", "two": "2"}
    headings = (re.sub(r"^(no|zero|one|two)", lambda word: words[word[1]], fold(cell)) for cell in cells)
    matches = {at: re.fullmatch(r"([0-9])(stars?|[*★⭐])|([*★⭐]{1,2})", text) for at, text in enumerate(headings)}
    columns = {at: int(match[1] or len(match[3])) for at, match in matches.items() if match}
    return columns if len(columns) > 1 and 0 in columns.values() else {}


def _wide_rows(text: str) -> Iterator[tuple[int, dict[str, str]]] | None:
    """Read a table with a row for each creature and a column for each number of stars, if it is one."""
    for delimiter in ",;\t|":
        for heading_line, headings in _rows(_head(text), delimiter):
            if columns := _star_columns(headings):
                named = [at for at, cell in enumerate(headings) if fold(cell) in _HEADINGS["creature"]]
                name_at = named[0] if named else max(min(columns) - 1, 0)
                rows = ((line, cells + [""] * len(headings)) for line, cells in _rows(text, delimiter))
                return (
                    (line, {"creature": cells[name_at], "stars": str(stars), "count": cells[at]})
                    for line, cells in rows
                    if line > heading_line and not (_star_columns(cells) or _is_sum(cells[name_at]))
                    for at, stars in columns.items()
                    if cells[at] not in ("", "0", "-")
                )
    return None


def _is_sum(cell: str) -> bool:
    return fold(cell).rstrip(":") in ("total", "sum", "grandtotal")


def _long_rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Read a table with the columns creature, stars and, optionally, count."""
    delimiter, columns, width, first_line = _layout(text)
    for line, cells in _rows(text, delimiter):
        row = {field: cells[at] if at < len(cells) else "" for field, at in columns.items()}
        if (
            line < first_line
            or _is_sum(cells[0])
            or _is_sum(row["creature"])
            or _heading_columns(line, cells) == columns
        ):
            continue
        if any(cells[width:]):
            raise InputError(f"line {line}: it has more than the {width} columns of the first row")
        yield line, row


def parse_tally(text: str) -> Tally:
    """Return the kills in a table of either shape."""
    tally: Tally = Counter()
    total = 0
    for line, row in _wide_rows(text) or _long_rows(text):
        try:
            count = _whole(row.get("count", "1"), "count")
            tally[checked_kill(row["creature"], _whole(row["stars"], "stars"))] += count
            total += count
            if total > MAX_COUNT:
                raise InputError(f"the tally passes the limit of {MAX_COUNT:,} kills")
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
    return +tally


def read_tally(path: files.PathLike) -> Tally:
    """Return the kills in a CSV file, by creature and stars."""
    text = files.read_text(path, MAX_FILE_BYTES)
    try:
        return parse_tally(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
