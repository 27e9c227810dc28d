"""Where the things of any one name are, whatever its kind."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_FOUND, MAX_PLACES
from worldgen.base.names import name_tuple, short_repr
from worldgen.base.rounding import significant
from worldgen.base.warning_log import warn
from worldgen.context.known_world import KnownWorld
from worldgen.game import catalogue
from worldgen.game.biomes import Biome
from worldgen.game.player_names import PIN_PREFIX, names_meant, split_prefix
from worldgen.game.positions import Position
from worldgen.game.tables.locations import BOSSES_AS_FOUGHT
from worldgen.game.tables.resources import resource_prefabs
from worldgen.game.tables.vegetation import vegetation_entries
from worldgen.planner.hunt import HuntingGrounds
from worldgen.planner.placed_things import AS_SAVED, CANDIDATE, EXACT, PREDICTED, PlacedThing, SearchArea
from worldgen.planner.player_things import PlayerThings
from worldgen.planner.site_records import BaseSite
from worldgen.variants.sector_cells import SectorCells
from worldgen.vegetation.nearest import nearest_objects

_BURIED_BELOW_M = -2.5  # An entry's lift. Copper, which shows, has -2.


def land_points(sector: SectorCells) -> Array:
    """Return a sector's dry cells as x + z i, or all of them if it is the Ocean or flooded."""
    is_dry = sector.biome != Biome.OCEAN and sector.is_land.any()
    x, z = sector.points_where(sector.is_land if is_dry else sector.in_world)
    return x + 1j * z


class PlaceFinder:
    """Looks things up in a known world. `rank_sites` is passed in, since ranking sites needs a `PlaceFinder` too."""

    def __init__(
        self,
        known: KnownWorld,
        rank_sites: Callable[["PlaceFinder"], Sequence[BaseSite]],
        stars: int = 0,
        *,
        far_ends: bool = False,
    ) -> None:
        self.known, self._rank_sites, self._stars = known, rank_sites, stars
        self.player_things = PlayerThings(known, far_ends=far_ends)

    def resolve(self, names: Iterable[str] | str) -> tuple[catalogue.ResolvedName, ...]:
        """Return what some names stand for in this world, where the defeated bosses decide the `next boss`."""
        known = self.known
        return catalogue.resolve_things(names, known.stages.table, "name", known.settings.defeated, known.typed_names)

    def resolve_place(self, names: Sequence[str] | str) -> tuple[catalogue.ResolvedName, ...]:
        """Return what an origin, a stop or a goal stands for, with a warning if a tag or a pin has the name too."""
        for text in name_tuple(names, "thing"):
            is_catalogued = not split_prefix(text)[0] and catalogue.is_findable(text, self.known.stages.table)
            others = names_meant(text, self.known.typed_names()) if is_catalogued else []
            if others and others[0].removeprefix(PIN_PREFIX) not in BOSSES_AS_FOUGHT:  # The game pins a boss itself.
                what = "a pin" if others[0].startswith(PIN_PREFIX) else "a portal's tag"
                warn(f"{short_repr(text)} is also {what}; for that, write {short_repr(others[0])}")
        return self.resolve(names)

    def nearest(self, name: catalogue.ResolvedName, area: SearchArea) -> list[PlacedThing]:
        """Return the things of a name, the nearest first. A variant or a biome has one for each of its sectors."""
        sources: dict[str, Callable[[catalogue.ResolvedName, SearchArea], Iterable[PlacedThing]]] = {
            catalogue.VARIANT: self._sectors,
            catalogue.BIOME: self._sectors,
            catalogue.LOCATION: self._locations,
            catalogue.RESOURCE: self._resources,
            catalogue.CREATURE: self._creatures,
            catalogue.SAVED: lambda name, _: self.player_things.saved(name),
            catalogue.PIN: lambda name, _: self.player_things.pins(name),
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
