"""Writing a `.blueprint` that PlanBuild reads."""

import codecs
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from worldgen.base import files
from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_GROUND_HINTS
from worldgen.base.names import printable
from worldgen.building.blueprint import SUFFIX
from worldgen.building.ground import Ground, heights_at
from worldgen.building.index import extents
from worldgen.building.layout import layout_of
from worldgen.building.model import Building, Piece, Source, checked_building, hints_of
from worldgen.game.tables.pieces import Vector

_HEADER = ("#Name:{}", "#Creator:", '#Description:""', "#Category:Blueprints", "#Pieces")
FIRST_LINE = len(_HEADER) + 1
_LOW_M = 2.0


def _numbers(values: Sequence[float]) -> str:
    return ";".join(f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".") for value in values)


def _row(piece: Piece, origin: Vector = (0, 0, 0)) -> str:
    """Return a row of 13 fields. Its info is always empty, so nothing that a player typed is in it."""
    if not piece.prefab.isprintable() or ";" in piece.prefab or piece.prefab.startswith("#"):
        raise InputError(f"the prefab name on line {piece.line} cannot stand in a blueprint")
    placed = _numbers([*np.subtract(piece.position, origin).tolist(), *np.array(piece.rotation).tolist()])
    return f'{piece.prefab};Building;{placed};"";{_numbers(piece.scale)}'


def _with_more_rows(source: Source, added: Sequence[Piece]) -> bytes:
    content = source.content
    if not added:
        return content
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16").encode()
    lines, ending = content.splitlines(keepends=True), b"\r\n" if b"\r\n" in content else b"\n"
    last = lines[source.last_line - 1].rstrip(b"\r\n")
    lines[source.last_line - 1] = b"".join(row + ending for row in (last, *(_row(piece).encode() for piece in added)))
    return b"".join(lines)


def _ground_points(building: Building, ground: Ground) -> Array:
    """Return points of the ground under a base's low pieces. A rock or a tree that holds one counts as ground."""
    layout = layout_of(building)
    parts = layout.parts[layout.parts["box_count"] > 0]
    boxes = layout.boxes[parts["first_box"]]
    points, reach_m = boxes["centre"].copy(), extents(boxes)[:, 1]
    ground_m, bottoms_m = heights_at(ground, points[:, 0], points[:, 2]), points[:, 1] - reach_m
    points[:, 1] = np.where(parts["anchored"], np.maximum(bottoms_m, ground_m), ground_m)
    points = np.unique(points[bottoms_m - points[:, 1] < _LOW_M].round(3), axis=0)
    return points[:: len(points) // MAX_GROUND_HINTS + 1]


def as_written(building: Building) -> Building:
    """Return a building whose pieces have the lines that they will have in its `.blueprint`."""
    if hints_of(building).source:
        return building
    pieces = (replace(piece, line=line) for line, piece in enumerate(building.pieces, FIRST_LINE))
    return Building(pieces, building.name, _hints=hints_of(building))


def blueprint_bytes(building: Building, stem: str) -> bytes:
    """Return what `write_blueprint` writes to a file of some name."""
    hints = hints_of(checked_building(building))
    if hints.source:
        return _with_more_rows(hints.source, building.pieces[hints.source.pieces :])
    origin, contacts = (0.0, 0.0, 0.0), []
    if hints.saved:  # Where in the world a base stands is its owner's business.
        x, z = np.round(hints.saved.middle).tolist()
        origin = x, float(np.floor(min(piece.position[1] for piece in building.pieces))), z
        points = (_ground_points(building, hints.saved.ground) - origin).round(3).tolist()
        contacts = [f"#HomesteadTerrainContact:{_numbers(point)}" for point in points]
    header = "\n".join(_HEADER).format(printable(stem if hints.saved else building.name))
    return "\n".join([header, *(_row(piece, origin) for piece in building.pieces), *contacts, ""]).encode()


def write_blueprint(building: Building, path: files.PathLike) -> None:
    """Write a building as a `.blueprint`, whole or not at all.

    One that was read from such a file keeps all its lines, and added pieces follow the last piece. A base of a save is
    moved to the origin, takes the file's name, and holds only its pieces' places and the ground under them.
    The format has no place for `anchored`.
    """
    if Path(path).suffix.lower() != SUFFIX:
        raise InputError(f"cannot write {path}: the name must end in {SUFFIX}")
    files.write_whole(Path(path), blueprint_bytes(building, Path(path).stem))
