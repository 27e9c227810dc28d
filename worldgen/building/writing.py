"""Writing a `.blueprint` that PlanBuild and Infinity Hammer load, and that records its ground."""

import math
from dataclasses import replace
from pathlib import Path

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.names import printable
from worldgen.building.blueprint import SUFFIX, building_in
from worldgen.building.choose_ground import FILE_SOURCES, ChosenGround, moved_record, record_of, saved_footing
from worldgen.building.copying import copied_bytes
from worldgen.building.ground_record import record_lines
from worldgen.building.layout import layout_of
from worldgen.building.model import Building, FileHints, checked_building
from worldgen.building.row_writing import piece_row

_HEADER = ("#Name:{}", "#Creator:", '#Description:""', "#Category:Blueprints", "#Pieces")
FIRST_LINE = len(_HEADER) + 1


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
    record = list(record_lines(hints, building.pieces))
    if hints.source:
        return copied_bytes(hints.source, building.pieces, name, record)
    return "\n".join(["\n".join(_HEADER).format(name or ""), *map(piece_row, building.pieces), *record, ""]).encode()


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
