"""Where things are, the way to them, and where to build. An origin is a position or a name that `find` takes."""

import itertools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_STOPS
from worldgen.base.names import name_tuple, short_repr
from worldgen.context.context import FogChoice
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.pin_files import Pins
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
    holding: Iterable[str] | str = (),
    pins: Pins = (),
) -> "Findings":
    """Return the nearest variants, biomes, locations, resources, creatures, sites, saved things or pins of some names.

    The origin is the start temple by default. The limit is 10, or all with `within_m` and for chests and pins.
    """
    request = FindRequest(names, within_m, limit, stars, name_tuple(holding, "item"), origin=origin)
    return world.result_of(request, save, settings, fog, pins=pins)


class RouteOptions(TypedDict, total=False):
    """What `route` and `route_to` take besides their goal."""

    origin: Place | None  # Default: the start temple.
    via: Iterable[Place] | str  # Stops on the way.
    any_order: bool
    portals: bool  # Whether the save's are used, as they are by default.
    carrying_ore: bool
    ship: str | None  # `raft`, `karve`, `longship`, `drakkar` or None. Default: any of the save's, or else a karve.
    depth_m: float  # The water that it needs.
    swim_m: float  # The widest swim.
    avoid: Iterable[str] | str  # Variants and biomes to go round, if that can be done. `dangers` is all dangerous ones.
    quickest: bool  # Whatever the risks.
    day: int | None  # The trip begins on waking on this day, or at `time_s`, or else at the save's time.
    time_s: float | None
    save: Save | None
    settings: SpawnSettings | None
    fog: FogChoice
    pins: Pins  # Of your own, whose names can then be places.


def _route(world: World, goal: tuple[float | None, float | None, tuple[str, ...]], options: RouteOptions) -> "Route":
    for name in options.keys() - RouteOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    given: dict[str, Any] = dict(options)
    context, via = [given.pop(name, None) for name in ("save", "settings", "fog")], given.pop("via", ())
    if not isinstance(via, Iterable):
        raise InputError(f"the stops are a list of names and positions, not {short_repr(via)}")
    stops = (via,) if isinstance(via, str) else tuple(itertools.islice(via, 100 * MAX_STOPS))
    given |= {"stops": stops, "avoid": name_tuple(given.get("avoid", ()), "variant or biome")}
    pins = given.pop("pins", ())
    return world.result_of(RouteRequest(*goal, **given), *context, pins=pins)


def route(world: World, x: float, z: float, **options: Unpack[RouteOptions]) -> "Route":
    """Return a quick and safe way to a position, with at most one voyage from each stop to the next."""
    return _route(world, (x, z, ()), options)


def route_to(world: World, *names: str, **options: Unpack[RouteOptions]) -> "Route":
    """Return the best `route` to one of the nearest things that `find` gives for some names."""
    return _route(world, (None, None, names), options)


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
    on_foot: bool = False,
    save: Save | None = None,
    settings: SpawnSettings | None = None,
    fog: FogChoice = None,
) -> SiteRanking:
    """Return the best places for a base, at least `apart_m` apart. With `on_foot`, all lie within a walk of the origin.

    Each lies within `near_m` of every name in `near`, and `avoid_m` or more from those in `avoid`. `weights` changes
    some of level, harbour, biomes, resources, start, variants, safety and near.
    """
    wishes = name_tuple(near, "thing"), name_tuple(avoid, "thing")
    changed = dict(weights) if isinstance(weights, Mapping) else weights or {}
    request = SitesRequest(*wishes, limit, changed, near_m, avoid_m, apart_m, on_foot, origin=origin)
    return world.result_of(request, save, settings, fog)
