"""`sites`: the best places for a base."""

from collections.abc import Sequence

from worldgen.context.context import Context
from worldgen.game.catalogue import ResolvedName
from worldgen.game.dangers import dangerous_ground, means_dangers
from worldgen.planner.find import place_finder
from worldgen.planner.site_records import SiteRanking
from worldgen.planner.sites import SiteWishes, rank_sites
from worldgen.questions.requests.plans import SitesRequest


def answer(context: Context, request: SitesRequest) -> SiteRanking:
    finder = place_finder(context.known)

    def resolved(names: Sequence[str]) -> dict[str, Sequence[ResolvedName]]:
        return {
            name: dangerous_ground(context.table) if means_dangers(name) else finder.resolve(name) for name in names
        }

    distances_m = request.near_m, request.avoid_m, request.apart_m
    wishes = SiteWishes(
        resolved(request.near), resolved(request.avoid), request.weights, request.limit, *distances_m, request.on_foot
    )
    return rank_sites(finder, request.origin_in(context), wishes)
