"""What the page asks of an open world: a point, the search box, layers, a route, base sites and the save."""

import itertools
import math
from dataclasses import asdict, replace

from worldgen.base.errors import InputError
from worldgen.game.catalogue import (
    BASE_SITES,
    BIOME,
    CREATURE,
    LOCATION,
    RANKED_SITES,
    SAVED,
    SITE,
    VARIANT,
    ResolvedName,
    resolve_things,
    split_stars,
)
from worldgen.planner.find import Findings, find
from worldgen.planner.itinerary import itinerary, minutes
from worldgen.planner.route import route
from worldgen.planner.sites import sites
from worldgen.planner.whereabouts import saved_note
from worldgen.reports.headers import Record
from worldgen.reports.plans import plan_report
from worldgen.reports.point import ground_report, neighbours_report, sector_effects
from worldgen.saves.summary import FINDERS, describe_save
from worldgen.spawn.hunting import hunt_in_the_open
from worldgen.spawn.lairs import nearest_lairs
from worldgen.spawn.zone import corner_sectors
from worldgen.web.positions import typed_position
from worldgen.web.shelf import HeldWorld
from worldgen.web.sights import Outlook

Point = tuple[float, float]

MAX_MARKS = 1500  # Of one layer, at one time.
_MAX_RESULTS, _MAX_HUNTS = 12, 6
_OF_GROUND = ("x", "z", "in_world", "biome", "altitude_m", "variants")
_MAX_SITES_UNDER_FOG = 100


def point(outlook: Outlook, x: float, z: float) -> Record:
    """Return what `at` says of the ground and its creatures. Under fog, nothing is told of what lies around."""
    stages, sector = outlook.stages, outlook.stages.sector_at(x, z)
    if not outlook.sees(x, z) or outlook.hides_a_variant([sector.number]):
        return {"under_fog": True}
    ground = ground_report(outlook.world, x, z, outlook.settings, count_locations=not outlook.fog)
    if outlook.hides_a_variant(corner_sectors(stages, x, z)):
        lines = sector_effects(stages, sector, count_locations=False)["description"]
        return {key: ground[key] for key in _OF_GROUND} | {"description": lines, "near_fog": True}
    return ground if outlook.fog else ground | neighbours_report(outlook.world, x, z)


def _reach_m(outlook: Outlook, origin: Point) -> float:
    """Return how far from a point anything can be seen."""
    return math.dist(origin, outlook.fog.centre) + math.sqrt(2) * outlook.fog.radius_m if outlook.fog else math.inf


def _things(outlook: Outlook, names: list[str]) -> tuple[ResolvedName, ...]:
    """Return what some names stand for, having made sure of the save if they need one."""
    things = resolve_things(names, outlook.world.variant_table, defeated=outlook.settings.defeated)
    if any(kind not in (VARIANT, BIOME) for kind, _ in things):
        outlook.refuse_lost_save()
    if not outlook.save and (saved := [name for kind, name in things if kind == SAVED]):
        raise InputError(f"{saved[0]} are in a save; open one under World")
    return things


def _found(outlook: Outlook, names: list[str], origin: Point, within_m: float, limit: int) -> Findings:
    """Return the nearest, hidden ones included. Fog does not limit how far a player's own things are looked for."""
    all_own = all(kind == SAVED for kind, _ in _things(outlook, names))
    within_m = within_m if all_own else min(within_m, _reach_m(outlook, origin))
    return find(
        outlook.world,
        *names,
        origin=origin,
        within_m=within_m if math.isfinite(within_m) else None,
        limit=limit,
        save=outlook.save,
        settings=outlook.settings,
    )


def _seen(outlook: Outlook, findings: Findings, limit: int) -> Record:
    seen = (thing for thing in findings.found if thing.kind == SAVED or outlook.sees(thing.x, thing.z))
    return plan_report(outlook.world, replace(findings, found=tuple(itertools.islice(seen, limit))))


def _hunted(outlook: Outlook, creature: str, stars: int, origin: Point) -> list[Record]:
    """Return the best places, and then the best on foot and the nearest if they are not among those."""
    if not (hunt := hunt_in_the_open(outlook.stages, creature, stars, outlook.settings, origin)):
        return []
    if outlook.fog:  # The world's best places would nearly all be hidden.
        near = [own for own in hunt.nearest(3 * _MAX_RESULTS, _reach_m(outlook, origin)) if outlook.sees(*own.go_to)]
        best, others = sorted(near, key=lambda place: -place.per_hour)[:_MAX_HUNTS], {"the nearest": near[:1]}
    else:
        best = list(hunt.best(_MAX_HUNTS))
        others = {"the best on foot": list(hunt.best(1, on_foot=True)), "the nearest": list(hunt.nearest(1, math.inf))}
    listed = {place.go_to: asdict(place) for place in best}
    for words, places in others.items():
        for place in places:
            listed.setdefault(place.go_to, asdict(place))["listed_as"] = words
    return list(listed.values())


def _lairs(outlook: Outlook, creature: str, origin: Point) -> list[Record]:
    lairs = nearest_lairs(outlook.stages, creature, origin, MAX_MARKS if outlook.fog else _MAX_HUNTS)
    return [asdict(lair) for lair in lairs if outlook.sees(*lair.go_to)][:_MAX_HUNTS]


def look_up(outlook: Outlook, text: str, origin: Point | None, stars: int) -> Record:
    """Return what the search box means: a `position`, a `creature` with its `places`, `sites`, or what is `found`."""
    if position := typed_position(text):
        return {"position": position}
    names, origin = [name for name in text.split(",") if name.strip()], origin or outlook.stages.start
    things = _things(outlook, names)
    if [kind for kind, _ in things] == [CREATURE]:
        named_stars, creature = split_stars(things[0].name)
        places, lairs = _hunted(outlook, creature, named_stars or stars, origin), _lairs(outlook, creature, origin)
        return {"creature": creature, "named_stars": named_stars, "places": places, "lairs": lairs}
    if [kind for kind, _ in things] == [SITE]:
        return {
            "sites": [site for site in base_sites(outlook)["sites"] if things[0].name in (site["name"], BASE_SITES)]
        }
    limit = max(_MAX_RESULTS, len(things))
    return _seen(outlook, _found(outlook, names, origin, math.inf, MAX_MARKS if outlook.fog else limit), limit)


def layer(outlook: Outlook, name: str, middle: Point, radius_m: float) -> Record:
    """Return the things of a name around a point. `covered_m` is how far none is left out, or None if nowhere."""
    everywhere = all(kind in (LOCATION, SAVED, SITE) for kind, _ in _things(outlook, [name]))
    findings = _found(outlook, [name], middle, math.inf if everywhere else radius_m, MAX_MARKS)
    is_cut = len(findings.found) == MAX_MARKS
    covered_m = findings.found[-1].distance_m if is_cut else None if everywhere else radius_m
    return _seen(outlook, findings, MAX_MARKS) | {"covered_m": covered_m, "is_cut": is_cut}


def way(outlook: Outlook, origin: Point | None, goal: Point, ship: str) -> Record:
    """Return what `route` says, with its times in words. Its warnings are named `hazards`."""
    found = route(outlook.world, *goal, origin=origin, ship=ship)
    parts = [part._asdict() | {"time": minutes(part.time_s)} for part in itinerary(found)]
    answer = plan_report(outlook.world, found) | {"time": minutes(found.time_s or 0), "parts": parts}
    return answer | {"hazards": found.warnings, "warnings": []}


def base_sites(outlook: Outlook) -> Record:
    """Return the best places for a base that are seen."""
    outlook.refuse_lost_save()
    limit = _MAX_SITES_UNDER_FOG if outlook.fog else len(RANKED_SITES)
    ranking = sites(outlook.world, limit=limit, save=outlook.save, settings=outlook.settings)
    seen = (site for site in ranking.sites if outlook.sees(site.x, site.z))
    return {"sites": [asdict(site) | {"name": name} for name, site in zip(RANKED_SITES, seen, strict=False)]}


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
