"""The things other than locations that a map is asked to mark."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from worldgen.base.limits import MAX_FOUND
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import BIOME, CREATURE, SITE, VARIANT, ResolvedName
from worldgen.game.view import View
from worldgen.planner.find import Findings, accuracies, place_finder
from worldgen.planner.places import AS_SAVED, EXACT, PlacedThing, PlaceFinder, SearchArea, land_points
from worldgen.vegetation.accuracy import Accuracy

_MAX_HUNTS = 25


class MarkerPositions(NamedTuple):
    """Positions by name, and what the legend says about them."""

    positions: dict[str, list[tuple[float, float]]]
    notes: list[str]


def _accuracy_notes(listed: Sequence[Accuracy]) -> list[str]:
    notes = [
        f"{own.name}: predicted, and {own.true:.0%} right in real saves." for own in listed if own.true is not None
    ]
    unknown = ", ".join(own.name for own in listed if own.true is None)
    return notes + ([f"{unknown}: predicted, with unknown accuracy."] if unknown else [])


def _in_view(finder: PlaceFinder, named: ResolvedName, view: View) -> list[PlacedThing]:
    """A sector is marked in the middle of the part of it that can be seen."""
    if named.kind not in (VARIANT, BIOME):
        limit = _MAX_HUNTS if named.kind == CREATURE else MAX_FOUND
        return finder.nearest(named, SearchArea(view.centre, view.radius_m * math.sqrt(2), limit))
    seen = (
        points[view.shows(points.real, points.imag)] for points in map(land_points, finder.known.sectors_named(named))
    )
    middles = (complex(points[abs(points - points.mean()).argmin()]) for points in seen if len(points))
    return [PlacedThing(named.name, None, middle.real, middle.imag, EXACT) for middle in middles]


def markers_in_view(
    known: KnownWorld, things: Sequence[ResolvedName], view: View, found: Findings | None
) -> MarkerPositions:
    """Return the things of some names that are in view, and those that were found already."""
    finder = place_finder(known)
    listed, notes, positions = [], [], defaultdict(list)
    for named in things:
        near = _in_view(finder, named, view)
        shown = list(itertools.compress(near, view.shows([at.x for at in near], [at.z for at in near])))
        listed += [(named, at) for at in (sorted(shown) if named.kind == SITE else shown)]  # Sites by their rank.
        if len(near) == MAX_FOUND:
            notes.append(f"Of {named.name}, only the {MAX_FOUND:,} nearest to the middle are marked.")
        if not shown:
            notes.append(f"No {named.name} is in view.")
    for _, at in listed:
        positions[at.name].append((at.x, at.z))
    for thing in found.found if found else ():
        positions[thing.name].append((thing.x, thing.z))
    if any(at.certainty == AS_SAVED for _, at in listed):
        notes.append("Zones that the game has generated show what is left in the save.")
    if any(named.kind == CREATURE for named, _ in listed):
        notes.append("A creature's markers are estimates of good places to find it.")
    return MarkerPositions(
        positions, notes + _accuracy_notes(accuracies(known.stages, listed) + (found.accuracy if found else ()))
    )
