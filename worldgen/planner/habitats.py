"""Where each creature lives, from the spawn lists alone. It is far quicker than `hunt.py`, and rates nothing."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.game.positions import Position
from worldgen.game.tables.spawns import all_entries
from worldgen.spawn.lists import Spawn, describe_lists
from worldgen.variants.sector_cells import SectorCells

_LEAST_HA = 2.0  # A smaller area counts only if there is no larger one of its kind.
_OPEN_SEA_M = 10  # Deep.


class Habitat(NamedTuple):
    """The area of one biome and one set of variants that is nearest to the temple, and has an entry on its list."""

    spawn: Spawn
    ground: str  # Its variants, or else its biome.
    go_to: Position
    star_multiplier: float


def _distance_m(sector: SectorCells, start: Position) -> float:
    """Return about how far a sector is: to the nearest western end of its rows."""
    rows, columns = np.divmod(sector.run_starts, GRID_SIZE)
    return float(np.hypot(AXIS_M[columns] - start[0], AXIS_M[rows] - start[1]).min())


def _places(sectors: Sequence[SectorCells], start: Position, ring_m: tuple[float, float]) -> Iterator[Position]:
    """Yield a point in each of some sectors that lies within a ring around the world's centre, large sectors first."""
    nearest_m, farthest_m = ring_m[0], ring_m[1] or math.inf
    for least_ha in (_LEAST_HA, 0):
        for sector in (it for it in sectors if it.size_ha > least_ha and it.usable_ha > least_ha):
            if sector.biome != Biome.OCEAN and nearest_m <= math.hypot(*sector.go_to) <= farthest_m:
                yield sector.go_to
            elif sector.biome == Biome.OCEAN:
                x, z = sector.points_where(sector.in_world & (sector.heights_m < SEA_LEVEL_M - _OPEN_SEA_M))
                points = (x + 1j * z)[(nearest_m**2 <= x * x + z * z) & (x * x + z * z <= farthest_m**2)]
                if len(points):
                    nearest = complex(points[abs(points - complex(*start)).argmin()])
                    yield nearest.real, nearest.imag


def habitats(known: KnownWorld) -> Iterator[Habitat]:
    """Yield the known habitats of all creatures and fish, also of those that wait for a boss's death."""
    stages, start = known.stages, known.stages.start
    rings_m = {(entry.source, entry.name): entry.centre_distance_m for entry in all_entries(stages.table)}
    by_ground = defaultdict[tuple[Biome, tuple[str, ...]], list[SectorCells]](list)
    for sector in (it for it in stages.sectors if known.has_sector(it.number)):
        by_ground[sector.biome, known.variant_names(sector)].append(known.cells_of_sector(sector.number))
    for (biome, variants), sectors in by_ground.items():
        sectors.sort(key=lambda sector: _distance_m(sector, start))
        multiplier = float(stages.star_multipliers[sectors[0].number])
        lists = describe_lists(biome, stages.variants_of(sectors[0].number), known.settings, multiplier)
        places: dict[tuple[float, float], Position | None] = {}
        for spawn in (*lists.spawns, *lists.fish, *lists.locked):
            if (ring_m := rings_m[spawn.source, spawn.entry]) not in places:
                places[ring_m] = next(_places(sectors, start, ring_m), None)
            if place := places[ring_m]:
                yield Habitat(spawn, ", ".join(variants) or biome.display_name, place, multiplier)
