"""The things other than locations that a map is asked to mark."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from worldgen.base.limits import MAX_FOUND
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import BIOME, CREATURE, PIN, SITE, VARIANT, ResolvedName
from worldgen.game.positions import Position
from worldgen.game.view import View
from worldgen.planner.find import Findings, accuracies, place_finder
from worldgen.planner.placed_things import AS_SAVED, EXACT, PlacedThing, SearchArea
from worldgen.planner.places import PlaceFinder, land_points
from worldgen.vegetation.accuracy import Accuracy

_MAX_HUNTS = 25


class MarkerPositions(NamedTuple):
    """Positions by name, and what the legend says about them."""

    positions: dict[str, list[Position]]
    notes: list[str]


def _accuracy_notes(listed: Sequence[Accuracy]) -> list[str]:
    notes = [
        f"{row.name}: predicted, and {row.true:.0%} right in real saves." for row in listed if row.true is not None
    ]
    unknown = ", ".join(row.name for row in listed if row.true is None)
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
        shown = list(itertools.compress(near, view.shows([thing.x for thing in near], [thing.z for thing in near])))
        listed += [(named, thing) for thing in (sorted(shown) if named.kind == SITE else shown)]  # Sites by their rank.
        if len(near) == MAX_FOUND:
            notes.append(f"{named.name}: only the {MAX_FOUND:,} nearest to the middle are marked.")
        if not shown:
            notes.append(f"No {named.name} is in view.")
    for _, thing in listed:
        positions[thing.name].append((thing.x, thing.z))
    for result in found.found if found else ():
        if result.kind != PIN:
            positions[result.name].append((result.x, result.z))
    if any(thing.certainty == AS_SAVED for _, thing in listed):
        notes.append("Where players have been, the map shows what is left in the save.")
    if any(named.kind == CREATURE for named, _ in listed):
        notes.append("A creature's markers are estimates of good places to find it.")
    notes += _accuracy_notes(accuracies(known.stages, listed) + (found.accuracy if found else ()))
    return MarkerPositions(positions, notes)
