"""How locations level and smooth the ground around them."""

import functools
from typing import NamedTuple

from worldgen.base.datafiles import shared_json

MAX_DUG_M = 8.0  # How far players can raise or lower the ground.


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
def location_modifiers() -> dict[str, list[GroundModifier]]:
    """Return the modifiers by location prefab. Those of a type that is laid out from rooms are unknown."""
    return {
        prefab: [GroundModifier(**row, floats=prefab in shared_json("shaping.json")["floating"]) for row in rows or ()]
        for prefab, rows in shared_json("shaping.json")["locations"].items()
    }


@functools.cache
def seeded_modifiers() -> dict[str, list[GroundModifier]]:
    """Return the modifiers whose place follows from the seed.

    The seed does not decide which way most types face, so of those only the modifiers at the origin are known.
    """
    never_turned = shared_json("shaping.json")["never_turned"]
    return {
        prefab: [modifier for modifier in modifiers if prefab in never_turned or modifier.at[0] == modifier.at[2] == 0]
        for prefab, modifiers in location_modifiers().items()
    }


def old_tool_modifiers() -> dict[str, GroundModifier]:
    """Return, by prefab, what a stroke of a hoe or a pickaxe did while each was an object of its own."""
    rows = shared_json("shaping.json")["old_tools"]
    return {prefab: GroundModifier(**row, floats=False) for prefab, row in rows.items()}
