"""Reading the terms of a condition from a user's text."""

import math
import re
from typing import Any

from worldgen.base.errors import InputError
from worldgen.base.names import normalised, short_repr
from worldgen.game.catalogue import resolve_name, try_resolve_name
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.query.kinds import KINDS
from worldgen.seedsearch.query.terms import DRY, WALKABLE, Term

GRAMMAR = "NAME [within M [of ORIGIN]] [count N [together M]] [area HA] [size HA] [walkable | dry]"
CLAUSES = "within", "of", "count", "together", "area", "size"  # Those that take a value.
MAX_LENGTH = 500  # Characters in a condition or a preference.

_METRES, _HECTARES = {"": 1, "m": 1, "km": 1000}, {"": 1, "ha": 1}
_UNITS = {"within": _METRES, "together": _METRES, "count": {"": 1}, "area": _HECTARES, "size": _HECTARES}
_REACH_RULES = {reach.word: reach for reach in (WALKABLE, DRY)}
_KEYWORD = re.compile(rf"(?<=\s)({'|'.join([*CLAUSES, *_REACH_RULES, 'or'])})(?![a-z])", re.IGNORECASE | re.ASCII)
_CENTRES = "centre", "center", "thecentre", "thecenter"
_WRONG_FORM = f"the form is {GRAMMAR}"


def _amount(word: str, text: str) -> float:
    if _UNITS[word] is _METRES and re.fullmatch(r"[1-9][0-9]?,[0-9]{3}\s*m?", text):  # No one searches within 1.5 m.
        text = text.replace(",", "")
    if "," in text:
        raise InputError(f"{short_repr(text)} has a comma; write 1500 for thousands and 1.5 for decimals")
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{0,3})?|\.[0-9]{1,3})\s*([a-z]*)", text.lower())
    if not found or found[2] not in _UNITS[word]:
        raise InputError(f"'{word}' needs a number above 0, not {short_repr(text)}; {_WRONG_FORM}")
    value = round(float(found[1]) * _UNITS[word][found[2]], 3)
    if not value or (word == "count" and not value.is_integer()):
        raise InputError(
            f"'{word}' needs a {'whole number' if word == 'count' else 'number'} above 0, not {short_repr(text)}"
        )
    return value


class _TermReader:
    """A text, read from left to right. Between any two steps, what is left of it begins with a keyword."""

    def __init__(self, text: str, table: VariantTable) -> None:
        self._text, self._table, self._offset = re.sub(r"\s", " ", text), table, 0

    def _ends(self) -> list[int]:
        return [*(word.start() for word in _KEYWORD.finditer(self._text, self._offset)), len(self._text)]

    def _take(self, end: int) -> str:
        taken, self._offset = self._text[self._offset : end].strip(), end
        return taken

    def _keyword(self) -> str | None:
        found = _KEYWORD.match(self._text, self._offset)
        return self._take(found.end()).lower() if found else None

    def _is_known(self, typed: str) -> bool:
        return try_resolve_name(typed, list(KINDS), self._table) is not None

    def _typed_name(self) -> str:
        """A modder's variant, such as `Safe Area`, can hold a keyword. So the longest known name is taken."""
        ends = self._ends()
        return self._take(max((end for end in ends if self._is_known(self._text[self._offset : end])), default=ends[0]))

    def _bare_term(self, typed: str) -> Term:
        if not self._is_known(typed):
            typed = re.sub(r"(?i)^the\s+", "", typed)
        if not self._is_known(typed) and (not typed or re.search(r"\s\d", typed)):
            raise InputError(_WRONG_FORM)
        if not self._is_known(typed) and re.match(r"(?i)(not|no)\s", typed):
            raise InputError("give what a world must not have as a condition to avoid")
        kind, name = resolve_name(typed, list(KINDS), "name", self._table)
        return KINDS[kind](name)

    def _clause(self, word: str) -> Any:
        if word == "of":
            typed = self._typed_name()
            return None if normalised(typed) in _CENTRES and not self._is_known(typed) else self._bare_term(typed)
        text = self._take(self._ends()[0])
        if word in _UNITS:
            return _amount(word, text)
        if text:
            raise InputError(_WRONG_FORM)
        return _REACH_RULES[word]

    def terms(self) -> list[Term]:
        bare, given = self._bare_term(self._typed_name()), dict[str, Any]()
        while (word := self._keyword()) and word != "or":
            if word in given and word not in _REACH_RULES:
                raise InputError(f"'{word}' is given twice")
            given[word] = self._clause(word)
        return [_term(bare, given), *(self.terms() if word else ())]


def _term(bare: Term, given: dict[str, Any]) -> Term:
    if given.keys() >= _REACH_RULES.keys():
        raise InputError("give 'walkable' or 'dry', not both")
    term = type(bare)(
        name=bare.name,
        within_m=given.get("within", math.inf),
        origin=given.get("of"),
        count=int(given.get("count", 1)),
        together_m=given.get("together", math.inf),
        area_ha=given.get("area", 0.0),
        size_ha=given.get("size", 0.0),
        reach=given.get("walkable") or given.get("dry"),
    )
    if fault := term.fault():
        raise InputError(fault)
    if term.is_cluster and term.count < 2:
        raise InputError("'together' needs a 'count' of 2 or more")
    if term.origin and set(bare.members) <= set(term.origin.members):
        raise InputError("it is always 0 m from itself; for several near each other, use 'count N together M'")
    return term


def read_terms(text: str, table: VariantTable) -> list[Term]:
    """Return the terms of a text, which has `or` between them."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"it is longer than {MAX_LENGTH} characters")
    return _TermReader(text, table).terms()
