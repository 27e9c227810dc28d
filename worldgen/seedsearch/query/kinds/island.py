"""The start island: all that is reached from the start temple on foot."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.game.tables.variants import VariantTable
from worldgen.seedsearch.query.origins import Origin
from worldgen.seedsearch.query.terms import START, WALKABLE, Candidate, Term
from worldgen.seedsearch.query.world_protocol import PreStreamWorldLike, WorldLike
from worldgen.seedsearch.results import Match

if TYPE_CHECKING:
    from worldgen.stages.island import Island


class IslandTerm(Term):
    """Its `area` is its dry land, and its `size` includes the waded water. With `dry`, nothing is waded."""

    def _island(self, world: WorldLike) -> "Island":
        return world.island((self.reach or WALKABLE).lowest_m)

    def fault(self) -> str | None:
        if math.isfinite(self.within_m) or self.origin or self.count > 1:
            return "the start island takes only 'area', 'size' and 'dry'"
        return None

    def obstacle(self, table: VariantTable) -> str | None:
        too_large = max(self.area_ha, self.size_ha) > math.pi * WORLD_RADIUS_M**2 / 10_000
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
