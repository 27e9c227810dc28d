"""`find`: the nearest things of some names."""

import math
from dataclasses import replace

from worldgen.base.limits import MAX_FOUND
from worldgen.context.context import Context
from worldgen.planner.find import Findings, find, place_finder
from worldgen.planner.placed_things import SearchArea
from worldgen.questions.requests.plans import DEFAULT_LIMIT, FindRequest, is_listed_whole, is_of_containers


def answer(context: Context, request: FindRequest) -> Findings:
    finder = place_finder(context.known, request.stars)
    names, origin = list(map(request.with_items, finder.resolve(request.names))), request.origin_in(context)
    lists_all = request.within_m is not None or all(map(is_listed_whole, names))
    limit = request.limit or (MAX_FOUND if lists_all else max(DEFAULT_LIMIT, len(names)))
    area = SearchArea(origin, math.inf if request.within_m is None else request.within_m, limit)
    findings = find(finder, names, area)
    return (
        replace(findings, stock=finder.player_things.stock(names, area))
        if all(map(is_of_containers, names))
        else findings
    )
