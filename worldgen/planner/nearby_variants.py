"""Which variants lie near a point."""

import math
from dataclasses import dataclass

import numpy as np

from worldgen.context.known_world import KnownWorld
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M
from worldgen.game.positions import direction_of
from worldgen.game.tables.spawns import added_creatures


@dataclass(frozen=True)
class NearbyVariant:
    """A placement as seen from a point."""

    variant: str
    sector: int
    distance_m: float  # To the sector's edge, or 0 inside the sector.
    direction: str | None  # None inside the sector.
    star_multiplier: float
    creatures: tuple[str, ...]  # The creatures that the variant adds.


def variants_near(known: KnownWorld, x: float, z: float) -> tuple[NearbyVariant, ...]:
    """Return all known placements, the nearest first."""
    stages, found = known.stages, []
    creatures = {variant.name: added_creatures(variant) for variant in stages.table}
    for number, (rows, columns) in known.variant_cells.items():
        # The game's look-up gives each cell the square north-east of its sample point.
        east, north = (np.clip(along, AXIS_M[k], AXIS_M[k] + CELL_M) - along for along, k in ((x, columns), (z, rows)))
        nearest = np.hypot(east, north).argmin()
        distance_m = round(math.hypot(east[nearest], north[nearest]), 1)
        direction = direction_of(east[nearest], north[nearest])
        for variant in stages.variants_by_sector[number]:
            nearby = NearbyVariant(
                variant=variant.name,
                sector=number,
                distance_m=distance_m,
                direction=direction if distance_m else None,
                star_multiplier=variant.star_multiplier,
                creatures=creatures[variant.name],
            )
            found.append(nearby)
    return tuple(sorted(found, key=lambda nearby: nearby.distance_m))
