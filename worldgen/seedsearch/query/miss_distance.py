"""How far a world is from meeting a term, found by lifting one clause at a time."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from worldgen.base.names import plural
from worldgen.game.catalogue import START_ISLAND
from worldgen.seedsearch.query.terms import START, WALKABLE, Term
from worldgen.seedsearch.query.world_protocol import WorldLike
from worldgen.seedsearch.results import CENTRE

# For the faults that have no measure. As a ratio, 0.1 means that a limit is missed by a tenth.
_WADED, _ACROSS_WATER, _FAR_OFF = 0.1, 0.5, 10.0
_AVOIDED = "you wanted to avoid that."


class Shortfall(NamedTuple):
    """Why a term fails. The lower ratio is the nearer miss."""

    ratio: float
    reason: str
    missed_by: str | None = None  # Such as `144 m`, if the fault has a measure.


def by_ratio(shortfall: Shortfall) -> tuple[float, str]:
    """Return what sorts the nearest miss first."""
    return shortfall.ratio, shortfall.reason


def distance_words(distance_m: float, measured_from: str) -> str:
    origin = f"the {measured_from}" if measured_from in (CENTRE, START, START_ISLAND) else measured_from
    return f"{distance_m:,.0f} m from {origin}"


def _gap(found_m: float, limit_m: float) -> str:
    return f"{max(abs(found_m - limit_m), 1):,.0f} m"


def _one(term: Term) -> str:
    return "The start island" if term.name == START_ISLAND else term.name


def _several(term: Term) -> str:
    return f"{term.count} {plural(term.name.removeprefix('The '))}"


def _too_far(term: Term, distance_m: float) -> str:
    subject = f"{_one(term)} is" if term.count == 1 else f"The nearest {_several(term)} are up to"
    limits = ["large enough"] * bool(term.area_ha or term.size_ha) + ["reached on foot"] * bool(term.reach)
    among = f", counting only those that are {' and '.join(limits)}" if limits else ""
    return f"{subject} {distance_words(distance_m, term.measured_from)}{among}; you wanted {term.within_m:,g}."


def _with_one_clause_lifted(term: Term, world: WorldLike) -> Iterator[Shortfall]:
    if math.isfinite(term.within_m) and (spots := replace(term, within_m=math.inf).chosen(world)):
        distance_m = max(spot.distance_m for spot in spots)
        yield Shortfall(distance_m / term.within_m - 1, _too_far(term, distance_m), _gap(distance_m, term.within_m))
    if term.is_cluster and (radii_m := [radius_m for radius_m, _ in term.clusters(world)]):
        spread = f"The tightest group of {_several(term)} has a radius of {min(radii_m):,.0f} m"
        reason = f"{spread}; you wanted {term.together_m:,g}."
        yield Shortfall(min(radii_m) / term.together_m - 1, reason, _gap(min(radii_m), term.together_m))
    if least_ha := term.size_ha or term.area_ha:
        found_ha = sorted(term.hectares(world, spot) for spot in term.of_any_extent().spots(world))[-term.count :]
        if len(found_ha) == term.count and 0 < found_ha[0] < least_ha:
            subject = _one(term) if term.count == 1 else f"The smallest of the best {_several(term)}"
            extent = f"{found_ha[0]:,.1f} ha {'in all' if term.size_ha else 'of land'}"
            reason = f"{subject} has {extent}; you wanted {least_ha:,g}."
            yield Shortfall(least_ha / found_ha[0] - 1, reason, f"{max(least_ha - found_ha[0], 0.1):,.1f} ha")
    if term.reach and replace(term, reach=None).holds(world):
        subject = f"{term.name} needs" if term.count == 1 else f"Reaching {_several(term)} needs"
        if replace(term, reach=WALKABLE).holds(world):
            yield Shortfall(_WADED, f"{subject} wading.")
        else:
            yield Shortfall(_ACROSS_WATER, f"{subject} a boat or a swim.")
    if term.count > 1 and (count := len(term.most(world))):
        reason = f"You wanted {_several(term)}, and only {count} can be counted."
        yield Shortfall(term.count / count - 1, reason, str(term.count - count))


def _shortfall_of_one(term: Term, world: WorldLike) -> Shortfall:
    if found := min(_with_one_clause_lifted(term, world), key=by_ratio, default=None):
        return found
    if term.reach:
        ratio, reason, _ = _shortfall_of_one(replace(term, reach=None), world)
        return Shortfall(ratio + _ACROSS_WATER, reason)
    if math.isfinite(term.within_m) and not (anywhere := replace(term, within_m=math.inf)).holds(world):
        ratio, reason, _ = _shortfall_of_one(anywhere, world)
        return Shortfall(ratio + 1, f"{reason} A longer distance would not help.")
    for needed in (term, term.origin):
        if needed and not type(needed)(needed.name).holds(world):
            return Shortfall(2 * _FAR_OFF, f"The world has no {needed.name}.")
    return Shortfall(_FAR_OFF, f"{_one(term)} fails several parts of the condition.")


def shortfall_of(term: Term, world: WorldLike) -> Shortfall:
    """Return why a term does not hold. That of a group is the sum over its members."""
    parts = [_shortfall_of_one(member, world) for member in term.members if not member.holds(world)]
    reasons = [part.reason for part in parts]
    if term.candidates and term.with_candidates(()).holds(world):
        reasons.append("Another candidate would do, but the game builds only one.")
    return Shortfall(sum(part.ratio for part in parts), " ".join(reasons), None if parts[1:] else parts[0].missed_by)


def excess_of(term: Term, world: WorldLike) -> Shortfall:
    """Return why an avoided term holds."""
    last = max((spot for member in term.members for spot in member.chosen(world)), key=lambda spot: spot.distance_m)
    if not last.distance_m and (term.area_ha or term.size_ha):
        return Shortfall(_ACROSS_WATER, f"{last.name} has {term.hectares(world, last):,.1f} ha; {_AVOIDED}")
    ratio = min(term.within_m / max(last.distance_m, 1.0) - 1, _FAR_OFF)
    reason = f"{last.name} is {distance_words(last.distance_m, term.measured_from)}; {_AVOIDED}"
    return Shortfall(ratio, reason, _gap(last.distance_m, term.within_m) if math.isfinite(term.within_m) else None)
