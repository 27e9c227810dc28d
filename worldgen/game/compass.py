"""Compass headings, in degrees clockwise from north, which is +z."""

import math

from worldgen.base.checks import checked_float

DEFAULT_VIEW_DEG = 35.0  # The heading of the camera that looks at a building.
_DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def direction_name(heading_deg: float) -> str:
    """Return the nearest of the eight directions."""
    return _DIRECTIONS[round(heading_deg / 45) % 8]


def direction_of(east_m: float, north_m: float) -> str:
    """Return the direction in which an offset points."""
    return direction_name(math.degrees(math.atan2(east_m, north_m)))


def checked_view(heading_deg: object) -> float:
    return checked_float(heading_deg, "the view", -360, 360, " degrees")
