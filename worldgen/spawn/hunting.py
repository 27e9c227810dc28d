"""The best places of a world to find a creature.

Every zone is scored roughly on the 12 m grid. The best spot of each of the best sectors is then worked out on the real
ground, with the simulation's own point test.
"""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.checks import checked_int
from worldgen.base.errors import AdvisingError, InputError
from worldgen.base.limits import MAX_PLACES
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import resolve_creature
from worldgen.game.coordinates import checked_point, checked_points
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings, has_key
from worldgen.game.tables.resources import lairs
from worldgen.game.tables.spawns import MAX_STARS, SpawnEntry, most_stars, star_limit_text
from worldgen.game.tables.variants import VariantTable
from worldgen.game.tables.weather import weather_shares
from worldgen.spawn.lairs import Lair, nearest_lairs
from worldgen.spawn.lists import running_entries
from worldgen.spawn.quarry import named_quarry
from worldgen.spawn.rates import per_hour
from worldgen.spawn.rough_rates import RoughRates, shortlist
from worldgen.spawn.spawn_points import surface_around
from worldgen.spawn.zone import zone_lists
from worldgen.stages import Stages
from worldgen.stages.reach import reach_name
from worldgen.variants.cells import cell_of
from worldgen.world import World

_DEEP_WATER_M = -5.0


@dataclass(frozen=True)
class Place:
    """Where to stand. Rates are estimates to two digits, per hour of that time of day, if all are killed at once."""

    go_to: tuple[float, float]
    on_land: bool
    walkable: bool  # From the start temple, without swimming.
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
    swim_m: int | None = None  # The widest swim on the way, if `reach` is `swim`.


class _Quarry(NamedTuple):
    """What is hunted: the entries that can give it, and the fewest stars that count."""

    entries: list[SpawnEntry]
    settings: SpawnSettings
    stars: int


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
        raise AdvisingError.of(
            cause,
            in_python="see SpawnSettings(defeated=...)",
            in_commands="see --defeated",
            on_page="tick that under World, Defeated",
        )
    return unlocked


def _is_hunted_afloat(entry: SpawnEntry) -> bool:
    return entry.altitude_m[1] <= _DEEP_WATER_M or entry.biomes == Biome.OCEAN


def _two_digits(rate: float) -> float:
    return float(f"{rate:.2g}")


def _place(stages: Stages, quarry: _Quarry, spot: complex, home: int, start: complex) -> Place:
    """Work a spot out on the real ground. `home` is the sector in which its creatures land."""
    x, z = spot.real, spot.imag
    entries, settings, stars = quarry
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
    swim_m = stages.swim_m(x, z)
    return Place(
        go_to=(x, z),
        on_land=bool(stages.ground_at(*checked_points(x, z)).height_m >= SEA_LEVEL_M),
        walkable=swim_m == 0,
        reach=reach_name(swim_m),
        swim_m=swim_m or None,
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
        stars = checked_int(stars, "the number of stars", 0, MAX_STARS)
        entries = _entries_of(creature, stars, settings, stages.table)
        self._stages, self._origin = stages, complex(*checked_point(*start))
        afloat = {_is_hunted_afloat(entry) for entry in entries}
        self._quarry = _Quarry(entries, settings, stars)
        self._scout = RoughRates(stages, entries, settings, stars, afloat)

    def best(self, limit: int, *, on_foot: bool = False) -> tuple[Place, ...]:
        """Work the most promising spots out on the real ground, and return the best."""
        limit, scout = checked_int(limit, "the limit", 1, MAX_PLACES), self._scout
        allowed = scout.rates > 0
        if on_foot:
            allowed &= self._stages.swim_grid[cell_of(scout.spots.imag), cell_of(scout.spots.real)] == 0
        spots = shortlist(scout, allowed, self._origin, limit + (5 if on_foot else 20))
        places = (_place(self._stages, self._quarry, spot, home, self._origin) for spot, home in spots.items())
        return tuple(sorted((p for p in places if p.per_hour), key=lambda p: (-p.per_hour, p.distance_m))[:limit])

    @property
    def _fair(self) -> Array:
        """Which spots give at least half of what a usual one does."""
        rates = self._scout.rates
        return (rates > 0) & (rates >= (np.median(rates[rates > 0]) / 2 if rates.any() else 0))

    def fair_spots(self) -> Array:
        """Return all spots that are worth the walk, as x + z i."""
        return self._scout.spots[self._fair]

    def nearest(self, limit: int, within_m: float) -> list[Place]:
        """Return the nearest of those, one for each sector, worked out on the real ground."""
        allowed = self._fair & (abs(self._scout.spots - self._origin) <= within_m)
        spots = shortlist(self._scout, allowed, self._origin, limit + 5, by_rate=False)
        places = (_place(self._stages, self._quarry, spot, home, self._origin) for spot, home in spots.items())
        return list(itertools.islice((place for place in places if place.per_hour), limit))


def hunt_in_the_open(
    stages: Stages, creature: str, stars: int, settings: SpawnSettings, start: tuple[float, float]
) -> Hunt | None:
    """Return the spots in the open for a creature, or None if it is to be had only in its lairs."""
    entries = resolve_creature(creature, stages.table)
    if stars == 0 and entries[0].display_name in lairs() and not any(_is_unlocked(e, settings) for e in entries):
        return None
    return Hunt(stages, creature, stars, settings, start)


class HuntingPlaces(tuple[Place | Lair, ...]):
    """The best places in the open, or the lairs if there are none. `lairs` always has the nearest lairs."""

    lairs: tuple[Lair, ...] = ()

    def __repr__(self) -> str:
        return f"HuntingPlaces({tuple(self)!r}, lairs={self.lairs!r})"


def hunt(
    world: World,
    creature: str,
    stars: int = 0,
    settings: SpawnSettings = DEFAULT_SETTINGS,
    *,
    start: tuple[float, float] = (0, 0),
    limit: int = 10,
    on_foot: bool = False,
) -> HuntingPlaces:
    """Return the places that give most of a creature with at least this many stars; of equal ones, the nearest first.

    Places are on land, except for creatures of deep water. With `on_foot` they are on the start temple's landmass.
    """
    stages, start, limit = world.stages, checked_point(*start), checked_int(limit, "the limit", 1, MAX_PLACES)
    creature, stars = named_quarry(creature, stars, stages.table)
    spots = hunt_in_the_open(stages, creature, stars, settings, start)
    found_lairs = nearest_lairs(stages, creature, start, limit, on_foot=on_foot)
    places = HuntingPlaces((spots.best(limit, on_foot=on_foot) if spots else ()) or (() if stars else found_lairs))
    places.lairs = found_lairs
    return places
