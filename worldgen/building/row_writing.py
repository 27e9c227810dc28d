"""Piece rows that both PlanBuild and Infinity Hammer load. Runs without numba.

PlanBuild needs ten fields on one line, and takes any more for a whole scale.
"""

import json
import re
from typing import cast

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.building.blueprint_fields import info_and_tail, number_fields
from worldgen.building.model import Piece
from worldgen.building.saved_values import data_field
from worldgen.game.tables.pieces import Quaternion

_NUMBER = r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?"
_PLAIN_ROW = re.compile(rf'[^\s;"][^;\n]*;[^;\n]*(?:;(?:{_NUMBER})?){{7}};[^;\n]*(?:(?:;{_NUMBER}){{3}}(?:;[^\n]*)?)?')


def piece_row(piece: Piece, category: str = "Building", info: str = '""') -> str:
    """Return a row of 13 fields, or more for a piece with data or a chance."""
    data = data_field(piece)
    if not piece.prefab.isprintable() or ";" in piece.prefab or piece.prefab.startswith("#"):
        raise InputError(f"the prefab name {short_repr(piece.prefab)} cannot stand in a blueprint")
    if not data.isprintable() or ";" in data:
        raise InputError(f"the data {short_repr(data)} cannot stand in a blueprint")
    placed = number_fields((*piece.position, *cast(Quaternion, piece.rotation)))
    more = [data, number_fields([piece.chance])] if piece.chance < 1 else [data] if data else []
    return ";".join([piece.prefab, category, placed, info, number_fields(piece.scale), *more])


def loadable_row(row: str, piece: Piece) -> str:
    """Return the row from which a piece was read, written afresh if a mod could not load it."""
    info = info_and_tail(row)[0]
    is_typed = ";" in info or "\n" in info
    if _PLAIN_ROW.fullmatch(row) and not is_typed:
        return row
    if is_typed:
        text = info if info[0] == info[-1] == '"' and "\n" not in info else json.dumps(info, ensure_ascii=False)
        info = text.replace(";", "\\u003b")
    return piece_row(piece, row.split(";", 2)[1].strip('"'), info if info.strip('"') else '""')
