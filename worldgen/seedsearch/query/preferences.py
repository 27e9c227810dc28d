"""Preferences, and the score that they give a world."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.query.grammar import read_terms
from worldgen.seedsearch.query.kinds import IslandTerm
from worldgen.seedsearch.query.terms import START, Candidate, Term
from worldgen.seedsearch.query.world_protocol import WorldLike
from worldgen.seedsearch.results import CENTRE, ScorePart

NEARER, MORE, LARGER = "nearer", "more", "larger"

_TOP_SCORE = 100
# What earns half the points where a preference gives no figure.
_DEFAULT_ISLAND_HA = 250.0
_BEYOND_NEAREST_M = 1000.0


@dataclass(frozen=True)
class Preference:
    """A term of which one clause is a measure instead of a limit. That clause's figure earns half the points."""

    term: Term

    @property
    def aim(self) -> str:
        """`larger` if it has an area or a size, else `more` if it has a count, else `nearer`."""
        if self.term.area_ha or self.term.size_ha or isinstance(self.term, IslandTerm):
            return LARGER
        return MORE if self.term.count > 1 else NEARER

    @property
    def halfway(self) -> float:
        """The value that earns half the points."""
        term = self.term
        if self.aim == LARGER:
            return term.size_ha or term.area_ha or _DEFAULT_ISLAND_HA
        if self.aim == MORE:
            return term.count
        if math.isfinite(term.within_m):
            return term.within_m
        return _BEYOND_NEAREST_M + (term.nearest_m if term.measured_from in (CENTRE, START) else 0)

    @property
    def lifted(self) -> Term:
        """The term without the clause that is measured."""
        if self.aim == LARGER:
            return self.term.of_any_extent()
        return self.term if self.aim == MORE else replace(self.term, within_m=math.inf)

    def measure(self, world: WorldLike) -> tuple[float, Candidate] | None:
        """Return a world's value and where it is found, unless the world has no such thing."""
        if self.aim == NEARER:
            return next(((spot.distance_m, spot) for spot in self.lifted.spots(world)), None)
        if self.aim == MORE:
            spots = self.term.most(world)
            return (len(spots), spots[0]) if spots else None
        sized = [(self.term.hectares(world, spot), spot) for spot in self.lifted.spots(world)]
        return max(sized, key=lambda pair: pair[0], default=None)

    def _share_of(self, value: float) -> float:
        good, bad = (self.halfway, value) if self.aim == NEARER else (value, self.halfway)
        return good**2 / (good**2 + bad**2)

    def share(self, world: WorldLike) -> float:
        """Return how much of its points a world earns, from 0 to 1."""
        found = self.measure(world)
        return self._share_of(found[0]) if found else 0.0

    def part(self, world: WorldLike, most_points: float) -> ScorePart:
        """Return what it adds to a world's score."""
        found = self.measure(world)
        return ScorePart(
            preference=str(self.term),
            aim=self.aim,
            value=found[0] if found else 0 if self.aim == MORE else None,
            measured_from=self.term.measured_from,
            points=most_points * self._share_of(found[0]) if found else 0.0,
            most_points=most_points,
            go_to=self.term.match(world, found[1], "").go_to if found else None,
        )


def score_of(preferences: Sequence[Preference], world: WorldLike) -> float:
    """Return a world's score. Each preference counts the same."""
    return math.fsum(_TOP_SCORE / len(preferences) * preference.share(world) for preference in preferences)


def parts_of(preferences: Sequence[Preference], world: WorldLike) -> tuple[ScorePart, ...]:
    """Return what each preference adds to a world's score."""
    return tuple(preference.part(world, _TOP_SCORE / len(preferences)) for preference in preferences)


def parse_preferences(text: str, table: VariantTable) -> list[Preference]:
    """Return the preference that a text describes, or one for each member of a group."""
    if not isinstance(text, str):
        raise InputError(f"a preference is a text such as 'Haldor of start', not {short_repr(text)}")
    try:
        term, *others = read_terms(text, table)
        if others:
            raise InputError("it cannot have 'or'; give each term as a preference of its own")
        if term.count > 1 and (term.area_ha or term.size_ha):
            raise InputError("'count' asks for more, and 'area' or 'size' for larger; give only one of them")
    except InputError as error:
        raise error.with_cause(f"preference {short_repr(text)}: {error.cause}") from None
    return [Preference(member) for member in term.members]
