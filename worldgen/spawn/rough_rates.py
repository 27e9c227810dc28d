"""The first step of a hunt: a rough rate for every zone of a world, from the 12 m grid."""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import WHOLE_BIOMES
from worldgen.game.coordinates import AXIS_M, checked_points
from worldgen.game.grid import CELL_M, SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import SpawnEntry
from worldgen.game.zones import ZONE_M, ZONE_REACH
from worldgen.spawn.lists import running_entries
from worldgen.spawn.rates import groups_per_hour, mean_group, ring_offsets, starred_share
from worldgen.spawn.zone import biomes_and_variants_of
from worldgen.stages import Stages
from worldgen.terrain.forest import FOREST_BELOW
from worldgen.terrain.points import forest_at
from worldgen.variants.cells import cell_of

_ROUGH_POINTS = 24
_APART_M = 300.0
_APART_IN_WHOLE_BIOMES_M = 1000.0


class RoughRates:
    """Rough rates for every zone in which a player can stand. A position is the complex number x + z i."""

    def __init__(
        self,
        stages: Stages,
        entries: list[SpawnEntry],
        settings: SpawnSettings,
        stars: int,
        afloat: set[bool],
        corners: Array,
        clear_cells: Array,
    ) -> None:
        """`afloat` holds True if spots on the water are wanted, and False if spots on land are.

        Only `clear_cells` count, and only zones whose four `corners` are known sectors.
        """
        self._stages, self._settings, self._stars = stages, settings, stars
        self._clear_cells = clear_cells
        corner_biomes = stages.sector_biomes[corners]
        self._median = (corner_biomes == corner_biomes[..., :1]).all(axis=-1)
        rows, columns = np.nonzero(
            (corner_biomes & sum({b.value for entry in entries for b in entry.biomes})).any(axis=-1)
            & (corners >= 0).all(axis=-1)
        )
        centres = (columns + 1j * rows - ZONE_REACH * (1 + 1j)) * ZONE_M
        found = [self._standing_spots(centres, on_water) for on_water in sorted(afloat)]
        self.spots = np.concatenate([spots[usable] for spots, usable in found])
        spot_corners = np.concatenate([corners[rows, columns][usable] for _, usable in found])

        corner_sets, set_of = np.unique(spot_corners, axis=0, return_inverse=True)
        lists = (biomes_and_variants_of(stages, sectors) for sectors in corner_sets.tolist())
        running = [set(map(id, running_entries(biomes, variants, settings))) for biomes, variants in lists]
        rates = np.zeros((2, len(self.spots)))
        self.homes = np.zeros(len(self.spots), np.int32)  # The sector in which a spot's creatures land.
        for entry in entries:
            runs = np.array([id(entry) in ids for ids in running], np.bool_)[set_of.ravel()]
            entry_rates, homes = self._rates(entry, self.spots[runs])
            self.homes[runs] = np.where(entry_rates > 0, homes, self.homes[runs])
            rates[:, runs] += np.outer([entry.by_day, entry.by_night], entry_rates)
        self.rates = rates.max(axis=0)

    def _standing_spots(self, centres: Array, afloat: bool) -> tuple[Array, Array]:
        """Return each zone's dry grid point nearest to its middle, and whether it has any."""
        steps = np.arange(-2, 3) * CELL_M
        offsets = np.array(sorted((steps + 1j * steps[:, None]).ravel(), key=abs)) + CELL_M / 2 * (1 + 1j)
        rows, columns = cell_of(centres.imag[:, None] + offsets.imag), cell_of(centres.real[:, None] + offsets.real)
        points = AXIS_M[columns] + 1j * AXIS_M[rows].astype(np.float64)
        usable = (self._stages.height_grid[rows, columns] >= SEA_LEVEL_M + 0.2) != afloat
        usable &= (abs(points) < WORLD_RADIUS_M - 500) & self._clear_cells[rows, columns]
        return points[np.arange(len(points)), usable.argmax(axis=1)], usable.any(axis=1)

    def _rates(self, entry: SpawnEntry, spots: Array) -> tuple[Array, Array]:
        stages, points = self._stages, spots[:, None] + ring_offsets(entry, _ROUGH_POINTS)
        rows, columns = cell_of(points.imag), cell_of(points.real)
        sectors, heights_m = stages.sector_grid[rows, columns], stages.height_grid[rows, columns]
        suits = (stages.sector_biomes[sectors] & entry.biomes.value != 0) & self._clear_cells[rows, columns]
        suits &= (heights_m - SEA_LEVEL_M >= entry.altitude_m[0]) & (heights_m - SEA_LEVEL_M <= entry.altitude_m[1])
        suits &= (abs(points) >= entry.centre_distance_m[0]) & (abs(points) <= (entry.centre_distance_m[1] or np.inf))
        rise_m = [stages.height_grid[rows + dz, columns + dx] - heights_m for dz, dx in ((0, 1), (1, 0))]
        suits &= np.degrees(np.arctan(np.hypot(*rise_m) / CELL_M)) <= entry.tilt_deg[1]
        if entry.zone_kind != "any":
            row, column = np.floor(np.array([points.imag, points.real]) / ZONE_M + 0.5).astype(int) + ZONE_REACH
            suits &= self._median[row, column] == (entry.zone_kind == "median")
        if entry.in_forest != entry.outside_forest:
            suits &= (forest_at(*checked_points(points.real, points.imag)) < FOREST_BELOW) == entry.in_forest
        starred = starred_share(stages, entry, self._settings, self._stars, sectors, abs(points))
        share = suits.mean(axis=1)
        rate = groups_per_hour(entry, share) * mean_group(entry) * (starred * suits).sum(axis=1)
        # Where little of the ring suits, members of a group fall on bad ground too. Weather is counted later.
        rate *= (0.8 + 0.2 * share) * (0.1 if entry.needs_weather else 1.0) / np.maximum(suits.sum(axis=1), 1)
        return rate, sectors[np.arange(len(spots)), (starred * suits).argmax(axis=1)]


def shortlist(
    rough: RoughRates, allowed: Array, start: complex, count: int, *, by_rate: bool = True
) -> dict[complex, int]:
    """Return the best spots that lie apart and in different sectors; of nearly equal ones, the nearest."""
    spots, rates = rough.spots[allowed], rough.rates[allowed]
    order = np.lexsort((abs(spots - start), np.floor(np.log(rates.max(initial=0) / rates) / 0.05) * by_rate))
    spots, sectors = spots[order], rough.homes[allowed][order]
    chosen: dict[complex, int] = {}
    while len(spots) and len(chosen) < count:
        chosen[complex(spots[0])] = int(sectors[0])
        if sectors[0] < len(WHOLE_BIOMES):
            kept = abs(spots - spots[0]) > _APART_IN_WHOLE_BIOMES_M
        else:
            kept = (abs(spots - spots[0]) > _APART_M) & (sectors != sectors[0])
        spots, sectors = spots[kept], sectors[kept]
    return chosen
