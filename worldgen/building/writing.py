"""Writing a `.blueprint` that PlanBuild reads."""

import codecs
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_GROUND_HINTS
from worldgen.base.names import printable
from worldgen.building.blueprint import SUFFIX
from worldgen.building.ground import TOUCHING, heights_at
from worldgen.building.index import extents
from worldgen.building.model import Building, Piece, Source, checked_building, hints_of
from worldgen.building.structure import Structure
from worldgen.game.tables.pieces import Vector

_HEADER = ("#Name:{}", "#Creator:", '#Description:""', "#Category:Blueprints", "#Pieces")
FIRST_LINE = len(_HEADER) + 1


def _numbers(values: Sequence[float]) -> str:
    return ";".join(f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".") for value in values)


def _row(piece: Piece, origin: Vector = (0, 0, 0)) -> str:
    """Return a row of 13 fields. Its info is always empty, so nothing that a player typed is in it."""
    if not piece.prefab.isprintable() or ";" in piece.prefab or piece.prefab.startswith("#"):
        raise InputError(f"the prefab name on line {piece.line} cannot stand in a blueprint")
    placed = _numbers([*np.subtract(piece.position, origin).tolist(), *np.array(piece.rotation).tolist()])
    return f'{piece.prefab};Building;{placed};"";{_numbers(piece.scale)}'


def _with_more_rows(source: Source, added: Sequence[Piece]) -> bytes:
    if not added:
        return source.content
    lines = files.decoded(source.content, "the blueprint").split("\n")
    lines[source.last_line : source.last_line] = map(_row, added)
    is_utf16 = source.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return ("\r\n" if is_utf16 or b"\r\n" in source.content else "\n").join(lines).encode()


def _ground_contacts(building: Building) -> list[Vector]:
    """Return a point under each piece of a base that meets the ground, a rock or a tree."""
    structure = Structure.of(building, None)
    parts, boxes = structure.layout.parts, structure.layout.boxes
    first = boxes[parts["first_box"][((structure.lies == TOUCHING) | parts["anchored"]) & (parts["box_count"] > 0)]]
    (x, y, z), reach_m = first["centre"].T, extents(first)[:, 1]
    heights_m = np.clip(heights_at(structure.footing.ground, x, z), y - reach_m, y + reach_m)
    points = np.column_stack([x, heights_m, z])[:: len(x) // MAX_GROUND_HINTS + 1]
    return [(x, y, z) for x, y, z in points.tolist()]


def _content(building: Building, stem: str) -> bytes:
    hints = hints_of(checked_building(building))
    if hints.source:
        return _with_more_rows(hints.source, building.pieces[hints.source.pieces :])
    origin, contacts = (0.0, 0.0, 0.0), []
    if hints.saved:  # Where in the world a base stands is its owner's business.
        x, z = np.round(hints.saved.middle).tolist()
        origin = x, float(np.floor(min(piece.position[1] for piece in building.pieces))), z
        points = (np.subtract(point, origin).round(3).tolist() for point in _ground_contacts(building))
        contacts = [f"#HomesteadTerrainContact:{_numbers(point)}" for point in points]
    header = "\n".join(_HEADER).format(printable(stem if hints.saved else building.name))
    return "\n".join([header, *(_row(piece, origin) for piece in building.pieces), *contacts, ""]).encode()


def write_blueprint(building: Building, path: files.PathLike) -> None:
    """Write a building as a `.blueprint`, whole or not at all.

    One that was read from such a file keeps all its lines, and added pieces follow the last piece. A base of a save is
    moved to the origin, takes the file's name, and holds only its pieces' places and where they meet the ground.
    """
    if Path(path).suffix.lower() != SUFFIX:
        raise InputError(f"cannot write {path}: the name must end in {SUFFIX}")
    files.write_whole(Path(path), _content(building, Path(path).stem))
