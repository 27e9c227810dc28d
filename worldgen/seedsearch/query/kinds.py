"""One class of term for each kind of name. Each knows what rules it out, how it is screened, and what matches it."""

import functools
import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.catalogue import BIOME, GROUP, ISLAND, LOCATION, VARIANT, groups, resolve_types, resolve_variant
from worldgen.game.grid import CELL_HA, CELL_M, SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.positions import Position
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.locations import Location, LocationType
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
_BEYOND_BOX_M = 2 * CELL_M  # A sector's box holds its sample points. Its ground reaches one cell farther each way.
_MOVED_BY_WATER_M = 100.0  # Rivers and streams seldom move the point inside a sector farther.


def _nearest_centre_m(variant: Variant) -> float:
    """A sector that bends along its ring's inner limit has its centre inside that limit, by no more than this."""
    ring_m = min(NEAREST_M[biome] for biome in variant.biomes)
    half_angle = variant.edge_count[1] * CELL_M / 2 / ring_m if ring_m else math.pi
    return max(ring_m * math.cos(min(half_angle, math.pi / 2)), 0.0)


def _nearest_first(
    patches: Sequence["SectorCells"],
    bounds_m: Iterable[float],
    spot_of: Callable[["SectorCells"], Candidate | None],
    within_m: float,
) -> Iterator[Candidate]:
    """No spot is nearer than its sector's bound. So heights are computed only up to the last spot that is taken."""
    queue: list[tuple[float, int, Candidate | None]] = sorted((it, index, None) for index, it in enumerate(bounds_m))
    while queue and queue[0][0] <= within_m:
        _, index, spot = heapq.heappop(queue)
        if spot:
            yield spot
        elif spot := spot_of(patches[index]):
            heapq.heappush(queue, (spot.distance_m, index, spot))


def _as_far_as_the_centre(patch: "SectorCells", allowed: Array, usual: Position) -> Position:
    """Return a point as far from the world's centre as a sector's centre is, which itself can lie outside the sector.

    It lies on some allowed cells, near the usual point. If none is at that distance, it is the usual point.
    """
    x, z = patch.points_where(allowed)
    points = (x + 1j * z)[abs(np.hypot(x, z) - patch.distance_m) <= CELL_M / 2]
    if not len(points):
        return usual
    nearest = complex(points[abs(points - complex(*usual)).argmin()])
    return nearest.real * patch.distance_m / abs(nearest), nearest.imag * patch.distance_m / abs(nearest)


class VariantTerm(Term):
    """It is reached if any of its sector is.

    From an origin, its distance is that of the point which `variants` gives. From the world's centre, it is that of the
    sector's centre, as the game measures it.
    """

    @property
    def _measures_to_centre(self) -> bool:
        return self.origin is None

    def from_centre(self, start_m: float) -> Self:
        """A sector's centre lies about 100 m from its point. The allowance for the start is large enough for both."""
        term = super().from_centre(start_m)
        has_allowance = self._measures_to_centre or self.measured_from == START
        return term if has_allowance else replace(term, within_m=term.within_m + start_m)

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
        term = self.in_outline(DEFAULT_START_M)
        allowance_m = _MOVED_BY_WATER_M if term.origin and not self._measures_to_centre else 0.0
        return replace(term, within_m=term.within_m + allowance_m).holds(outline)

    def as_origin(self, world: WorldLike) -> Origin:
        patches = world.variant_sectors(self.name)
        return Origin([patch.box for patch in patches], lambda part: patches[part].points_where(patches[part].is_land))

    @property
    def _prefers_the_island(self) -> bool:
        """From the start, a sector's part on the start island is preferred, as `variants` does."""
        return self.measured_from == START and not self._measures_to_centre

    def _go_to(self, world: WorldLike, patch: "SectorCells") -> Position:
        reach = self.reach or (WALKABLE if self._prefers_the_island else None)
        if not reach or patch.is_one_piece_from(reach.lowest_m):  # The island has all of it or none, so is not needed.
            return patch.go_to
        return world.island(reach.lowest_m).walk_to(patch) or patch.go_to

    def _spot(self, world: WorldLike, origin: Origin, patch: "SectorCells") -> Candidate | None:
        if self._prefers_the_island and not origin.nearest_of(*patch.points, self.within_m):
            return None  # No cell is near enough, so neither the heights nor the island are needed.
        if self.area_ha and patch.land_ha < self.area_ha:
            return None
        if self.reach and not world.island(self.reach.lowest_m).holds(patch.cells).any():
            return None
        point = patch.centre if self._measures_to_centre else self._go_to(world, patch)
        distance_m = origin.distance_m(point, self.within_m) if self.origin else patch.distance_m
        return None if distance_m is None else Candidate(distance_m, point, self.name, patch)

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        if patches := [patch for patch in world.variant_sectors(self.name) if patch.size_ha >= self.size_ha]:
            origin = self._origin(world)
            bounds_m = (origin.gap_m(patch.box) if self.origin else patch.distance_m for patch in patches)
            yield from _nearest_first(patches, bounds_m, functools.partial(self._spot, world, origin), self.within_m)

    def match(self, world: WorldLike, spot: Candidate, condition: str) -> Match:
        assert spot.patch
        patch, go_to = spot.patch, self._go_to(world, spot.patch)
        if self.origin is None:
            reached = world.island(self.reach.lowest_m).holds(patch.cells) if self.reach else True
            go_to = _as_far_as_the_centre(patch, patch.is_land & reached, go_to)
        return replace(
            super().match(world, spot, condition),
            go_to=go_to,
            sector=patch.number,
            land_ha=patch.land_ha,
            size_ha=patch.size_ha if self.size_ha else None,
        )


class VariantTermOfFormat2(VariantTerm):
    """In a search file of format 2, every distance is that of the sector's centre."""

    @property
    def _measures_to_centre(self) -> bool:
        return True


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
        return Origin(
            [patch.box for patch in patches], lambda part: patches[part].points_where(patches[part].is_usable)
        )

    def _spot(self, world: WorldLike, origin: Origin, patch: "SectorCells") -> Candidate | None:
        reached = world.island(self.reach.lowest_m).holds(patch.cells) if self.reach else None
        if (reached is not None and not reached.any()) or patch.usable_ha < self.area_ha:
            return None
        x, z = patch.points_where(patch.is_usable if reached is None else patch.is_usable & reached)
        nearest = origin.nearest_of(x, z, self.within_m)
        return nearest and Candidate(nearest[1], (float(x[nearest[0]]), float(z[nearest[0]])), self.name, patch)

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        origin, least_ha = self._origin(world), max(self.area_ha, self.size_ha)
        patches = [patch for patch in world.biome_sectors(self._biome) if patch.size_ha >= least_ha]
        bounds_m = (origin.gap_m(patch.box) for patch in patches)
        return _nearest_first(patches, bounds_m, functools.partial(self._spot, world, origin), self.within_m)

    def hectares(self, world: WorldLike, spot: Candidate) -> float:
        assert spot.patch
        return spot.patch.size_ha if self.size_ha else spot.patch.usable_ha

    def match(self, world: WorldLike, spot: Candidate, condition: str) -> Match:
        assert spot.patch
        return replace(
            super().match(world, spot, condition),
            sector=spot.patch.number,
            land_ha=spot.patch.usable_ha,
            size_ha=spot.patch.size_ha if self.size_ha else None,
        )


@functools.cache
def _types(name: str) -> tuple[LocationType, ...]:
    return resolve_types(name)


def _nearest_m(location_type: LocationType) -> float:
    return max(location_type.ring_m[0], min(NEAREST_M[biome] for biome in location_type.biomes))


class _PointTerm(Term):
    """What a location and a group share. Each candidate of a trader counts, unless one is chosen."""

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

    @property
    def names_with_candidates(self) -> set[str]:
        own = {it.display_name for it in _types(self.name) if it.has_candidates and self.count == 1}
        return own | super().names_with_candidates

    def _locations(self, world: WorldLike, types: Sequence[LocationType]) -> Sequence[Location]:
        locations, chosen = world.locations(types), dict(self.candidates)
        return [it for it in locations if chosen.get(it.name, (it.x, it.z)) == (it.x, it.z)] if chosen else locations

    def as_origin(self, world: WorldLike) -> Origin:
        return Origin.at([(location.x, location.z) for location in self._locations(world, _types(self.name))])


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

    def _in_range(self, world: WorldLike, origin: Origin, types: Sequence[LocationType]) -> list[Candidate]:
        near = []
        for location in self._locations(world, types):
            point = location.x, location.z
            distance_m = origin.distance_m(point, self.within_m) if self.origin else math.hypot(*point)
            if distance_m is not None and distance_m <= self.within_m:
                near.append(Candidate(distance_m, point, location.name))
        return sorted(near, key=lambda spot: spot.distance_m)

    def _nearest_first(self, world: WorldLike) -> Iterator[Candidate]:
        """The types that variants add are placed last of all. So they are asked for only when one could be next."""
        origin, types = self._origin(world), _types(self.name)
        variants = {location_type.variant for location_type in types if location_type.variant}
        gaps_m = (origin.gap_m(patch.box) for name in variants for patch in world.variant_sectors(name))
        added_from_m = min(gaps_m, default=math.inf) - _BEYOND_BOX_M
        base_types = [location_type for location_type in types if not location_type.variant]
        yield from (spot for spot in self._in_range(world, origin, base_types) if spot.distance_m < added_from_m)
        if math.isfinite(added_from_m) and added_from_m <= self.within_m:
            yield from (spot for spot in self._in_range(world, origin, types) if spot.distance_m >= added_from_m)

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        for spot in self._nearest_first(world):
            if not self.reach or world.island(self.reach.lowest_m).reaches(*spot.point):
                yield spot


class GroupTerm(_PointTerm):
    """Several names, each of which must meet the clauses."""

    @property
    def members(self) -> tuple[Term, ...]:
        clauses = self.within_m, self.origin, self.count, self.together_m, self.area_ha, self.size_ha, self.reach
        return tuple(LocationTerm(name, *clauses, self.candidates) for name in groups()[self.name])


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
