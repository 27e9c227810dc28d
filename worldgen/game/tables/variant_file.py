"""Where a variant table comes from: the game's file, a modder's, or a program. Every table passes through here."""

import functools
import itertools
import json
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from worldgen.base import datafiles, files, names
from worldgen.base.checks import checked_float
from worldgen.base.errors import InputError
from worldgen.base.files import read_text
from worldgen.base.names import counted, normalised, short_repr
from worldgen.base.warning_log import warn
from worldgen.game.biomes import Biome
from worldgen.game.tables.custom_entries import game_rows, with_checked_lists
from worldgen.game.tables.fields import MAX_NUMBER, Fields, Pairs, parse_json
from worldgen.game.tables.spawns import SpawnEntry
from worldgen.game.tables.variants import MAX_VARIANTS, Variant, VariantTable
from worldgen.game.tables.vegetation import VegetationEntry

FORMAT = 2  # Format 1 had no `spawns`, `vegetation` and `add_to_game`.
MAX_FILE_BYTES = 2_000_000  # The file of a table.
_MAX_MULTIPLIER = 30  # With 200 variants on one sector, the product still fits a float.
_MAX_WARNINGS = 10
# Fields that extracts of the game's data carry and that change no answer.
_IGNORED = ("index", "name_hash", "sources", "comment", "forced_music")
_WRITTEN_NOTE = "The lists under spawns and vegetation are from github.com/Pietjan/valheim-wiki."


class _CheckedTable(tuple[Variant, ...]):
    """A table that has been through `_checked`, and need not be checked, or warned about, again."""


def _range(fields: Fields, field: str, *, whole: bool) -> tuple[Any, Any]:
    group = fields.group(field)
    low, below = (group.whole(end) if whole else group.number(end, -MAX_NUMBER) for end in ("min", "below"))
    group.finish()
    if low >= below:
        raise fields.fault(field, f"min ({low:g}) must be less than below ({below:g})")
    return low, below


def _centre_limits(fields: Fields) -> tuple[float, float, float, float]:
    group = fields.group("centre_limits", Pairs())
    ends = "min_x", "max_x", "min_z", "max_z"
    min_x, max_x, min_z, max_z = (group.number(end, -MAX_NUMBER, default=0) for end in ends)
    group.finish()
    for axis, low, high in (("x", min_x, max_x), ("z", min_z, max_z)):
        if low and high and low > high:
            raise fields.fault("centre_limits", f"min_{axis} ({low:g}) is above max_{axis} ({high:g})")
    return min_x, max_x, min_z, max_z


def _biomes(fields: Fields) -> Biome:
    biomes = fields.biomes("biomes")
    mask = Biome(fields.mask("biome_mask"))
    if mask and biomes and mask != biomes:
        raise fields.fault("biome_mask", f"says {mask.display_name}, but 'biomes' says {biomes.display_name}")
    if not biomes | mask:
        raise fields.fault("biomes", "must name at least one biome")
    return biomes | mask


def _variant(pairs: Any, position: int) -> Variant:
    fields = Fields(pairs, f"variant number {position}")
    name = fields.name("name")
    fields.owner = f"variant {name!r}"
    fields.require("min_count", "max_count", "chance", "min_distance", "edge_count", "mid_height")
    variant = Variant(
        name=name,
        enabled=fields.flag("enabled", True),
        biomes=_biomes(fields),
        min_count=fields.whole("min_count"),
        max_count=fields.whole("max_count"),
        chance=fields.number("chance", high=1),
        min_distance_m=fields.number("min_distance"),
        edge_count=_range(fields, "edge_count", whole=True),
        mid_height_m=_range(fields, "mid_height", whole=False),
        centre_limits_m=_centre_limits(fields),
        required_neighbour_mask=fields.mask("required_neighbour_mask"),
        forbidden_neighbour_mask=fields.mask("forbidden_neighbour_mask"),
        incompatible=fields.texts("incompatible") + fields.texts("incompatible_declared"),  # Extracts have both.
        star_multiplier=fields.number("level_up_multiplier", high=_MAX_MULTIPLIER, default=1),
        blocked_weather=fields.texts("blocked_environments"),
        blocked_vegetation=fields.texts("blocked_vegetation"),
        blocked_spawns=fields.texts("blocked_spawns"),
        blocked_locations=fields.texts("blocked_locations"),
        spawns=fields.take("spawns") if fields.is_given("spawns") else None,  # `with_checked_lists` reads these two.
        vegetation=fields.take("vegetation") if fields.is_given("vegetation") else None,
    )
    for field in ("forced_environment", "added_environments"):  # No variant of the game has these.
        if fields.take(field, False):
            warn(str(fields.fault(field, "worldgen does not model added weather, and ignores it")))
    fields.finish(_IGNORED)
    if variant.min_count > variant.max_count:
        raise fields.fault("min_count", f"{variant.min_count} is above max_count ({variant.max_count})")
    return variant


def _with_mutual_incompatibility(variants: list[Variant]) -> VariantTable:
    by_key: dict[str, str] = {}
    for variant in variants:
        if normalised(variant.name) in by_key:
            raise InputError(f"variant {variant.name!r}, field 'name': an earlier variant has this name")
        by_key[normalised(variant.name)] = variant.name
    all_names, pairs, folded = list(by_key.values()), set(), functools.cache(normalised)
    for variant in variants:
        for typed in variant.incompatible:
            try:
                other = by_key.get(folded(typed)) or names.resolve(typed.strip(), all_names, "variant")
            except InputError as error:
                raise InputError(f"variant {variant.name!r}, field 'incompatible': {error}") from None
            pairs |= {(variant.name, other), (other, variant.name)}
    return tuple(replace(v, incompatible=tuple(n for n in all_names if (v.name, n) in pairs)) for v in variants)


def _variants_in(text: str) -> VariantTable:
    rows, kept = parse_json(text), list[Variant]()
    if isinstance(rows, Pairs):
        top = Fields(rows, "the table")
        if top.whole("format", FORMAT) > FORMAT:
            raise top.fault("format", f"this version of worldgen reads formats up to {FORMAT}")
        rows, kept = top.take("variants"), list(_game_table() if top.flag("add_to_game", False) else ())
        top.finish(("game_version", "credit", "comment", "title", "fields", "source_index"))
    if type(rows) is not list:
        raise InputError("not a variant table: it needs a list named 'variants'")
    if len(kept) + len(rows) > MAX_VARIANTS:
        raise InputError(f"it has {len(kept) + len(rows):,} variants; the limit is {MAX_VARIANTS}")
    return _with_mutual_incompatibility(kept + [_variant(row, position) for position, row in enumerate(rows, 1)])


def _checked(variants: VariantTable) -> VariantTable:
    """Return a changed table with its own lists read and its blocks spelt exactly, and warn of doubtful names."""
    from worldgen.game.tables.blocked_names import with_exact_blocks

    listed, warnings = with_checked_lists(variants)
    table, unknown = with_exact_blocks(listed, _game_table())
    warnings += unknown
    warn(*map(str, warnings[:_MAX_WARNINGS]))
    if len(warnings) > _MAX_WARNINGS:
        warn(f"the variant table has {counted(len(warnings) - _MAX_WARNINGS, 'more name')} like these")
    return _CheckedTable(table)


def parse_variant_table(text: str) -> VariantTable:
    return _checked(_variants_in(text))


@functools.cache
def _game_table() -> VariantTable:
    return _CheckedTable(_variants_in(datafiles.read_text("variants.json")))


def _laid_out(value: Any, indent: str = "") -> str:
    """Return JSON with a line for each field, except in short values such as ranges."""
    inner = f"{indent} "
    if isinstance(value, dict) and len(value) > 4:
        lines = (f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value)


def game_table_bytes() -> bytes:
    """Return the game's table, with its variants' lists, as the file that modders start from."""
    table = datafiles.read_json("variants.json")
    rows = [row | game_rows(row["name"]) for row in table.pop("variants")]
    return f"{_laid_out(table | {'format': FORMAT, 'comment': _WRITTEN_NOTE, 'variants': rows})}\n".encode()


def variant_table_in(text: str, path: files.PathLike) -> VariantTable:
    """Return the table in a file's text. `path` names the file in an error."""
    try:
        return parse_variant_table(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def load_variant_table(path: files.PathLike | None = None) -> VariantTable:
    """Return the game's 32 variants in the game's order, or the changed table in a JSON file."""
    if path is None:
        return _game_table()
    return variant_table_in(read_text(path, MAX_FILE_BYTES), path)


def _check_numbers(variant: Variant) -> None:
    """A program can give a `Variant` any values. These would not fit the kernels' tables."""
    owner = f"variant {short_repr(variant.name)}: "
    for what, count in (("min_count", variant.min_count), ("max_count", variant.max_count)):
        checked_float(count, owner + what, -(2**31), 2**31 - 1)
    for count in variant.edge_count:
        checked_float(count, f"{owner}edge_count", -(2**31), 2**31 - 1)
    checked_float(variant.star_multiplier, f"{owner}star_multiplier", 0, MAX_NUMBER)
    checked_float(variant.chance, f"{owner}chance", -MAX_NUMBER, MAX_NUMBER)
    if not isinstance(variant.biomes, Biome) or variant.biomes.value & ~sum(Biome):
        raise InputError(f"{owner}biomes must be a Biome, or several joined with |, not {short_repr(variant.biomes)}")


def as_table(given: Iterable[Variant] | files.PathLike | None) -> VariantTable:
    """Return the table that a caller means by a path, some variants or nothing."""
    if given is None or isinstance(given, str | os.PathLike):
        return load_variant_table(given)
    if isinstance(given, _CheckedTable):
        return given
    table = tuple(itertools.islice(given, MAX_VARIANTS + 1)) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(variant, Variant) for variant in table):
        raise InputError(f"a variant table is a path or a sequence of Variant, not {short_repr(given)}")
    if len(table) > MAX_VARIANTS:
        raise InputError(f"variant_table has more than the limit of {MAX_VARIANTS} variants")
    for variant in table:
        _check_numbers(variant)
    return _checked(table)


def plain_table(table: VariantTable) -> Any:
    """Return a table as built-in values only. Unlike a file, they can hold any value that a program has set."""
    import msgspec  # Commands that only check input need not load it.

    return msgspec.to_builtins(tuple(table), enc_hook=lambda value: value.tolist())  # The hook takes numpy's values.


def table_of_plain(rows: Iterable[dict[str, Any]]) -> VariantTable:
    """Return the table that `plain_table` was given."""

    def record(record_class: type, row: dict[str, Any]) -> Any:
        for field, entry_class in (("spawns", SpawnEntry), ("vegetation", VegetationEntry)):
            if row.get(field):
                row = row | {field: tuple(record(entry_class, entry) for entry in row[field])}
        return record_class(**row | {"biomes": Biome(row["biomes"])})

    return _CheckedTable(record(Variant, row) for row in rows)
