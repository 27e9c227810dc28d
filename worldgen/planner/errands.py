"""Routes and origins that are given by name."""

import math
from collections.abc import Iterable
from dataclasses import replace

from worldgen.base.errors import InputError
from worldgen.base.names import as_string_list
from worldgen.game.catalogue import SAVED, resolve_things
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.travel import DEFAULT_DEPTH_M, DEFAULT_SHIP, DEFAULT_SWIM_M, JOG_M_S, resolve_ship
from worldgen.planner.find import find
from worldgen.planner.route import Route, route
from worldgen.saves.save import Save, world_of
from worldgen.saves.summary import FINDERS
from worldgen.world import World

_LOOKED_AT = 30
_MAX_TRIED = 4


def place_named(world: World, name: str, save: Save | None, settings: SpawnSettings) -> tuple[float, float]:
    """Return the largest base, a claimed bed or the newest tombstone; of all else, the nearest to the start temple."""
    kind, own_name = resolve_things(name, world.variant_table, defeated=settings.defeated)[0]
    if save and kind == SAVED and own_name in ("bases", "beds", "tombstones"):
        listed = map(vars, FINDERS[own_name](save.data.objects))  # Bases come the largest first.
        places = [
            (at["x"], at["z"])
            for at in sorted(listed, key=lambda at: (not at.get("owner_name"), -(at.get("day") or 0)))
        ]
    else:
        places = [(at.x, at.z) for at in find(world, name, limit=1, save=save, settings=settings).found]
    if not places:
        raise InputError(f"there is nothing to start from: this world has no {own_name}")
    return places[0]


def route_to(
    world: World,
    *names: str,
    origin: tuple[float, float] | None = None,
    ship: str | None = DEFAULT_SHIP,
    depth_m: float = DEFAULT_DEPTH_M,
    swim_m: float = DEFAULT_SWIM_M,
    avoid: Iterable[str] | str = (),
    save: Save | None = None,
    settings: SpawnSettings = DEFAULT_SETTINGS,
) -> Route:
    """Return the quickest `route` to one of the nearest four things that `find` gives for some names.

    Without a boat, farther things are tried until one can be reached. Without `settings`, those of the save are used.
    """
    boat, avoid = resolve_ship(ship), as_string_list(avoid, "variant or biome")
    world = world_of(world, save)
    findings = find(world, *names, origin=origin, limit=_LOOKED_AT, save=save, settings=settings)
    goals, tried = list(findings.found), list[Route]()
    if not goals:
        reason = f"this world has no {' or '.join(findings.missing)}"
        return Route(findings.origin, None, boat.name if boat else None, reachable=False, reason=reason)
    if not boat and world.reach(*findings.origin) != "boat":
        goals.sort(key=lambda goal: goal.reach == "boat")
    best_s, fastest_m_s = math.inf, max(JOG_M_S, boat.speed_m_s if boat else 0)
    for count, goal in enumerate(goals):
        if count >= _MAX_TRIED and (boat or math.isfinite(best_s)):
            break
        if goal.distance_m / fastest_m_s < best_s:
            way = route(
                world, goal.x, goal.z, origin=findings.origin, ship=ship, depth_m=depth_m, swim_m=swim_m, avoid=avoid
            )
            accuracy = next((own for own in findings.accuracy if own.name == goal.name), None)
            tried.append(replace(way, destination=goal, accuracy=accuracy if goal.certainty == "predicted" else None))
            best_s = min(best_s, _seconds(way))
    return min(tried, key=_seconds)


def _seconds(way: Route) -> float:
    return math.inf if way.time_s is None else way.time_s
