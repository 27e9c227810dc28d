"""Reading JSON that people edit: each field is checked, and a fault names the row and the field."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.names import normalised, short_repr
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import Range

MAX_NUMBER = 1_000_000_000
_MAX_NAME_LENGTH = 60
_ALL_BIOMES = sum(Biome)


def _is_number(value: Any, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


class Pairs(list[tuple[str, Any]]):
    """A JSON object as it was written, repeated keys included."""


class Fields:
    """Hands out an object's fields checked, and names the variant and the field when one is faulty."""

    def __init__(self, pairs: Any, owner: str, prefix: str = "") -> None:
        self.owner, self._prefix = owner, prefix
        if not isinstance(pairs, Pairs):
            where = f", field {prefix[:-1]!r}" if prefix else ""
            raise InputError(f"{owner}{where}: must be an object in braces, not {short_repr(pairs)}")
        self._left: dict[str, tuple[str, Any]] = {}
        self._known: list[str] = []
        for key, value in pairs:
            if normalised(key) in self._left:
                raise self.fault(key, "is given twice")
            self._left[normalised(key)] = key, value

    def fault(self, field: str, problem: str) -> InputError:
        return InputError(f"{self.owner}, field {short_repr(self._prefix + field)}: {problem}")

    def has(self, field: str) -> bool:
        """Return whether a field is there and has not been taken."""
        return normalised(field) in self._left

    def require(self, *needed: str) -> None:
        """Name all that are missing of some fields at once."""
        if missing := [field for field in needed if not self.has(field)]:
            others = f"; also missing: {', '.join(missing[1:])}" if missing[1:] else ""
            raise self.fault(missing[0], f"is missing{others}")

    def is_given(self, field: str) -> bool:
        """Return whether a field that may be null has a value. If not, it counts as taken."""
        if self.has(field) and self._left[normalised(field)][1] is not None:
            return True
        self.take(field, False)
        return False

    def take(self, field: str, default: Any = None) -> Any:
        """Return a field's value, unchecked. Without a default the field is needed."""
        self._known.append(field)
        if not self.has(field) and default is None:
            raise self.fault(field, "is missing")
        return self._left.pop(normalised(field), (field, default))[1]

    def number(self, field: str, low: float = 0, high: float = MAX_NUMBER, default: float | None = None) -> float:
        value = self.take(field, default)
        if not _is_number(value, low, high):
            raise self.fault(field, f"must be a number from {low:,} to {high:,}, not {short_repr(value)}")
        return float(value)

    def whole(self, field: str, default: int | None = None, high: int = MAX_NUMBER) -> int:
        value = self.number(field, high=high, default=default)
        if not value.is_integer():
            raise self.fault(field, f"must be a whole number, not {value}")
        return int(value)

    def pair(
        self, field: str, low: float, high: float, default: Range | None = None, *, open_end: bool = False
    ) -> Range:
        """Take `[least, greatest]`, or one number for both. With `open_end` the second may be 0."""
        value = self.take(field, default)
        ends = value if type(value) in (list, tuple) else [value, value]
        if len(ends) != 2 or not all(_is_number(end, low, high) for end in ends):
            raise self.fault(field, f"must be [least, greatest], from {low:,} to {high:,}, not {short_repr(value)}")
        if ends[0] > ends[1] and not (open_end and ends[1] == 0):
            raise self.fault(field, f"must have the least first, not {short_repr(value)}")
        return float(ends[0]), float(ends[1])

    def optional_pair(self, field: str, low: float, high: float) -> Range | None:
        """Take the range of a test that is not made if it is null or left out."""
        return self.pair(field, low, high) if self.is_given(field) else None

    def whole_pair(self, field: str, low: int, high: int, default: Range, *, open_end: bool = False) -> tuple[int, int]:
        least, greatest = self.pair(field, low, high, default, open_end=open_end)
        if least % 1 or greatest % 1:
            raise self.fault(field, f"must be whole numbers, not {[least, greatest]}")
        return int(least), int(greatest)

    def flag(self, field: str, default: bool) -> bool:
        value = self.take(field, default)
        if not isinstance(value, bool):
            raise self.fault(field, f"must be true or false, not {short_repr(value)}")
        return value

    def name(self, field: str, default: str | None = None, longest: int = _MAX_NAME_LENGTH) -> str:
        value = self.take(field, default)
        if not (isinstance(value, str) and normalised(value) and value.isprintable() and len(value) <= longest):
            raise self.fault(field, f"must be 1 to {longest} printable characters, not {short_repr(value)}")
        return value

    def meant(self, field: str, typed: str, meanings: Mapping[str, str]) -> str:
        """Return what a field's word means, given what each accepted word does."""
        try:
            return meanings[names.resolve(typed, meanings, "value")]
        except InputError as error:
            raise self.fault(field, str(error)) from None

    def choice(self, field: str, words: Iterable[str], default: str | None = None) -> str:
        return self.meant(field, self.name(field, default), {word: word for word in words})

    def biomes(self, field: str) -> Biome:
        """Take a list of biomes' names, which is none if it is left out."""
        listed = self.texts(field)
        try:
            return Biome(sum({Biome.from_name(name) for name in dict.fromkeys(listed)}))
        except InputError as error:
            raise self.fault(field, str(error)) from None

    def mask(self, field: str) -> int:
        """Take a sum of biomes' flag values, which is 0 if it is left out."""
        value = self.whole(field, 0)
        if value & ~_ALL_BIOMES:
            raise self.fault(field, f"{value} is not a sum of biome flag values")
        return value

    def texts(self, field: str) -> tuple[str, ...]:
        """Take a list of names, which is empty if it is left out."""
        value = self.take(field, [])
        if type(value) is not list or not all(isinstance(item, str) and item.isprintable() for item in value):
            raise self.fault(field, f"must be a list of names, not {short_repr(value)}")
        return tuple(value)

    def group(self, field: str, default: Pairs | None = None) -> "Fields":
        """Take an object, whose own fields are then taken in the same way."""
        return Fields(self.take(field, default), self.owner, f"{field}.")

    def finish(self, ignored: Iterable[str] = ()) -> None:
        """Refuse what is left over, since a misspelt field would otherwise be without effect."""
        for key, _ in self._left.values():
            try:
                names.resolve(key, [*self._known, *ignored], "field")
            except InputError as error:
                raise InputError(f"{self.owner}: {error}") from None


def parse_json(text: str) -> Any:
    """Return a JSON text's value, with each object as `Pairs`."""
    try:
        return json.loads(text, object_pairs_hook=Pairs)
    except json.JSONDecodeError as error:
        comma = re.search(r"\d,\d", text[max(error.pos - 2, 0) : error.pos + 1])
        problem = "write a decimal point, not a comma" if comma else error.msg.lower()
        raise InputError(f"not valid JSON at line {error.lineno}, column {error.colno}: {problem}") from None
    except (RecursionError, ValueError):
        raise InputError("not a variant table: it is nested too deeply, or a number is far too long") from None
