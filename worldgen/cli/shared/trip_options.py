"""The options that say how to travel, which `route` and `share` have."""

from typing import Any

from worldgen.cli.shared.name_arguments import origin_option
from worldgen.cli.shared.options import METRES, comma_separated, expert_option, option, stacked, time_options
from worldgen.game.dangers import DANGERS
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SHIP, DEFAULT_SWIM_M, NO_SHIP, OUR_SHIPS, SHIPS
from worldgen.questions.requests.plans import RouteRequest

trip_options = stacked(
    origin_option,
    option("--via PLACE", "Stop at this place on the way: a name, or X,Z.", "stops", multiple=True),
    option("--any-order", "Visit the stops in the best order. The goal stays last."),
    option("--no-portals", "Take no portals."),
    option("--carrying-ore", "Take only portals that let ore through."),
    time_options,
    option(
        "--ship NAME",
        f"The boat: {', '.join(SHIPS)}, {NO_SHIP} or {OUR_SHIPS}. "
        f"With {OUR_SHIPS}, it is any boat in the save, or else a {DEFAULT_SHIP}.",
        default=OUR_SHIPS,
    ),
    expert_option("--quickest", "Take narrow water and dangerous ground whenever that saves time."),
    expert_option(
        "--depth M",
        "The depth of water that the boat needs, at least 1.",
        "depth_m",
        type=METRES,
        default=DEFAULT_DEPTH_M,
    ),
    expert_option("--swim M", "The widest water to swim across.", "swim_m", type=METRES, default=DEFAULT_SWIM_M),
    option(
        "--avoid NAME",
        f"Go round this variant or biome. The name {DANGERS} stands for all dangerous ones.",
        multiple=True,
    ),
)


def route_request(
    x: float | None, z: float | None, names: tuple[str, ...], avoid: tuple[str, ...], no_portals: bool, **others: Any
) -> RouteRequest:
    """Return the request for a goal, with the values of `trip_options`."""
    return RouteRequest(x, z, names, avoid=comma_separated(avoid), portals=not no_portals, **others)
