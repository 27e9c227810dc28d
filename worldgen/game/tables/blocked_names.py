"""The names in a changed table's `blocked_*` lists. The game compares them exactly, but people type them loosely."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from worldgen.base.names import normalised, short_repr, suggestion
from worldgen.game.tables.locations import location_types
from worldgen.game.tables.spawns import all_entries
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.game.tables.vegetation import game_vegetation, vegetation_entries
from worldgen.game.tables.weather import weather_spellings

_MAX_SUGGESTED = 4


class _Blockable:
    """The names that one kind of list can block."""

    def __init__(self, aliases: Iterable[tuple[str, str]]) -> None:
        """Each pair is a name that a player may know, and the name of an entry that it stands for."""
        self._by_alias: dict[str, dict[str, None]] = defaultdict(dict)
        self._by_normalised: dict[str, dict[str, None]] = defaultdict(dict)
        for alias, name in aliases:
            self._by_alias[normalised(alias)][name] = self._by_normalised[normalised(name)][name] = None

    def spelt_like(self, typed: str) -> list[str]:
        """Return the name itself if it is exact, and else all that differ only in case, spaces, `_` and `-`."""
        alike = self._by_normalised.get(normalised(typed), {})
        return [typed] if typed in alike else list(alike)

    def advice(self, typed: str) -> str:
        if meant := list(self._by_alias.get(normalised(typed), ()))[:_MAX_SUGGESTED]:
            return f"; did you mean {' or '.join(map(repr, meant))}?"
        return suggestion(typed, (name for alike in self._by_normalised.values() for name in alike))


class UnknownBlock(NamedTuple):
    """A name that blocks nothing. Its warning is worded only if it is shown, since a suggestion takes a search."""

    variant: str
    field: str
    typed: str
    among: _Blockable

    def __str__(self) -> str:
        where = f"variant {self.variant!r}, field {self.field!r}"
        advice = self.among.advice(self.typed)
        return f"{where}: no entry is named {short_repr(self.typed)}, so it blocks nothing{advice}"


def _of_rows(rows: Iterable[Any]) -> _Blockable:
    return _Blockable((alias, row.name) for row in rows for alias in (row.prefab, row.display_name))


def _inherited(variant: Variant, attribute: str, game_table: VariantTable) -> set[str]:
    """Return the names that a variant has from the game's own row of it, or from a row that it copies.

    Some of the game's names are misspelt and block nothing, as Peaceful Meadows' `Draugr_Elite`. They stay so.
    """
    typed = set(getattr(variant, attribute) or ())
    lists = ((original.name, getattr(original, attribute)) for original in game_table)
    return {name for owner, blocks in lists if owner == variant.name or typed.issuperset(blocks) for name in blocks}


def with_exact_blocks(table: VariantTable, game_table: VariantTable) -> tuple[VariantTable, list[UnknownBlock]]:
    """Return a table whose blocks name entries exactly, and those of its names that match none."""
    blockables = {
        ("blocked_spawns", "blocked_spawns"): _of_rows(all_entries(table)),
        ("blocked_vegetation", "blocked_vegetation"): _of_rows(game_vegetation() + vegetation_entries(table)),
        ("blocked_locations", "blocked_locations"): _of_rows(location_types()),
        ("blocked_weather", "blocked_environments"): _Blockable(weather_spellings().items()),
    }
    variants, unknown = [], []
    for variant in table:
        lists: dict[str, Any] = {}
        for (attribute, field), blockable in blockables.items():
            inherited, exact = _inherited(variant, attribute, game_table), list[str]()
            given = getattr(variant, attribute) or ()
            for typed in [given] if isinstance(given, str) else given:
                meant = [typed] if typed in inherited else blockable.spelt_like(typed)
                if not meant:
                    unknown.append(UnknownBlock(variant.name, field, typed, blockable))
                exact += meant or [typed]
            lists[attribute] = tuple(exact)
        variants.append(replace(variant, **lists))
    return tuple(variants), unknown
