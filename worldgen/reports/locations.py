"""What `locations` says."""

import math

from worldgen.reports.headers import Record, world_header
from worldgen.stages.reach import reach_fields
from worldgen.world import World


def location_rows(world: World, *names: str) -> list[Record]:
    """Return locations in the order placed, each with its distance from the start temple and how to get there."""
    stages = world.stages
    temple, _ = stages.start, stages.height_grid  # Reach needs every height, and with those, placing is quicker too.
    return [
        vars(location)
        | {"distance_m": math.dist(temple, (location.x, location.z))}
        | reach_fields(stages.swim_m(location.x, location.z))
        for location in world.locations(*names)
    ]


def locations_report(world: World, *names: str) -> Record:
    """Return the locations of some names."""
    return world_header(world) | {"locations": location_rows(world, *names)}
