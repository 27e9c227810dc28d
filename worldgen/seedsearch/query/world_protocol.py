"""What a term may ask about a seed. A world's `Stages` answers exactly, and the partial worlds answer sooner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from worldgen.game.biomes import Biome
from worldgen.game.positions import Position
from worldgen.game.tables.locations import Location, LocationType

if TYPE_CHECKING:
    from worldgen.stages.island import Island
    from worldgen.variants.sector_cells import SectorCells


class WorldLike(Protocol):
    """One seed's world. Each answer is computed when it is first asked for."""

    @property
    def start(self) -> Position:
        """Where players begin."""

    def locations(self, types: Sequence[LocationType]) -> tuple[Location, ...]:
        """Return the locations of some types."""

    def island(self, lowest_m: float) -> "Island":
        """Return all that is joined to the start by ground at or above a height."""

    def variant_sectors(self, name: str) -> list["SectorCells"]:
        """Return the sectors that carry a variant."""

    def biome_sectors(self, biome: Biome) -> list["SectorCells"]:
        """Return the sectors of a biome."""


class SuitableGround(NamedTuple):
    """The ground on which something can be. How much of it a seed has tells how promising the seed is."""

    biomes: Biome  # No biome at all stands for any land.
    ring_m: tuple[float, float]  # From the world's centre.
    lowest_m: float
    inland: bool  # Whether it needs the same biome all around.
    quantity: int  # How many a world has, spread over all such ground.


class PreStreamWorldLike(WorldLike, Protocol):
    """A seed before its streams, and so without locations. Its land and its island hold the real ones."""

    def has_site(self, sites: SuitableGround, lowest_m: float) -> bool:
        """Return whether any of some ground lies on the island."""


@dataclass(frozen=True)
class SectorRequirement:
    """What the screen's kernels can test: sectors of a variant or of a biome, near enough to the centre."""

    variant: str | None
    biome: Biome | None
    within_m: float
    count: int
    area_ha: float
