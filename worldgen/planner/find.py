"""The nearest of anything that has a name."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from worldgen.base.checks import checked_float, checked_int
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_FOUND
from worldgen.game.catalogue import RESOURCE, ResolvedName
from worldgen.game.compass import direction_of
from worldgen.game.coordinates import checked_pair
from worldgen.game.modifiers import DEFAULT_SETTINGS, SpawnSettings
from worldgen.game.tables.resources import resource_prefabs
from worldgen.planner.whereabouts import Gazetteer, PlacedThing, SearchArea
from worldgen.saves.save import Save, world_of
from worldgen.stages import Stages
from worldgen.stages.reach import reach_name
from worldgen.vegetation.accuracy import Accuracy, accuracy_of, is_recorded
from worldgen.world import World

_DEFAULT_LIMIT = 10


@dataclass(frozen=True)
class Found:
    """One thing, as seen from the origin. For a variant or a biome it is the nearest land of one sector."""

    name: str
    kind: str  # `variant`, `biome`, `location`, `resource`, `creature`, `site` or `saved`.
    prefab: str | None
    x: float
    z: float
    distance_m: float
    direction: str | None
    reach: str  # From the start temple: `walk`, `swim` or `boat`.
    swim_m: int | None
    certainty: str  # `exact`, `candidate`, `predicted` or `saved`.
    biome: str
    variants: tuple[str, ...]
    note: str | None
    names: tuple[str, ...] = ()  # A saved thing's tag, pet's name and owner's name, with which the note begins.


@dataclass(frozen=True)
class Findings:
    """What was found, the nearest first."""

    origin: tuple[float, float]
    found: tuple[Found, ...]
    missing: tuple[str, ...]  # The names of which there is nothing, within the distance if one was given.
    accuracy: tuple[Accuracy, ...]  # For each resource of which something is predicted.


def accuracies(stages: Stages, listed: Iterable[tuple[ResolvedName, PlacedThing]]) -> tuple[Accuracy, ...]:
    """Return how good the predictions among some things are."""
    predicted: dict[str, list[PlacedThing]] = {}
    for named, thing in listed:
        if named.kind == RESOURCE and thing.entry:
            predicted.setdefault(named.name, []).append(thing)
    found = []
    for name, things in predicted.items():
        biomes = stages.sector_biomes[stages.sectors_at([at.x for at in things], [at.z for at in things])].tolist()
        cases = {
            (at.entry.source, at.entry.biomes, biome) for at, biome in zip(things, biomes, strict=True) if at.entry
        }
        # Near a border a thing can stand in another biome's sector.
        recorded = {is_recorded(source, own & biome or own) for source, own, biome in cases}
        found.append(accuracy_of(things[0].name, resource_prefabs(stages.table)[name], recorded))
    return tuple(found)


def _described(stages: Stages, listed: Sequence[tuple[ResolvedName, PlacedThing]], origin: complex) -> Iterator[Found]:
    x, z = np.reshape([(thing.x, thing.z) for _, thing in listed], (-1, 2)).T
    for (named, thing), sector, swim_m in zip(
        listed, stages.sectors_at(x, z).tolist(), stages.swims_m(x, z), strict=True
    ):
        offset = complex(thing.x, thing.z) - origin
        yield Found(
            name=thing.name,
            kind=named.kind,
            prefab=thing.prefab,
            x=thing.x,
            z=thing.z,
            distance_m=abs(offset),
            direction=direction_of(offset.real, offset.imag) if offset else None,
            reach=reach_name(swim_m),
            swim_m=swim_m or None,
            certainty=thing.certainty,
            biome=stages.sectors[sector].biome.display_name,
            variants=tuple(variant.name for variant in stages.variants_of(sector)),
            note=thing.note,
            names=thing.names,
        )


def _findings(
    stages: Stages, gazetteer: Gazetteer, things: Sequence[ResolvedName], vicinity: SearchArea, each: int
) -> Findings:
    """Return up to `each` of every name. If that is more than the vicinity's limit, the nearest of each name stays."""
    by_name, missing, seen = {}, [], set[PlacedThing]()
    for named in things:
        own = gazetteer.nearest(named, vicinity._replace(limit=each))
        by_name[named] = [thing for thing in own if thing._replace(entry=None) not in seen]  # Names can overlap.
        seen.update(thing._replace(entry=None) for thing in own)
        missing += [] if own else [named.name]

    def away_m(pair: tuple[ResolvedName, PlacedThing]) -> float:
        return abs(complex(pair[1].x, pair[1].z) - vicinity.origin)

    firsts = sorted(((named, own[0]) for named, own in by_name.items() if own), key=away_m)
    others = sorted(((named, thing) for named, own in by_name.items() for thing in own[1:]), key=away_m)
    listed = sorted((firsts + others)[: vicinity.limit], key=away_m)
    return Findings(
        origin=(vicinity.origin.real, vicinity.origin.imag),
        found=tuple(_described(stages, listed, vicinity.origin)),
        missing=tuple(dict.fromkeys(missing)),
        accuracy=accuracies(stages, listed),
    )


def nearest_of_each(stages: Stages, names: Sequence[str], origin: complex, save: Save | None) -> Findings:
    """Return the nearest of each of some names."""
    gazetteer = Gazetteer(stages, save)
    return _findings(stages, gazetteer, gazetteer.things(names), SearchArea(origin), each=1)


def find(
    world: World,
    *names: str,
    origin: tuple[float, float] | None = None,
    within_m: float | None = None,
    limit: int | None = None,
    save: Save | None = None,
    settings: SpawnSettings = DEFAULT_SETTINGS,
    stars: int = 0,
) -> Findings:
    """Return the nearest variants, biomes, locations, resources, creatures, base sites or saved things of some names.

    The origin is the start temple by default. The limit is 10 by default, or with `within_m` all. With the world's
    `save`, its generated zones give what is left in them. `settings` and `stars` are for creatures, and
    `settings` also decides which is the `next boss`. Without `settings`, those of the save are used.
    """
    stages = world_of(world, save).stages
    gazetteer = Gazetteer(stages, save, settings, stars)
    if not (things := gazetteer.things(names)):
        raise InputError("name something to find, such as silver or 'Sunken Crypts'")
    if limit is None:
        limit = max(_DEFAULT_LIMIT, len(things)) if within_m is None else MAX_FOUND
    vicinity = SearchArea(
        within_m=math.inf if within_m is None else checked_float(within_m, "the distance", 0, math.inf, " m"),
        limit=checked_int(limit, "the limit", 1, MAX_FOUND),
        origin=complex(*(stages.start if origin is None else checked_pair(origin, "the origin"))),
    )
    return _findings(stages, gazetteer, things, vicinity, vicinity.limit)
