"""The table of biome variants: the game's own, or one that a modder has changed. Runs without numba."""

import functools
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from worldgen.base import datafiles, files, names
from worldgen.base.errors import InputError
from worldgen.base.names import fold, quote
from worldgen.biome import Biome

FORMAT = 1
MAX_FILE_BYTES = 2_000_000
MAX_VARIANTS = 200
_MAX_NAME_LENGTH = 60
_MAX_NUMBER = 1_000_000_000
_MAX_MULTIPLIER = 30  # With 200 variants on one sector, the product still fits a float.
_ALL_BIOMES = sum(Biome)
# Fields that extracts of the game's data carry and that change no answer.
_IGNORED = ("index", "name_hash", "sources", "comment", "forced_environment", "added_environments", "forced_music")


@dataclass(frozen=True)
class Variant:
    """One row of the table. Ranges hold `(min, below)`: the first value is included and the second is not."""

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
    incompatible: tuple[str, ...]  # Whichever of the two declared it.
    star_multiplier: float
    blocked_weather: tuple[str, ...]
    blocked_vegetation: tuple[str, ...]
    blocked_spawns: tuple[str, ...]
    blocked_locations: tuple[str, ...]

    @property
    def _placing(self) -> tuple[object, ...]:
        """All that decides placement. Saved searches hold a digest of this, so it must keep its form."""
        counts = self.enabled, self.biomes.value, self.min_count, self.max_count, self.chance
        limits = self.min_distance_m, self.edge_count, self.mid_height_m, self.centre_limits_m
        return self.name, counts, limits, self.required_neighbour_mask, self.forbidden_neighbour_mask, self.incompatible


VariantTable = tuple[Variant, ...]


class _Pairs(list[tuple[str, Any]]):
    """A JSON object as it was written, repeated keys included."""


class _Fields:
    """Hands out an object's fields checked, and names the variant and the field when one is faulty."""

    def __init__(self, pairs: Any, owner: str, prefix: str = "") -> None:
        self.owner, self._prefix = owner, prefix
        if not isinstance(pairs, _Pairs):
            where = f", field {prefix[:-1]!r}" if prefix else ""
            raise InputError(f"{owner}{where}: must be an object in braces, not {quote(pairs)}")
        self._left: dict[str, tuple[str, Any]] = {}
        self._known: list[str] = []
        for key, value in pairs:
            if fold(key) in self._left:
                raise self.fault(key, "is given twice")
            self._left[fold(key)] = key, value

    def fault(self, field: str, problem: str) -> InputError:
        return InputError(f"{self.owner}, field {quote(self._prefix + field)}: {problem}")

    def has(self, field: str) -> bool:
        return fold(field) in self._left

    def take(self, field: str, default: Any = None) -> Any:
        self._known.append(field)
        if not self.has(field) and default is None:
            raise self.fault(field, "is missing")
        return self._left.pop(fold(field), (field, default))[1]

    def number(self, field: str, low: float = 0, high: float = _MAX_NUMBER, default: float | None = None) -> float:
        value = self.take(field, default)
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise self.fault(field, f"must be a number from {low:,} to {high:,}, not {quote(value)}")
        return float(value)

    def whole(self, field: str, default: int | None = None) -> int:
        value = self.number(field, default=default)
        if not value.is_integer():
            raise self.fault(field, f"must be a whole number, not {value}")
        return int(value)

    def mask(self, field: str) -> int:
        value = self.whole(field, 0)
        if value & ~_ALL_BIOMES:
            raise self.fault(field, f"{value} is not a sum of biome flag values")
        return value

    def texts(self, field: str) -> tuple[str, ...]:
        value = self.take(field, [])
        if type(value) is not list or not all(isinstance(item, str) and item.isprintable() for item in value):
            raise self.fault(field, f"must be a list of names, not {quote(value)}")
        return tuple(value)

    def group(self, field: str, default: _Pairs | None = None) -> "_Fields":
        return _Fields(self.take(field, default), self.owner, f"{field}.")

    def finish(self, ignored: Iterable[str] = ()) -> None:
        """Refuse what is left over, since a misspelt field would otherwise be without effect."""
        for key, _ in self._left.values():
            try:
                names.resolve(key, [*self._known, *ignored], "field")
            except InputError as error:
                raise InputError(f"{self.owner}: {error}") from None


def _range(fields: _Fields, field: str, *, whole: bool) -> tuple[Any, Any]:
    group = fields.group(field)
    low, below = (group.whole(end) if whole else group.number(end, -_MAX_NUMBER) for end in ("min", "below"))
    group.finish()
    if low >= below:
        raise fields.fault(field, f"min ({low:g}) must be less than below ({below:g})")
    return low, below


def _centre_limits(fields: _Fields) -> tuple[float, float, float, float]:
    group = fields.group("centre_limits", _Pairs())
    min_x, max_x, min_z, max_z = (
        group.number(end, -_MAX_NUMBER, default=0) for end in ("min_x", "max_x", "min_z", "max_z")
    )
    group.finish()
    for axis, low, high in (("x", min_x, max_x), ("z", min_z, max_z)):
        if low and high and low > high:
            raise fields.fault("centre_limits", f"min_{axis} ({low:g}) is above max_{axis} ({high:g})")
    return min_x, max_x, min_z, max_z


def _biomes(fields: _Fields) -> Biome:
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
    fields = _Fields(pairs, f"variant number {position}")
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


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_Pairs)
    except json.JSONDecodeError as error:
        comma = re.search(r"\d,\d", text[max(error.pos - 2, 0) : error.pos + 1])
        problem = "write a decimal point, not a comma" if comma else error.msg.lower()
        raise InputError(f"not valid JSON at line {error.lineno}, column {error.colno}: {problem}") from None
    except (RecursionError, ValueError):
        raise InputError("not a variant table: it is nested too deeply, or holds an endless number") from None


def parse_variant_table(text: str) -> VariantTable:
    """Return the table that a JSON text describes."""
    rows = _parse_json(text)
    if isinstance(rows, _Pairs):
        top = _Fields(rows, "the table")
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
