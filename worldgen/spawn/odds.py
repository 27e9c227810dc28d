"""The odds of each number of stars, in closed form.

Source: the game's `SpawnSystem`.
"""

import math
from typing import Any

from worldgen.base.checks import checked_float, checked_int
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings, star_chance_pct
from worldgen.game.tables.spawns import DEFAULT_LEVEL_UP_PCT, SpawnEntry


def _odds(level_up_pct: float, fewest: int, most: int) -> tuple[float, ...]:
    chance_pct = min(level_up_pct, 100.0)
    rolls = most - fewest
    # Dividing last keeps round figures round: 0.09, not 0.09000000000000001.
    stops_early = (chance_pct**stars * (100 - chance_pct) / 100 ** (stars + 1) for stars in range(rolls))
    return (*[0.0] * fewest, *stops_early, chance_pct**rolls / 100**rolls)


def star_odds(
    multiplier: float = 1, settings: SpawnSettings = DEFAULT_SETTINGS, max_stars: int = 2
) -> tuple[float, ...]:
    """Return the probability of 0, 1, ... `max_stars` stars for an ordinary creature, under a star multiplier."""
    multiplier = checked_float(multiplier, "the multiplier", 0, math.inf)
    level_up_pct = star_chance_pct(settings, DEFAULT_LEVEL_UP_PCT) * multiplier
    return _odds(level_up_pct, 0, checked_int(max_stars, "max_stars", 0, 10))


def gate_distance_m(x: Any, height_m: Any, z: Any) -> Any:
    """Return how far one position or many are from the origin, as the game measures it for stars: with the height."""
    return (x * x + height_m * height_m + z * z) ** 0.5


def is_gated(entry: SpawnEntry, distance_m: Any) -> Any:
    """Return whether a creature is too near the origin for stars, at one distance or at many."""
    return bool(entry.stars_beyond_m) and distance_m <= entry.stars_beyond_m


def entry_odds(
    entry: SpawnEntry, multiplier: float, settings: SpawnSettings, distance_m: float = math.inf
) -> tuple[float, ...]:
    """Return an entry's odds by number of stars, at a distance from the origin."""
    fewest, most = entry.star_range
    if is_gated(entry, distance_m):
        return (1.0, *[0.0] * most)
    return _odds(star_chance_pct(settings, entry.level_up_pct) * multiplier, fewest, most)
