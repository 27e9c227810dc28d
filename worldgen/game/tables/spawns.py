"""The game's spawn lists, weathers and progress keys."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from worldgen.base import datafiles, names
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import BASE, Entry, Range, fields_of
from worldgen.game.tables.variants import Variant

DAY_S = 1800
CENTRE_TRIES = 20  # How often a spawn attempt looks for a spot for its group.
UNCAPPED_GROUP = 100  # The largest group of an entry that has no cap.
WEATHER_S = 666  # How often the weather is drawn anew.
CREATURE, FISH, NOT_CREATURE = KINDS = ("creatures", "fish", "not_creatures")
_EVENTS = {"jotun_invasion": "a Jotun invasion"}


@dataclass(frozen=True, kw_only=True)
class SpawnEntry(Entry):
    """One row of a spawn list."""

    list_name: str
    position: int
    enabled: bool
    cap: int  # On objects of this prefab in the 5 x 5 zones around; 0 is none.
    interval_s: float
    chance_pct: float
    spacing_m: float
    ring_m: Range
    by_day: bool
    by_night: bool
    needs_key: str | None
    needs_weather: tuple[str, ...]
    needs_event: str | None
    in_forest: bool
    outside_forest: bool
    on_lava: bool
    off_lava: bool
    near_player_ok: bool
    level: tuple[int, int]
    stars_beyond_m: float
    level_up_pct: float

    @property
    def star_range(self) -> tuple[int, int]:
        """The fewest and the most stars. A highest level that is not above the lowest means no roll."""
        return max(self.level[0] - 1, 0), max(*self.level, 1) - 1

    @property
    def defect(self) -> str | None:
        """Why this entry never spawns anything, anywhere."""
        if not self.enabled:
            return "the game has it disabled"
        if not (self.by_day or self.by_night):
            return "it is allowed neither by day nor by night"
        return "no kind of zone is allowed" if self.zone_kind == "none" else None

    @property
    def unlocked_by(self) -> str | None:
        """The boss or event that this entry waits for."""
        if self.needs_event:
            return f"during {_EVENTS[self.needs_event]}"
        boss = next((name for name, key in boss_keys().items() if key == self.needs_key), None)
        return boss and ("once a Jotun is killed" if boss == "Jotun" else f"after {boss}")


SpawnList = tuple[SpawnEntry, ...]


@functools.cache
def _data() -> Any:
    return datafiles.read_json("spawns.json")


def _list(list_name: str, source: str, rows: list[dict[str, Any]]) -> SpawnList:
    entries = []
    for position, row in enumerate(rows, 1):
        kind = next(kind for kind in KINDS if row["prefab"] in _data()[kind])
        entry = SpawnEntry(
            kind=kind,
            display_name=_data()[kind][row["prefab"]],
            source=source,
            list_name=list_name,
            position=position,
            **fields_of(row),
        )
        entries.append(entry)
    return tuple(entries)


@functools.cache
def base_entries() -> SpawnList:
    """Return the entries of the four world lists. The order of the lists among themselves is not known."""
    return tuple(entry for name, rows in _data()["world_lists"].items() for entry in _list(name, BASE, rows))


@functools.cache
def variant_entries(variant_name: str) -> SpawnList:
    """Return the entries that a variant adds."""
    return _list(variant_name, variant_name, _data()["variant_lists"].get(variant_name, []))


def all_entries() -> SpawnList:
    """Return every entry of the game."""
    return base_entries() + tuple(entry for name in _data()["variant_lists"] for entry in variant_entries(name))


def find_creature(typed: str) -> SpawnList:
    """Return all entries of the creature with this display name, or else this prefab name."""
    display_names = {entry.display_name: entry.display_name for entry in all_entries()}
    shown = set(map(names.fold, display_names))
    prefabs = {entry.prefab: entry.display_name for entry in all_entries() if names.fold(entry.prefab) not in shown}
    wanted = (display_names | prefabs)[names.resolve(typed, display_names | prefabs, "creature")]
    return tuple(entry for entry in all_entries() if entry.display_name == wanted)


def boss_keys() -> dict[str, str]:
    """Return the progress key that each boss's death sets."""
    return _data()["keys"]


def weather_names() -> list[str]:
    """Return the names of all weathers."""
    return list(dict.fromkeys(name for weights in _data()["weather"].values() for name in weights))


def weather_shares(biome: Biome, variants: Iterable[Variant]) -> dict[str, float]:
    """Return the share of time that each weather has, where some variants apply."""
    blocked = {name for variant in variants for name in variant.blocked_weather}
    weights = {name: weight for name, weight in _data()["weather"][biome.display_name].items() if name not in blocked}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}
