"""Creatures, plants and the variants around a position."""

from typing import TYPE_CHECKING

from worldgen.base.limits import DEFAULT_KILL_AFTER_S
from worldgen.context.context import FogChoice
from worldgen.game.coordinates import checked_point
from worldgen.game.modifiers import SpawnSettings
from worldgen.planner import nearby_variants
from worldgen.questions.hunt import HuntingPlaces
from worldgen.questions.requests import plans
from worldgen.questions.requests.world import DEFAULT_DAYS, StayRequest, VegetationRequest
from worldgen.saves.save import Save
from worldgen.spawn.lists import SpawnLists
from worldgen.world import World

if TYPE_CHECKING:
    from worldgen.spawn.simulation import Stay
    from worldgen.vegetation.zone import ZoneVegetation


def hunt(
    world: World,
    creature: str,
    stars: int = 0,
    settings: SpawnSettings | None = None,
    *,
    start: plans.Place | None = None,
    limit: int = plans.DEFAULT_LIMIT,
    on_foot: bool = False,
    save: Save | None = None,
    fog: FogChoice = None,
) -> HuntingPlaces:
    """Return the places that give most of a creature with at least this many stars; of equal ones, the nearest first.

    Distances and reach are from `start`, or else from the start temple. With `on_foot`, all are within a walk.
    """
    request = plans.HuntRequest(creature, stars, limit, on_foot, origin=start)
    return HuntingPlaces.of(world.result_of(request, save, settings, fog))


def spawns_at(
    world: World,
    x: float,
    z: float,
    settings: SpawnSettings | None = None,
    *,
    save: Save | None = None,
    fog: FogChoice = None,
) -> SpawnLists:
    """Return what can spawn around a player at a position, with the star odds of a creature that lands there."""
    known, point = world.context(save, settings, fog).known, checked_point(x, z)
    known.require_ground(*point)
    return known.spawn_lists_at(*point)[0]


def simulate_spawns(
    world: World,
    x: float,
    z: float,
    days: int = DEFAULT_DAYS,
    settings: SpawnSettings | None = None,
    *,
    weather: str | None = None,
    kill_after_s: float = DEFAULT_KILL_AFTER_S,
    rng_seed: int = 0,
    save: Save | None = None,
    fog: FogChoice = None,
) -> "Stay":
    """Simulate a stay of some game days. `weather` keeps one weather, and `kill_after_s` may be infinite."""
    return world.result_of(StayRequest(x, z, days, weather, kill_after_s, rng_seed), save, settings, fog)


def variants_near(
    world: World, x: float, z: float, *, save: Save | None = None, fog: FogChoice = None
) -> tuple[nearby_variants.NearbyVariant, ...]:
    """Return all of a world's placements, the nearest first."""
    return nearby_variants.variants_near(world.context(save, None, fog).known, *checked_point(x, z))


def zone_vegetation(
    world: World, x: float, z: float, *, save: Save | None = None, fog: FogChoice = None
) -> "ZoneVegetation":
    """Return what grows in the 64 m zone that holds a position. With a `save`, a generated zone is as saved."""
    return world.result_of(VegetationRequest(x, z), save, None, fog)
