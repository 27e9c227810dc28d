"""From the page's parameters to a shared file, or to the words on what it would hold."""

from typing import NamedTuple

from worldgen import dispatch
from worldgen.context.context import Context
from worldgen.planner.route import Route
from worldgen.questions.additions import additions_of
from worldgen.questions.requests import request_in
from worldgen.questions.requests.files import ShareRequest
from worldgen.questions.requests.plans import RouteRequest
from worldgen.text.blocks import Block, for_page
from worldgen.text.shared_file import describe_holdings
from worldgen.web.endpoints import Query
from worldgen.web.world_cache import WorldCache

_TRIP = "trip_"  # It stands before the name of each of a route's parameters.


class AskedShare(NamedTuple):
    context: Context
    request: ShareRequest
    trip: Route | None


def asked_share(worlds: WorldCache, query: Query) -> AskedShare:
    """Check what a query asks for, and plan its trip under the file's fog."""
    context, rest = worlds.split(query)
    of_trip = {name.removeprefix(_TRIP): rest.pop(name) for name in list(rest) if name.startswith(_TRIP)}
    request = request_in(ShareRequest, rest)
    context = dispatch.checked(context, request)
    trip = dispatch.ask(context, request_in(RouteRequest, of_trip)).result if of_trip else None
    return AskedShare(context, request, trip)


def holdings_in_words(worlds: WorldCache, query: Query) -> dict[str, list[Block]]:
    context, request, trip = asked_share(worlds, query)
    return {"blocks": for_page(describe_holdings(context, request, additions_of(context, request, trip)))}
