"""How many creatures an hour a spot gives if each is killed at once, so that no cap or spacing limits them."""

import functools
import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.spawns import CENTRE_TRIES, UNCAPPED_GROUP, SpawnEntry
from worldgen.spawn.odds import entry_odds
from worldgen.spawn.spawn_points import landing_heights, spawn_rules_of
from worldgen.stages import Stages
from worldgen.stages.surface import Surface
from worldgen.variants.cells import cell_of

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_RING_POINTS = 600
_DISC_POINTS = 24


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
