"""The things other than locations that a map is asked to mark."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from worldgen.base.limits import MAX_FOUND
from worldgen.game.catalogue import BIOME, CREATURE, RESOURCE, Named
from worldgen.planner.finding import Findings, accuracies
from worldgen.planner.whereabouts import AS_SAVED, EXACT, Gazetteer, Vicinity, Whereabouts
from worldgen.render.map.view import View
from worldgen.vegetation.accuracy import Accuracy
from worldgen.world import Stages

_MOST_HUNTS = 25
_LEAST_BIOME_HA = 1.5


class Sought(NamedTuple):
    """Positions by name, and what the legend says about them."""

    positions: dict[str, list[tuple[float, float]]]
    notes: list[str]


def _accuracy_notes(listed: Sequence[Accuracy]) -> list[str]:
    notes = [
        f"{own.name}: predicted, and {own.true:.0%} right in real saves." for own in listed if own.true is not None
    ]
    unknown = ", ".join(own.name for own in listed if own.true is None)
    return notes + ([f"{unknown}: predicted, with unknown accuracy."] if unknown else [])


def _in_view(gazetteer: Gazetteer, named: Named, view: View) -> list[Whereabouts]:
    if named.kind in (RESOURCE, CREATURE):
        reach_m = view.radius_m * math.sqrt(2)
        return gazetteer.nearest(
            named, Vicinity(complex(*view.centre), reach_m, _MOST_HUNTS if named.kind == CREATURE else MAX_FOUND)
        )
    patches = [patch for patch in gazetteer.patches(named) if named.kind != BIOME or patch.size_ha >= _LEAST_BIOME_HA]
    return [Whereabouts(named.name, None, *patch.go_to, EXACT) for patch in patches]


def sought_in_view(
    stages: Stages, gazetteer: Gazetteer, things: Sequence[Named], view: View, found: Findings | None
) -> Sought:
    """Return the things of some names that are in view, and those that were found already."""
    listed, notes = [], []
    for named in things:
        own = _in_view(gazetteer, named, view)
        listed += [
            (named, at) for at in itertools.compress(own, view.shows([at.x for at in own], [at.z for at in own]))
        ]
        if len(own) == MAX_FOUND:
            notes.append(f"Of {named.name}, only the {MAX_FOUND:,} nearest to the middle are marked.")
        if not (listed and listed[-1][0] == named):
            notes.append(f"No {named.name} is in view.")
    positions: dict[str, list[tuple[float, float]]] = {}
    for name, x, z in [(at.name, at.x, at.z) for _, at in listed] + [
        (at.name, at.x, at.z) for at in (found.found if found else ())
    ]:
        positions.setdefault(name, []).append((x, z))
    if any(at.certainty == AS_SAVED for _, at in listed):
        notes.append("Zones that the game has generated show what is left in the save.")
    if any(named.kind == CREATURE for named, _ in listed):
        notes.append("A creature's markers are estimates of good places to find it.")
    return Sought(positions, notes + _accuracy_notes(accuracies(stages, listed) + (found.accuracy if found else ())))
