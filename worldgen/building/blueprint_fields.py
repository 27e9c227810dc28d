"""The fields of a blueprint's rows.

Source: the code of PlanBuild and Infinity Hammer.
"""

import math
from collections.abc import Iterable

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PIECE_DISTANCE_M, MAX_PIECE_SCALE
from worldgen.base.names import short_repr
from worldgen.building.model import checked_numbers
from worldgen.game.tables.pieces import piece_types

PIECE_ROW = "name;category;x;y;z;qx;qy;qz;qw"
INFO = PIECE_ROW.count(";") + 1  # The place of the field after those, which the scale, the data and the chance follow.
TERRAIN_SHAPES = ("circle", "square")
_MAX_FIELDS = 15
_MOSTLY = 5  # Of a row's seven numbers.
_MAX_TYPED = 200  # Semicolons in a sign's text.


def _value(text: str, empty: float) -> float:
    """Old files have decimal commas. The mods never group thousands, so a comma is not ambiguous."""
    plain = text.strip().strip('"').replace(",", ".").replace("−", "-")
    try:
        return math.nan if "_" in plain else float(plain) if plain else empty
    except ValueError:
        return math.nan


def is_number(text: str, empty: float = math.nan) -> bool:
    """Return whether a field holds a finite number."""
    return math.isfinite(_value(text, empty))


def number_in(text: str, empty: float = 0.0) -> float:
    if not math.isfinite(value := _value(text, empty)):
        raise InputError(f"{short_repr(text)} is not a finite number")
    return value


def point_in(fields: list[str]) -> tuple[float, float, float]:
    return checked_numbers([number_in(text) for text in fields], 3, "the position", MAX_PIECE_DISTANCE_M)


def number_fields(values: Iterable[float], separator: str = ";") -> str:
    """Return numbers as they are written, to six decimals."""
    return separator.join(f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".") for value in values)


def fields_of(row: str, form: str, separator: str) -> list[str]:
    """Return a row's first 15 fields, with empty ones for those that may be left out."""
    fields, needed = row.split(separator, _MAX_FIELDS), form.count(separator) + 1
    if len(fields) < needed:
        raise InputError(f"the row has {len(fields)} of the {needed} fields {form}")
    return fields + [""] * (_MAX_FIELDS - len(fields))


def prefab_in(name: str) -> str:
    return name.partition("(")[0].strip().strip('"')


def is_piece_row(row: str) -> bool:
    """Return whether a line is meant as a piece, even a damaged one."""
    name, *rest = row.split(";", INFO)
    if prefab_in(name) in piece_types() and rest and not _is_tail(rest):
        return True  # Otherwise it is the last line of a sign that reads "bed".
    return (
        len(rest) >= INFO - 1
        and name.lstrip('"_')[:1].isalpha()
        and sum(is_number(text, 0) for text in rest[1 : INFO - 1]) >= _MOSTLY
    )


def is_sign(prefab: str) -> bool:
    """Return whether a piece can hold several lines of text."""
    return "sign" in prefab.lower()


def _is_scale(fields: list[str], empty: float) -> bool:
    return len(fields) >= 3 and all(abs(_value(text, empty)) <= MAX_PIECE_SCALE for text in fields[:3])


def _is_tail(fields: list[str], empty: float = math.nan) -> bool:
    """Return whether some fields can be a scale, then data, which is no number, then a chance."""
    data, chance = [*fields[3:5], "", ""][:2]
    return _is_scale(fields, empty) and not is_number(data) and is_number(chance, 1) and not "".join(fields[5:]).strip()


def _typed_tail(fields: list[str]) -> list[str] | None:
    """Return the fields that follow a player's text, given all that follow its first `;`."""
    if not "".join(fields).strip():
        return None
    tails = (fields[start:] for start in range(len(fields)) if _is_tail(fields[start:], math.nan if start else 1))
    return next(tails, fields if _is_scale(fields, math.nan) else None)


def ends_typed_text(line: str) -> bool:
    """Return whether a line is the last of a sign's text, with the scale after it. No row of a section looks so."""
    text, *fields = line.split(";", _MAX_TYPED)
    is_ground_row = is_number(text, 0) or text.lower() in TERRAIN_SHAPES
    return not is_ground_row and _is_scale(_typed_tail(fields) or [], math.nan)


def info_and_tail(row: str) -> tuple[str, list[str]]:
    """Return a piece row's info, and its scale, data and chance. The second is empty if the row ends in typed text.

    Infinity Hammer writes the `;` in a player's text as it is, which shifts the fields after it.
    """
    fields = row.split(";", _MAX_TYPED)
    prefab, info, tail = prefab_in(fields[0]), "".join(fields[INFO : INFO + 1]), fields[INFO + 1 :]
    if _holds_typed_text(prefab, info) and ((shifted := _typed_tail(tail)) or is_sign(prefab)):
        tail = shifted or []
        info = ";".join(fields[INFO : len(fields) - len(tail)])
    return (info, tail[:5]) if tail else (info.rstrip(";\n "), [])


def _holds_typed_text(prefab: str, info: str) -> bool:
    """Return whether a row's info may be a sign's text, a portal's tag, an animal's name or a mod's text."""
    return is_sign(prefab) or "portal" in prefab or (prefab not in piece_types() and bool(info.strip(' "')))
