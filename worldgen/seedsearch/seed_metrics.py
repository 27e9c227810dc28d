"""The figures by which players judge a world. `compare` shows them side by side, and `survey` sums them up."""

import math

import numpy as np

from worldgen.game.biomes import WHOLE_FLAGS, Biome
from worldgen.game.catalogue import groups, resolve_types
from worldgen.game.grid import CELL_HA, LOWEST_WADED_M
from worldgen.game.tables.variants import Variant
from worldgen.seedsearch.query.preferences import parts_of
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.results import LandmarkFigures, SeedFigures, VariantFigures
from worldgen.stages.island import Island, cells_in_groups
from worldgen.stages.reach import ReachMap
from worldgen.stages.stages import Stages

_CRYPTS = "Sunken Crypts"


def _landmark(stages: Stages, island: Island, name: str) -> LandmarkFigures:
    start = stages.start
    found = sorted((math.dist(start, (it.x, it.z)), (it.x, it.z)) for it in stages.locations(resolve_types(name)))
    if not found:
        return LandmarkFigures(name, None, None, None, None, None)
    distance_m, position = found[0]
    on_foot_m = next((distance_m for distance_m, point in found if island.reaches(*point)), None)
    return LandmarkFigures(name, distance_m, position, *ReachMap(stages.swim_grid).at(*position), on_foot_m)


def _variant(stages: Stages, island: Island, variant: Variant) -> VariantFigures:
    patches = stages.variant_sectors(variant.name)
    return VariantFigures(
        name=variant.name,
        count=len(patches),
        distance_m=min((math.dist(stages.start, patch.centre) for patch in patches), default=None),
        on_foot=sum(bool(island.holds(patch.cells).any()) for patch in patches),
        star_multiplier=variant.star_multiplier,
        start_distance_m=min((math.dist(stages.start, island.walk_to(it) or it.go_to) for it in patches), default=None),
    )


def figures_of(stages: Stages, criteria: Criteria) -> SeedFigures:
    """Return a world's figures, and how it meets some criteria."""
    _ = stages.height_grid  # Reach needs every height, and with those, placing is quicker too.
    criteria = criteria.in_world(stages)
    island, parts = stages.island(LOWEST_WADED_M), parts_of(criteria.prefer, stages)
    land = stages.biome_grid.ravel()[cells_in_groups(island.groups & island.dry_groups)]
    cell_counts = np.bincount(land, minlength=len(Biome) + 1).tolist()
    return SeedFigures(
        seed_text=stages.seed.text,
        seed=stages.seed.value,
        start=stages.start,
        start_island_ha=island.land_ha,
        island_biomes_ha={
            b.display_name: round(cell_counts[b.index] * CELL_HA, 4) for b in Biome if b not in WHOLE_FLAGS
        },
        crypts_on_foot=sum(island.reaches(crypt.x, crypt.z) for crypt in stages.locations(resolve_types(_CRYPTS))),
        landmarks=tuple(_landmark(stages, island, name) for name in groups()["bosses"] + groups()["traders"]),
        variants=tuple(_variant(stages, island, variant) for variant in stages.table),
        conditions=tuple(condition.result(stages) for condition in criteria.want + criteria.avoid),
        score=math.fsum(part.points for part in parts) if parts else None,
        parts=parts,
    )
