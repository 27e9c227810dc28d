"""A variant. Its distance is that of its sector's centre, and it is reached if any of its sector is."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from worldgen.game.catalogue import resolve_variant
from worldgen.game.grid import CELL_HA, CELL_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.seedsearch.query.origins import Origin
from worldgen.seedsearch.query.terms import DEFAULT_START_M, Candidate, Term
from worldgen.seedsearch.query.world_protocol import PreStreamWorldLike, SectorRequirement, WorldLike
from worldgen.seedsearch.results import Match


def _nearest_centre_m(variant: Variant) -> float:
    """A sector that bends along its ring's inner limit has its centre inside that limit, by no more than this."""
    ring_m = min(NEAREST_M[biome] for biome in variant.biomes)
    half_angle = variant.edge_count[1] * CELL_M / 2 / ring_m if ring_m else math.pi
    return max(ring_m * math.cos(min(half_angle, math.pi / 2)), 0.0)


class VariantTerm(Term):
    """Sectors that carry a variant."""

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
        patches = world.variant_patches(self.name)
        return Origin([patch.box for patch in patches], lambda part: patches[part].points_where(patches[part].is_land))

    def spots(self, world: WorldLike) -> Iterator[Candidate]:
        patches = [patch for patch in world.variant_patches(self.name) if patch.size_ha >= self.size_ha]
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
