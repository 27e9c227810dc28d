"""A changed table's own `spawns` and `vegetation`: rows with the fields of the game's entries, most of them optional.

The upper limits lie well above the game's values. They bound the kernels' buffers and the ground that is laid out.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from worldgen.base.errors import InputError
from worldgen.base.names import normalised, short_repr, suggestion
from worldgen.game.biomes import Biome
from worldgen.game.grid import ZONE_M
from worldgen.game.tables.entries import BASE, ZONE_KINDS, Entry, Range
from worldgen.game.tables.fields import MAX_NUMBER, Fields, parse_json
from worldgen.game.tables.spawns import (
    CREATURE,
    DEFAULT_LEVEL_UP_PCT,
    EVENTS,
    FISH,
    MAX_STARS,
    UNCAPPED_GROUP,
    SpawnEntry,
    base_entries,
    boss_keys,
    boss_spellings,
    game_spawns_of,
    spawn_prefabs,
)
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.tables.vegetation import VegetationEntry, game_vegetation, game_vegetation_of, vegetation_prefabs
from worldgen.game.tables.weather import weather_spellings

MAX_ENTRIES = 1000  # A table's own spawn entries, and its own vegetation entries.
MAX_OBJECTS = 20_000  # Objects that a table's own vegetation could put in one zone.
_MAX_CAP = 1000
_MAX_REACH_M = 100  # Of a ring or a group of creatures.
_LONGEST_ENTRY_NAME = 130
_ON_LAND, _IN_WATER = (0, 1000), (-1000, -1.5)  # Altitudes.
_SHORE_M = 1.5
_DERIVED = ("source", "list_name", "position", "relief_radius_m", "relief_m")

_Prefabs = Mapping[str, Sequence[str]]  # The display name and the kind of each.


def _known_prefab(fields: Fields, typed: str, prefabs: _Prefabs) -> str | None:
    """Return the game's prefab that a name means. A row that brings a display name is taken at its word."""
    if typed in prefabs or fields.has("display_name"):
        return typed if typed in prefabs else None
    meant = [prefab for prefab in prefabs if normalised(prefab) == normalised(typed)]
    meant = meant or [prefab for prefab, (name, _) in prefabs.items() if normalised(name) == normalised(typed)]
    if len(meant) > 1:
        raise fields.fault("prefab", f"{short_repr(typed)} could be {' or '.join(map(repr, meant))}; name one")
    return meant[0] if meant else None


def _usual_altitude(prefab: str, kind: str, originals: Sequence[Entry]) -> Range:
    """What the game keeps to the water or the shore is put there. All else can stand on any land."""
    first = next((entry.altitude_m for entry in originals if entry.prefab == prefab), None)
    return first if first and first[1] <= _SHORE_M else _IN_WATER if kind == FISH else _ON_LAND


class UnknownPrefab(NamedTuple):
    """A prefab that may be a mod's, or a typing mistake. Its warning is worded only if it is shown."""

    owner: str
    typed: str
    among: _Prefabs

    def __str__(self) -> str:
        advice = suggestion(self.typed, self.among) or "; a 'display_name' silences this warning"
        return f"{self.owner}: {short_repr(self.typed)} is not in the game's lists, so it counts as a mod's{advice}"


class _ListReader:
    """Reads the rows of one variant, and notes the prefabs that it does not know."""

    def __init__(self, variant: Variant, warnings: list[object]) -> None:
        self._variant, self._warnings = variant, warnings

    def _shared(self, fields: Fields, prefabs: _Prefabs, usual_kind: str, originals: Sequence[Entry]) -> dict[str, Any]:
        typed = fields.name("prefab")
        known = _known_prefab(fields, typed, prefabs)
        if not known and not fields.has("display_name"):
            self._warnings.append(UnknownPrefab(fields.owner, typed, prefabs))
        display_name, kind = prefabs[known] if known else (typed.replace("_", " "), usual_kind)
        kind = fields.choice("kind", dict.fromkeys(kind for _, kind in prefabs.values()), kind)
        altitude_m = _usual_altitude(known or typed, kind, originals)
        return {
            # Not the prefab alone, or blocking the game's `Boar` would block a variant's own boars too.
            "name": fields.name("name", f"{self._variant.name} {known or typed}", _LONGEST_ENTRY_NAME),
            "prefab": known or typed,
            "display_name": fields.name("display_name", display_name),
            "kind": kind,
            "source": self._variant.name,
            "enabled": fields.flag("enabled", True),
            "biomes": fields.biomes("biomes") or self._variant.biomes,
            "zone_kind": fields.choice("zone_kind", ZONE_KINDS, "any"),
            "altitude_m": fields.pair("altitude_m", -MAX_NUMBER, MAX_NUMBER, altitude_m),
            "tilt_deg": fields.pair("tilt_deg", 0, 180, (0, 35)),
            "ocean_depth_m": fields.optional_pair("ocean_depth_m", 0, MAX_NUMBER),
            "centre_distance_m": fields.pair("centre_distance_m", 0, MAX_NUMBER, (0, 0), open_end=True),
        }

    def spawn(self, fields: Fields, position: int) -> SpawnEntry:
        if fields.has("stars"):
            raise fields.fault("stars", "write 'level', which is stars plus one: [3, 3] is always two stars")
        keys = {alias: boss_keys()[boss] for alias, boss in boss_spellings().items()}
        key = fields.name("needs_key") if fields.is_given("needs_key") else None
        weathers = [fields.meant("needs_weather", name, weather_spellings()) for name in fields.texts("needs_weather")]
        entry = SpawnEntry(
            **self._shared(fields, spawn_prefabs(), CREATURE, base_entries()),
            list_name=self._variant.name,
            position=position,
            cap=fields.whole("cap", 3, _MAX_CAP),
            interval_s=fields.number("interval_s", 1, default=120),
            chance_pct=fields.number("chance_pct", high=100, default=50),
            spacing_m=fields.number("spacing_m", default=10),
            ring_m=fields.pair("ring_m", 0, _MAX_REACH_M, (40, 80)),
            group_size=fields.whole_pair("group_size", 1, UNCAPPED_GROUP, (1, 1)),
            group_radius_m=fields.number("group_radius_m", high=_MAX_REACH_M, default=3),
            by_day=fields.flag("by_day", True),
            by_night=fields.flag("by_night", True),
            needs_key=key and fields.meant("needs_key", key, keys),
            needs_weather=tuple(dict.fromkeys(weathers)),
            needs_event=fields.choice("needs_event", EVENTS) if fields.is_given("needs_event") else None,
            in_forest=fields.flag("in_forest", True),
            outside_forest=fields.flag("outside_forest", True),
            on_lava=fields.flag("on_lava", False),
            off_lava=fields.flag("off_lava", True),
            near_player_ok=fields.flag("near_player_ok", False),
            level=fields.whole_pair("level", 0, MAX_STARS + 1, (1, 3), open_end=True),
            stars_beyond_m=fields.number("stars_beyond_m", default=0),
            # To the game, 0 means the usual chance.
            level_up_pct=fields.number("level_up_pct", high=100, default=0) or DEFAULT_LEVEL_UP_PCT,
        )
        fields.finish(("comment", "position", "in_base_ok", "hunts_player", "lift_m"))  # These change no answer.
        return entry

    def vegetation(self, fields: Fields, _position: int) -> VegetationEntry:
        groups, relief_radius_m, relief_m = fields.optional_pair("groups", 0, 1000), None, None
        chance = fields.number("one_group_chance", high=1) if fields.is_given("one_group_chance") else None
        if groups and chance is not None:
            raise fields.fault("one_group_chance", "stands in place of 'groups'; give only one of them")
        if fields.is_given("relief"):
            relief = fields.group("relief")
            relief_radius_m = relief.number("radius_m", high=ZONE_M / 2)
            relief_m = relief.pair("range_m", 0, MAX_NUMBER)
            relief.finish()
        group_size = fields.whole_pair("group_size", 0, 100, (1, 1))
        shared = self._shared(fields, vegetation_prefabs(), "shrub", game_vegetation())
        namesakes = [entry for entry in game_vegetation_of(self._variant.name) if entry.name == shared["name"]]
        entry = VegetationEntry(
            **shared,
            needs_free_spot=fields.flag("needs_free_spot", all(entry.needs_free_spot for entry in namesakes)),
            groups=groups or ((5, 10) if chance is None else None),
            one_group_chance=chance,
            insist=fields.flag("insist", False),
            group_size=group_size,
            group_radius_m=fields.number("group_radius_m", high=ZONE_M, default=5 if group_size[1] > 1 else 0),
            scale=fields.pair("scale", 0, 100, (1, 1)),
            lean_deg=fields.number("lean_deg", high=180, default=0),
            follow_ground_chance=fields.number("follow_ground_chance", default=0),
            mask=fields.optional_pair("mask", 0, MAX_NUMBER),
            relief_radius_m=relief_radius_m,
            relief_m=relief_m,
            forest=fields.optional_pair("forest", 0, MAX_NUMBER),
            floats=fields.flag("floats", False),
            lift_m=fields.number("lift_m", -1000, 1000, default=0),
            creation_draws=fields.whole("creation_draws", 1, 100),
        )
        fields.finish(("comment", "order", "variant", "stands_on_rock"))  # These change no answer.
        return entry


def _row_of(entry: Entry | Mapping[str, Any]) -> dict[str, Any]:
    """Return an entry as a row of a file. A program may also give one as any mapping of its fields."""
    fields = vars(entry) if isinstance(entry, Entry) else entry
    row = {field: value for field, value in fields.items() if field not in _DERIVED}
    prefabs = vegetation_prefabs() if "relief_m" in fields else spawn_prefabs()
    # The game's names follow from the prefab, which a program may have replaced.
    if row.get("prefab") in prefabs and [row.get("display_name"), row.get("kind")] in [[*n] for n in prefabs.values()]:
        del row["display_name"], row["kind"]
    if "relief_m" in fields:
        range_m = fields["relief_m"]
        row["relief"] = range_m and {"radius_m": fields.get("relief_radius_m"), "range_m": range_m}
    if isinstance(biomes := row.get("biomes"), Biome | list | tuple):
        row["biomes"] = [biome.display_name if isinstance(biome, Biome) else biome for biome in biomes]
    return row


def game_rows(variant_name: str) -> dict[str, list[dict[str, Any]]]:
    """Return the game's lists of a variant, as fields of a file."""
    lists = {"spawns": game_spawns_of(variant_name), "vegetation": game_vegetation_of(variant_name)}
    return {field: list(map(_row_of, entries)) for field, entries in lists.items()}


def _read_list(variant: Variant, field: str, read: Callable[[Fields, int], Entry], originals: Sequence[Entry]) -> Any:
    """Return a variant's own entries, or None if they are the game's. A program's rows are checked as a file's are."""
    rows, owner = getattr(variant, field), f"variant {variant.name!r}"
    if rows is None:
        return None
    if rows and variant.name == BASE:
        raise InputError(f"{owner}: that name is reserved for the game's own entries; choose another")
    entries = []
    for position, row in enumerate(rows, 1):
        if isinstance(row, Entry | Mapping):
            try:
                row = parse_json(json.dumps(_row_of(row), default=lambda value: value.tolist()))  # That takes numpy's.
            except (AttributeError, TypeError, ValueError):
                raise InputError(f"{owner}, {field} entry {position}: has a value that JSON cannot hold") from None
        entries.append(read(Fields(row, f"{owner}, {field} entry {position}"), position))
    return None if entries == list(originals) else tuple(entries)


def _check_lengths(table: VariantTable, field: str) -> None:
    lists = {variant.name: getattr(variant, field) for variant in table if getattr(variant, field) is not None}
    for name, rows in lists.items():
        if type(rows) not in (list, tuple):
            raise InputError(f"variant {name!r}, field {field!r}: must be a list of entries, in square brackets")
    if sum(len(getattr(variant, field) or ()) for variant in table) > MAX_ENTRIES:
        raise InputError(f"the variants' {field!r} lists have more than the limit of {MAX_ENTRIES:,} entries")


def with_checked_lists(table: VariantTable) -> tuple[VariantTable, list[object]]:
    """Return a table whose own rows have been read into entries, and the warnings about them."""
    _check_lengths(table, "spawns")
    _check_lengths(table, "vegetation")
    variants, warnings, most_objects = [], list[object](), 0
    for variant in table:
        reader = _ListReader(variant, warnings)
        spawns = _read_list(variant, "spawns", reader.spawn, game_spawns_of(variant.name))
        vegetation = _read_list(variant, "vegetation", reader.vegetation, game_vegetation_of(variant.name))
        variants.append(replace(variant, spawns=spawns, vegetation=vegetation))
        most_objects += sum(entry.most_objects for entry in vegetation or ())
    if most_objects > MAX_OBJECTS:
        raise InputError(f"the variants' vegetation could put more than the limit of {MAX_OBJECTS:,} objects in a zone")
    return tuple(variants), warnings
