"""Copying a `.blueprint` file with pieces added, so that both mods load the copy and put it in the same place."""

import re
from collections.abc import Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.text import text_of
from worldgen.building import ground_record
from worldgen.building.blueprint_fields import is_number, number_fields, number_in
from worldgen.building.file_lines import is_blank
from worldgen.building.layout import quaternions_of, rotation_matrices
from worldgen.building.model import Piece, Source
from worldgen.building.row_writing import loadable_row, piece_row

_SECTION_LINES = {
    "pieces": "#Pieces",
    "terrain": "#Terrain",
    "snappoints": "#SnapPoints",
}  # PlanBuild matches them exactly.
_MARK = "\ufeff"


def _hammer_centre(pieces: Sequence[Piece], centre_prefab: str) -> Array:
    """Return the point of a blueprint that Infinity Hammer restores to its `#Coordinates`."""
    for piece in pieces:
        if piece.prefab == centre_prefab:
            return np.array(piece.position)
    positions = np.array([piece.position for piece in pieces])
    x, _, z = (positions.min(0, initial=0) + positions.max(0, initial=0)) / 2
    return np.array([x, positions[:, 1].min(), z])


def _triple(value: str) -> list[float] | None:
    fields = value.split(",")
    return list(map(number_in, fields)) if len(fields) == 3 and all(map(is_number, fields)) else None


def _moved_coordinates(values: dict[str, str], before: Sequence[Piece], after: Sequence[Piece]) -> str | None:
    """Return the header that keeps a building in place, if added pieces move its centre. `values` are its headers'."""
    centre_prefab, place = values.get("center", ""), _triple(values.get("coordinates", ""))
    shift = _hammer_centre(after, centre_prefab) - _hammer_centre(before, centre_prefab)
    if place is None or not shift.any():
        return None
    about_y, about_x, about_z = _triple(values.get("rotation", "")) or (0, 0, 0)
    east, up, north = rotation_matrices(quaternions_of(np.array([[about_x, about_y, about_z]], float)))[0] @ shift
    return f"#Coordinates:{number_fields(np.add(place, (east, north, up)).tolist(), ',')}"


def copied_bytes(source: Source, pieces: Sequence[Piece], name: str | None, record: Sequence[str]) -> bytes:
    """Return a file again, with any pieces that follow its own, another `#Name` if one is given, and a new record."""
    # Bytes that are not UTF-8 pass through, unless they are UTF-16, which holds zeros, or the new name is UTF-8.
    is_converted = b"\0" in source.content or not (name or "").isascii()
    content = text_of(source.content, "the blueprint").encode() if is_converted else source.content
    text, ending = content.decode(errors="surrogateescape"), "\r\n" if b"\r\n" in content else "\n"
    lines = dict(enumerate(re.split(r"\r\n?|\n", text.removeprefix(_MARK)), 1))
    count = len(source.last_lines)
    values = {keyword: lines[line].partition(":")[2].strip(' \t;"') for line, keyword in source.headers.items()}
    changed = _SECTION_LINES | {
        "name": name and f"#Name:{name}",
        "coordinates": _moved_coordinates(values, pieces[:count], pieces),
    }
    for line, keyword in source.headers.items():
        lines[line] = changed.get(keyword) or lines[line]
        if keyword in ground_record.KEYWORDS:
            del lines[line]
    for piece, last_line in zip(pieces, source.last_lines, strict=False):
        following = [lines.pop(line) for line in range(piece.line + 1, last_line + 1)]
        lines[piece.line] = loadable_row("\n".join([lines[piece.line], *following]), piece)
    lines[pieces[count - 1].line] += "".join(ending + piece_row(piece) for piece in pieces[count:])
    in_grid = False  # There, a row of empty cells counts.
    for line, row in lines.items():
        in_grid = source.headers[line].endswith(("height", "paint")) if line in source.headers else in_grid
        lines[line] = "" if is_blank(row) and not in_grid else row
    copy = ending.join(lines.values())
    if record:
        copy = ending.join([copy.removesuffix(ending), *record, ""])
    return (_MARK * text.startswith(_MARK) + copy).encode(errors="surrogateescape")
