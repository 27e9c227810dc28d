"""A route in the few parts that a player thinks in: to the boat, the voyage, and on from the shore."""

import itertools
import math
from typing import NamedTuple

from worldgen.planner.legs import SAIL, SWIM
from worldgen.planner.route import Route


class RoutePart(NamedTuple):
    """The voyage, or all the walks and swims between two other parts."""

    sailed: bool
    how: str
    end: tuple[float, float]
    length_m: float
    time_s: float
    swims_m: list[float]


def itinerary(route: Route) -> list[RoutePart]:
    """Return at most three parts."""
    parts = []
    for sailed, grouped in itertools.groupby(route.legs, lambda leg: leg.mode == SAIL):
        legs = list(grouped)
        part = RoutePart(
            sailed=sailed,
            how=f"By {route.ship}" if sailed else "On foot",
            end=legs[-1].points[-1],
            length_m=sum(leg.length_m for leg in legs),
            time_s=sum(leg.time_s for leg in legs),
            swims_m=[leg.length_m for leg in legs if leg.mode == SWIM],
        )
        parts.append(part)
    return parts


def minutes(seconds: float) -> str:
    """Return a rough time."""
    hours, rest = divmod(max(math.floor(seconds / 60 + 0.5), 1), 60)
    return f"{hours} h {rest} min" if hours else f"{rest} min" if seconds >= 30 else "under 1 min"
