"""Where the things of any one name are, whatever its kind."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_FOUND, MAX_PLACES
from worldgen.base.names import counted
from worldgen.base.rounding import significant
from worldgen.context.known_world import KnownWorld
from worldgen.game import catalogue
from worldgen.game.biomes import Biome
from worldgen.game.positions import Position
from worldgen.game.tables.resources import resource_prefabs
from worldgen.game.tables.vegetation import VegetationEntry, vegetation_entries
from worldgen.planner.hunt import HuntingGrounds
from worldgen.planner.site_records import BaseSite
from worldgen.saves.bases import Base
from worldgen.saves.player_objects import FINDERS, Bed, PlayerObject, Portal, TamedAnimal, Tombstone
from worldgen.variants.sector_cells import SectorCells
from worldgen.vegetation.nearest import nearest_objects

_BURIED_BELOW_M = -2.5  # An entry's lift. Copper, which shows, has -2.
EXACT, CANDIDATE, PREDICTED, AS_SAVED = "exact", "candidate", "predicted", "saved"


class SearchArea(NamedTuple):
    """Which things are wanted: the nearest so many, within a distance."""

    centre: Position
    within_m: float = math.inf
    limit: int = MAX_FOUND


class PlacedThing(NamedTuple):
    """One thing at one position."""

    name: str
    prefab: str | None
    x: float
    z: float
    certainty: str
    note: str | None = None
    entry: VegetationEntry | None = None  # What places it, if it is predicted vegetation.
    names: tuple[str, ...] = ()  # What players have typed, with which the note begins.


def land_points(sector: SectorCells) -> Array:
    """Return a sector's dry cells as x + z i, or all of them if it is the Ocean or flooded."""
    is_dry = sector.biome != Biome.OCEAN and sector.is_land.any()
    x, z = sector.points_where(sector.is_land if is_dry else sector.in_world)
    return x + 1j * z


def _saved_thing(thing: Base | PlayerObject) -> PlacedThing:
    if isinstance(thing, Base):
        return PlacedThing("Base", None, thing.x, thing.z, AS_SAVED, counted(thing.pieces, "piece"))
    typed = (
        thing.tag if isinstance(thing, Portal) else None,
        thing.given_name if isinstance(thing, TamedAnimal) else None,
        thing.owner_name if isinstance(thing, Bed | Tombstone) else None,
    )
    names = tuple(filter(None, typed))
    day = [f"day {thing.day}"] if isinstance(thing, Tombstone) and thing.day else []
    note = ", ".join([*names, *day, *["in a dungeon"] * thing.in_dungeon])
    return PlacedThing(thing.name, thing.prefab, thing.x, thing.z, AS_SAVED, note or None, names=names)


class PlaceFinder:
    """Looks things up in a known world. `rank_sites` is passed in, since ranking sites needs a `PlaceFinder` too."""

    def __init__(
        self, known: KnownWorld, rank_sites: Callable[["PlaceFinder"], Sequence[BaseSite]], stars: int = 0
    ) -> None:
        self.known, self._rank_sites, self._stars = known, rank_sites, stars

    def resolve(self, names: Iterable[str] | str) -> tuple[catalogue.ResolvedName, ...]:
        """Return what some names stand for in this world, where the defeated bosses decide the `next boss`."""
        return catalogue.resolve_things(names, self.known.stages.table, defeated=self.known.settings.defeated)

    def nearest(self, name: catalogue.ResolvedName, area: SearchArea) -> list[PlacedThing]:
        """Return the things of a name, the nearest first. A variant or a biome has one for each of its sectors."""
        sources = {
            catalogue.VARIANT: self._sectors,
            catalogue.BIOME: self._sectors,
            catalogue.LOCATION: self._locations,
            catalogue.RESOURCE: self._resources,
            catalogue.CREATURE: self._creatures,
            catalogue.SAVED: self._player_objects,
            catalogue.SITE: self._sites,
        }
        things = list(sources[name.kind](name, area))
        away_m = abs(np.array([complex(thing.x, thing.z) for thing in things]) - complex(*area.centre))
        order = np.argsort(away_m, kind="stable")[: area.limit]
        return [things[index] for index in order[away_m[order] <= area.within_m]]

    def all_points(self, name: catalogue.ResolvedName) -> Array:
        """Return everywhere that a name is to be had, as x + z i."""
        if name.kind in (catalogue.VARIANT, catalogue.BIOME):
            return np.concatenate([np.empty(0, complex), *map(land_points, self.known.sectors_named(name))])
        if name.kind == catalogue.CREATURE:
            return self._hunting_grounds(name, (0, 0)).fair_spots()
        things = self.nearest(name, SearchArea((0, 0)))
        if len(things) == MAX_FOUND:
            raise InputError(f"{name.name} is nearly everywhere: there are more than the limit of {MAX_FOUND:,}")
        return np.array([complex(thing.x, thing.z) for thing in things], complex)

    def _sectors(self, name: catalogue.ResolvedName, area: SearchArea) -> Iterator[PlacedThing]:
        [here], centre = self.known.sectors_at(*area.centre), complex(*area.centre)
        for sector in self.known.sectors_named(name):
            points = land_points(sector)
            if not len(points):
                continue
            is_here = here is not None and sector.number == here.number
            point = centre if is_here else complex(points[abs(points - centre).argmin()])
            size = f"{significant(sector.land_ha):,g} ha of land" if sector.land_ha else "flooded"
            note = None if sector.biome == Biome.OCEAN else size if self.known.is_whole else f"{size} where explored"
            yield PlacedThing(name.name, None, point.real, point.imag, EXACT, note)

    def _locations(self, name: catalogue.ResolvedName, _area: SearchArea) -> Iterator[PlacedThing]:
        for location in self.known.locations(catalogue.types_by_name()[name.name]):
            certainty = CANDIDATE if location.candidate else AS_SAVED if self.known.stages.saved else EXACT
            yield PlacedThing(location.name, location.prefab, location.x, location.z, certainty)

    def _resources(self, name: catalogue.ResolvedName, area: SearchArea) -> Iterator[PlacedThing]:
        known, centre, within_m = self.known, complex(*area.centre), area.within_m
        prefabs, entries = resource_prefabs(known.stages.table)[name.name], vegetation_entries(known.stages.table)
        notes = {entry.prefab: "buried" for entry in entries if entry.kind == "ore" and entry.lift_m < _BURIED_BELOW_M}
        saved = known.saved_resources(prefabs)
        for prefab, x, _, z, state in saved:
            yield PlacedThing(prefabs[prefab], prefab, x, z, AS_SAVED, state or notes.get(prefab))
        if len(saved) >= area.limit:  # Nothing farther than those is needed.
            within_m = min(within_m, sorted(abs(complex(it.x, it.z) - centre) for it in saved)[area.limit - 1])
        predicted = nearest_objects(
            known.stages, prefabs, centre, within_m, area.limit, known.predicted_zones, known.is_clear
        )
        for index, x, z in predicted[["entry", "x", "z"]].tolist():
            entry = entries[index]
            yield PlacedThing(entry.display_name, entry.prefab, x, z, PREDICTED, notes.get(entry.prefab), entry)

    def _hunting_grounds(self, name: catalogue.ResolvedName, origin: Position) -> HuntingGrounds:
        stars, creature = catalogue.split_stars(name.name)
        return HuntingGrounds(self.known, creature, max(stars, self._stars), origin)

    def _creatures(self, name: catalogue.ResolvedName, area: SearchArea) -> Iterator[PlacedThing]:
        _, creature = catalogue.split_stars(name.name)
        for place in self._hunting_grounds(name, area.centre).nearest(min(area.limit, MAX_PLACES), area.within_m):
            when = "" if place.time_of_day == "any" else f" by {place.time_of_day}"
            yield PlacedThing(creature, None, *place.go_to, PREDICTED, f"{place.per_hour:g} an hour{when}")

    def _sites(self, name: catalogue.ResolvedName, _area: SearchArea) -> Iterator[PlacedThing]:
        for ranked_name, site in zip(catalogue.RANKED_SITES, self._rank_sites(self), strict=False):
            if name.name in (ranked_name, catalogue.BASE_SITES):
                yield PlacedThing(ranked_name, None, site.x, site.z, PREDICTED, f"score {site.score:.0f}")

    def _player_objects(self, name: catalogue.ResolvedName, _area: SearchArea) -> Iterator[PlacedThing]:
        return map(_saved_thing, FINDERS[name.name](self.known.save.data.objects) if self.known.save else ())
