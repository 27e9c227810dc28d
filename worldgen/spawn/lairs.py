"""The locations in which a creature lives, such as Troll Caves."""

import math
from dataclasses import dataclass

from worldgen.game.catalogue import resolve_creature, resolve_types
from worldgen.game.tables.resources import lairs
from worldgen.stages import Stages
from worldgen.stages.reach import reach_name


@dataclass(frozen=True)
class Lair:
    """A location in which a creature lives. How many it holds, and with what stars, is not known."""

    name: str
    prefab: str
    go_to: tuple[float, float]
    walkable: bool  # From the start temple, without swimming.
    reach: str  # `walk`, `swim` or `boat`.
    swim_m: int | None  # The widest swim on the way, if `reach` is `swim`.
    distance_m: float
    biome: str


def nearest_lairs(
    stages: Stages, creature: str, start: tuple[float, float], limit: int, *, on_foot: bool = False
) -> tuple[Lair, ...]:
    """Return the nearest locations in which a creature lives. With `on_foot`, only those on the start's landmass."""
    names = lairs().get(resolve_creature(creature, stages.table)[0].display_name)
    locations = stages.locations(resolve_types(names)) if names else ()
    found: list[Lair] = []
    for location in sorted(locations, key=lambda location: math.dist(start, (location.x, location.z))):
        position = location.x, location.z
        swim_m = stages.swim_m(*position)
        if swim_m == 0 or not on_foot:
            lair = Lair(
                name=location.name,
                prefab=location.prefab,
                go_to=position,
                walkable=swim_m == 0,
                reach=reach_name(swim_m),
                swim_m=swim_m or None,
                distance_m=math.dist(start, position),
                biome=stages.sector_at(*position).biome.display_name,
            )
            found.append(lair)
        if len(found) == limit:
            break
    return tuple(found)
