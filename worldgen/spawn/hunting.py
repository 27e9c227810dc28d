"""The best places of a world to find a creature.

Every zone is scored roughly on the 12 m grid. The best spot of each of the best sectors is then worked out on the real
ground, with the simulation's own point test.
"""

from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.checks import whole_number
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_PLACES
from worldgen.base.names import counted
from worldgen.game.biomes import WHOLE_BIOMES
from worldgen.game.coordinates import AXIS_M, checked_point, checked_points
from worldgen.game.grid import CELL_M, SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings, has_key
from worldgen.game.tables.spawns import SpawnEntry, find_creature, weather_shares
from worldgen.game.zones import ZONE_M, ZONE_REACH, borders_m, by_corner
from worldgen.spawn.landing import surface_around
from worldgen.spawn.lists import running_entries
from worldgen.spawn.place import pooled, zone_lists
from worldgen.spawn.rates import groups_per_hour, mean_group, per_hour, ring_offsets, starred_share
from worldgen.terrain.forest import FOREST_BELOW
from worldgen.terrain.points import forest_at
from worldgen.variants.cells import cell_of
from worldgen.world import Stages, World, stages_of
from worldgen.world.reach import WALK

_ROUGH_POINTS = 24
_APART_M = 300.0
_APART_IN_WHOLE_BIOMES_M = 1000.0
_DEEP_WATER_M = -5.0


@dataclass(frozen=True)
class Place:
    """Where to stand. Rates are estimates to two digits, per hour of that time of day, if all are killed at once."""

    go_to: tuple[float, float]
    on_land: bool
    walkable: bool  # On the start temple's landmass.
    reach: str  # `walk`, `swim` or `boat`.
    distance_m: float
    biome: str
    sector: int
    variants: tuple[str, ...]  # Those whose lists the zone runs.
    landing_variants: tuple[str, ...]  # Those of the sector, perhaps the next one, in which the best land.
    star_multiplier: float  # Of that sector.
    time_of_day: str  # `day`, `night` or `any`.
    per_hour: float
    per_hour_by_day: float
    per_hour_by_night: float


def _quarry(creature: str, stars: int, settings: SpawnSettings) -> list[SpawnEntry]:
    """Return the entries that can give the creature with enough stars, or say why there are none."""
    entries = find_creature(creature)
    name, working = entries[0].display_name, [entry for entry in entries if not entry.defect]
    if not working:
        raise InputError(f"{name} never spawns in the open: {entries[0].defect}")
    starred = [entry for entry in working if entry.star_range[1] >= stars]
    if not starred:
        most = max(entry.star_range[1] for entry in working)
        raise InputError(f"{name} spawns in the open with at most {counted(most, 'star')}")
    unlocked = [entry for entry in starred if not entry.needs_event and has_key(settings, entry.needs_key)]
    if not unlocked:
        raise InputError(
            f"{name} spawns only {starred[0].unlocked_by}{'; see --defeated' * bool(starred[0].needs_key)}"
        )
    return unlocked


def _two_digits(rate: float) -> float:
    return float(f"{rate:.2g}")


class _Scout:
    """Rough rates for every zone in which a player can stand."""

    def __init__(
        self, stages: Stages, entries: list[SpawnEntry], settings: SpawnSettings, stars: int, afloat: bool
    ) -> None:
        self._stages, self._settings, self._stars = stages, settings, stars
        borders = borders_m(-ZONE_REACH, 2 * ZONE_REACH + 1)
        corners = by_corner(stages.sectors_on(borders, borders))
        corner_biomes = stages.sector_biomes[corners]
        self._median = (corner_biomes == corner_biomes[..., :1]).all(axis=-1)
        rows, columns = np.nonzero(
            (corner_biomes & sum({b.value for entry in entries for b in entry.biomes})).any(axis=-1)
        )
        spots, usable = self._standing_spots((columns + 1j * rows - ZONE_REACH * (1 + 1j)) * ZONE_M, afloat)
        self.spots = spots[usable]

        kinds, kind_of = np.unique(corners[rows, columns][usable], axis=0, return_inverse=True)
        running = [set(map(id, running_entries(*pooled(stages, kind), settings))) for kind in kinds.tolist()]
        rates = np.zeros((2, len(self.spots)))
        self.homes = np.zeros(len(self.spots), np.int32)  # The sector in which a spot's creatures land.
        for entry in entries:
            runs = np.array([id(entry) in ids for ids in running], np.bool_)[kind_of.ravel()]
            own_rates, homes = self._rates(entry, self.spots[runs])
            self.homes[runs] = np.where(own_rates > 0, homes, self.homes[runs])
            rates[:, runs] += np.outer([entry.by_day, entry.by_night], own_rates)
        self.rates = rates.max(axis=0)

    def _standing_spots(self, centres: Array, afloat: bool) -> tuple[Array, Array]:
        """Return each zone's dry grid point nearest to its middle, and whether it has any."""
        steps = np.arange(-2, 3) * CELL_M
        offsets = np.array(sorted((steps + 1j * steps[:, None]).ravel(), key=abs)) + CELL_M / 2 * (1 + 1j)
        rows, columns = cell_of(centres.imag[:, None] + offsets.imag), cell_of(centres.real[:, None] + offsets.real)
        points = AXIS_M[columns] + 1j * AXIS_M[rows].astype(np.float64)
        usable = (self._stages.height_grid[rows, columns] >= SEA_LEVEL_M + 0.2) != afloat
        usable &= abs(points) < WORLD_RADIUS_M - 500
        return points[np.arange(len(points)), usable.argmax(axis=1)], usable.any(axis=1)

    def _rates(self, entry: SpawnEntry, spots: Array) -> tuple[Array, Array]:
        stages, points = self._stages, spots[:, None] + ring_offsets(entry, _ROUGH_POINTS)
        rows, columns = cell_of(points.imag), cell_of(points.real)
        sectors, heights_m = stages.sector_grid[rows, columns], stages.height_grid[rows, columns]
        suits = stages.sector_biomes[sectors] & entry.biomes.value != 0
        suits &= (heights_m - SEA_LEVEL_M >= entry.altitude_m[0]) & (heights_m - SEA_LEVEL_M <= entry.altitude_m[1])
        suits &= (abs(points) >= entry.centre_distance_m[0]) & (abs(points) <= (entry.centre_distance_m[1] or np.inf))
        rise_m = [stages.height_grid[rows + dz, columns + dx] - heights_m for dz, dx in ((0, 1), (1, 0))]
        suits &= np.degrees(np.arctan(np.hypot(*rise_m) / CELL_M)) <= entry.tilt_deg[1]
        if entry.zone_kind == "median":
            row, column = (
                np.floor(part / ZONE_M + 0.5).astype(int) + ZONE_REACH for part in (points.imag, points.real)
            )
            suits &= self._median[row, column]
        if not entry.outside_forest:
            suits &= forest_at(*checked_points(points.real, points.imag)) < FOREST_BELOW
        starred = starred_share(stages, entry, self._settings, self._stars, sectors, abs(points))
        share = suits.mean(axis=1)
        rate = groups_per_hour(entry, share) * mean_group(entry) * (starred * suits).sum(axis=1)
        # Where little of the ring suits, members of a group fall on bad ground too. Weather is counted later.
        rate *= (0.8 + 0.2 * share) * (0.1 if entry.needs_weather else 1.0) / np.maximum(suits.sum(axis=1), 1)
        return rate, sectors[np.arange(len(spots)), (starred * suits).argmax(axis=1)]


def _shortlist(scout: _Scout, allowed: Array, start: complex, count: int) -> dict[complex, int]:
    """Return the best spots that lie apart and in different sectors; of nearly equal ones, the nearest."""
    spots, rates = scout.spots[allowed], scout.rates[allowed]
    order = np.lexsort((abs(spots - start), np.floor(np.log(rates.max(initial=0) / rates) / 0.05)))
    spots, sectors = spots[order], scout.homes[allowed][order]
    chosen: dict[complex, int] = {}
    while len(spots) and len(chosen) < count:
        chosen[complex(spots[0])] = int(sectors[0])
        if sectors[0] < len(WHOLE_BIOMES):
            kept = abs(spots - spots[0]) > _APART_IN_WHOLE_BIOMES_M
        else:
            kept = (abs(spots - spots[0]) > _APART_M) & (sectors != sectors[0])
        spots, sectors = spots[kept], sectors[kept]
    return chosen


def _place(
    stages: Stages,
    spot: complex,
    home: int,
    start: complex,
    entries: list[SpawnEntry],
    settings: SpawnSettings,
    stars: int,
) -> Place:
    x, z = spot.real, spot.imag
    (biomes, variants), sector = zone_lists(stages, x, z), stages.sector_at(x, z)
    shares = weather_shares(sector.biome, stages.variants_of(sector.number))
    surface, rates = surface_around(stages, x, z), np.zeros(2)
    for entry in running_entries(biomes, variants, settings):
        if entry in entries:
            weather = sum(shares.get(name, 0.0) for name in entry.needs_weather) if entry.needs_weather else 1.0
            rates += np.multiply(
                [entry.by_day, entry.by_night], weather * per_hour(stages, surface, spot, entry, settings, stars)
            )
    by_day, by_night = map(_two_digits, rates)
    reach = stages.reach_at(x, z)
    return Place(
        go_to=(x, z),
        on_land=bool(stages.ground_at(*checked_points(x, z)).height_m >= SEA_LEVEL_M),
        walkable=reach == "walk",
        reach=reach,
        distance_m=abs(spot - start),
        biome=sector.biome.display_name,
        sector=sector.number,
        variants=tuple(variant.name for variant in variants),
        landing_variants=tuple(variant.name for variant in stages.variants_of(home)),
        star_multiplier=float(stages.star_multipliers[home]),
        time_of_day="any" if by_day == by_night else "day" if by_day > by_night else "night",
        per_hour=max(by_day, by_night),
        per_hour_by_day=by_day,
        per_hour_by_night=by_night,
    )


class Hunt:
    """All of a world's spots, roughly scored for one quarry."""

    def __init__(
        self, stages: Stages, creature: str, stars: int, settings: SpawnSettings, start: tuple[float, float]
    ) -> None:
        stars = whole_number(stars, "the number of stars", 0, 4)
        entries, self._origin, self._stages = (
            _quarry(creature, stars, settings),
            complex(*checked_point(*start)),
            stages,
        )
        afloat = all(entry.altitude_m[1] <= _DEEP_WATER_M for entry in entries)
        self._scout, self._quarry = _Scout(stages, entries, settings, stars, afloat), (entries, settings, stars)

    def best(self, limit: int, *, on_foot: bool = False) -> tuple[Place, ...]:
        """Work the most promising spots out on the real ground, and return the best."""
        limit, scout = whole_number(limit, "the limit", 1, MAX_PLACES), self._scout
        allowed = scout.rates > 0
        if on_foot:
            allowed &= self._stages.reach_grid[cell_of(scout.spots.imag), cell_of(scout.spots.real)] == WALK
        spots = _shortlist(scout, allowed, self._origin, limit + (5 if on_foot else 20))
        places = (_place(self._stages, spot, home, self._origin, *self._quarry) for spot, home in spots.items())
        return tuple(sorted((p for p in places if p.per_hour), key=lambda p: (-p.per_hour, p.distance_m))[:limit])


def hunt(
    world: World,
    creature: str,
    stars: int = 0,
    settings: SpawnSettings = DEFAULT_SETTINGS,
    *,
    start: tuple[float, float] = (0, 0),
    limit: int = 10,
    on_foot: bool = False,
) -> tuple[Place, ...]:
    """Return the places that give most of a creature with at least this many stars; of equal ones, the nearest first.

    Places are on land, except for creatures of deep water. With `on_foot` they are on the start temple's landmass.
    """
    return Hunt(stages_of(world), creature, stars, settings, start).best(limit, on_foot=on_foot)
