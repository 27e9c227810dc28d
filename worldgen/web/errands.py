"""What the page asks of an open world: a point, the search box, layers, a route, base sites and the save."""

import itertools
import math
from dataclasses import asdict, replace

from worldgen.base.errors import InputError
from worldgen.game.catalogue import CREATURE, LOCATION, SAVED, find_things
from worldgen.planner.finding import Findings, find
from worldgen.planner.itinerary import itinerary, minutes
from worldgen.planner.routing import route
from worldgen.planner.siting import sites
from worldgen.planner.whereabouts import saved_note
from worldgen.reports.headers import Record
from worldgen.reports.hunt import hunt_report
from worldgen.reports.plans import plan_report
from worldgen.reports.point import ground_report, neighbours_report
from worldgen.saves.summary import FINDERS, describe_save
from worldgen.spawn.hunting import Hunt
from worldgen.web.positions import typed_position
from worldgen.web.shelf import HeldWorld
from worldgen.web.sights import Outlook

Point = tuple[float, float]

MOST_MARKS = 1500  # Of one layer, at one time.
_MOST_RESULTS = 12
_MOST_SITES, _MOST_SITES_UNDER_FOG = 8, 100


def point(outlook: Outlook, x: float, z: float) -> Record:
    """Return what `at` says of the ground and its creatures. Under fog, nothing is told of what lies around."""
    if not outlook.sees(x, z):
        return {"under_fog": True}
    ground = ground_report(outlook.world, x, z, outlook.settings, count_locations=not outlook.fog)
    return ground if outlook.fog else ground | neighbours_report(outlook.world, x, z)


def _reach_m(outlook: Outlook, origin: Point) -> float:
    """Return how far from a point anything can be seen."""
    return math.dist(origin, outlook.fog.centre) + math.sqrt(2) * outlook.fog.radius_m if outlook.fog else math.inf


def _found(outlook: Outlook, names: list[str], origin: Point, within_m: float, limit: int) -> Findings:
    """Return the nearest that are seen. A player's own things are seen wherever they are."""
    all_own = all(kind == SAVED for kind, _ in find_things(names, outlook.world.variant_table))
    within_m = within_m if all_own else min(within_m, _reach_m(outlook, origin))
    findings = find(
        outlook.world,
        *names,
        origin=origin,
        within_m=within_m if math.isfinite(within_m) else None,
        limit=MOST_MARKS if outlook.fog else limit,
        save=outlook.save,
        settings=outlook.settings,
    )
    seen = (thing for thing in findings.found if thing.kind == SAVED or outlook.sees(thing.x, thing.z))
    return replace(findings, found=tuple(itertools.islice(seen, limit)))


def _hunted(outlook: Outlook, creature: str, stars: int, origin: Point) -> list[Record]:
    if outlook.fog:  # The world's best places would nearly all be hidden.
        hunt = Hunt(outlook.stages, creature, stars, outlook.settings, origin)
        seen = (own for own in hunt.nearest(3 * _MOST_RESULTS, _reach_m(outlook, origin)) if outlook.sees(*own.go_to))
        return list(map(asdict, sorted(seen, key=lambda place: -place.per_hour)[:_MOST_RESULTS]))
    report = hunt_report(outlook.world, creature, stars, outlook.settings, origin, _MOST_RESULTS)
    places, on_foot = report["places"], report["best_on_foot"]
    return [*places, on_foot] if on_foot and not any(place["walkable"] for place in places) else places


def look_up(outlook: Outlook, text: str, origin: Point | None, stars: int) -> Record:
    """Return what the search box means: a `position`, a `creature` with its `places`, or what is `found`."""
    if position := typed_position(text):
        return {"position": position}
    names, origin = [name for name in text.split(",") if name.strip()], origin or outlook.stages.start
    things = find_things(names, outlook.world.variant_table)
    if not outlook.save and (saved := [name for kind, name in things if kind == SAVED]):
        raise InputError(f"{saved[0]} are in a save; open one under World")
    if [kind for kind, _ in things] == [CREATURE]:
        return {"creature": things[0].name, "places": _hunted(outlook, things[0].name, stars, origin)}
    limit = max(_MOST_RESULTS, len(things))
    return plan_report(outlook.world, _found(outlook, names, origin, math.inf, limit))


def layer(outlook: Outlook, name: str, middle: Point, radius_m: float) -> Record:
    """Return the things of a name around a point. `covered_m` is how far none is left out, or None if nowhere."""
    everywhere = all(kind in (LOCATION, SAVED) for kind, _ in find_things([name], outlook.world.variant_table))
    findings = _found(outlook, [name], middle, math.inf if everywhere else radius_m, MOST_MARKS)
    is_cut = len(findings.found) == MOST_MARKS
    covered_m = findings.found[-1].distance_m if is_cut else None if everywhere else radius_m
    return plan_report(outlook.world, findings) | {"covered_m": covered_m, "is_cut": is_cut}


def way(outlook: Outlook, origin: Point | None, goal: Point, ship: str) -> Record:
    """Return what `route` says, with its times in words."""
    found = route(outlook.world, *goal, origin=origin, ship=ship)
    parts = [part._asdict() | {"time": minutes(part.time_s)} for part in itinerary(found)]
    return plan_report(outlook.world, found) | {"time": minutes(found.time_s or 0), "parts": parts}


def base_sites(outlook: Outlook) -> Record:
    """Return the best places for a base that are seen."""
    limit = _MOST_SITES_UNDER_FOG if outlook.fog else _MOST_SITES
    ranking = sites(outlook.world, limit=limit, save=outlook.save, settings=outlook.settings)
    return {"sites": [asdict(site) for site in ranking.sites if outlook.sees(site.x, site.z)][:_MOST_SITES]}


def belongings(outlook: Outlook, held: HeldWorld) -> Record:
    """Return what players have left in a world, and which variants they have been to."""
    assert held.save
    summary = describe_save(held.save, world=outlook.world)
    things = [
        {"kind": kind, "name": getattr(own, "name", "Base"), "x": own.x, "z": own.z, "note": saved_note(own)}
        | {"partner": getattr(own, "partner", None)}
        for kind in FINDERS
        for own in getattr(summary, kind)
    ]
    return {"things": things, "traders": list(map(asdict, summary.traders)), "visited": summary.variants_visited}
