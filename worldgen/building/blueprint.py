"""Reading PlanBuild's `.blueprint` and BuildShare's `.vbuild` files. Runs without numba.

Source of the formats: the code of PlanBuild and Infinity Hammer.
"""

import math
import os
import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from worldgen.base import datafiles, files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_BLUEPRINT_BYTES, MAX_GROUND_HINTS, MAX_PIECE_DISTANCE_M
from worldgen.base.names import quote
from worldgen.building.model import Building, FileHints, Levelling, Piece, check_piece_count, checked_numbers
from worldgen.building.saved_values import marks_of

EXAMPLE = "example"

_PIECES, _TERRAIN, _HEIGHTS, _IGNORED = range(4)
_SECTIONS = {
    "pieces": _PIECES,
    "terrain": _TERRAIN,
    "height": _HEIGHTS,
    "terrainheight": _HEIGHTS,
    **dict.fromkeys(("snappoints", "paint", "terrainpaint"), _IGNORED),
}
_PIECE_ROW = "name;category;x;y;z;qx;qy;qz;qw"
_VBUILD_ROW = "name qx qy qz qw x y z"
_NAMELESS = r"Multiple \(\d+\)"  # What Infinity Hammer calls any selection.
_MAX_LINES = 1_000_000


def _number(text: str, empty: float = 0.0) -> float:
    """Old files have decimal commas. The mods never group thousands, so a comma is not ambiguous."""
    plain = text.strip().strip('"').replace(",", ".").replace("−", "-")
    try:
        value = float(plain) if plain else empty
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or "_" in plain:
        raise InputError(f"{quote(text)} is not a finite number")
    return value


def _fields(row: str, form: str, separator: str) -> list[str]:
    """Return a row's first 15 fields, with empty ones for those that may be left out."""
    fields, needed = row.split(separator, 15), form.count(separator) + 1
    if len(fields) < needed:
        raise InputError(f"the row has {len(fields)} of the {needed} fields {form}")
    return fields + [""] * (15 - len(fields))


def _prefab(name: str) -> str:
    return name.partition("(")[0].strip().strip('"')


def _point(fields: list[str]) -> tuple[float, float, float]:
    return checked_numbers([_number(text) for text in fields], 3, "the position", MAX_PIECE_DISTANCE_M)


class _Reader:
    """Collects a file's rows."""

    def __init__(self, name: str) -> None:
        self.name, self.hints, self._section = name, FileHints(), _PIECES
        self.pieces: list[Piece] = []
        self._grid: list[float] = []
        self._saved_at_y = 0.0

    def _add(self, line: int, name: str, numbers: list[str], scale: list[str], data: str, chance: str) -> None:
        x, y, z, qx, qy, qz, qw = map(_number, numbers)
        sx, sy, sz = (_number(text, 1.0) for text in scale)
        marks = marks_of(data.strip())
        self.pieces.append(Piece(_prefab(name), (x, y, z), (qx, qy, qz, qw), (sx, sy, sz), line=line, **marks))
        self.hints.by_chance += _number(chance, 1.0) < 1

    def vbuild_row(self, line: int, row: str) -> None:
        """An empty field is 0, so runs of spaces count."""
        if not row.startswith("#"):
            fields = _fields(row, _VBUILD_ROW, " ")
            name, rotation, position, (data, chance) = fields[0], fields[1:5], fields[5:8], fields[8:10]
            self._add(line, name, position + rotation, scale=[""] * 3, data=data, chance=chance)

    def blueprint_row(self, line: int, row: str) -> None:
        """A file starts in the pieces section."""
        row = row.strip()
        if row.lstrip('"').startswith("#"):
            self._header(row.lstrip('"')[1:])
        elif self._section == _PIECES:
            fields = _fields(row, _PIECE_ROW, ";")
            self._add(
                line, name=fields[0], numbers=fields[2:9], scale=fields[10:13], data=fields[13], chance=fields[14]
            )
        elif self._section == _TERRAIN:
            self._terrain_row(row)
        elif row[0].isalpha() and row.count(";") >= _PIECE_ROW.count(";"):
            self.hints.stray_prefabs.append(_prefab(row.partition(";")[0]))
        elif self._section == _HEIGHTS:
            self._grid += [_number(cell) for cell in row.split(";") if cell.strip()]
        if len(self.hints.levellings) + len(self.hints.ground_points) > MAX_GROUND_HINTS:
            raise InputError(f"more than the limit of {MAX_GROUND_HINTS:,} terrain rows")

    def _header(self, text: str) -> None:
        word, _, value = text.partition(":")
        word = word.strip(' ;"').lower()
        self._section = _SECTIONS.get(word, self._section)
        if word == "name" and not re.fullmatch(_NAMELESS, value.strip()):
            self.name = value.strip().rstrip(";") or self.name
        elif word == "homesteadterraincontact":
            self.hints.ground_points.append(_point(_fields(value, "x;y;z", ";")[:3]))
        elif word in ("coordinates", "terrainheight") and (x_z_y := value.partition(";")[0]).count(",") == 2:
            self._saved_at_y = _number(x_z_y.rpartition(",")[2])

    def _terrain_row(self, row: str) -> None:
        shape, *fields = _fields(row, "shape;x;y;z;radius", ";")
        if shape.lower() in ("circle", "square"):
            patch = Levelling(
                is_square=shape.lower() == "square",
                centre=_point(fields[:3]),
                radius_m=_number(fields[3]),
                turn_deg=_number(fields[4]),
            )
            self.hints.levellings.append(patch)
        elif row.count(";") >= _PIECE_ROW.count(";"):
            self.hints.stray_prefabs.append(_prefab(shape))
        else:
            raise InputError(f"a terrain row's shape is circle or square, not {quote(shape)}")

    def building(self) -> Building:
        """Return all that was read."""
        if self._grid:  # Its heights may be the blueprint's or the world's.
            middle = statistics.median(self._grid)
            self.hints.grid_levels = [middle, middle - self._saved_at_y]
        return Building(self.pieces, self.name, _hints=self.hints)


def _rows(text: str) -> Iterator[tuple[int, str]]:
    return ((line, row) for line, row in enumerate(text.split("\n"), 1) if row.strip(" \t;\ufeff\xa0"))


def parse_blueprint(text: str, name: str, *, vbuild: bool) -> Building:
    """Return the building that a file's text describes."""
    if text.count("\n") > _MAX_LINES:
        raise InputError(f"more than the limit of {_MAX_LINES:,} lines")
    check_piece_count(sum(row[0].isalpha() for _, row in _rows(text)))  # Refuse before parsing, which is slow.
    reader = _Reader(name)
    for line, row in _rows(text):
        try:
            (reader.vbuild_row if vbuild else reader.blueprint_row)(line, row)
            check_piece_count(len(reader.pieces))
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
    return reader.building()


def read_blueprint(path: files.PathLike) -> Building:
    """Read a `.blueprint` or `.vbuild` file. `"example"` is the house that comes with worldgen."""
    if path == EXAMPLE and not os.path.isfile(path):  # noqa: PTH113
        return parse_blueprint(datafiles.read_bytes("examples/longhouse.blueprint").decode(), EXAMPLE, vbuild=False)
    suffix = Path(path).suffix.lower()
    if suffix in (".png", ".jpg", ".jpeg"):
        raise InputError(f"{path} is a picture; give the .blueprint or .vbuild file that it belongs to")
    text = files.read_text(path, MAX_BLUEPRINT_BYTES)
    vbuild = suffix == ".vbuild" or (suffix != ".blueprint" and ";" not in text)
    try:
        return parse_blueprint(text, Path(path).stem, vbuild=vbuild)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
