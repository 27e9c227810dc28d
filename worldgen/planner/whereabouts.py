"""Where the things of any one name are, whatever its kind."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_FOUND, MAX_PLACES
from worldgen.base.names import counted
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import (
    BASE_SITES,
    BIOME,
    CREATURE,
    LOCATION,
    RANKED_SITES,
    RESOURCE,
    SAVED,
    SITE,
    VARIANT,
    ResolvedName,
    resolve_things,
    split_stars,
    types_by_name,
)
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.tables.resources import resource_prefabs
from worldgen.game.tables.vegetation import VegetationEntry, vegetation_entries
from worldgen.planner.save_settings import settings_in
from worldgen.saves.explored import zones_in_world
from worldgen.saves.resource_state import remains_of
from worldgen.saves.save import Save
from worldgen.saves.summary import FINDERS
from worldgen.spawn.hunting import Hunt
from worldgen.stages import Stages
from worldgen.variants.sector_cells import SectorCells
from worldgen.vegetation.nearest import nearest_objects

_BURIED_BELOW_M = -2.5  # An entry's lift. Copper, which shows, has -2.
EXACT, CANDIDATE, PREDICTED, AS_SAVED = "exact", "candidate", "predicted", "saved"


class SearchArea(NamedTuple):
    """Which things are wanted: the nearest so many, within a distance. The origin is x + z i."""

    origin: complex
    within_m: float = math.inf
    limit: int = MAX_FOUND


class PlacedThing(NamedTuple):
    """One thing."""

    name: str
    prefab: str | None
    x: float
    z: float
    certainty: str
    note: str | None = None
    entry: VegetationEntry | None = None  # What places it, if it is predicted vegetation.
    names: tuple[str, ...] = ()  # What players have typed, with which the note begins.


def standing_room(patch: SectorCells) -> Array:
    """Return a sector's dry cells as x + z i, or all of them if it is the Ocean or flooded."""
    x, z = patch.points_where(patch.is_land if patch.biome != Biome.OCEAN and patch.is_land.any() else patch.in_world)
    return x + 1j * z


def _size_note(patch: SectorCells) -> str | None:
    if patch.biome == Biome.OCEAN:
        return None
    return f"{float(f'{patch.land_ha:.2g}'):,g} ha of land" if patch.land_ha else "flooded"


def _typed_names(thing: object) -> tuple[str, ...]:
    return tuple(filter(None, map(vars(thing).get, ("tag", "given_name", "owner_name"))))


def saved_note(thing: object) -> str | None:
    """Return what tells a thing in a save from others of its kind."""
    fields, notes = vars(thing), list(_typed_names(thing))
    notes += [counted(fields["pieces"], "piece")] if "pieces" in fields else []
    notes += [f"day {fields['day']}"] if fields.get("day") else []
    notes += ["in a dungeon"] if fields.get("in_dungeon") else []
    return ", ".join(notes) or None


class Gazetteer:
    """Looks things up in one world, and in its save if there is one."""

    def __init__(
        self, stages: Stages, save: Save | None = None, settings: SpawnSettings = DEFAULT_SETTINGS, stars: int = 0
    ) -> None:
        self._stages, self._save, self._settings, self._stars = stages, save, settings_in(save, settings), stars

    def things(self, names: Iterable[str] | str) -> tuple[ResolvedName, ...]:
        """Return what some names stand for in this world, where the defeated bosses decide the `next boss`."""
        return resolve_things(names, self._stages.table, defeated=self._settings.defeated)

    def nearest(self, named: ResolvedName, vicinity: SearchArea) -> list[PlacedThing]:
        """Return the things of a name, the nearest first. A variant or a biome has one for each of its sectors."""
        sources = {
            VARIANT: self._sectors,
            BIOME: self._sectors,
            LOCATION: self._locations,
            RESOURCE: self._resources,
            CREATURE: self._creatures,
            SAVED: self._belongings,
            SITE: self._sites,
        }
        things = list(sources[named.kind](named, vicinity))
        away_m = abs(np.array([complex(thing.x, thing.z) for thing in things]) - vicinity.origin)
        order = np.argsort(away_m, kind="stable")[: vicinity.limit]
        return [things[at] for at in order[away_m[order] <= vicinity.within_m]]

    def all_points(self, named: ResolvedName) -> Array:
        """Return everywhere that a name is to be had, as x + z i."""
        if named.kind in (VARIANT, BIOME):
            return np.concatenate([np.empty(0, complex), *map(standing_room, self.patches(named))])
        if named.kind == CREATURE:
            return self._hunt(named, 0j).fair_spots()
        things = self.nearest(named, SearchArea(0j))
        if len(things) == MAX_FOUND:
            raise InputError(f"{named.name} is nearly everywhere: there are more than the limit of {MAX_FOUND:,}")
        return np.array([complex(thing.x, thing.z) for thing in things], complex)

    def patches(self, named: ResolvedName) -> list[SectorCells]:
        """Return the sectors of a variant, or those of a biome that have land."""
        if named.kind == VARIANT:
            return self._stages.variant_patches(named.name)
        _ = self._stages.height_grid  # Quicker than sector by sector.
        patches = self._stages.biome_patches(Biome.from_name(named.name))
        return [patch for patch in patches if patch.biome == Biome.OCEAN or patch.is_land.any()]

    def _sectors(self, named: ResolvedName, vicinity: SearchArea) -> Iterator[PlacedThing]:
        origin = vicinity.origin
        here = self._stages.sector_at(origin.real, origin.imag).number
        for patch in self.patches(named):
            points = standing_room(patch)
            point = origin if patch.number == here else complex(points[abs(points - origin).argmin()])
            yield PlacedThing(named.name, None, point.real, point.imag, EXACT, _size_note(patch))

    def _locations(self, named: ResolvedName, _vicinity: SearchArea) -> Iterator[PlacedThing]:
        for place in self._stages.locations(types_by_name()[named.name]):
            certainty = CANDIDATE if place.candidate else AS_SAVED if self._stages.saved else EXACT
            yield PlacedThing(place.name, place.prefab, place.x, place.z, certainty)

    def _resources(self, named: ResolvedName, vicinity: SearchArea) -> Iterator[PlacedThing]:
        stages, prefabs = self._stages, resource_prefabs(self._stages.table)[named.name]
        generated, entries = np.empty((0, 2), int), vegetation_entries(stages.table)
        notes = {at.prefab: "buried" for at in entries if at.kind == "ore" and at.lift_m < _BURIED_BELOW_M}
        if self._save:
            generated, saved = zones_in_world(self._save), list(remains_of(self._save.data.objects, prefabs))
            for prefab, x, _, z, state in saved:
                yield PlacedThing(prefabs[prefab], prefab, x, z, AS_SAVED, state or notes.get(prefab))
            if len(saved) >= vicinity.limit:  # Nothing farther than those is needed.
                last_m = sorted(abs(complex(x, z) - vicinity.origin) for _, x, _, z, _ in saved)[vicinity.limit - 1]
                vicinity = vicinity._replace(within_m=min(vicinity.within_m, last_m))
        for at, x, z in nearest_objects(stages, prefabs, *vicinity, generated)[["entry", "x", "z"]].tolist():
            entry = entries[at]
            yield PlacedThing(entry.display_name, entry.prefab, x, z, PREDICTED, notes.get(entry.prefab), entry)

    def _hunt(self, named: ResolvedName, origin: complex) -> Hunt:
        stars, creature = split_stars(named.name)
        stars = max(stars, self._stars) if stars else self._stars
        return Hunt(self._stages, creature, stars, self._settings, (origin.real, origin.imag))

    def _creatures(self, named: ResolvedName, vicinity: SearchArea) -> Iterator[PlacedThing]:
        _, creature = split_stars(named.name)
        for place in self._hunt(named, vicinity.origin).nearest(min(vicinity.limit, MAX_PLACES), vicinity.within_m):
            when = "" if place.time_of_day == "any" else f" by {place.time_of_day}"
            yield PlacedThing(creature, None, *place.go_to, PREDICTED, f"{place.per_hour:g} an hour{when}")

    def _sites(self, named: ResolvedName, _vicinity: SearchArea) -> Iterator[PlacedThing]:
        from worldgen.planner.sites import best_sites  # It needs this class, and loads scipy.

        for name, site in zip(RANKED_SITES, best_sites(self._stages, self, len(RANKED_SITES)), strict=False):
            if named.name in (name, BASE_SITES):
                yield PlacedThing(name, None, site.x, site.z, PREDICTED, f"score {site.score:.0f}")

    def _belongings(self, named: ResolvedName, _vicinity: SearchArea) -> Iterator[PlacedThing]:
        if self._save is None:
            raise InputError(f"{named.name} cannot be found without the world's save")
        for thing in FINDERS[named.name](self._save.data.objects):
            name, prefab = getattr(thing, "name", "Base"), getattr(thing, "prefab", None)
            yield PlacedThing(name, prefab, thing.x, thing.z, AS_SAVED, saved_note(thing), names=_typed_names(thing))
