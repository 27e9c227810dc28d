"""Writing a `.blueprint` that PlanBuild and Infinity Hammer load, and that records its ground.

PlanBuild needs ten fields on one line, and takes any more for a whole scale.
"""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.files import text_of
from worldgen.base.names import printable, short_repr
from worldgen.building import ground_record
from worldgen.building.blueprint import SUFFIX, building_in
from worldgen.building.blueprint_fields import info_and_tail, is_number, number_fields, number_in
from worldgen.building.choose_ground import FILE_SOURCES, ChosenGround, moved_record, record_of, saved_footing
from worldgen.building.file_lines import is_blank
from worldgen.building.layout import layout_of, quaternions_of, rotation_matrices
from worldgen.building.model import Building, FileHints, Piece, Source, checked_building
from worldgen.building.saved_values import data_field
from worldgen.game.tables.pieces import Quaternion

_HEADER = ("#Name:{}", "#Creator:", '#Description:""', "#Category:Blueprints", "#Pieces")
FIRST_LINE = len(_HEADER) + 1
# PlanBuild matches these exactly.
_SECTION_LINES = {"pieces": "#Pieces", "terrain": "#Terrain", "snappoints": "#SnapPoints"}
_MARK = "\ufeff"
_NUMBER = r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?"
_PLAIN_ROW = re.compile(rf'[^\s;"][^;\n]*;[^;\n]*(?:;(?:{_NUMBER})?){{7}};[^;\n]*(?:(?:;{_NUMBER}){{3}}(?:;[^\n]*)?)?')


def _piece_row(piece: Piece, category: str = "Building", info: str = '""') -> str:
    """Return a row of 13 fields, or more for a piece with data or a chance."""
    data = data_field(piece)
    if not piece.prefab.isprintable() or ";" in piece.prefab or piece.prefab.startswith("#"):
        raise InputError(f"the prefab name {short_repr(piece.prefab)} cannot stand in a blueprint")
    if not data.isprintable() or ";" in data:
        raise InputError(f"the data {short_repr(data)} cannot stand in a blueprint")
    placed = number_fields((*piece.position, *cast(Quaternion, piece.rotation)))
    more = [data, number_fields([piece.chance])] if piece.chance < 1 else [data] if data else []
    return ";".join([piece.prefab, category, placed, info, number_fields(piece.scale), *more])


def _loadable_row(row: str, piece: Piece) -> str:
    """Return the row from which a piece was read, written afresh if a mod could not load it."""
    info = info_and_tail(row)[0]
    is_typed = ";" in info or "\n" in info
    if _PLAIN_ROW.fullmatch(row) and not is_typed:
        return row
    if is_typed:
        text = info if info[0] == info[-1] == '"' and "\n" not in info else json.dumps(info, ensure_ascii=False)
        info = text.replace(";", "\\u003b")
    return _piece_row(piece, row.split(";", 2)[1].strip('"'), info if info.strip('"') else '""')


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


def _copied_bytes(source: Source, pieces: Sequence[Piece], name: str | None, record: Sequence[str]) -> bytes:
    """Return a copy of a file, with the added pieces, another `#Name` if one is given, and a new ground record."""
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
        lines[piece.line] = _loadable_row("\n".join([lines[piece.line], *following]), piece)
    lines[pieces[count - 1].line] += "".join(ending + _piece_row(piece) for piece in pieces[count:])
    in_grid = False  # There, a row of empty cells counts.
    for line, row in lines.items():
        in_grid = source.headers[line].endswith(("height", "paint")) if line in source.headers else in_grid
        lines[line] = "" if is_blank(row) and not in_grid else row
    copy = ending.join(lines.values())
    if record:
        copy = ending.join([copy.removesuffix(ending), *record, ""])
    return (_MARK * text.startswith(_MARK) + copy).encode(errors="surrogateescape")


def _at_the_origin(base: Building) -> Building:
    """Return a base without its place in the world or its fuel. It moves by whole metres, as the ground's grid does."""
    hints = base.hints
    assert hints.saved
    (x, z), y = map(round, hints.saved.middle), math.floor(min(piece.position[1] for piece in base.pieces))
    record = hints.recorded or record_of(saved_footing(hints.saved, hints.saved.middle), layout_of(base))
    pieces = (
        replace(piece, position=(piece.position[0] - x, piece.position[1] - y, piece.position[2] - z), fuel=None)
        for piece in base.pieces
    )
    moved = FileHints(recorded=moved_record(record, (-x, -y, -z)), before_ashlands=hints.before_ashlands)
    return Building(pieces, hints=moved)


def blueprint_bytes(building: Building, stem: str | None) -> bytes:
    """Return what `write_blueprint` writes to a file of some name. Without one, a copy keeps its `#Name`."""
    building = _at_the_origin(building) if checked_building(building).hints.saved else building
    hints, name = building.hints, stem and printable(stem)
    record = list(ground_record.record_lines(hints, building.pieces))
    if hints.source:
        return _copied_bytes(hints.source, building.pieces, name, record)
    return "\n".join(["\n".join(_HEADER).format(name or ""), *map(_piece_row, building.pieces), *record, ""]).encode()


def as_written(building: Building, footing: ChosenGround) -> Building:
    """Return a building as it will be read back, once it is written for a ground. A base stays in the world's frame."""
    hints = building.hints
    # An old grid, in the world's heights, is placed by `#Coordinates`, which added pieces can change.
    can_move = hints.grid is not None and hints.grid.middle[1] != 0
    if footing.source not in FILE_SOURCES or footing.is_site or can_move:
        hints = replace(hints, recorded=record_of(footing, layout_of(building)))
    recorded = Building(building.pieces, building.name, hints=hints)
    if hints.saved:
        return recorded
    copy = building_in(blueprint_bytes(recorded, None), f"the copy{SUFFIX}")
    copy.name = building.name
    return copy


def write_blueprint(building: Building, path: files.PathLike, *, force: bool = False) -> None:
    """Write a building as a `.blueprint`, whole or not at all. Only with `force` may it replace one.

    The building takes the file's name, because Infinity Hammer opens the file that `#Name` names.
    One that was read from such a file keeps all that the file holds, and added pieces follow the last piece.
    A base of a save is moved to the origin, and holds only its pieces' places and the ground under them.
    """
    if Path(path).suffix.lower() != SUFFIX:
        raise InputError(f"cannot write {path}: the name must end in {SUFFIX}")
    files.write_atomic(Path(path), blueprint_bytes(building, Path(path).stem), force=force)
