"""The game's spawn lists and progress keys."""

import functools
from dataclasses import dataclass
from typing import Any, cast

from worldgen.base import names
from worldgen.base.datafiles import shared_json
from worldgen.game.tables.entries import BASE, Entry, Range, fields_of
from worldgen.game.tables.variants import Variant, VariantTable

CENTRE_TRIES = 20  # How often a spawn attempt looks for a spot for its group.
UNCAPPED_GROUP = 100  # The largest group of an entry that has no cap.
MAX_STARS = 4  # Fish have five levels.
DEFAULT_LEVEL_UP_PCT = 10.0
CREATURE, FISH, NOT_CREATURE = KINDS = ("creatures", "fish", "not_creatures")
EVENTS = {"jotun_invasion": "a Jotun invasion"}


@dataclass(frozen=True, kw_only=True)
class SpawnEntry(Entry):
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
            return "it is disabled"
        if not (self.by_day or self.by_night):
            return "it is allowed neither by day nor by night"
        if not (self.chance_pct and (self.in_forest or self.outside_forest) and (self.on_lava or self.off_lava)):
            return "its settings rule out all ground" if self.chance_pct else "its chance is 0"
        return "no kind of zone is allowed" if self.zone_kind == "none" else None

    @property
    def unlocked_by(self) -> str | None:
        """The boss or event that this entry waits for."""
        if self.needs_event:
            return f"during {EVENTS[self.needs_event]}"
        boss = next((name for name, key in boss_keys().items() if key == self.needs_key), None)
        return boss and ("once a Jotun is killed" if boss == "Jotun" else f"after {boss}")


SpawnList = tuple[SpawnEntry, ...]


@functools.cache
def spawn_prefabs() -> dict[str, tuple[str, str]]:
    """Return the display name and the kind of everything that the game's lists spawn."""
    return {prefab: (name, kind) for kind in KINDS for prefab, name in shared_json("spawns.json")[kind].items()}


def _list(list_name: str, source: str, rows: list[dict[str, Any]]) -> SpawnList:
    entries = []
    for position, row in enumerate(rows, 1):
        display_name, kind = spawn_prefabs()[row["prefab"]]
        fields: dict[str, Any] = fields_of(row) | {"source": source, "list_name": list_name, "position": position}
        entries.append(SpawnEntry(display_name=display_name, kind=kind, **fields))
    return tuple(entries)


@functools.cache
def base_entries() -> SpawnList:
    """Return the entries of the four world lists. The order of the lists among themselves is not known."""
    lists = shared_json("spawns.json")["world_lists"]
    return tuple(entry for name, rows in lists.items() for entry in _list(name, BASE, rows))


@functools.cache
def game_spawns_of(variant_name: str) -> SpawnList:
    """Return the entries that the game gives the variant of this name."""
    return _list(variant_name, variant_name, shared_json("spawns.json")["variant_lists"].get(variant_name, []))


def variant_entries(variant: Variant) -> SpawnList:
    return game_spawns_of(variant.name) if variant.spawns is None else cast(SpawnList, variant.spawns)


def all_entries(table: VariantTable) -> SpawnList:
    """Return every entry of the game, with a changed table's own lists beside the game's or in their place."""
    lists = {name: game_spawns_of(name) for name in shared_json("spawns.json")["variant_lists"]}
    lists |= {variant.name: variant_entries(variant) for variant in table}
    return base_entries() + tuple(entry for entries in lists.values() for entry in entries)


def most_stars(entries: SpawnList) -> int:
    return max((entry.star_range[1] for entry in entries if not entry.defect), default=0)


def star_limit_text(creature: str, most: int) -> str:
    limit = f"more than {names.counted(most, 'star')}" if most else "stars"
    return f"{names.plural(creature)} never have {limit} when they spawn in the open"


def boss_keys() -> dict[str, str]:
    """Return the progress key that each boss's death sets."""
    return shared_json("spawns.json")["keys"]


def boss_spellings() -> dict[str, str]:
    """Return each boss by its name, its short name such as `Elder` or `Kall`, and its key."""
    short = {boss: boss.removeprefix("The ").split()[0] for boss in boss_keys()}
    return {alias: boss for boss, key in boss_keys().items() for alias in (boss, short[boss], key)}


def added_creatures(variant: Variant) -> tuple[str, ...]:
    """Return the names of the creatures that a variant adds on its own ground."""
    at_home = (entry for entry in variant_entries(variant) if entry.biomes & variant.biomes and not entry.defect)
    return tuple(dict.fromkeys(entry.display_name for entry in at_home if entry.kind == CREATURE))
