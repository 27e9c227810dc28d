"""What a search asks for: `NAME [within M] [count N] [area HA] [walkable]`."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from worldgen.base import names
from worldgen.base.errors import InputError
from worldgen.base.names import quote
from worldgen.game.biomes import Biome
from worldgen.game.tables.locations import spellings
from worldgen.game.tables.variants import VariantTable

VARIANT, BIOME, LOCATION = KINDS = ("variant", "biome", "location")  # The cheapest to decide comes first.
GRAMMAR = "NAME [within M] [count N] [area HA] [walkable]"

_MAX_LENGTH = 200
_UNITS = {"within": {"": 1, "m": 1, "km": 1000}, "count": {"": 1}, "area": {"": 1, "ha": 1}}
_KEYWORD = re.compile(r"(?i)(?<=\s)(within|count|area|walkable)(?![a-z])")


@dataclass(frozen=True)
class Condition:
    """At least `count` separate matches of a name, each this near and with this much land."""

    kind: str
    name: str
    within_m: float = math.inf
    count: int = 1
    area_ha: float = 0.0
    walkable: bool = False

    def __str__(self) -> str:
        within = f" within {self.within_m:.12g}" if math.isfinite(self.within_m) else ""
        count = f" count {self.count}" if self.count > 1 else ""
        area = f" area {self.area_ha:.12g}" if self.area_ha else ""
        walkable = " walkable" if self.walkable else ""
        return f"{self.name}{within}{count}{area}{walkable}"

    def implies(self, other: "Condition") -> bool:
        """Return whether every world that meets this condition meets the other."""
        at_least_as_hard = self.within_m <= other.within_m and self.count >= other.count
        at_least_as_hard &= self.walkable >= other.walkable
        return (self.kind, self.name) == (other.kind, other.name) and at_least_as_hard and self.area_ha >= other.area_ha


def _amount(word: str, text: str) -> float:
    if word not in _UNITS:
        raise InputError(f"the form is {GRAMMAR}")
    if word == "within" and re.fullmatch(r"[1-9][0-9]?,[0-9]{3}\s*m?", text):  # No one searches within 1.5 m.
        text = text.replace(",", "")
    if "," in text:
        raise InputError(f"{quote(text)} has a comma; write 1500 for thousands and 1.5 for decimals")
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{0,3})?|\.[0-9]{1,3})\s*([a-z]*)", text.lower())
    if not found or found[2] not in _UNITS[word]:
        raise InputError(f"'{word}' needs a number above 0, not {quote(text)}; the form is {GRAMMAR}")
    value = round(float(found[1]) * _UNITS[word][found[2]], 3)
    if not value or (word == "count" and not value.is_integer()):
        raise InputError(
            f"'{word}' needs a {'whole number' if word == 'count' else 'number'} above 0, not {quote(text)}"
        )
    return value


def _split_off_name(text: str, known: Iterable[str]) -> tuple[str, str]:
    """Return a text's name, and what follows it. A modder's variant, such as `Safe Area`, can hold a keyword."""
    folded, ends = set(map(names.fold, known)), [*(word.start() for word in _KEYWORD.finditer(text)), len(text)]
    end = max((end for end in ends if names.fold(text[:end]) in folded), default=ends[0])
    return text[:end].strip(), f" {text[end:]}"


def _parse(text: str, table: VariantTable) -> Condition:
    if len(text) > _MAX_LENGTH:
        raise InputError(f"it is longer than {_MAX_LENGTH} characters")
    kinds = (
        dict.fromkeys(spellings(), LOCATION)
        | {biome.display_name: BIOME for biome in Biome}
        | {variant.name: VARIANT for variant in table}
    )
    typed, rest = _split_off_name(text, kinds)
    try:
        name = names.resolve(typed, kinds, "name")
    except InputError as error:
        raise InputError(f"the form is {GRAMMAR}" if re.search(r"\s\d", typed) else str(error)) from None
    rest, walkable = re.subn(r"(?i)\swalkable\b", " ", rest)
    stray, *clauses = (part.strip() for part in _KEYWORD.split(rest))
    if stray:
        raise InputError(f"the form is {GRAMMAR}")
    amounts: dict[str, float] = {}
    for word, amount in zip(map(str.lower, clauses[::2]), clauses[1::2], strict=True):
        if word in amounts:
            raise InputError(f"'{word}' is given twice")
        amounts[word] = _amount(word, amount)
    if kinds[name] == LOCATION and "area" in amounts:
        raise InputError("a location has no area")
    return Condition(
        kind=kinds[name],
        name=spellings()[name] if kinds[name] == LOCATION else name,
        within_m=amounts.get("within", math.inf),
        count=int(amounts.get("count", 1)),
        area_ha=amounts.get("area", 0.0),
        walkable=bool(walkable),
    )


def parse_condition(text: str, table: VariantTable) -> Condition:
    """Return the condition that a text describes."""
    if not isinstance(text, str):
        raise InputError(f"a condition is a text of the form {GRAMMAR}, not {quote(text)}")
    try:
        return _parse(text, table)
    except InputError as error:
        raise InputError(f"condition {quote(text)}: {error}") from None
