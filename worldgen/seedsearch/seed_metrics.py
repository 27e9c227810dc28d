"""The figures by which players judge a world. `compare` shows them side by side, and `survey` sums them up."""

import math
from dataclasses import dataclass

import numpy as np

from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.catalogue import groups, resolve_types
from worldgen.game.grid import CELL_HA, LOWEST_WADED_M
from worldgen.game.tables.variants import Variant
from worldgen.game.travel import ReachName
from worldgen.seedsearch.query.preferences import parts_of
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.results import ConditionResult, ScorePart
from worldgen.stages.island import Island, cells_in_groups
from worldgen.stages.reach import ReachMap
from worldgen.stages.stages import Stages

_CRYPTS = "Sunken Crypts"


@dataclass(frozen=True)
class LandmarkFigures:
    """The nearest of a boss or a trader. Distances are from the start temple. All is None if the world has none."""

    name: str
    distance_m: float | None
    position: tuple[float, float] | None
    reach: ReachName | None
    swim_m: int | None
    on_foot_m: float | None  # To the nearest that can be walked to, which may be another.


@dataclass(frozen=True)
class VariantFigures:
    """One variant in one world."""

    name: str
    count: int
    distance_m: float | None  # From the start temple to the nearest sector's centre.
    on_foot: int  # How many of its sectors can be walked to.
    star_multiplier: float


@dataclass(frozen=True)
class SeedFigures:
    """One world, exactly."""

    seed_text: str
    seed: int
    start: tuple[float, float]
    start_island_ha: float  # Its dry land.
    island_biomes_ha: dict[str, float]
    crypts_on_foot: int
    landmarks: tuple[LandmarkFigures, ...]
    variants: tuple[VariantFigures, ...]
    conditions: tuple[ConditionResult, ...]
    score: float | None
    parts: tuple[ScorePart, ...]


def landmark_names() -> tuple[str, ...]:
    """Return the bosses as they are fought, and then the traders."""
    return groups()["bosses"] + groups()["traders"]


def _landmark(stages: Stages, island: Island, name: str) -> LandmarkFigures:
    start = stages.start
    found = sorted((math.dist(start, (at.x, at.z)), (at.x, at.z)) for at in stages.locations(resolve_types(name)))
    if not found:
        return LandmarkFigures(name, None, None, None, None, None)
    distance_m, position = found[0]
    on_foot_m = next((distance_m for distance_m, point in found if island.reaches(*point)), None)
    return LandmarkFigures(name, distance_m, position, *ReachMap(stages.swim_grid).at(*position), on_foot_m)


def _variant(stages: Stages, island: Island, start: tuple[float, float], variant: Variant) -> VariantFigures:
    patches = stages.variant_patches(variant.name)
    return VariantFigures(
        name=variant.name,
        count=len(patches),
        distance_m=min((math.dist(start, patch.centre) for patch in patches), default=None),
        on_foot=sum(bool(island.holds(patch.cells).any()) for patch in patches),
        star_multiplier=variant.star_multiplier,
    )


def figures_of(stages: Stages, wishes: Criteria) -> SeedFigures:
    """Return a world's figures, and how it meets some wishes."""
    _ = stages.height_grid  # Reach needs every height, and with those, placing is quicker too.
    island, start, parts = stages.island(LOWEST_WADED_M), stages.start, parts_of(wishes.prefer, stages)
    land = stages.biome_grid.ravel()[cells_in_groups(island.groups & island.dry_groups)]
    cell_counts = np.bincount(land, minlength=len(Biome) + 1).tolist()
    return SeedFigures(
        seed_text=stages.seed.text,
        seed=stages.seed.value,
        start=start,
        start_island_ha=island.land_ha,
        island_biomes_ha={
            b.display_name: round(cell_counts[b.index] * CELL_HA, 4) for b in Biome if b not in WHOLE_FLAGS
        },
        crypts_on_foot=sum(island.reaches(crypt.x, crypt.z) for crypt in stages.locations(resolve_types(_CRYPTS))),
        landmarks=tuple(_landmark(stages, island, name) for name in landmark_names()),
        variants=tuple(_variant(stages, island, start, variant) for variant in stages.table),
        conditions=tuple(condition.result(stages) for condition in wishes.want + wishes.avoid),
        score=math.fsum(part.points for part in parts) if parts else None,
        parts=parts,
    )
