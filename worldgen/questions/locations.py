"""`locations`: the temple, bosses, traders and other locations."""

import math

import numpy as np
from msgspec import Struct

from worldgen.context.context import Context
from worldgen.game.catalogue import resolve_types, with_next_boss
from worldgen.game.positions import Position
from worldgen.game.travel import ReachName
from worldgen.questions.requests.world import LocationsRequest


class LocationRow(Struct, frozen=True):
    """A location, as seen from the origin."""

    prefab: str
    name: str
    x: float
    y: float  # The generator's height.
    z: float
    candidate: bool  # Of a type's candidates, the game builds only the first that a player comes near.
    built: bool | None  # Whether the game has built it. None without a save.
    distance_m: float
    reach: ReachName | None
    swim_m: int | None


class Locations(Struct, frozen=True):
    """Locations in the order placed."""

    origin: Position
    locations: tuple[LocationRow, ...]


def answer(context: Context, request: LocationsRequest) -> Locations:
    known, origin = context.known, request.origin_in(context)
    reach = known.reach_from(origin)  # It needs every height, and with those, placing is quicker too.
    found = known.locations(resolve_types(with_next_boss(request.names, context.settings.defeated)))
    ways = reach.at_each(*np.reshape([(it.x, it.z) for it in found], (-1, 2)).T)
    rows = (
        LocationRow(it.prefab, it.name, it.x, it.y, it.z, it.candidate, it.built, math.dist(origin, (it.x, it.z)), *way)
        for it, way in zip(found, ways, strict=True)
    )
    return Locations(origin, tuple(rows))
