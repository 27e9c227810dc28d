"""Reading PlanBuild's `.blueprint` and BuildShare's `.vbuild` files.

Source of the formats: the code of PlanBuild and Infinity Hammer.
"""

import math
import os
import re
import zlib
from collections import Counter
from pathlib import Path

from worldgen.base import datafiles, files
from worldgen.base.errors import InputError
from worldgen.base.files import text_of
from worldgen.base.limits import MAX_BLUEPRINT_BYTES, MAX_GRID_CELLS, MAX_GROUND_HINTS, MAX_PIECE_DISTANCE_M
from worldgen.base.names import counted, short_repr
from worldgen.base.warning_log import warn
from worldgen.building import ground_record
from worldgen.building.blueprint_fields import (
    INFO,
    PIECE_ROW,
    TERRAIN_SHAPES,
    fields_of,
    info_and_tail,
    is_piece_row,
    number_in,
    point_in,
    prefab_in,
)
from worldgen.building.file_lines import CONTACT, HEADERS, SECTIONS, FileRow, is_blank, keyword_of, rows_of
from worldgen.building.model import Building, FileHints, GroundGrid, Levelling, Piece, Source, check_piece_count
from worldgen.building.saved_values import marks_of

EXAMPLE = "example"
SUFFIX = ".blueprint"

_GRIDS = ("height", "terrainheight")
# What else begins with # is a section if it is one word, or words and a colon. Anything else is a comment.
_SECTION_LINE = r'[A-Za-z][\w-]*[;" ]*|[A-Za-z][\w -]*:.*'
_VBUILD_ROW = "name qx qy qz qw x y z"
_NAMELESS = r"Multiple \(\d+\)"  # What Infinity Hammer calls any selection.
_DEFAULT_SMOOTH = 0.3  # PlanBuild's default.
_MAX_LINES = 1_000_000
_MAX_WARNINGS = 10
_MAX_STEM = 60


def _piece(line: int, name: str, numbers: list[str], tail: list[str]) -> Piece:
    """Return the piece with a position and a rotation, and then any of a scale, data and a chance."""
    x, y, z, qx, qy, qz, qw = map(number_in, numbers)
    sx, sy, sz, data, chance = [*tail, "", "", "", "", ""][:5]
    return Piece(
        prefab_in(name),
        (x, y, z),
        (qx, qy, qz, qw),
        (number_in(sx, 1.0), number_in(sy, 1.0), number_in(sz, 1.0)),
        line=line,
        chance=min(max(number_in(chance, 1.0), 0.0), 1.0),
        data=data.strip(' "'),
        **marks_of(data.strip(' "')),
    )


class _GridReader:
    """Collects the rows of Infinity Hammer's ground grid, whose header is `x,z,y;rotation;spacing`."""

    def __init__(self, header: str) -> None:
        middle, turn, step, *padding = [*header.split(";"), "", ""]
        x, z, y = point_in(middle.split(",")) if middle.strip() else (0.0, 0.0, 0.0)
        self._grid, self._width = GroundGrid((x, y, z), number_in(turn), number_in(step, 1.0), []), 0
        if not 0.1 <= self._grid.step_m <= 100:
            raise InputError(f"a ground grid's spacing must be from 0.1 to 100 m, not {short_repr(step)}")
        self._padded = len(padding) > 2  # As a spreadsheet pads every line. Otherwise an empty cell counts.

    def add(self, row: str) -> None:
        """Take the next row to the north."""
        cells = (row.rstrip("; ") if self._padded else row).split(";", MAX_GRID_CELLS)
        self._width = max(self._width, len(cells))
        if self._width * (len(self._grid.rows) + 1) > MAX_GRID_CELLS:
            raise InputError(f"the ground grid has more than the limit of {MAX_GRID_CELLS:,} cells")
        heights = [number_in(cell) if cell.strip() else math.nan for cell in cells]
        if any(abs(height) > MAX_PIECE_DISTANCE_M for height in heights):
            raise InputError(f"a height of the ground grid is past the limit of {MAX_PIECE_DISTANCE_M:,}")
        self._grid.rows.append(heights)

    def grid(self, saved_at_y: float) -> GroundGrid | None:
        """Return the grid, if it has any height. An old one has no middle, and takes the height of the blueprint."""
        if all(math.isnan(height) for row in self._grid.rows for height in row):
            return None
        x, y, z = self._grid.middle
        return self._grid._replace(middle=(x, y or saved_at_y, z))


class _Reader:
    def __init__(self, name: str, has_pieces_line: bool) -> None:
        self.pieces: list[Piece] = []
        self._name, self.hints, self._has_pieces_line = name, FileHints(), has_pieces_line
        self._section = "pieces"  # A known section's keyword, or an unknown one's line.
        self._grid, self._record = _GridReader(""), ground_record.RecordReader(self.hints)
        self._last_lines, self._headers = list[int](), dict[int, str]()
        self._skipped = Counter[str]()  # The rows of each unknown section.
        self._saved_at_y = 0.0

    def vbuild_row(self, row: FileRow) -> None:
        """An empty field is 0, so runs of spaces count."""
        if not (row.text.startswith("#") or is_blank(row.text)):
            fields = fields_of(row.text, _VBUILD_ROW, " ")
            self.pieces.append(_piece(row.line, fields[0], fields[5:8] + fields[1:5], ["", "", "", *fields[8:10]]))

    def blueprint_row(self, row: FileRow) -> None:
        """A file starts in the pieces section."""
        text = row.text
        if (keyword := keyword_of(text)) is not None:
            self._headers[row.line] = keyword
            self._header(keyword, text.partition("#")[2])
        elif self._section in _GRIDS and (";" in text or not is_blank(text)) and not is_piece_row(text):
            self._grid.add(text)  # A row of empty cells counts.
        elif is_blank(text):
            return
        elif self._section == "pieces":
            fields = fields_of(text, PIECE_ROW, ";")
            self.pieces.append(_piece(row.line, fields[0], fields[2:INFO], info_and_tail(text)[1]))
            self._last_lines.append(row.last_line)
        elif self._section == "terrain" and (
            text.strip('"').lower().startswith(TERRAIN_SHAPES) or not is_piece_row(text)
        ):
            self._terrain_row(text)
        else:
            self._skipped[self._section] += self._section not in SECTIONS
            if is_piece_row(text):
                self.hints.skipped.append((prefab_in(text.partition(";")[0]), "listed outside #Pieces"))
        if len(self.hints.levellings) + len(self.hints.ground_points) > MAX_GROUND_HINTS:
            raise InputError(f"more than the limit of {MAX_GROUND_HINTS:,} terrain rows")

    def _header(self, keyword: str, text: str) -> None:
        typed, _, value = text.partition(":")
        if keyword in _GRIDS and (middle := value.partition(";")[0].strip()) and middle.count(",") != 2:
            self._section = f"#{text}"  # Some other layout.
        elif keyword in SECTIONS:
            self._section = keyword
            if keyword in _GRIDS:
                self._grid = _GridReader(value.strip().strip('"'))
        elif keyword == "name" and not re.fullmatch(_NAMELESS, value.strip()):
            self._name = value.strip().rstrip(";") or self._name
        elif keyword == "coordinates" and value.count(",") == 2:
            self._saved_at_y = number_in(value.rstrip('; "').rpartition(",")[2])
        elif keyword == CONTACT:
            self.hints.ground_points.append(point_in(fields_of(value, "x;y;z", ";")[:3]))
        elif keyword in ground_record.KEYWORDS:
            self._record.add(keyword, value)
        elif keyword not in HEADERS and re.fullmatch(_SECTION_LINE, text) and (self._has_pieces_line or self.pieces):
            self._section = "#" + typed.strip(' ;"')

    def _terrain_row(self, row: str) -> None:
        typed, x, y, z, radius, turn, smooth, *_ = fields_of(row, "shape;x;y;z;radius", ";")
        if (shape := typed.strip(' "').lower()) not in TERRAIN_SHAPES:
            raise InputError(f"a terrain row's shape is circle or square, not {short_repr(typed)}")
        patch = Levelling(
            is_square=shape == "square",
            centre=point_in([x, y, z]),
            radius_m=number_in(radius),
            turn_deg=number_in(turn),
            smooth=number_in(smooth) if row.count(";") >= 6 else _DEFAULT_SMOOTH,
        )
        self.hints.levellings.append(patch)

    def building(self, content: bytes | None) -> Building:
        hints = self.hints
        skipped = [(name, count) for name, count in self._skipped.items() if count][:_MAX_WARNINGS]
        hints.warnings = [
            f"skipped {counted(n, 'row')} of the unknown section {short_repr(name)} (a comment starts with '# ')"
            for name, n in skipped
        ]
        if not self.pieces and skipped:
            raise InputError(f"the building has no pieces; {hints.warnings[0]}")
        hints.grid = self._grid.grid(self._saved_at_y)
        hints.source = None if content is None else Source(content, self._last_lines, self._headers)
        return Building(self._record.anchored(self.pieces), self._name, hints=hints)


def parse_blueprint(text: str, name: str, *, vbuild: bool, content: bytes | None = None) -> Building:
    """Return the building that a file's text describes. `content` is the file itself, if it is to be copied."""
    if text.count("\n") > _MAX_LINES:
        raise InputError(f"more than the limit of {_MAX_LINES:,} lines")
    lines = text.split("\n")
    check_piece_count(sum(line[:1].isalpha() for line in lines))  # Refuse before parsing, which is slow.
    reader = _Reader(name, has_pieces_line=bool(re.search(r'(?im)^[ \t"]*#pieces\b', text)))
    for row in (FileRow(number, number, line) for number, line in enumerate(lines, 1)) if vbuild else rows_of(lines):
        try:
            (reader.vbuild_row if vbuild else reader.blueprint_row)(row)
            check_piece_count(len(reader.pieces))
        except InputError as error:
            raise InputError(f"line {row.line}: {error}") from None
    return reader.building(None if vbuild else content)


def _is_vbuild(path: files.PathLike) -> bool:
    """Return whether a file's name makes it a `.vbuild`, as `hut.vbuild.txt` does. Refuse pictures and archives."""
    name = Path(Path(path).name.lower())
    files.refuse_archive(path)
    if name.suffix in (".png", ".jpg", ".jpeg"):
        raise InputError(f"{path} is a picture; give the .blueprint or .vbuild file that it belongs to")
    return name.suffix != SUFFIX and ".vbuild" in name.suffixes


def building_in(content: bytes, path: files.PathLike) -> Building:
    """Return the building in a file's bytes. The path only names it, and tells its format."""
    vbuild, text = _is_vbuild(path), text_of(content, path)
    try:
        return parse_blueprint(text, Path(path).stem, vbuild=vbuild, content=content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def example_bytes() -> bytes:
    return datafiles.read_bytes("examples/longhouse.blueprint")


def read_blueprint(path: files.PathLike) -> Building:
    """Read a `.blueprint` or `.vbuild` file, and log its warnings. `"example"` is worldgen's own house."""
    is_example = path == EXAMPLE and not os.path.isfile(path)  # noqa: PTH113
    building = building_in(example_bytes() if is_example else files.read_bytes(path, MAX_BLUEPRINT_BYTES), path)
    warn(*(f"{path}: {warning}" for warning in building.warnings))
    return building


def safe_stem(text: str) -> str:
    return re.sub(r"[^\w-]+", "_", text)[:_MAX_STEM]


def mended_stem(building: Building, file_stem: str) -> str:
    """Return the name of a repaired copy. A base's differs by world and by base, but does not give its place away."""
    if saved := building.hints.saved:
        world = safe_stem(f"{saved.world_name}_") if saved.world_name else ""
        return f"mended_{world}base_{zlib.crc32(building.name.encode()) & 0xFFFF:04x}"
    return f"mended_{safe_stem(file_stem)}"
