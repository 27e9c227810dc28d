"""The table of biome variants: the game's own, or one that a modder has changed."""

import functools
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from worldgen.base import datafiles, files, names
from worldgen.base.errors import InputError
from worldgen.base.names import fold, quote
from worldgen.game.biomes import Biome
from worldgen.game.tables.fields import MAX_NUMBER, Fields, Pairs, parse_json

FORMAT = 1
MAX_FILE_BYTES = 2_000_000
MAX_VARIANTS = 200
_MAX_NAME_LENGTH = 60
_MAX_MULTIPLIER = 30  # With 200 variants on one sector, the product still fits a float.
# Fields that extracts of the game's data carry and that change no answer.
_IGNORED = ("index", "name_hash", "sources", "comment", "forced_environment", "added_environments", "forced_music")


@dataclass(frozen=True)
class Variant:
    """One row of the table. Ranges hold `(min, below)`: the first value is included and the second is not.

    The names of output files hold a checksum of a changed table's `repr`, so a new field would rename those files.
    """

    name: str
    enabled: bool
    biomes: Biome
    min_count: int
    max_count: int
    chance: float
    min_distance_m: float
    edge_count: tuple[int, int]
    mid_height_m: tuple[float, float]
    centre_limits_m: tuple[float, float, float, float]  # Least and greatest x, then z. 0 means no limit.
    required_neighbour_mask: int
    forbidden_neighbour_mask: int
    incompatible: tuple[str, ...]  # Those that it names, and those that name it.
    star_multiplier: float
    blocked_weather: tuple[str, ...]
    blocked_vegetation: tuple[str, ...]
    blocked_spawns: tuple[str, ...]
    blocked_locations: tuple[str, ...]


VariantTable = tuple[Variant, ...]


def placing_of(variant: Variant) -> tuple[object, ...]:
    """Return all that decides a variant's placement. Saved searches hold a digest of this, so it must keep its form."""
    counts = variant.enabled, variant.biomes.value, variant.min_count, variant.max_count, variant.chance
    limits = variant.min_distance_m, variant.edge_count, variant.mid_height_m, variant.centre_limits_m
    neighbours = variant.required_neighbour_mask, variant.forbidden_neighbour_mask
    return variant.name, counts, limits, *neighbours, variant.incompatible


def _range(fields: Fields, field: str, *, whole: bool) -> tuple[Any, Any]:
    group = fields.group(field)
    low, below = (group.whole(end) if whole else group.number(end, -MAX_NUMBER) for end in ("min", "below"))
    group.finish()
    if low >= below:
        raise fields.fault(field, f"min ({low:g}) must be less than below ({below:g})")
    return low, below


def _centre_limits(fields: Fields) -> tuple[float, float, float, float]:
    group = fields.group("centre_limits", Pairs())
    min_x, max_x, min_z, max_z = (
        group.number(end, -MAX_NUMBER, default=0) for end in ("min_x", "max_x", "min_z", "max_z")
    )
    group.finish()
    for axis, low, high in (("x", min_x, max_x), ("z", min_z, max_z)):
        if low and high and low > high:
            raise fields.fault("centre_limits", f"min_{axis} ({low:g}) is above max_{axis} ({high:g})")
    return min_x, max_x, min_z, max_z


def _biomes(fields: Fields) -> Biome:
    listed = fields.texts("biomes")
    try:
        biomes = Biome(sum({Biome.from_name(name) for name in listed}))
    except InputError as error:
        raise fields.fault("biomes", str(error)) from None
    mask = Biome(fields.mask("biome_mask"))
    if mask and biomes and mask != biomes:
        raise fields.fault("biome_mask", f"says {mask.display_name}, but 'biomes' says {biomes.display_name}")
    if not biomes | mask:
        raise fields.fault("biomes", "must name at least one biome")
    return biomes | mask


def _variant(pairs: Any, position: int) -> Variant:
    fields = Fields(pairs, f"variant number {position}")
    name = fields.take("name")
    if not (isinstance(name, str) and fold(name) and name.isprintable() and len(name) <= _MAX_NAME_LENGTH):
        raise fields.fault("name", f"must be 1 to {_MAX_NAME_LENGTH} printable characters, not {quote(name)}")
    fields.owner = f"variant {name!r}"
    variant = Variant(
        name=name,
        enabled=fields.take("enabled", True),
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
        incompatible=fields.texts("incompatible") + fields.texts("incompatible_declared"),
        star_multiplier=fields.number("level_up_multiplier", high=_MAX_MULTIPLIER, default=1),
        blocked_weather=fields.texts("blocked_environments"),
        blocked_vegetation=fields.texts("blocked_vegetation"),
        blocked_spawns=fields.texts("blocked_spawns"),
        blocked_locations=fields.texts("blocked_locations"),
    )
    fields.finish(_IGNORED)
    if not isinstance(variant.enabled, bool):
        raise fields.fault("enabled", f"must be true or false, not {quote(variant.enabled)}")
    if variant.min_count > variant.max_count:
        raise fields.fault("min_count", f"{variant.min_count} is above max_count ({variant.max_count})")
    return variant


def _with_mutual_incompatibility(variants: list[Variant]) -> VariantTable:
    all_names = [variant.name for variant in variants]
    pairs = set()
    for position, variant in enumerate(variants):
        if fold(variant.name) in map(fold, all_names[:position]):
            raise InputError(f"variant {variant.name!r}, field 'name': an earlier variant has this name")
        for typed in dict.fromkeys(map(str.strip, variant.incompatible)):
            try:
                other = typed if typed in all_names else names.resolve(typed, all_names, "variant")
            except InputError as error:
                raise InputError(f"variant {variant.name!r}, field 'incompatible': {error}") from None
            pairs |= {(variant.name, other), (other, variant.name)}
    return tuple(replace(v, incompatible=tuple(n for n in all_names if (v.name, n) in pairs)) for v in variants)


def parse_variant_table(text: str) -> VariantTable:
    """Return the table that a JSON text describes."""
    rows = parse_json(text)
    if isinstance(rows, Pairs):
        top = Fields(rows, "the table")
        if top.whole("format", FORMAT) > FORMAT:
            raise top.fault("format", f"this version of worldgen reads format {FORMAT} only")
        rows = top.take("variants")
        top.finish(("game_version", "credit", "comment", "title", "fields", "source_index"))
    if type(rows) is not list:
        raise InputError("not a variant table: it needs a list named 'variants'")
    if len(rows) > MAX_VARIANTS:
        raise InputError(f"it has {len(rows):,} variants; the limit is {MAX_VARIANTS}")
    return _with_mutual_incompatibility([_variant(row, position) for position, row in enumerate(rows, 1)])


def game_table_bytes() -> bytes:
    """Return the game's table as the file that modders start from."""
    return datafiles.read_bytes("variants.json")


@functools.cache
def _game_table() -> VariantTable:
    return parse_variant_table(game_table_bytes().decode())


def load_variant_table(path: files.PathLike | None = None) -> VariantTable:
    """Return the game's 32 variants in the game's order, or the changed table in a JSON file."""
    if path is None:
        return _game_table()
    text = files.read_text(path, MAX_FILE_BYTES)
    try:
        return parse_variant_table(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def as_table(given: Iterable[Variant] | files.PathLike | None) -> VariantTable:
    """Return the table that a caller means by a path, some variants or nothing."""
    if given is None or isinstance(given, str | os.PathLike):
        return load_variant_table(given)
    table = tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(variant, Variant) for variant in table):
        raise InputError(f"a variant table is a path or a sequence of Variant, not {quote(given)}")
    return table


def find_variant(table: VariantTable, typed: str) -> Variant:
    """Return the variant of this name, ignoring case, spaces, `_` and `-`."""
    by_name = {variant.name: variant for variant in table}
    return by_name[names.resolve(typed, by_name, "variant")]
