"""A location, and a group of them. Each candidate of a trader counts."""

import functools
import math
from collections.abc import Iterator
from dataclasses import replace

from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.catalogue import groups, resolve_types
from worldgen.game.grid import SEA_LEVEL_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.locations import LocationType
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.query.origins import Origin
from worldgen.seedsearch.query.terms import Candidate, Term
from worldgen.seedsearch.query.world_protocol import SuitableGround, WorldLike


@functools.cache
def _types(name: str) -> tuple[LocationType, ...]:
    return resolve_types(name)


def _nearest_m(kind: LocationType) -> float:
    return max(kind.ring_m[0], min(NEAREST_M[biome] for biome in kind.biomes))


class _PointTerm(Term):
    """What a location and a group share."""

    def fault(self) -> str | None:
        if self.area_ha or self.size_ha:
            return f"a location has no {'area' if self.area_ha else 'size'}"
        return None

    @property
    def is_in_every_world(self) -> bool:
        return any(kind.role for kind in _types(self.name))

    @property
    def nearest_m(self) -> float:
        return min(map(_nearest_m, _types(self.name)))

    @property
    def farthest_m(self) -> float:
        return max(kind.ring_m[1] for kind in _types(self.name))

    @property
    def needs_start(self) -> bool:
        return True

    def as_origin(self, facts: WorldLike) -> Origin:
        return Origin.at([(location.x, location.z) for location in facts.locations(_types(self.name))])


class LocationTerm(_PointTerm):
    """Locations of one name."""

    def obstacle(self, table: VariantTable) -> str | None:
        kinds = [kind for kind in _types(self.name) if kind.is_ever_placed]
        most = sum(kind.quantity for kind in kinds)
        if self.count > most:
            return f"a world has at most {most}"
        if self.footing and all(not kind.biomes & ~WHOLE_FLAGS for kind in kinds):
            return "water always lies between it and the start"
        if len(kinds) == 1 and self.together_m < kinds[0].apart_m / 2:
            # Their difference in height counts towards the game's distance, hence the margin.
            return f"the game keeps them {kinds[0].apart_m:,g} m apart"
        nearest_m = min(map(_nearest_m, kinds))
        return f"the game keeps it at least {nearest_m:,g} m from the centre" if self.within_m <= nearest_m else None

    @property
    def sites(self) -> SuitableGround | None:
        kinds = _types(self.name)
        biomes = Biome(sum({biome for kind in kinds for biome in kind.biomes}))
        if biomes & WHOLE_FLAGS or any(kind.from_centre or kind.variant for kind in kinds):
            return None
        return SuitableGround(
            biomes=biomes,
            ring_m=(self.nearest_m, self.farthest_m),
            lowest_m=SEA_LEVEL_M + min(kind.altitude_m[0] for kind in kinds),
            inland=all(kind.zone_kind == "median" for kind in kinds),
            quantity=sum(kind.quantity for kind in kinds),
        )

    def spots(self, facts: WorldLike) -> Iterator[Candidate]:
        origin, near = self._origin(facts), []
        for location in facts.locations(_types(self.name)):
            point = location.x, location.z
            distance_m = origin.distance_m(point, self.within_m) if self.origin else math.hypot(*point)
            if distance_m is not None and distance_m <= self.within_m:
                near.append(Candidate(distance_m, point, location.name))
        for spot in sorted(near, key=lambda spot: spot.distance_m):
            if not self.footing or facts.island(self.footing.lowest_m).reaches(*spot.point):
                yield spot


class GroupTerm(_PointTerm):
    """Several names, each of which must meet the clauses."""

    @property
    def members(self) -> tuple[Term, ...]:
        return tuple(replace(LocationTerm(**vars(self)), name=name) for name in groups()[self.name])
