"""The roll for a creature's stars. The simulation and the statistical check both go through `roll_stars`.

Source: the game's `SpawnSystem`.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from worldgen.base.arrays import Array, Array1, record_array, record_type
from worldgen.compiled.jit import inline, kernel
from worldgen.game.modifiers import SpawnSettings, star_chance_pct
from worldgen.game.tables.spawns import SpawnEntry
from worldgen.rng import independent_generator, succeeds

# For `record_type`: the lowest and the highest level, the chance of each further one, and the distance gate.
LEVEL_FIELDS = {"lowest": int, "highest": int, "level_up_pct": float, "stars_beyond_m": float}
_LEVELS = record_type(**LEVEL_FIELDS)


def level_values(entry: SpawnEntry, settings: SpawnSettings) -> dict[str, float]:
    (lowest, highest), chance_pct = entry.level, star_chance_pct(settings, entry.level_up_pct)
    return {"lowest": lowest, "highest": highest, "level_up_pct": chance_pct, "stars_beyond_m": entry.stars_beyond_m}


@inline
def roll_stars(rng: Array, rule: np.recarray, multiplier: float, distance_m: float) -> int:
    """Roll the stars of a creature that lands under a multiplier, at a distance from the origin."""
    if rule.stars_beyond_m > 0 and distance_m <= rule.stars_beyond_m:
        return 0
    level, chance_pct = rule.lowest, rule.level_up_pct * multiplier
    while level < rule.highest and succeeds(rng, chance_pct):
        level += 1
    return max(level - 1, 0)


@kernel
def _count_rolls(
    rng: Array1[np.int64], rules: Annotated[Array, _LEVELS], multiplier: float, samples: int, counts: Array1[np.int64]
) -> None:
    for _ in range(samples):
        counts[roll_stars(rng, rules[0], multiplier, np.inf)] += 1


def count_rolls(
    entry: SpawnEntry, settings: SpawnSettings, multiplier: float, samples: int, key: Sequence[int]
) -> list[int]:
    """Roll an entry's stars many times, beyond its distance gate, and return the counts by number of stars."""
    # The spare elements keep threads that count side by side off each other's cache lines.
    state, counts = np.zeros((2, 32), np.int64)
    state[:4] = independent_generator(*key)
    rules = record_array(_LEVELS, [level_values(entry, settings)])
    _count_rolls(state, rules, float(multiplier), samples, counts)
    return counts[: entry.star_range[1] + 1].tolist()
