"""Where things are, the way to them, and where to build. An origin is a position or a name that `find` takes."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from worldgen.base.names import name_tuple
from worldgen.context.context import FogChoice
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SHIP, DEFAULT_SWIM_M
from worldgen.planner.site_records import DEFAULT_APART_M, DEFAULT_AVOID_M, DEFAULT_NEAR_M, DEFAULT_SITES, SiteRanking
from worldgen.questions.requests.plans import FindRequest, Place, RouteRequest, SitesRequest
from worldgen.saves.save import Save
from worldgen.world import World

if TYPE_CHECKING:
    from worldgen.planner.find import Findings
    from worldgen.planner.route import Route


def find(
    world: World,
    *names: str,
    origin: Place | None = None,
    within_m: float | None = None,
    limit: int | None = None,
    save: Save | None = None,
    settings: SpawnSettings | None = None,
    stars: int = 0,
    fog: FogChoice = None,
) -> "Findings":
    """Return the nearest variants, biomes, locations, resources, creatures, base sites or saved things of some names.

    The origin is the start temple by default. The limit is 10 by default, or with `within_m` all.
    """
    return world.result_of(FindRequest(names, within_m, limit, stars, origin=origin), save, settings, fog)


def route(
    world: World,
    x: float,
    z: float,
    *,
    origin: Place | None = None,
    ship: str | None = DEFAULT_SHIP,
    depth_m: float = DEFAULT_DEPTH_M,
    swim_m: float = DEFAULT_SWIM_M,
    avoid: Iterable[str] | str = (),
    save: Save | None = None,
    fog: FogChoice = None,
) -> "Route":
    """Return the quickest way to a position, by default from the start temple, with at most one voyage.

    `ship` is `raft`, `karve`, `longship`, `drakkar` or None, and needs water that is `depth_m` deep. No swim is wider
    than `swim_m`. The way goes round the variants and biomes in `avoid` if it can; `dangers` is all dangerous ones.
    """
    request = RouteRequest(x, z, (), ship, depth_m, swim_m, name_tuple(avoid, "variant or biome"), origin=origin)
    return world.result_of(request, save, None, fog)


def route_to(
    world: World,
    *names: str,
    origin: Place | None = None,
    ship: str | None = DEFAULT_SHIP,
    depth_m: float = DEFAULT_DEPTH_M,
    swim_m: float = DEFAULT_SWIM_M,
    avoid: Iterable[str] | str = (),
    save: Save | None = None,
    settings: SpawnSettings | None = None,
    fog: FogChoice = None,
) -> "Route":
    """Return the quickest `route` to one of the four nearest things that `find` gives for some names."""
    request = RouteRequest(
        None, None, names, ship, depth_m, swim_m, name_tuple(avoid, "variant or biome"), origin=origin
    )
    return world.result_of(request, save, settings, fog)


def sites(
    world: World,
    *,
    origin: Place | None = None,
    near: Iterable[str] | str = (),
    avoid: Iterable[str] | str = (),
    limit: int = DEFAULT_SITES,
    weights: Mapping[str, float] | None = None,
    near_m: float = DEFAULT_NEAR_M,
    avoid_m: float = DEFAULT_AVOID_M,
    apart_m: float = DEFAULT_APART_M,
    save: Save | None = None,
    settings: SpawnSettings | None = None,
    fog: FogChoice = None,
) -> SiteRanking:
    """Return the best places for a base, at least `apart_m` apart.

    Each lies within `near_m` of every name in `near`, and `avoid_m` or more from those in `avoid`. `weights` changes
    some of level, harbour, biomes, resources, start, variants, safety and near.
    """
    wishes = name_tuple(near, "thing"), name_tuple(avoid, "thing")
    changed = dict(weights) if isinstance(weights, Mapping) else weights or {}
    request = SitesRequest(*wishes, limit, changed, near_m, avoid_m, apart_m, origin=origin)
    return world.result_of(request, save, settings, fog)
