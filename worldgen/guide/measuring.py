"""Measuring what a variant changes, with the code that answers `vegetation`, `hunt` and `locations`.

A variant never changes the terrain. So each is put on a few sectors that its rule accepts, and the same ground is
measured with it and without it. That works as well for a variant that few worlds have.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from worldgen.base.arrays import Array
from worldgen.base.rounding import significant
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import Biome
from worldgen.game.grid import CELL_HA
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.seeds import Seed
from worldgen.game.tables.locations import LocationType, location_types
from worldgen.game.tables.spawns import NOT_CREATURE, variant_entries
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.tables.vegetation import vegetation_changes, vegetation_entries
from worldgen.game.tables.weather import weather_shares
from worldgen.game.zones import ZONE_REACH, zones_of
from worldgen.guide.samples import Pair, Sample, Samples, entry_key
from worldgen.locations.saved import FIRST_1_0_LAYOUT, LISTED, SavedLocations
from worldgen.spawn.lists import running_entries
from worldgen.spawn.rates import per_hour, weather_share
from worldgen.spawn.spawn_points import surface_around
from worldgen.stages import Stages
from worldgen.variants.assign import place_variants
from worldgen.variants.sector_cells import SectorCells
from worldgen.vegetation.scatter import Scatterer

_AREAS = 3  # Of each biome in each world.
_ZONES, _SPOTS = 24, 2  # In each area.
_ALL_AREAS = 100_000
_NO_LOCATIONS = SavedLocations(FIRST_1_0_LAYOUT, np.empty(0, LISTED), {})  # Placing them would take most of the time.
_ALL_DEFEATED = SpawnSettings(defeated=["all"])


@dataclass
class _Sums:
    """Totals of pairs by name, and the hectares or spots that they were counted on."""

    totals: defaultdict[str, Array] = field(default_factory=lambda: defaultdict(lambda: np.zeros(2)))
    extent: float = 0.0

    def means(self) -> dict[str, Pair]:
        return {name: _pair(*total / self.extent) for name, total in self.totals.items()} if self.extent else {}


def _pair(with_variant: float, without_variant: float) -> Pair:
    return Pair(significant(with_variant, 3), significant(without_variant, 3))


def _changes_creatures(variant: Variant) -> bool:
    blocks = variant.blocked_spawns or variant.blocked_weather
    return bool(variant_entries(variant) or blocks or variant.star_multiplier != 1)


class _Trial:
    """The totals of one variant in one biome, to which world after world is added."""

    def __init__(self, variant: Variant, biome: Biome) -> None:
        self.variant, self._biome = variant, biome
        self._plant_names = {change.name for change in vegetation_changes(biome, [variant])}
        types = [it for it in location_types() if it.biomes & biome and it.belongs([variant]) and it.is_ever_placed]
        changed = {it.display_name for it in types if it.variant or it.blockers([variant])}
        self.location_types = [it for it in types if it.display_name in changed]
        self._random = np.random.default_rng(0)
        self._plants, self._spawns, self._areas_ha = _Sums(), _Sums(), list[float]()
        self._own_locations, self._plain_locations = Counter[LocationType](), Counter[LocationType]()
        self._own_areas, self._plain_ha = 0, 0.0

    def _accepted(self, plain: Stages, count: int) -> list[SectorCells]:
        alone = replace(self.variant, enabled=True, biomes=self._biome, incompatible=())
        table = (replace(alone, min_count=count, max_count=count),)
        return [
            plain.patches[number] for _, number in place_variants(table, plain.seed.value, plain.partition.measures)
        ]

    def _count_plants(self, worlds: Sequence[Stages], areas: Sequence[SectorCells]) -> None:
        entries, numbers = vegetation_entries([self.variant]), [area.number for area in areas]
        wanted = [index for index, entry in enumerate(entries) if entry.display_name in self._plant_names]
        touched = [np.unique(zones_of(area.points).T, axis=0) for area in areas]
        zones = np.unique(np.concatenate([self._random.permutation(it)[:_ZONES] for it in touched]), axis=0)
        is_chosen = np.zeros((2 * ZONE_REACH + 1,) * 2, np.bool_)
        is_chosen[*(zones + ZONE_REACH).T] = True
        for area in areas:
            self._plants.extent += is_chosen[*zones_of(area.points_where(area.is_usable)) + ZONE_REACH].sum() * CELL_HA
        for side, stages in enumerate(worlds):
            objects = Scatterer(stages, wanted).objects_in(zones)
            inside = objects[np.isin(stages.sectors_at(objects["x"], objects["z"]), numbers)]
            for index in wanted:
                self._plants.totals[entries[index].display_name][side] += (inside["entry"] == index).sum()

    def _count_spawns(self, plain: Stages, area: SectorCells) -> None:
        """A player stands in zones whose corners all lie in the area, so that no other biome's list runs."""
        x, z = area.points_where(area.is_usable)
        columns, rows = zones_of([x, z]) + ZONE_REACH
        spots = (x + 1j * z)[(plain.zone_corners[rows, columns] == area.number).all(axis=1)]
        sides, everywhere = ([self.variant], list[Variant]()), KnownWorld(plain).clear_cells
        running = [running_entries(self._biome, variants, _ALL_DEFEATED) for variants in sides]
        for spot in self._random.permutation(spots)[:_SPOTS].tolist():
            surface = surface_around(plain, spot.real, spot.imag)
            self._spawns.extent += 1
            for entry in dict.fromkeys(it for entries in running for it in entries if it.kind != NOT_CREATURE):
                shares = [
                    (entry in entries) * weather_share(entry, weather_shares(self._biome, variants))
                    for entries, variants in zip(running, sides, strict=True)
                ]
                rate = per_hour(plain, surface, spot, entry, _ALL_DEFEATED, 0, everywhere)
                self._spawns.totals[entry_key(entry)] += np.multiply(shares, rate)

    def add_ground(self, plain: Stages) -> None:
        """Count plants and creatures on a few areas of a world without variants."""
        areas, table = self._accepted(plain, _AREAS), (self.variant,)
        self._areas_ha += (area.usable_ha for area in areas)
        if areas and self._plant_names:
            placed = [(self.variant, area.number) for area in areas]
            self._count_plants([plain.with_variants(table, it, plain.saved) for it in (placed, [])], areas)
        for area in areas if _changes_creatures(self.variant) else ():
            self._count_spawns(plain, area)

    def add_locations(self, real: Stages) -> None:
        """A world shares a type's locations among all the variant's areas, so these are counted where they lie."""
        own = [it.number for it in real.variant_sectors(self.variant.name) if it.biome == self._biome]
        plain = [it for it in self._accepted(real, _ALL_AREAS) if not real.variants_of(it.number)]
        self._own_areas += len(own)
        self._plain_ha += sum(it.usable_ha for it in plain)
        source = real.location_source(self.location_types)
        for location_type in self.location_types:
            rows = source.rows_of(location_type)
            sectors = real.sectors_at(rows["x"], rows["z"])
            self._own_locations[location_type] += int(np.isin(sectors, own).sum())
            self._plain_locations[location_type] += int(np.isin(sectors, [it.number for it in plain]).sum())

    def _locations(self, land_ha: float) -> dict[str, Pair]:
        """A name is left out if no world had the ground to count it on."""
        sums = _Sums(extent=float(self._plain_ha > 0))
        unknown = {it.display_name for it in self.location_types if it.variant and not self._own_areas}
        for it in (it for it in self.location_types if it.display_name not in unknown and self._plain_ha):
            usual = self._plain_locations[it] / self._plain_ha * land_ha
            kept = self._own_locations[it] / self._own_areas if it.variant else usual
            sums.totals[it.display_name] += 0 if it.blockers([self.variant]) else kept, usual
        return sums.means()

    def sample(self, worlds: int) -> Sample | None:
        """Return the means, unless no world had a sector that fits."""
        if not any(self._areas_ha):
            return None
        land_ha = round(sum(self._areas_ha) / len(self._areas_ha), 1)
        plants, spawns, locations = self._plants.means(), self._spawns.means(), self._locations(land_ha)
        return Sample(self._biome.display_name, worlds, len(self._areas_ha), land_ha, plants, spawns, locations)


def measure(table: VariantTable, variants: Sequence[Variant], seeds: Iterable[int]) -> Samples:
    """Measure some variants of a table on the worlds of some seeds."""
    trials, seeds = [_Trial(variant, biome) for variant in variants for biome in variant.biomes], list(seeds)
    for seed in seeds:
        plain = Stages(Seed.of(seed), (), _NO_LOCATIONS)
        real = plain.with_variants(table)
        for trial in trials:
            trial.add_ground(plain)
            if trial.location_types:
                trial.add_locations(real)
    sampled = [(trial.variant, trial.sample(len(seeds))) for trial in trials]
    return {it.name: tuple(sample for variant, sample in sampled if sample and variant is it) for it in variants}
