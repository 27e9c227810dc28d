"""`vegetation`: what grows in one zone."""

from worldgen.context.context import Context
from worldgen.game.coordinates import checked_point
from worldgen.game.zones import in_zones, zone_of
from worldgen.planner.standing_objects import standing_objects
from worldgen.questions.requests.world import VegetationRequest
from worldgen.saves.explored import zones_in_world
from worldgen.vegetation.zone import ZoneVegetation, describe_zone


def answer(context: Context, request: VegetationRequest) -> ZoneVegetation:
    """Return the zone's plants and rocks. A zone that the game has generated is as saved."""
    known, save, point = context.known, context.save, checked_point(request.x, request.z)
    known.require_zone(*point)
    zone, is_saved = zone_of(*point), save is not None and bool(in_zones(*point, zones_in_world(save)))
    objects = standing_objects(known.stages, zone, zone, save)
    return describe_zone(known.stages, zone, objects[known.is_clear(objects["x"], objects["z"])], is_saved=is_saved)
