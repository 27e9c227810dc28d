"""A location, and a group of them. Each candidate of a trader counts."""

import functools
import math
from collections.abc import Iterator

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


def _nearest_m(location_type: LocationType) -> float:
    return max(location_type.ring_m[0], min(NEAREST_M[biome] for biome in location_type.biomes))


class _PointTerm(Term):
    """What a location and a group share."""

    def fault(self) -> str | None:
        if self.area_ha or self.size_ha:
            return f"a location has no {'area' if self.area_ha else 'size'}"
        return None

    @property
    def is_in_every_world(self) -> bool:
        return any(location_type.role for location_type in _types(self.name))

    @property
    def nearest_m(self) -> float:
        return min(map(_nearest_m, _types(self.name)))

    @property
    def farthest_m(self) -> float:
        return max(location_type.ring_m[1] for location_type in _types(self.name))

    @property
    def needs_start(self) -> bool:
        return True

    def as_origin(self, world: WorldLike) -> Origin:
        return Origin.at([(location.x, location.z) for location in world.locations(_types(self.name))])


class LocationTerm(_PointTerm):
    """Locations of one name."""

    def obstacle(self, table: VariantTable) -> str | None:
        types = [location_type for location_type in _types(self.name) if location_type.is_ever_placed]
        most = sum(location_type.quantity for location_type in types)
        if self.count > most:
            return f"a world has at most {most}"
        if self.reach and all(not location_type.biomes & ~WHOLE_FLAGS for location_type in types):
            return "water always lies between it and the start"
        if len(types) == 1 and self.together_m < types[0].apart_m / 2:
            # Their difference in height counts towards the game's distance, hence the margin.
            return f"the game keeps them {types[0].apart_m:,g} m apart"
        nearest_m = min(map(_nearest_m, types))
        return f"the game keeps it at least {nearest_m:,g} m from the centre" if self.within_m <= nearest_m else None

    @property
    def sites(self) -> SuitableGround | None:
        types = _types(self.name)
        biomes = Biome(sum({biome for location_type in types for biome in location_type.biomes}))
        if biomes & WHOLE_FLAGS or any(location_type.from_centre or location_type.variant for location_type in types):
            return None
        return SuitableGround(
            biomes=biomes,
            ring_m=(self.nearest_m, self.farthest_m),
            lowest_m=SEA_LEVEL_M + min(location_type.altitude_m[0] for location_type in types),
            inland=all(location_type.zone_kind == "median" for location_type in types),
            quantity=sum(location_type.quantity for location_type in types),
        )

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        origin, near = self._origin(world), []
        for location in world.locations(_types(self.name)):
            point = location.x, location.z
            distance_m = origin.distance_m(point, self.within_m) if self.origin else math.hypot(*point)
            if distance_m is not None and distance_m <= self.within_m:
                near.append(Candidate(distance_m, point, location.name))
        for spot in sorted(near, key=lambda spot: spot.distance_m):
            if not self.reach or world.island(self.reach.lowest_m).reaches(*spot.point):
                yield spot


class GroupTerm(_PointTerm):
    """Several names, each of which must meet the clauses."""

    @property
    def members(self) -> tuple[Term, ...]:
        clauses = self.within_m, self.origin, self.count, self.together_m, self.area_ha, self.size_ha, self.reach
        return tuple(LocationTerm(name, *clauses) for name in groups()[self.name])
