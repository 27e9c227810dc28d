"""How far a world is from meeting a term, found by lifting one clause at a time."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from worldgen.game.catalogue import START_ISLAND
from worldgen.seedsearch.query.terms import START, WALKABLE, Term
from worldgen.seedsearch.query.world_protocol import WorldLike
from worldgen.seedsearch.results import CENTRE

# For the faults that have no measure. As a ratio, 0.1 means that a limit is missed by a tenth.
_WADED, _ACROSS_WATER, _FAR_OFF = 0.1, 0.5, 10.0


class Shortfall(NamedTuple):
    """Why a term fails. The lower ratio is the nearer miss."""

    ratio: float
    reason: str


def distance_words(distance_m: float, measured_from: str) -> str:
    """Return a distance with what it is measured from."""
    origin = f"the {measured_from}" if measured_from in (CENTRE, START, START_ISLAND) else measured_from
    return f"{distance_m:,.0f} m from {origin}"


def _with_one_clause_lifted(term: Term, facts: WorldLike) -> Iterator[Shortfall]:
    name = term.name
    if math.isfinite(term.within_m) and (spots := replace(term, within_m=math.inf).chosen(facts)):
        distance_m = max(spot.distance_m for spot in spots)
        fitting = f"{name} that fits" if term.footing or term.area_ha or term.size_ha else name
        subject = f"the nearest {fitting} is" if term.count == 1 else f"{term.count} of {name} lie within"
        yield Shortfall(distance_m / term.within_m - 1, f"{subject} {distance_words(distance_m, term.measured_from)}")
    if term.is_cluster and (radii_m := [radius_m for radius_m, _ in term.clusters(facts)]):
        reason = f"{term.count} of {name} lie together within {min(radii_m):,.0f} m"
        yield Shortfall(min(radii_m) / term.together_m - 1, reason)
    if least_ha := term.size_ha or term.area_ha:
        found_ha = sorted(term.hectares(facts, spot) for spot in term.of_any_extent().spots(facts))[-term.count :]
        if len(found_ha) == term.count and 0 < found_ha[0] < least_ha:
            of_what = "in all" if term.size_ha else "of land"
            yield Shortfall(least_ha / found_ha[0] - 1, f"{name} has {found_ha[0]:,.1f} ha {of_what}")
    if term.footing and replace(term, footing=None).holds(facts):
        waded = replace(term, footing=WALKABLE).holds(facts)
        yield (
            Shortfall(_WADED, f"{name} takes wading")
            if waded
            else Shortfall(_ACROSS_WATER, f"{name} lies across water")
        )
    if term.count > 1 and (count := len(term.most(facts))):
        yield Shortfall(term.count / count - 1, f"only {count} of {name} {'fits' if count == 1 else 'fit'}")


def _shortfall_of_one(term: Term, facts: WorldLike) -> Shortfall:
    if found := min(_with_one_clause_lifted(term, facts), default=None):
        return found
    if term.footing:
        ratio, reason = _shortfall_of_one(replace(term, footing=None), facts)
        return Shortfall(ratio + _ACROSS_WATER, f"{reason}, be it on foot or not")
    if math.isfinite(term.within_m) and not (anywhere := replace(term, within_m=math.inf)).holds(facts):
        ratio, reason = _shortfall_of_one(anywhere, facts)
        return Shortfall(ratio + 1, f"at any distance, {reason}")
    for needed in (term, term.origin):
        if needed and not type(needed)(needed.name).holds(facts):
            return Shortfall(2 * _FAR_OFF, f"the world has no {needed.name}")
    return Shortfall(_FAR_OFF, f"no {term.name} comes close")


def shortfall_of(term: Term, facts: WorldLike) -> Shortfall:
    """Return why a term does not hold. That of a group is the sum over its members."""
    own = [_shortfall_of_one(member, facts) for member in term.members if not member.holds(facts)]
    return Shortfall(sum(found.ratio for found in own), "; ".join(found.reason for found in own))


def excess_of(term: Term, facts: WorldLike) -> Shortfall:
    """Return why an avoided term holds."""
    last = max((spot for member in term.members for spot in member.chosen(facts)), key=lambda spot: spot.distance_m)
    if not last.distance_m and (term.area_ha or term.size_ha):
        return Shortfall(_ACROSS_WATER, f"{last.name} has {term.hectares(facts, last):,.1f} ha")
    ratio = min(term.within_m / max(last.distance_m, 1.0) - 1, _FAR_OFF)
    return Shortfall(ratio, f"{last.name} is {distance_words(last.distance_m, term.measured_from)}")
