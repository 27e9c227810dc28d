"""How locations level and smooth the ground around them."""

import functools
from typing import NamedTuple

from worldgen.base import datafiles


class GroundModifier(NamedTuple):
    """One levelling, followed by one smoothing. A radius of None switches that step off."""

    at: tuple[float, float, float]  # From the location's origin.
    level_offset: float
    level_radius: float | None
    square: bool  # Of the levelling.
    smooth_radius: float | None
    power: float | None
    order: int
    floats: bool  # The location's origin lies at sea level, and not on the ground.


@functools.cache
def seeded_modifiers() -> dict[str, list[GroundModifier]]:
    """Return, by location prefab, the modifiers whose place follows from the seed.

    The seed does not decide which way most types face, so of those only the modifiers at the origin are known.
    """
    data = datafiles.read_json("shaping.json")
    return {
        prefab: [
            GroundModifier(**row, floats=prefab in data["floating"])
            for row in rows or ()
            if prefab in data["never_turned"] or row["at"][0] == row["at"][2] == 0
        ]
        for prefab, rows in data["locations"].items()
    }
