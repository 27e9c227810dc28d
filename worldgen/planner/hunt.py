"""The best places of a world to find a creature, and the locations in which it lives.

Every zone is scored roughly on the 12 m grid. The best spot of each of the best sectors is then worked out on the real
ground, with the simulation's own point test.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.rounding import significant
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import resolve_creature, resolve_types
from worldgen.game.coordinates import checked_points
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.game.modifiers import SpawnSettings, has_key
from worldgen.game.positions import Position
from worldgen.game.tables.resources import lairs
from worldgen.game.tables.spawns import SpawnEntry, most_stars, star_limit_text
from worldgen.game.tables.variants import VariantTable
from worldgen.game.tables.weather import weather_shares
from worldgen.game.travel import ReachName
from worldgen.spawn.lists import running_entries, zone_lists
from worldgen.spawn.rates import RoughRates, per_hour, shortlist, weather_share
from worldgen.spawn.spawn_points import surface_around
from worldgen.variants.cells import cell_of

_DEEP_WATER_M = -5.0


@dataclass(frozen=True)
class Place:
    """Where to stand. Rates are estimates to two digits. They assume that every creature is killed at once."""

    go_to: tuple[float, float]
    on_land: bool
    walkable: bool  # Whether it can be reached from the origin without swimming.
    reach: ReachName | None
    distance_m: float
    biome: str
    sector: int
    variants: tuple[str, ...]  # The variants whose spawn lists run in this zone.
    # The variants of the sector in which the creatures land. That can be the next sector.
    landing_variants: tuple[str, ...]
    star_multiplier: float  # Of the sector in which the creatures land.
    time_of_day: str  # `day`, `night` or `any`.
    per_hour: float  # In an hour of `time_of_day`.
    per_hour_by_day: float
    per_hour_by_night: float
    swim_m: int | None
    group: int = 0  # Places of one answer that are much the same share this number.


@dataclass(frozen=True)
class Lair:
    """A location in which a creature lives. How many it holds, and with what stars, is not known."""

    name: str
    prefab: str
    go_to: Position
    walkable: bool
    reach: ReachName | None
    swim_m: int | None
    distance_m: float
    biome: str | None


def _is_unlocked(entry: SpawnEntry, settings: SpawnSettings) -> bool:
    return not entry.defect and not entry.needs_event and has_key(settings, entry.needs_key)


def _entries_of(creature: str, stars: int, settings: SpawnSettings, table: VariantTable) -> list[SpawnEntry]:
    """Return the entries that can give the creature with enough stars, or say why there are none."""
    entries = resolve_creature(creature, table)
    name, working = entries[0].display_name, [entry for entry in entries if not entry.defect]
    if not working and name in lairs():
        raise InputError(f"{name} lives only in a {lairs()[name][0]}, where its stars are not known")
    if not working:
        raise InputError(f"{name} never spawns in the open: {entries[0].defect}")
    starred = [entry for entry in working if entry.star_range[1] >= stars]
    if not starred:
        raise InputError(star_limit_text(name, most_stars(entries)))
    unlocked = [entry for entry in starred if _is_unlocked(entry, settings)]
    if not unlocked:
        cause = f"{name} spawns in the open only {starred[0].unlocked_by}"
        if not starred[0].needs_key:
            raise InputError(cause)
        raise InputError(cause, "see SpawnSettings(defeated=...)", "defeat_boss")
    return unlocked


def _is_hunted_afloat(entry: SpawnEntry) -> bool:
    return entry.altitude_m[1] <= _DEEP_WATER_M or entry.biomes == Biome.OCEAN


def lives_only_in_lairs(known: KnownWorld, creature: str) -> bool:
    """Return whether a creature has lairs, and does not spawn in the open at the world's settings."""
    entries = resolve_creature(creature, known.stages.table)
    return entries[0].display_name in lairs() and not any(_is_unlocked(entry, known.settings) for entry in entries)


def nearest_lairs(known: KnownWorld, creature: str, origin: Position) -> Iterator[Lair]:
    """Yield the known locations in which a creature lives, the nearest first. `creature` is a display name."""
    locations = known.locations(resolve_types(lairs()[creature])) if creature in lairs() else []
    for location in sorted(locations, key=lambda location: math.dist(origin, (location.x, location.z))):
        position = location.x, location.z
        way, [sector] = known.reach_from(origin).at(*position), known.sectors_at(*position)
        yield Lair(
            name=location.name,
            prefab=location.prefab,
            go_to=position,
            walkable=way.reach == "walk",
            reach=way.reach,
            swim_m=way.swim_m,
            distance_m=math.dist(origin, position),
            biome=sector.biome.display_name if sector else None,
        )


def _are_alike(one: Place, other: Place) -> bool:
    """Return whether two places have the same variants, and the same rates to a tenth."""
    return (
        (one.variants, one.landing_variants, one.on_land) == (other.variants, other.landing_variants, other.on_land)
        and math.isclose(one.per_hour_by_day, other.per_hour_by_day, rel_tol=0.1)
        and math.isclose(one.per_hour_by_night, other.per_hour_by_night, rel_tol=0.1)
    )


def _grouped(places: list[Place]) -> Iterator[Place]:
    leaders: list[Place] = []
    for place in places:
        group = next((number for number, leader in enumerate(leaders) if _are_alike(leader, place)), len(leaders))
        leaders += [place] if group == len(leaders) else []
        yield replace(place, group=group)


class HuntingGrounds:
    """All known spots of a world, roughly scored for a creature with at least so many stars."""

    def __init__(self, known: KnownWorld, creature: str, stars: int, origin: Position) -> None:
        self._known, self._stars, self._origin = known, stars, origin
        self._entries = entries = _entries_of(creature, stars, known.settings, known.stages.table)
        afloat = {_is_hunted_afloat(entry) for entry in entries}
        self._rough = RoughRates(
            known.stages, entries, known.settings, stars, afloat, known.zone_corners, known.clear_cells
        )

    def _place(self, spot: complex, home: int) -> Place:
        """Work a spot out on the real ground. `home` is the sector in which its creatures land."""
        known, stages, x, z = self._known, self._known.stages, spot.real, spot.imag
        (biomes, variants), sector = zone_lists(stages, x, z), stages.sector_at(x, z)
        shares = weather_shares(sector.biome, stages.variants_of(sector.number))
        surface, rates = surface_around(stages, x, z), np.zeros(2)
        for entry in running_entries(biomes, variants, known.settings):
            if entry in self._entries:
                rate = per_hour(stages, surface, spot, entry, known.settings, self._stars, known.clear_cells)
                rates += np.multiply([entry.by_day, entry.by_night], weather_share(entry, shares) * rate)
        by_day, by_night = map(significant, rates)
        way = known.reach_from(self._origin).at(x, z)
        return Place(
            go_to=(x, z),
            on_land=bool(stages.ground_at(*checked_points(x, z)).height_m >= SEA_LEVEL_M),
            walkable=way.reach == "walk",
            reach=way.reach,
            swim_m=way.swim_m,
            distance_m=math.dist((x, z), self._origin),
            biome=sector.biome.display_name,
            sector=sector.number,
            variants=tuple(variant.name for variant in variants),
            landing_variants=known.variant_names(stages.sectors[home]),
            star_multiplier=float(stages.star_multipliers[home]),
            time_of_day="any" if by_day == by_night else "day" if by_day > by_night else "night",
            per_hour=max(by_day, by_night),
            per_hour_by_day=by_day,
            per_hour_by_night=by_night,
        )

    def _places(self, allowed: Array, count: int, *, by_rate: bool) -> Iterator[Place]:
        spots = shortlist(self._rough, allowed, complex(*self._origin), count, by_rate=by_rate)
        return (place for place in itertools.starmap(self._place, spots.items()) if place.per_hour)

    def best(self, limit: int, *, on_foot: bool = False) -> tuple[Place, ...]:
        """Work the most promising spots out on the real ground, and return the best."""
        spots, allowed = self._rough.spots, self._rough.rates > 0
        if on_foot:
            cells = cell_of(spots.imag) * GRID_SIZE + cell_of(spots.real)
            allowed &= self._known.reach_from(self._origin).are_on_foot(cells)
        places = self._places(allowed, limit + (5 if on_foot else 20), by_rate=True)
        return tuple(_grouped(sorted(places, key=lambda place: (-place.per_hour, place.distance_m))[:limit]))

    @property
    def _is_fair(self) -> Array:
        """Which spots give at least half of what a usual one does."""
        rates = self._rough.rates
        return (rates > 0) & (rates >= (np.median(rates[rates > 0]) / 2 if rates.any() else 0))

    def fair_spots(self) -> Array:
        """Return all spots that are worth the walk, as x + z i."""
        return self._rough.spots[self._is_fair]

    def nearest(self, limit: int, within_m: float = math.inf) -> list[Place]:
        """Return the nearest spots that are worth the walk, one for each sector."""
        allowed = self._is_fair & (abs(self._rough.spots - complex(*self._origin)) <= within_m)
        return list(itertools.islice(self._places(allowed, limit + 5, by_rate=False), limit))
