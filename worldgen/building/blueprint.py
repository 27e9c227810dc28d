"""Reading PlanBuild's `.blueprint` and BuildShare's `.vbuild` files. Runs without numba.

Source of the formats: the code of PlanBuild and Infinity Hammer.
"""

import logging
import os
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from worldgen.base import datafiles, files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_BLUEPRINT_BYTES, MAX_GROUND_HINTS
from worldgen.base.names import counted, quote
from worldgen.base.text import text_of
from worldgen.building.grid_rows import GridReader
from worldgen.building.model import (
    Building,
    FileHints,
    Levelling,
    Piece,
    Source,
    check_piece_count,
)
from worldgen.building.rows import (
    INFO,
    PIECE_ROW,
    fields_of,
    holds_typed_text,
    is_piece_row,
    is_sign,
    number_in,
    point_in,
    prefab_in,
    typed_tail,
)
from worldgen.building.saved_values import marks_of

EXAMPLE = "example"
SUFFIX = ".blueprint"

_PIECES, _TERRAIN, _HEIGHTS, _IGNORED, _UNKNOWN = range(5)
_SECTIONS = {
    "pieces": _PIECES,
    "terrain": _TERRAIN,
    "height": _HEIGHTS,
    "terrainheight": _HEIGHTS,
    **dict.fromkeys(("snappoints", "paint", "terrainpaint"), _IGNORED),
}
_CONTACT = "homesteadterraincontact"
_HEADERS = {"name", "creator", "description", "category", "center", "coordinates", "rotation", "homesteadversion"}
# What else begins with # is a section if it is one word, or words and a colon. Anything else is a comment.
_SECTION_LINE = r'[A-Za-z][\w-]*[;" ]*|[A-Za-z][\w -]*:.*'
_VBUILD_ROW = "name qx qy qz qw x y z"
_NAMELESS = r"Multiple \(\d+\)"  # What Infinity Hammer calls any selection.
_MAX_LINES = 1_000_000
_MOST_WARNINGS = 10
_log = logging.getLogger("worldgen")


def _word(header: str) -> str:
    return header.partition(":")[0].strip(' ;"').removeprefix("#").lower()


def _is_blank(row: str) -> bool:
    return not row.strip(" \t;\ufeff\xa0")


class _Reader:
    """Collects a file's rows."""

    def __init__(self, name: str, has_pieces_line: bool) -> None:
        self.name, self.hints, self._section = name, FileHints(), _PIECES
        self.pieces: list[Piece] = []
        self.last_line = 0
        self._has_pieces_line, self._grid = has_pieces_line, GridReader("")
        self._open_sign = False  # Whether the last piece's text may go on in the next line.
        self._skipped = Counter[str]()  # The rows of each unknown section.
        self._unknown, self._saved_at_y = "", 0.0

    def _add(self, line: int, name: str, numbers: list[str], tail: list[str]) -> None:
        x, y, z, qx, qy, qz, qw = map(number_in, numbers)
        self.pieces.append(self._with_tail(Piece(prefab_in(name), (x, y, z), (qx, qy, qz, qw), line=line), tail))
        self.last_line = line

    def _with_tail(self, piece: Piece, tail: list[str]) -> Piece:
        sx, sy, sz = (number_in(text, 1.0) for text in tail[:3])
        marks = marks_of(tail[3].strip())
        self.hints.by_chance += number_in(tail[4], 1.0) < 1
        return replace(piece, scale=(sx, sy, sz), **marks) if marks or not sx == sy == sz == 1 else piece

    def vbuild_row(self, line: int, row: str) -> None:
        """An empty field is 0, so runs of spaces count."""
        if not (row.startswith("#") or _is_blank(row)):
            fields = fields_of(row, _VBUILD_ROW, " ")
            self._add(line, fields[0], numbers=fields[5:8] + fields[1:5], tail=["", "", "", *fields[8:10]])

    def blueprint_row(self, line: int, row: str) -> None:
        """A file starts in the pieces section."""
        row = row.strip()
        if row.lstrip('"').startswith("#") and (":" in row or _word(row) in _SECTIONS or not self._open_sign):
            self._header(row.lstrip('"')[1:])
        elif self._section == _HEIGHTS and (";" in row or not _is_blank(row)) and not is_piece_row(row):
            self._grid.add(row)  # A row of empty cells counts.
        elif _is_blank(row):
            return
        elif self._section == _PIECES:
            self._piece_row(line, row)
        elif self._section == _TERRAIN:
            self._terrain_row(row)
        else:
            self._skipped[self._unknown] += self._section == _UNKNOWN
            if is_piece_row(row):
                self.hints.stray_prefabs.append(prefab_in(row.partition(";")[0]))
        if len(self.hints.levellings) + len(self.hints.ground_points) > MAX_GROUND_HINTS:
            raise InputError(f"more than the limit of {MAX_GROUND_HINTS:,} terrain rows")

    def _piece_row(self, line: int, row: str) -> None:
        if self._open_sign and not is_piece_row(row):
            self.last_line = line
            if tail := typed_tail(";" * INFO + row):
                self.pieces[-1], self._open_sign = self._with_tail(self.pieces[-1], tail), False
            return
        fields, prefab = fields_of(row, PIECE_ROW, ";"), prefab_in(row.partition(";")[0])
        tail, self._open_sign = fields[INFO + 1 : INFO + 6], False
        if holds_typed_text(prefab, fields[INFO]):
            shifted = typed_tail(row)
            self._open_sign = shifted is None and is_sign(prefab)
            tail = shifted or ([""] * 5 if self._open_sign else tail)
        self._add(line, prefab, numbers=fields[2:INFO], tail=tail)

    def _header(self, text: str) -> None:
        typed, _, value = text.partition(":")
        word = _word(text)
        if _SECTIONS.get(word) == _HEIGHTS and (middle := value.partition(";")[0].strip()) and middle.count(",") != 2:
            self._section, self._unknown = _UNKNOWN, f"#{text}"  # Some other layout.
        elif word in _SECTIONS:
            self._section, self._open_sign = _SECTIONS[word], False
            if self._section == _HEIGHTS:
                self._grid = GridReader(value.strip().strip('"'))
        elif word == "name" and not re.fullmatch(_NAMELESS, value.strip()):
            self.name = value.strip().rstrip(";") or self.name
        elif word == "coordinates" and value.count(",") == 2:
            self._saved_at_y = number_in(value.rstrip('; "').rpartition(",")[2])
        elif word == _CONTACT:
            self.hints.ground_points.append(point_in(fields_of(value, "x;y;z", ";")[:3]))
        elif word not in _HEADERS and re.fullmatch(_SECTION_LINE, text) and (self._has_pieces_line or self.pieces):
            self._section, self._unknown = _UNKNOWN, "#" + typed.strip(' ;"')

    def _terrain_row(self, row: str) -> None:
        shape, *fields = fields_of(row, "shape;x;y;z;radius", ";")
        if shape.lower() in ("circle", "square"):
            patch = Levelling(
                is_square=shape.lower() == "square",
                centre=point_in(fields[:3]),
                radius_m=number_in(fields[3]),
                turn_deg=number_in(fields[4]),
            )
            self.hints.levellings.append(patch)
        elif is_piece_row(row):
            self.hints.stray_prefabs.append(prefab_in(shape))
        else:
            raise InputError(f"a terrain row's shape is circle or square, not {quote(shape)}")

    def building(self, content: bytes | None) -> Building:
        """Return all that was read."""
        self.hints.grid = self._grid.grid(self._saved_at_y)
        self.hints.source = None if content is None else Source(content, len(self.pieces), self.last_line)
        skipped = [(name, count) for name, count in self._skipped.items() if count][:_MOST_WARNINGS]
        self.hints.warnings = [
            f"skipped {counted(n, 'row')} of the unknown section {quote(name)} (a comment starts with '# ')"
            for name, n in skipped
        ]
        if not self.pieces and skipped:
            raise InputError(f"the building has no pieces; {self.hints.warnings[0]}")
        return Building(self.pieces, self.name, _hints=self.hints)


def parse_blueprint(text: str, name: str, *, vbuild: bool, content: bytes | None = None) -> Building:
    """Return the building that a file's text describes. `content` is the file itself, if it is to be copied."""
    if text.count("\n") > _MAX_LINES:
        raise InputError(f"more than the limit of {_MAX_LINES:,} lines")
    rows = text.split("\n")
    check_piece_count(sum(row[:1].isalpha() for row in rows))  # Refuse before parsing, which is slow.
    reader = _Reader(name, has_pieces_line=bool(re.search(r'(?im)^[ \t"]*#pieces\b', text)))
    for line, row in enumerate(rows, 1):
        try:
            (reader.vbuild_row if vbuild else reader.blueprint_row)(line, row)
            check_piece_count(len(reader.pieces))
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
    return reader.building(None if vbuild else content)


def building_in(content: bytes, path: files.PathLike) -> Building:
    """Return the building in a file's bytes. The path only names it, and tells its format."""
    text, suffix = text_of(content, path), Path(path).suffix.lower()
    vbuild = suffix == ".vbuild" or (suffix != SUFFIX and ";" not in text)
    try:
        return parse_blueprint(text, Path(path).stem, vbuild=vbuild, content=content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def example_bytes() -> bytes:
    """Return the file of worldgen's own house."""
    return datafiles.read_bytes("examples/longhouse.blueprint")


def read_blueprint(path: files.PathLike) -> Building:
    """Read a `.blueprint` or `.vbuild` file, and log its warnings. `"example"` is worldgen's own house."""
    if Path(path).suffix.lower() in (".png", ".jpg", ".jpeg"):
        raise InputError(f"{path} is a picture; give the .blueprint or .vbuild file that it belongs to")
    is_example = path == EXAMPLE and not os.path.isfile(path)  # noqa: PTH113
    building = building_in(example_bytes() if is_example else files.read_bytes(path, MAX_BLUEPRINT_BYTES), path)
    for warning in building.warnings:
        _log.warning("%s: %s", path, warning)
    return building
