"""What speaks for a base on a plot: for each criterion a merit from 0 to 1, and the things that count.

The scales are a matter of taste, and model-labelled.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import BIOME, LOCATION, RESOURCE, VARIANT, ResolvedName
from worldgen.game.dangers import BIOME_DANGERS, HOSTILE_LOCATIONS, dangerous_ground, variant_danger
from worldgen.game.grid import CELL_M
from worldgen.planner.site_distances import Plots, SiteDistances
from worldgen.planner.site_records import HARBOUR_M, LONGEST_TRIP_S, SAFE_M, VARIANT_M

_BIOMES = (Biome.MEADOWS, Biome.BLACK_FOREST, Biome.SWAMP, Biome.MOUNTAIN, Biome.PLAINS)
_RESOURCES = {  # With the distance at which each counts no more.
    ResolvedName(RESOURCE, "Copper Deposit"): 800,
    ResolvedName(RESOURCE, "Tin Deposit"): 800,
    ResolvedName(LOCATION, "Burial Chambers"): 800,
    ResolvedName(LOCATION, "Sunken Crypts"): 2500,
    ResolvedName(RESOURCE, "Silver Vein"): 2500,
    ResolvedName(LOCATION, "Tar Pit"): 2500,
}
_HOME_SAFETY = {Biome.MEADOWS: 1.0, Biome.BLACK_FOREST: 0.5, Biome.PLAINS: 0.3, Biome.MOUNTAIN: 0.2}
_TRIPS_S = 120, LONGEST_TRIP_S  # The best and the worst.
_BIOME_M = 2000  # Farther than this, a biome counts for nothing.
_LEAST_BIOME_HA = 5  # Of dry land. Smaller patches have little of what a biome is visited for.
_GRID_ERROR_M = CELL_M * math.sqrt(2)  # A biome can begin so much nearer than its nearest point of the grid.


class CriterionScore(NamedTuple):
    """One criterion, for some plots."""

    values: Array
    offsets: dict[str, Array]  # By name, from each plot to the nearest thing that counts. Infinite if none does.


def _falling(values: Array, best: float, worst: float) -> Array:
    return np.interp(values, [best, worst], [1, 0])


def level(_distances: SiteDistances, plots: Plots) -> CriterionScore:
    """Little to dig, and out of the reach of storm waves."""
    return CriterionScore(_falling(plots.relief_m, 1.5, 7) * np.interp(plots.lowest_m, [1.5, 3.5], [0.8, 1]), {})


def harbour(distances: SiteDistances, plots: Plots) -> CriterionScore:
    """Water from which a boat gets to the open sea, at the foot of no cliff."""
    offsets = distances.open_sea.offsets(plots.points, HARBOUR_M)
    return CriterionScore(_falling(abs(offsets), 50, HARBOUR_M) * _falling(plots.lowest_m, 8, 30), {"Harbour": offsets})


def start(distances: SiteDistances, plots: Plots) -> CriterionScore:
    """A short way from the origin. Any walk is worth much more than a voyage."""
    on_foot_s, by_boat_s = distances.trips_s(plots)
    needs_no_boat = (on_foot_s < LONGEST_TRIP_S) | distances.reach.are_on_foot(plots.cells)
    on_foot, by_boat = (np.interp(*it) for it in ((on_foot_s, _TRIPS_S, [1, 0.6]), (by_boat_s, _TRIPS_S, [0.1, 0])))
    return CriterionScore(np.where(needs_no_boat, on_foot, by_boat), {})


def biomes(distances: SiteDistances, plots: Plots) -> CriterionScore:
    """The first five biomes."""
    names = [biome.display_name for biome in _BIOMES]
    offsets = {
        name: distances.offsets(ResolvedName(BIOME, name), plots, _BIOME_M, least_ha=_LEAST_BIOME_HA) for name in names
    }
    values = np.mean([_falling(abs(offset), 300, _BIOME_M) for offset in offsets.values()], axis=0)
    return CriterionScore(values, offsets)


def resources(distances: SiteDistances, plots: Plots) -> CriterionScore:
    """The metals, and what smelting and building need."""
    offsets = {thing.name: distances.offsets(thing, plots, worst_m) for thing, worst_m in _RESOURCES.items()}
    values = [_falling(abs(offsets[thing.name]), worst_m / 5, worst_m) for thing, worst_m in _RESOURCES.items()]
    return CriterionScore(np.mean(values, axis=0), offsets)


def variants(distances: SiteDistances, plots: Plots) -> CriterionScore:
    """Harmless variants count most underfoot, and dangerous ones as a hunting ground at a safe distance."""
    offsets, values = {}, np.zeros(len(plots.cells))
    for variant in dict.fromkeys(variant for variant, _ in distances.known.assignments):
        offset = distances.offsets(ResolvedName(VARIANT, variant.name), plots, VARIANT_M)
        offsets[variant.name] = offset
        if variant_danger(variant):
            values += 0.5 * _falling(abs(offset), 400, VARIANT_M) * (abs(offset) >= SAFE_M)
        else:
            values += 0.5 * _falling(abs(offset), 0, VARIANT_M)
    return CriterionScore(values.clip(0, 1), offsets)


def safety(distances: SiteDistances, plots: Plots) -> CriterionScore:
    """A gentle biome, with nothing dangerous next door."""
    homes = distances.stages.sector_biomes[distances.sectors(plots)]
    threats = [*dangerous_ground(distances.stages.table), *(ResolvedName(LOCATION, name) for name in HOSTILE_LOCATIONS)]
    offsets = {thing.name: distances.offsets_to_avoid(thing, plots, SAFE_M + _GRID_ERROR_M) for thing in threats}
    for biome in BIOME_DANGERS:  # That counts already.
        offsets[biome.display_name][homes == biome] = math.inf
    forest = distances.offsets(ResolvedName(BIOME, Biome.BLACK_FOREST.display_name), plots, SAFE_M)
    values = np.select([homes == biome for biome in _HOME_SAFETY], [*_HOME_SAFETY.values()], 0.1)
    values *= 1 - 0.8 * _falling(np.abs([*offsets.values()]).min(axis=0), 40, SAFE_M)
    values *= np.where(homes == Biome.MEADOWS, 1 - 0.4 * _falling(abs(forest), 20, 90), 1)
    return CriterionScore(values, offsets)


def nearness(
    distances: SiteDistances, plots: Plots, wanted: Sequence[Sequence[ResolvedName]], within_m: float
) -> CriterionScore:
    """What the user wants near. Of each wish's names, any one will do."""
    offsets = {thing.name: distances.offsets(thing, plots, within_m) for wish in wanted for thing in wish}
    values = [_falling(np.abs([offsets[thing.name] for thing in wish]).min(axis=0), 0, within_m) for wish in wanted]
    return CriterionScore(np.mean(values, axis=0), offsets)


# Those that need locations come last, so that the others are worked out while those are placed.
CRITERIA = {criterion.__name__: criterion for criterion in (level, harbour, start, biomes, variants, safety, resources)}
