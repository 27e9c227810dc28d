"""A condition: terms of which one must hold, or, if it is avoided, none."""

import logging
import math
from dataclasses import dataclass

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.query.grammar import GRAMMAR, read_terms
from worldgen.seedsearch.query.miss_distance import Shortfall, by_ratio, excess_of, shortfall_of
from worldgen.seedsearch.query.terms import Term
from worldgen.seedsearch.query.world_protocol import PreStreamWorldLike, WorldLike
from worldgen.seedsearch.results import ConditionResult, Match

_log = logging.getLogger("worldgen")


@dataclass(frozen=True)
class Condition:
    """One `want` or `avoid`."""

    terms: tuple[Term, ...]
    wanted: bool = True

    def __str__(self) -> str:
        return " or ".join(map(str, self.terms))

    @property
    def label(self) -> str:
        """What a hit must meet, in words."""
        return str(self) if self.wanted else f"not {self}"

    def split(self) -> list["Condition"]:
        """Return conditions that are all met where it is, each as small as can be, so that the first can reject."""
        if not self.wanted:
            return [Condition((term,), wanted=False) for term in self.terms]
        return [self] if len(self.terms) > 1 else [Condition((member,)) for member in self.terms[0].members]

    def is_met(self, world: WorldLike) -> bool:
        """Return whether a world is as the user asks."""
        return any(term.holds(world) for term in self.terms) == self.wanted

    @property
    def shows_in_outline(self) -> bool:
        """Whether `may_be_met` can be false."""
        return self.wanted and all(any(member.shows_in_outline for member in term.members) for term in self.terms)

    @property
    def needs_island(self) -> bool:
        return any(term.needs_island for term in self.terms)

    def may_be_met(self, outline: PreStreamWorldLike) -> bool:
        """Return False if a seed's outline rules out a wanted condition."""
        return any(all(member.may_hold(outline) for member in term.members) for term in self.terms)

    def matches(self, world: WorldLike) -> list[Match]:
        """Return the matches of the first term that holds."""
        return next((term.matches(world, str(self)) for term in self.terms if term.holds(world)), [])

    def shortfall(self, world: WorldLike) -> Shortfall:
        """Return by how much a world fails it, and why."""
        if self.wanted:
            return min((shortfall_of(term, world) for term in self.terms), key=by_ratio)
        return max((excess_of(term, world) for term in self.terms if term.holds(world)), key=by_ratio)

    def result(self, world: WorldLike) -> ConditionResult:
        """Return whether a world meets it, and with what, or else why not."""
        if self.is_met(world):
            return ConditionResult(self.label, True, tuple(self.matches(world)), None)
        ratio, reason, missed_by = self.shortfall(world)
        return ConditionResult(self.label, False, tuple(self.matches(world)), reason, missed_by, ratio)


def parse_condition(text: str, table: VariantTable, *, wanted: bool = True) -> Condition:
    if not isinstance(text, str):
        raise InputError(f"a condition is a text of the form {GRAMMAR}, not {short_repr(text)}")
    try:
        terms = tuple(dict.fromkeys(read_terms(text, table)))
        if any(term.origin and term.within_m == math.inf for term in terms):
            raise InputError("'of' needs a distance, as in 'within 2000 of start'")
    except InputError as error:
        raise error.with_cause(f"condition {short_repr(text)}: {error.cause}") from None
    if wanted and len(terms) > 1 and (always := next((term for term in terms if term.always_holds), None)):
        _log.warning(
            "every world meets %s, since it has %s; each side of 'or' needs its own clauses", short_repr(text), always
        )
    return Condition(terms, wanted)
