"""The nearest of anything that has a name."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from worldgen.base.errors import InputError
from worldgen.context.known_world import KnownWorld
from worldgen.game.catalogue import RESOURCE, SAVED, ResolvedName
from worldgen.game.positions import Position, direction_of
from worldgen.game.tables.resources import resource_prefabs
from worldgen.game.travel import ReachName
from worldgen.planner.placed_things import PlacedThing, SearchArea
from worldgen.planner.places import PlaceFinder
from worldgen.planner.site_records import BaseSite
from worldgen.saves.stock import Stock
from worldgen.stages import Stages
from worldgen.vegetation.accuracy import Accuracy, accuracy_of, is_recorded

Listed = tuple[ResolvedName, PlacedThing]


@dataclass(frozen=True)
class Found:
    """One thing, as seen from the origin. For a variant or a biome it is the nearest land of one sector."""

    name: str  # A pin has its own name here.
    kind: str  # `variant`, `biome`, `location`, `resource`, `creature`, `site`, `saved` or `pin`.
    prefab: str | None
    x: float
    z: float
    distance_m: float
    direction: str | None
    reach: ReachName | None
    swim_m: int | None
    certainty: str  # `exact`, `candidate`, `predicted` or `saved`; or `given`, for a pin from a file.
    biome: str | None  # Of its sector. None under fog.
    variants: tuple[str, ...]  # Of its sector.
    note: str | None
    # What players have typed on it. That is a pin's name, or else the beginning of the `note`.
    names: tuple[str, ...] = ()
    # All that a container holds, as amounts by prefab. None if that cannot be read.
    items: dict[str, int] | None = None
    contents: str | None = None  # The items that were asked for, in words.
    icon: str | None = None  # Of a pin.
    crossed_out: bool = False  # Of a pin.


@dataclass(frozen=True)
class Findings:
    """What was found."""

    origin: Position
    found: tuple[Found, ...]  # The nearest first.
    missing: tuple[str, ...]  # The names of which nothing was found.
    accuracy: tuple[Accuracy, ...]  # One for each predicted resource.
    stock: Stock | None = field(default=None, kw_only=True)  # None unless only containers were asked for.


def _rank_sites(finder: PlaceFinder) -> Sequence[BaseSite]:
    from worldgen.planner.sites import best_sites  # Other names need not load its kernels.

    return best_sites(finder)


def place_finder(known: KnownWorld, stars: int = 0, *, far_ends: bool = False) -> PlaceFinder:
    """Return what looks things up in a world. Creatures must have at least `stars`. `far_ends` is for travel."""
    return PlaceFinder(known, _rank_sites, stars, far_ends=far_ends)


def named_origin(known: KnownWorld, origin: str) -> Position:
    """Return the largest base, a claimed bed, the newest tombstone, or else the named thing nearest to the temple."""
    finder = place_finder(known, far_ends=True)
    name = finder.resolve_place(origin)[0]
    if known.save and name.kind == SAVED and name.name in ("bases", "beds", "tombstones"):
        things = list(finder.player_things.of_kind(name.name))  # Bases come the largest first.
        if name.name != "bases":
            things.sort(key=lambda thing: (not thing.owner_name, -(thing.day or 0) if name.name != "beds" else 0))
    else:
        things = list(find(finder, finder.resolve(origin), SearchArea(known.stages.start, limit=1)).found)
    if not things:
        lack = "this world has no" if known.is_whole or name.kind == SAVED else "the explored area has no"
        raise InputError(f"there is nothing to start from: {lack} {name.name}")
    return things[0].x, things[0].z


def accuracies(stages: Stages, listed: Iterable[Listed]) -> tuple[Accuracy, ...]:
    """Return how good the predictions among some things are."""
    predicted: dict[str, list[PlacedThing]] = {}
    for name, thing in listed:
        if name.kind == RESOURCE and thing.entry:
            predicted.setdefault(name.name, []).append(thing)
    found = []
    for resource, things in predicted.items():
        biomes = stages.sector_biomes[stages.sectors_at([it.x for it in things], [it.z for it in things])].tolist()
        cases = {
            (it.entry.source, it.entry.biomes, biome) for it, biome in zip(things, biomes, strict=True) if it.entry
        }
        # Near a border a thing can stand in another biome's sector.
        recorded = {is_recorded(source, allowed & biome or allowed) for source, allowed, biome in cases}
        found.append(accuracy_of(things[0].name, resource_prefabs(stages.table)[resource], recorded))
    return tuple(found)


def described(known: KnownWorld, listed: Sequence[Listed], origin: Position, reach_from: Position) -> Iterator[Found]:
    x, z = np.reshape([(thing.x, thing.z) for _, thing in listed], (-1, 2)).T
    ways = known.reach_from(reach_from).at_each(x, z)
    for (name, thing), sector, way in zip(listed, known.sectors_at(x, z), ways, strict=True):
        east_m, north_m = thing.x - origin[0], thing.z - origin[1]
        yield Found(
            name=thing.name,
            kind=name.kind,
            prefab=thing.prefab,
            x=thing.x,
            z=thing.z,
            distance_m=math.hypot(east_m, north_m),
            direction=direction_of(east_m, north_m) if east_m or north_m else None,
            reach=way.reach,
            swim_m=way.swim_m,
            certainty=thing.certainty,
            biome=sector.biome.display_name if sector else None,
            variants=known.variant_names(sector),
            note=thing.note,
            names=thing.names,
            items=thing.items,
            contents=thing.contents,
            icon=thing.icon,
            crossed_out=thing.crossed_out,
        )


def find(
    finder: PlaceFinder,
    names: Sequence[ResolvedName],
    area: SearchArea,
    *,
    each: int | None = None,
    origin: Position | None = None,
    reach_from: Position | None = None,
) -> Findings:
    """Return the things of some names in an area. The nearest of each name is kept before all others.

    No name has more than `each`. Distances are measured from `origin`, or else from the area's centre. So is reach,
    unless `reach_from` is given.
    """
    origin = origin or area.centre
    by_name, missing, seen = {}, [], set[object]()
    for name in names:
        things = finder.nearest(name, area._replace(limit=each or area.limit))
        by_name[name] = [thing for thing in things if thing.identity not in seen]  # Names can overlap.
        seen.update(thing.identity for thing in things)
        missing += [] if things else [name.name]

    def away_m(pair: Listed) -> float:
        return math.dist((pair[1].x, pair[1].z), area.centre)

    firsts = sorted(((name, things[0]) for name, things in by_name.items() if things), key=away_m)
    others = sorted(((name, thing) for name, things in by_name.items() for thing in things[1:]), key=away_m)
    listed = sorted((firsts + others)[: area.limit], key=away_m)
    return Findings(
        origin=origin,
        found=tuple(described(finder.known, listed, origin, reach_from or origin)),
        missing=tuple(dict.fromkeys(missing)),
        accuracy=accuracies(finder.known.stages, listed),
    )
