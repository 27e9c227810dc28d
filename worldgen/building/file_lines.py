"""Telling a `.blueprint` file's headers from its rows, of which a sign's can take several lines.

Source: the code of PlanBuild and Infinity Hammer.
"""

from collections.abc import Iterator
from typing import NamedTuple

from worldgen.building import ground_record
from worldgen.building.blueprint_fields import INFO, ends_typed_text, info_and_tail, is_piece_row, is_sign

CONTACT = "homesteadterraincontact"
SECTIONS = {"pieces", "terrain", "height", "terrainheight", "snappoints", "paint", "terrainpaint"}
HEADERS = {"name", "creator", "description", "category", "center", "coordinates", "rotation", "homesteadversion"}
KEYWORDS = {*SECTIONS, *HEADERS, CONTACT, *ground_record.KEYWORDS}


class FileRow(NamedTuple):
    """A header or a row, with the numbers of its first and its last line."""

    line: int
    last_line: int
    text: str


def keyword_of(line: str) -> str | None:
    """Return what follows the `#` that starts a line, up to any colon and in lower case."""
    head = line.partition(":")[0].strip(' \t;"\ufeff')
    return head[1:].strip().lower() if head.startswith("#") else None


def is_blank(line: str) -> bool:
    """Return whether a line holds nothing, or only the separators that a spreadsheet leaves."""
    return not line.strip(" \t;\ufeff\xa0")


def _is_unfinished_sign(row: str) -> bool:
    is_sign_row = is_sign(row.partition(";")[0]) and row.count(";") >= INFO and is_piece_row(row)
    return is_sign_row and not info_and_tail(row)[1]


def _end_of_sign(lines: list[str], start: int) -> int:
    """Return the index of the last line of a sign's row, whose text may hold any line but a piece row.

    The row ends with its scale. In a file without scales, it ends before the next piece or known header.
    """
    end, is_closed = start, lines[start].rstrip("; ").endswith('"')  # PlanBuild puts a whole text in quotes.
    for index in range(start + 1, len(lines)):
        if is_piece_row(lines[index]):
            break
        if ends_typed_text(lines[index]):
            return index
        is_closed = is_closed or keyword_of(lines[index]) in KEYWORDS
        if not (is_closed or is_blank(lines[index])):
            end = index
    return end


def rows_of(lines: list[str]) -> Iterator[FileRow]:
    """Yield a file's lines, with those of each sign joined."""
    start = 0
    while start < len(lines):
        end = _end_of_sign(lines, start) if _is_unfinished_sign(lines[start].strip()) else start
        yield FileRow(start + 1, end + 1, "\n".join(lines[start : end + 1]).strip())
        start = end + 1
