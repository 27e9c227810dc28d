"""Reading JSON that people edit: each field is checked, and a fault names the row and the field."""

import json
import re
from collections.abc import Iterable
from typing import Any

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.names import fold, quote
from worldgen.game.biomes import Biome

MAX_NUMBER = 1_000_000_000
_ALL_BIOMES = sum(Biome)


class Pairs(list[tuple[str, Any]]):
    """A JSON object as it was written, repeated keys included."""


class Fields:
    """Hands out an object's fields checked, and names the variant and the field when one is faulty."""

    def __init__(self, pairs: Any, owner: str, prefix: str = "") -> None:
        self.owner, self._prefix = owner, prefix
        if not isinstance(pairs, Pairs):
            where = f", field {prefix[:-1]!r}" if prefix else ""
            raise InputError(f"{owner}{where}: must be an object in braces, not {quote(pairs)}")
        self._left: dict[str, tuple[str, Any]] = {}
        self._known: list[str] = []
        for key, value in pairs:
            if fold(key) in self._left:
                raise self.fault(key, "is given twice")
            self._left[fold(key)] = key, value

    def fault(self, field: str, problem: str) -> InputError:
        """Return the error for a field."""
        return InputError(f"{self.owner}, field {quote(self._prefix + field)}: {problem}")

    def has(self, field: str) -> bool:
        """Return whether a field is there and has not been taken."""
        return fold(field) in self._left

    def take(self, field: str, default: Any = None) -> Any:
        """Return a field's value, unchecked. Without a default the field is needed."""
        self._known.append(field)
        if not self.has(field) and default is None:
            raise self.fault(field, "is missing")
        return self._left.pop(fold(field), (field, default))[1]

    def number(self, field: str, low: float = 0, high: float = MAX_NUMBER, default: float | None = None) -> float:
        """Take a number in a range."""
        value = self.take(field, default)
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise self.fault(field, f"must be a number from {low:,} to {high:,}, not {quote(value)}")
        return float(value)

    def whole(self, field: str, default: int | None = None) -> int:
        """Take a whole number from 0 up."""
        value = self.number(field, default=default)
        if not value.is_integer():
            raise self.fault(field, f"must be a whole number, not {value}")
        return int(value)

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
            raise self.fault(field, f"must be a list of names, not {quote(value)}")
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
        raise InputError("not a variant table: it is nested too deeply, or holds an endless number") from None
