"""A seeded simulation of a player who stays at one spot."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.clock import DAY_S
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.entries import BASE
from worldgen.game.tables.spawns import SpawnEntry
from worldgen.game.tables.weather import WEATHER_S
from worldgen.rng import independent_generator
from worldgen.spawn import spawn_loop
from worldgen.spawn.spawn_points import spawn_rules_of, surface_around
from worldgen.stages import Stages

# A first visit to a world so old that every timer has run out.
_ARRIVAL_S = 200 * DAY_S


@dataclass(frozen=True)
class SpawnCount:
    """What one entry spawned during a stay."""

    creature: str
    prefab: str
    source: str  # A variant's name, or `base`.
    entry: str
    count: int
    stars: tuple[int, ...]  # Counts by number of stars.
    groups: int  # The number of groups.
    by_night: int  # How many spawned at night.
    most_alive: int  # The most of its prefab that were alive at once.


@dataclass(frozen=True)
class Stay:
    """The outcome of a simulated stay: one row for each entry that spawned anything."""

    creatures: tuple[SpawnCount, ...]
    fish: tuple[SpawnCount, ...]
    not_creatures: tuple[SpawnCount, ...]
    assumptions: tuple[str, ...]  # In words.
    x: float
    z: float
    days: int
    settings: SpawnSettings
    weather: str | None  # The weather that was kept, if any.
    weather_shares: dict[str, float]
    kill_after_s: float | None  # None if creatures are never killed.
    rng_seed: int
    accuracy: str = "statistical"


def _numbered(keys: Sequence[Hashable]) -> list[int]:
    """Give equal keys equal numbers, below the number of keys."""
    first: dict[Hashable, int] = {}
    return [first.setdefault(key, position) for position, key in enumerate(keys)]


def _links(entries: list[SpawnEntry]) -> Array:
    # The game keys a timer on prefab and position, with one prefix for all four world lists.
    timers = _numbered([(entry.source == BASE or entry.source, entry.prefab, entry.position) for entry in entries])
    lists, prefabs = _numbered([entry.list_name for entry in entries]), _numbered([entry.prefab for entry in entries])
    return np.array(list(zip(lists, prefabs, timers, strict=True)), spawn_loop.LINK)


def _count_of(entry: SpawnEntry, outcome: np.void) -> SpawnCount:
    by_stars = tuple(outcome["stars"][: entry.star_range[1] + 1].tolist())
    return SpawnCount(
        creature=entry.display_name,
        prefab=entry.prefab,
        source=entry.source,
        entry=entry.name,
        count=sum(by_stars),
        stars=by_stars,
        groups=int(outcome["groups"]),
        by_night=int(outcome["by_night"]),
        most_alive=int(outcome["most_alive"]),
    )


def simulate_entries(
    stages: Stages,
    x: float,
    z: float,
    entries: list[SpawnEntry],
    settings: SpawnSettings,
    days: int,
    shares: dict[str, float],
    kill_after_s: float,
    rng_seed: int,
) -> list[SpawnCount]:
    """Run some entries at a spot, under weathers that have these shares of the time."""
    stop_s = _ARRIVAL_S + days * DAY_S
    random = np.random.default_rng(rng_seed)
    weathers = random.choice(len(shares), stop_s // WEATHER_S + 1, p=[*shares.values()]).astype(np.int64)
    suits = [[not entry.needs_weather or name in entry.needs_weather for name in shares] for entry in entries]
    crowds = [[other.prefab.startswith(entry.prefab) for other in entries] for entry in entries]
    count = len(entries)
    scene = spawn_loop.StayScene(
        x=x,
        z=z,
        kill_after_s=kill_after_s,
        surface=surface_around(stages, x, z),
        multipliers=stages.star_multipliers,
        dawns_s=random.integers(DAY_S, size=stop_s // DAY_S + 1),
        rules=spawn_rules_of(entries, settings),
        links=_links(entries),
        crowds=np.array(crowds, np.bool_).reshape(count, count),
        weather_suits=np.array(suits, np.bool_).reshape(count, len(shares)),
    )
    most_alive = sum(2 * entry.cap for entry in entries)  # An entry stops at its cap, and no group is larger.
    state = spawn_loop.StayState(
        rng=independent_generator(rng_seed),
        timers_s=np.zeros(count, np.int64),
        census=np.zeros(count, np.int64),
        living=np.zeros(most_alive, spawn_loop.LIVING),
        outcomes=np.zeros(count, spawn_loop.OUTCOME),
    )
    spawn_loop.run_controller(scene, state, weathers, _ARRIVAL_S, stop_s)
    return [_count_of(entry, outcome) for entry, outcome in zip(entries, state.outcomes, strict=True)]
