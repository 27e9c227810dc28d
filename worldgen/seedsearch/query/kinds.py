"""One class of term for each kind of name. Each knows what rules it out, how it is screened, and what matches it."""

import functools
import heapq
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from worldgen.base.arrays import Array
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.catalogue import BIOME, GROUP, ISLAND, LOCATION, VARIANT, groups, resolve_types, resolve_variant
from worldgen.game.grid import CELL_HA, CELL_M, SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.locations import LocationType
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.seedsearch.query.origins import Origin
from worldgen.seedsearch.query.terms import DEFAULT_START_M, START, WALKABLE, Candidate, Term
from worldgen.seedsearch.query.world_protocol import PreStreamWorldLike, SectorRequirement, SuitableGround, WorldLike
from worldgen.seedsearch.results import Match

if TYPE_CHECKING:
    from worldgen.stages.island import Island
    from worldgen.variants.sector_cells import SectorCells

_WORLD_HA = math.pi * WORLD_RADIUS_M**2 / 10_000
_SIZEABLE_SECTORS = 300  # Roughly how many a biome has. Only the order of promising seeds depends on it.


def _nearest_centre_m(variant: Variant) -> float:
    """A sector that bends along its ring's inner limit has its centre inside that limit, by no more than this."""
    ring_m = min(NEAREST_M[biome] for biome in variant.biomes)
    half_angle = variant.edge_count[1] * CELL_M / 2 / ring_m if ring_m else math.pi
    return max(ring_m * math.cos(min(half_angle, math.pi / 2)), 0.0)


class VariantTerm(Term):
    """Its distance is that of its sector's centre, and it is reached if any of its sector is."""

    def obstacle(self, table: VariantTable) -> str | None:
        variant = resolve_variant(table, self.name)
        # Of all shapes with so many edge cells, a diamond encloses the most.
        most_ha = (variant.edge_count[1] ** 2 / 8 + variant.edge_count[1]) * CELL_HA
        if not variant.enabled or variant.required_neighbour_mask:
            return "the variant table never places it"
        if self.count > variant.max_count:
            return f"a world has at most {variant.max_count}"
        if self.within_m <= variant.min_distance_m:
            return f"the game keeps it at least {variant.min_distance_m:,g} m from the centre"
        if self.within_m < _nearest_centre_m(variant):
            return f"its biome begins {min(NEAREST_M[biome] for biome in variant.biomes):,g} m from the centre"
        too_large = max(self.area_ha, self.size_ha) > most_ha
        return f"its sectors are never larger than {most_ha:.0f} ha" if too_large else None

    @property
    def is_in_every_world(self) -> bool:
        return False

    def need(self) -> SectorRequirement:
        return SectorRequirement(
            variant=self.name, biome=None, within_m=self.within_m, count=self.count, area_ha=self.area_ha
        )

    @property
    def shows_in_outline(self) -> bool:
        return bool(self.reach or self.is_cluster or self.size_ha or isinstance(self.origin, VariantTerm))

    def in_outline(self, start_m: float) -> Self:
        return self if isinstance(self.origin, VariantTerm) else self.from_centre(start_m)

    def may_hold(self, outline: PreStreamWorldLike) -> bool:
        return self.in_outline(DEFAULT_START_M).holds(outline)

    def as_origin(self, world: WorldLike) -> Origin:
        patches = world.variant_sectors(self.name)
        return Origin([patch.box for patch in patches], lambda part: patches[part].points_where(patches[part].is_land))

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        patches = [patch for patch in world.variant_sectors(self.name) if patch.size_ha >= self.size_ha]
        origin, near = self._origin(world) if patches and self.origin else None, []
        for patch in patches:
            distance_m = origin.distance_m(patch.centre, self.within_m) if origin else patch.distance_m
            if distance_m is not None and distance_m <= self.within_m:
                near.append((distance_m, patch))
        for distance_m, patch in sorted(near, key=lambda pair: pair[0]):
            if self.area_ha and patch.land_ha < self.area_ha:
                continue
            if not self.reach or world.island(self.reach.lowest_m).holds(patch.cells).any():
                yield Candidate(distance_m, patch.centre, self.name, patch)

    def match(self, world: WorldLike, spot: Candidate, condition: str) -> Match:
        assert spot.patch
        on_foot = self.reach and world.island(self.reach.lowest_m).walk_to(spot.patch)
        return replace(
            super().match(world, spot, condition),
            go_to=on_foot or spot.patch.go_to,
            sector=spot.patch.number,
            land_ha=spot.patch.land_ha,
            size_ha=spot.patch.size_ha if self.size_ha else None,
        )


def _land(patch: "SectorCells") -> Array:
    return patch.in_world if patch.biome == Biome.OCEAN else patch.is_land


def _land_ha(patch: "SectorCells") -> float:
    return round(int(_land(patch).sum()) * CELL_HA, 4)


class BiomeTerm(Term):
    """A sector's distance is that of its nearest land, or for the Ocean of its nearest water."""

    @property
    def _biome(self) -> Biome:
        return Biome.from_name(self.name)

    def obstacle(self, table: VariantTable) -> str | None:
        if self.within_m <= self.nearest_m:
            return f"it begins {self.nearest_m:,g} m from the centre"
        if self.reach and self._biome in WHOLE_FLAGS:
            return "it has no land" if self._biome == Biome.OCEAN else "a moat always lies between it and the start"
        if self._biome in WHOLE_FLAGS and self.count > 1:
            return "the game counts all of it as one sector"
        too_large = self.count * max(self.area_ha, self.size_ha, CELL_HA) > _WORLD_HA
        return "the whole world is smaller" if too_large else None

    @property
    def nearest_m(self) -> float:
        return NEAREST_M[self._biome]

    def need(self) -> SectorRequirement:
        return SectorRequirement(
            variant=None, biome=self._biome, within_m=self.within_m, count=self.count, area_ha=self.area_ha
        )

    @property
    def sites(self) -> SuitableGround | None:
        if self._biome in WHOLE_FLAGS:
            return None
        large = bool(self.area_ha or self.size_ha)
        return SuitableGround(
            self._biome, (0.0, math.inf), lowest_m=SEA_LEVEL_M, inland=large, quantity=_SIZEABLE_SECTORS
        )

    def as_origin(self, world: WorldLike) -> Origin:
        patches = world.biome_sectors(self._biome)
        return Origin([patch.box for patch in patches], lambda part: patches[part].points_where(_land(patches[part])))

    def _spot(self, world: WorldLike, origin: Origin, patch: "SectorCells") -> Candidate | None:
        reached = world.island(self.reach.lowest_m).holds(patch.cells) if self.reach else None
        if (reached is not None and not reached.any()) or _land_ha(patch) < self.area_ha:
            return None
        x, z = patch.points_where(_land(patch) if reached is None else _land(patch) & reached)
        nearest = origin.nearest_of(x, z, self.within_m)
        return nearest and Candidate(nearest[1], (float(x[nearest[0]]), float(z[nearest[0]])), self.name, patch)

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        """Heights are computed only for the sectors whose box is nearer than the last spot that is taken."""
        origin, least_ha = self._origin(world), max(self.area_ha, self.size_ha)
        patches = {patch.number: patch for patch in world.biome_sectors(self._biome) if patch.size_ha >= least_ha}
        queue: list[tuple[float, int, Candidate | None]]
        queue = sorted((origin.gap_m(patch.box), number, None) for number, patch in patches.items())
        while queue and queue[0][0] <= self.within_m:
            _, number, spot = heapq.heappop(queue)
            if spot:
                yield spot
            elif spot := self._spot(world, origin, patches[number]):
                heapq.heappush(queue, (spot.distance_m, number, spot))

    def hectares(self, world: WorldLike, spot: Candidate) -> float:
        assert spot.patch
        return spot.patch.size_ha if self.size_ha else _land_ha(spot.patch)

    def match(self, world: WorldLike, spot: Candidate, condition: str) -> Match:
        assert spot.patch
        return replace(
            super().match(world, spot, condition),
            sector=spot.patch.number,
            land_ha=_land_ha(spot.patch),
            size_ha=spot.patch.size_ha if self.size_ha else None,
        )


@functools.cache
def _types(name: str) -> tuple[LocationType, ...]:
    return resolve_types(name)


def _nearest_m(location_type: LocationType) -> float:
    return max(location_type.ring_m[0], min(NEAREST_M[biome] for biome in location_type.biomes))


class _PointTerm(Term):
    """What a location and a group share. Each candidate of a trader counts."""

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


class IslandTerm(Term):
    """The start island. `area` is its dry land, and `size` includes waded water. With `dry`, nothing is waded."""

    def _island(self, world: WorldLike) -> "Island":
        return world.island((self.reach or WALKABLE).lowest_m)

    def fault(self) -> str | None:
        if math.isfinite(self.within_m) or self.origin or self.count > 1:
            return "the start island takes only 'area', 'size' and 'dry'"
        return None

    def obstacle(self, table: VariantTable) -> str | None:
        too_large = max(self.area_ha, self.size_ha) > _WORLD_HA
        return "the whole world is smaller" if too_large else None

    @property
    def needs_start(self) -> bool:
        return True

    @property
    def needs_island(self) -> bool:
        return True

    def in_outline(self, start_m: float) -> Self:
        return self

    def may_hold(self, outline: PreStreamWorldLike) -> bool:
        return self.holds(outline)

    def as_origin(self, world: WorldLike) -> Origin:
        everywhere = -WORLD_RADIUS_M, -WORLD_RADIUS_M, WORLD_RADIUS_M, WORLD_RADIUS_M
        return Origin([everywhere], lambda _: self._island(world).land_points())

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        island = self._island(world)
        if island.land_ha >= self.area_ha and island.size_ha >= self.size_ha:
            yield Candidate(0.0, world.start, self.name)

    def hectares(self, world: WorldLike, spot: Candidate) -> float:
        return self._island(world).size_ha if self.size_ha else self._island(world).land_ha

    def match(self, world: WorldLike, spot: Candidate, condition: str) -> Match:
        island = self._island(world)
        found = super().match(world, spot, condition)
        return replace(found, land_ha=island.land_ha, size_ha=island.size_ha, measured_from=START)


# A name that several kinds have goes to the first.
KINDS: dict[str, type[Term]] = {
    VARIANT: VariantTerm,
    BIOME: BiomeTerm,
    LOCATION: LocationTerm,
    GROUP: GroupTerm,
    ISLAND: IslandTerm,
}
