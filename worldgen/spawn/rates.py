"""How many creatures an hour a spot gives if each is killed at once, so that no cap or spacing limits them.

A hunt first takes a rough rate for every zone of a world from the 12 m grid, and then a closer one for the best.
"""

import functools
import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import WHOLE_BIOMES
from worldgen.game.coordinates import AXIS_M, checked_points
from worldgen.game.grid import CELL_M, SEA_LEVEL_M, WORLD_RADIUS_M, ZONE_M
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import CENTRE_TRIES, UNCAPPED_GROUP, SpawnEntry
from worldgen.game.zones import ZONE_REACH
from worldgen.spawn.lists import biomes_and_variants_of, running_entries
from worldgen.spawn.odds import entry_odds
from worldgen.spawn.spawn_points import landing_heights, spawn_rules_of
from worldgen.stages import Stages
from worldgen.stages.surface import Surface
from worldgen.terrain.forest import FOREST_BELOW
from worldgen.terrain.points import forest_at
from worldgen.variants.cells import cell_of

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_RING_POINTS = 600
_DISC_POINTS = 24
_ROUGH_POINTS = 24
_APART_M = 300.0
_APART_IN_WHOLE_BIOMES_M = 1000.0


def ring_offsets(entry: SpawnEntry, count: int) -> Array:
    """Return points, as x + z i, spread as the game draws a group's centre: evenly in distance, not in area."""
    steps = np.arange(count)
    return np.interp(steps + 0.5, [0, count], entry.ring_m) * np.exp(1j * _GOLDEN_ANGLE * steps)


def groups_per_hour(entry: SpawnEntry, suitable_share: Array | float) -> Array:
    """Return the long-run rate of groups, given the share of the ring on which one can land."""
    return np.asarray(3600 / entry.interval_s * entry.chance_pct / 100 * (1 - (1 - suitable_share) ** CENTRE_TRIES))


@functools.cache
def mean_group(entry: SpawnEntry, landing_share: float = 1.0) -> float:
    """Return the mean number that land: a group of n has 2 n tries."""

    def landed(size: int) -> float:
        tries, share = 2 * size, landing_share if size > 1 else 1.0
        return sum(min(k, size) * math.comb(tries, k) * share**k * (1 - share) ** (tries - k) for k in range(tries + 1))

    sizes = range(entry.group_size[0], entry.group_size[1] + 1)
    return sum(landed(min(size, entry.cap or UNCAPPED_GROUP)) for size in sizes) / len(sizes)


def weather_share(entry: SpawnEntry, shares: dict[str, float]) -> float:
    """Return the share of time in which the weather suits an entry."""
    return sum(shares.get(name, 0.0) for name in entry.needs_weather) if entry.needs_weather else 1.0


def starred_share(
    stages: Stages, entry: SpawnEntry, settings: SpawnSettings, stars: int, sectors: Array, distance_m: Array
) -> Array:
    """Return the chance of at least this many stars, at points given by their sector and distance from the origin."""
    multipliers, by_sector = np.unique(stages.star_multipliers, return_inverse=True)
    beyond = np.array([sum(entry_odds(entry, multiplier, settings)[stars:]) for multiplier in multipliers.tolist()])
    near = sum(entry_odds(entry, 1.0, settings, 0.0)[stars:])
    return np.where(distance_m > entry.stars_beyond_m, beyond[by_sector[sectors]], near)


def per_hour(
    stages: Stages,
    surface: Surface,
    player: complex,
    entry: SpawnEntry,
    settings: SpawnSettings,
    stars: int,
    clear_cells: Array,
) -> float:
    """Return an entry's expected creatures with at least this many stars, per hour in which its conditions hold."""
    rules, centres = spawn_rules_of([entry], settings), ring_offsets(entry, _RING_POINTS)
    heights_m = landing_heights(surface, rules, player, centres)
    lands = ~np.isnan(heights_m) & clear_cells[cell_of((player + centres).imag), cell_of((player + centres).real)]
    centres, heights_m = centres[lands], heights_m[lands]
    if not len(centres):
        return 0.0
    steps = np.arange(_DISC_POINTS)
    disc = entry.group_radius_m * np.sqrt((steps + 0.5) / _DISC_POINTS) * np.exp(1j * _GOLDEN_ANGLE * steps)
    landing = np.mean(~np.isnan(landing_heights(surface, rules, player, centres[:, None] + disc)), axis=1)
    points = player + centres
    sectors = stages.sectors_at(points.real, points.imag)
    starred = starred_share(stages, entry, settings, stars, sectors, np.hypot(abs(points), heights_m))
    sizes = np.array([mean_group(entry, share) for share in landing.tolist()])
    return float(groups_per_hour(entry, len(centres) / _RING_POINTS) * np.mean(sizes * starred))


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
