"""Positions and directions in the world, and how people type a position."""

import math
import re
from typing import TypeAlias

from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COORDINATE_M
from worldgen.base.names import short_repr

Position: TypeAlias = tuple[float, float]  # Metres: x east, z north.

_FIGURE = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)"
DEFAULT_VIEW_DEG = 35.0  # The heading of the camera that looks at a building.
_DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def parse_metres(text: str) -> float:
    """Return the number that a text holds. It may have a decimal comma, unless that could separate thousands."""
    if re.fullmatch(r"[-+]?[0-9]{1,2},[0-9]{3}", text):
        raise InputError(f"{short_repr(text)} could mean thousands or decimals; leave out the comma, or use a point")
    try:
        metres = float(text.replace(",", "."))
    except ValueError:
        raise InputError(f"{short_repr(text)} is not a number of metres") from None
    return checked_float(metres, "a number of metres", -MAX_COORDINATE_M, MAX_COORDINATE_M)


def parse_position(text: str) -> Position | None:
    """Return x and z, or None if a text is no position at all. Two figures are x and z, unless they are labelled."""
    plain = re.sub(r"[()\[\]]", " ", text.lower().replace("−", "-").replace("–", "-"))
    if not re.fullmatch(r"[-+0-9xyzm.,;:=/\s]*", plain) or not re.search("[0-9]", plain):
        return None
    figures = re.sub(r"[xyzm;:=/]|,(?![0-9])", " ", plain).split()
    if len(figures) == 1:
        figures = figures[0].split(",")
    axes = "".join(re.findall("[xyz]", plain))
    if len(figures) != 2 or axes not in ("", "xz", "zx") or not all(re.fullmatch(_FIGURE, text) for text in figures):
        raise InputError(f"{short_repr(text)} is not a position; give x and z, without the height, as in -1308 -2100")
    first, second = map(parse_metres, figures)
    return (second, first) if axes == "zx" else (first, second)


def direction_name(heading_deg: float) -> str:
    """Return the nearest of the eight directions."""
    return _DIRECTIONS[round(heading_deg / 45) % 8]


def direction_of(east_m: float, north_m: float) -> str:
    """Return the direction in which an offset points."""
    return direction_name(math.degrees(math.atan2(east_m, north_m)))


def checked_view(heading_deg: object) -> float:
    return checked_float(heading_deg, "the view", -360, 360, " degrees")
