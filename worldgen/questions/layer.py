"""`layer`: the things of one name that the page marks around the middle of its map."""

import math
from dataclasses import dataclass

from worldgen.context.context import Context
from worldgen.game.catalogue import LOCATION, PIN, SAVED, SITE
from worldgen.planner.find import Findings, find, place_finder
from worldgen.planner.placed_things import SearchArea
from worldgen.questions.requests.plans import LayerRequest

MAX_MARKERS = 1500


@dataclass(frozen=True)
class Layer(Findings):
    """The things nearest to the middle. Their distances and reach are from the start temple."""

    covered_m: float | None  # How far from the middle nothing is left out. None if nothing is left out anywhere.
    is_cut: bool


def answer(context: Context, request: LayerRequest) -> Layer:
    """Return the markers. Locations and saved things are few, so the whole world is searched for those."""
    finder, middle = place_finder(context.known), (request.x, request.z)
    names = finder.resolve(request.name)
    searches_whole_world = all(name.kind in (LOCATION, SAVED, PIN, SITE) for name in names)
    area = SearchArea(middle, math.inf if searches_whole_world else request.radius_m, MAX_MARKERS)
    findings = find(finder, names, area, origin=context.stages.start)
    is_cut = len(findings.found) == MAX_MARKERS
    if is_cut:
        covered_m: float | None = math.dist(middle, (findings.found[-1].x, findings.found[-1].z))
    else:
        covered_m = None if searches_whole_world else request.radius_m
    return Layer(findings.origin, findings.found, findings.missing, findings.accuracy, covered_m, is_cut)
