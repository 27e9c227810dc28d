"""What speaks for a base on a plot: for each criterion a merit from 0 to 1, and the reason in words.

The scales are a matter of taste, and model-labelled. docs/planning.md lists them.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import Biome
from worldgen.game.catalogue import BIOME, LOCATION, RESOURCE, VARIANT, ResolvedName
from worldgen.game.compass import direction_of
from worldgen.game.dangers import BIOME_DANGERS, HOSTILE_LOCATIONS, dangerous_ground, variant_danger
from worldgen.game.grid import CELL_M
from worldgen.game.travel import DEFAULT_DEPTH_M
from worldgen.planner.site_candidates import Plots
from worldgen.planner.site_distances import LONGEST_TRIP_S, SiteDistances
from worldgen.planner.site_weights import PLOT_M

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
_HARBOUR_M, _BIOME_M, _VARIANT_M = 250, 2000, 800  # Farther than these, a thing counts for nothing.
_LEAST_BIOME_HA = 5  # Of dry land. Smaller patches have little of what a biome is visited for.
_SAFE_M = 150  # Creatures spawn up to 80 m from a player, and then roam.
_GRID_ERROR_M = CELL_M * math.sqrt(2)  # A biome can begin so much nearer than its nearest point of the grid.


class CriterionScore(NamedTuple):
    """One criterion, for some plots."""

    values: Array
    reason: Callable[[int], str]  # For the plot of this number.


def _falling(values: Array, best: float, worst: float) -> Array:
    return np.interp(values, [best, worst], [1, 0])


def _where(offset: complex) -> str:
    if abs(offset) < PLOT_M / 2:
        return "here"
    return f"{round(abs(offset), -1):,.0f} m {direction_of(offset.real, offset.imag)}"


def _listed(offsets: dict[str, Array], at: int) -> str:
    near = sorted((name for name in offsets if np.isfinite(offsets[name][at])), key=lambda name: abs(offsets[name][at]))
    return ", ".join(f"{name} {_where(offsets[name][at])}" for name in near)


def level(_around: SiteDistances, plots: Plots) -> CriterionScore:
    """Little to dig, and out of the reach of storm waves."""
    return CriterionScore(
        _falling(plots.relief_m, 1.5, 7) * np.interp(plots.lowest_m, [1.5, 3.5], [0.8, 1]),
        lambda at: (
            f"Level to within {plots.relief_m[at]:.1f} m across {PLOT_M} m, "
            f"and at least {plots.lowest_m[at]:.1f} m above the sea"
        ),
    )


def harbour(around: SiteDistances, plots: Plots) -> CriterionScore:
    """Water from which a boat gets to the open sea, at the foot of no cliff."""
    offsets = around.open_sea.offsets(plots.points, _HARBOUR_M)

    def reason(at: int) -> str:
        if np.isinf(offsets[at]):
            return f"No harbour within {_HARBOUR_M} m"
        return f"Harbour {_where(offsets[at])}: {DEFAULT_DEPTH_M:g} m deep, and open to the sea"

    return CriterionScore(_falling(abs(offsets), 50, _HARBOUR_M) * _falling(plots.lowest_m, 8, 30), reason)


def biomes(around: SiteDistances, plots: Plots) -> CriterionScore:
    """The first five biomes."""
    names = [biome.display_name for biome in _BIOMES]
    offsets = {
        name: around.offsets(ResolvedName(BIOME, name), plots, _BIOME_M, least_ha=_LEAST_BIOME_HA) for name in names
    }
    values = np.mean([_falling(abs(own), 300, _BIOME_M) for own in offsets.values()], axis=0)
    return CriterionScore(values, lambda at: f"Biomes: {_listed(offsets, at) or 'none of the first five is near'}")


def resources(around: SiteDistances, plots: Plots) -> CriterionScore:
    """The metals, and what smelting and building need."""
    offsets = {named.name: around.offsets(named, plots, worst_m) for named, worst_m in _RESOURCES.items()}
    values = [_falling(abs(offsets[named.name]), worst_m / 5, worst_m) for named, worst_m in _RESOURCES.items()]
    return CriterionScore(np.mean(values, axis=0), lambda at: f"Resources: {_listed(offsets, at) or 'none is near'}")


def start(around: SiteDistances, plots: Plots) -> CriterionScore:
    """A short way from the start temple, best without a boat."""
    on_foot_s, by_boat_s = around.trips_s(plots)
    values = _falling(on_foot_s, 120, LONGEST_TRIP_S), 0.6 * _falling(by_boat_s, 120, LONGEST_TRIP_S)

    def reason(at: int) -> str:
        point, walked = plots.points[at], values[0][at] >= values[1][at]
        seconds, swim_m = (on_foot_s if walked else by_boat_s)[at], around.stages.swim_m(point.real, point.imag)
        where = f"Lies {_where(point - complex(*around.stages.start))} of the start"
        if seconds >= LONGEST_TRIP_S:
            return f"{where}: more than {LONGEST_TRIP_S // 60} minutes"
        how = "by karve" if not walked else "on foot" if swim_m == 0 else "on foot, with a swim"
        return f"{where}: about {math.ceil(seconds / 60)} min {how}"

    return CriterionScore(np.maximum(*values), reason)


def variants(around: SiteDistances, plots: Plots) -> CriterionScore:
    """Harmless variants count most underfoot, and dangerous ones as a hunting ground at a safe distance."""
    offsets, values = {}, np.zeros(len(plots.cells))
    for variant in dict.fromkeys(variant for variant, _ in around.stages.assignments):
        own = around.offsets(ResolvedName(VARIANT, variant.name), plots, _VARIANT_M)
        stars = f" (star chance ×{variant.star_multiplier:g})" if variant.star_multiplier != 1 else ""
        offsets[variant.name + stars] = own
        if variant_danger(variant):
            values += 0.5 * _falling(abs(own), 400, _VARIANT_M) * (abs(own) >= _SAFE_M)
        else:
            values += 0.5 * _falling(abs(own), 0, _VARIANT_M)
    return CriterionScore(
        values.clip(0, 1), lambda at: f"Variants: {_listed(offsets, at) or f'none within {_VARIANT_M} m'}"
    )


def safety(around: SiteDistances, plots: Plots) -> CriterionScore:
    """A gentle biome, with nothing dangerous next door."""
    homes = around.stages.sector_biomes[around.sectors(plots)]
    threats = [*dangerous_ground(around.stages.table), *(ResolvedName(LOCATION, name) for name in HOSTILE_LOCATIONS)]
    offsets = {named.name: around.offsets_to_avoid(named, plots, _SAFE_M + _GRID_ERROR_M) for named in threats}
    for biome in BIOME_DANGERS:  # That counts already.
        offsets[biome.display_name][homes == biome] = math.inf
    forest = around.offsets(ResolvedName(BIOME, Biome.BLACK_FOREST.display_name), plots, _SAFE_M)
    values = np.select([homes == biome for biome in _HOME_SAFETY], [*_HOME_SAFETY.values()], 0.1)
    values *= 1 - 0.8 * _falling(np.abs([*offsets.values()]).min(axis=0), 40, _SAFE_M)
    values *= np.where(homes == Biome.MEADOWS, 1 - 0.4 * _falling(abs(forest), 20, 90), 1)

    def reason(at: int) -> str:
        home = Biome(int(homes[at]))
        where = f"In {home.display_name}" + (f" ({BIOME_DANGERS[home]})" if home in BIOME_DANGERS else "")
        if near := _listed(offsets, at):
            return f"{where}; beware of {near}"
        return f"{where}, with no {'other ' if home in BIOME_DANGERS else ''}great danger within {_SAFE_M} m"

    return CriterionScore(values, reason)


def nearness(
    around: SiteDistances, plots: Plots, wanted: Sequence[Sequence[ResolvedName]], within_m: float
) -> CriterionScore:
    """What the user wants near. Of each wish's names, any one will do."""
    offsets = {named.name: around.offsets(named, plots, within_m) for wish in wanted for named in wish}
    values = [_falling(np.abs([offsets[named.name] for named in wish]).min(axis=0), 0, within_m) for wish in wanted]
    return CriterionScore(np.mean(values, axis=0), lambda at: f"As asked: {_listed(offsets, at)}")


# Those that need locations come last, so that the others are worked out while those are placed.
CRITERIA = {criterion.__name__: criterion for criterion in (level, harbour, start, biomes, variants, safety, resources)}
