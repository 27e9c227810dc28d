"""`find`: the nearest things of some names."""

import math

from worldgen.base.limits import MAX_FOUND
from worldgen.context.context import Context
from worldgen.planner.find import Findings, find, place_finder
from worldgen.planner.places import SearchArea
from worldgen.questions.requests.plans import DEFAULT_LIMIT, FindRequest


def answer(context: Context, request: FindRequest) -> Findings:
    finder = place_finder(context.known, request.stars)
    names, origin = finder.resolve(request.names), request.origin_in(context)
    if request.within_m is None:
        return find(finder, names, SearchArea(origin, math.inf, request.limit or max(DEFAULT_LIMIT, len(names))))
    return find(finder, names, SearchArea(origin, request.within_m, request.limit or MAX_FOUND))
