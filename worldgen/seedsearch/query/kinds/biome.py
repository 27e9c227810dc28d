"""A biome. A sector's distance is that of its nearest land, or for the Ocean of its nearest water."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from worldgen.base.arrays import Array
from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.grid import CELL_HA, SEA_LEVEL_M, WORLD_RADIUS_M
from worldgen.game.rings import NEAREST_M
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.query.origins import Origin
from worldgen.seedsearch.query.terms import Candidate, Term
from worldgen.seedsearch.query.world_protocol import SectorRequirement, SuitableGround, WorldLike
from worldgen.seedsearch.results import Match

if TYPE_CHECKING:
    from worldgen.variants.sector_cells import SectorCells

_SIZEABLE_SECTORS = 300  # Roughly how many a biome has. Only the order of promising seeds depends on it.


def _land(patch: "SectorCells") -> Array:
    return patch.in_world if patch.biome == Biome.OCEAN else patch.is_land


def _land_ha(patch: "SectorCells") -> float:
    return round(int(_land(patch).sum()) * CELL_HA, 4)


class BiomeTerm(Term):
    """Sectors of a biome."""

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
        too_large = self.count * max(self.area_ha, self.size_ha, CELL_HA) > math.pi * WORLD_RADIUS_M**2 / 10_000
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
        patches = world.biome_patches(self._biome)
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
        patches = {patch.number: patch for patch in world.biome_patches(self._biome) if patch.size_ha >= least_ha}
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
