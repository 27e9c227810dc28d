"""How often, how near and how large each variant is, over many worlds."""

import statistics
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from worldgen.base import files
from worldgen.base.checks import whole_number
from worldgen.base.limits import MAX_SURVEY_SEEDS
from worldgen.compiled.threads import checked_jobs, one_thread
from worldgen.game.seeds import MAX_SEED, MIN_SEED
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.seedsearch.order import seed_at
from worldgen.variants.placements import Placement
from worldgen.world import World


@dataclass(frozen=True)
class VariantStatistics:
    """One variant over a sample of worlds. Distances and areas are None if it never appeared."""

    variant: str
    share_of_worlds: float
    mean_count: float
    max_count: int
    nearest_m: float | None  # The nearest centre in any world.
    median_nearest_m: float | None  # Over the worlds that have it.
    median_area_ha: float | None
    median_land_ha: float | None


def _median(values: list[float]) -> float | None:
    return statistics.median(values) if values else None


def survey(
    seeds: int = 100,
    *,
    start: int = 0,
    worldgen_version: int = 2,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
    jobs: int | None = None,
    on_world: Callable[[], object] | None = None,
) -> tuple[VariantStatistics, ...]:
    """Return each variant's statistics over a number of whole worlds, spread evenly over all seeds from `start`."""
    seeds, table = whole_number(seeds, "the number of seeds", 1, MAX_SURVEY_SEEDS), as_table(variant_table)
    start = whole_number(start, "the start", MIN_SEED, MAX_SEED)
    # By variant: each world's count and nearest distance, and each placement's area and land.
    counts, nearest_m, areas_ha, lands_ha = ({variant.name: list[float]() for variant in table} for _ in range(4))

    def placements_of(position: int) -> tuple[Placement, ...]:
        with one_thread():
            return World(seed_at(start, position), worldgen_version, variant_table=table).placements

    pool = ThreadPoolExecutor(checked_jobs(jobs))
    try:
        for placed in pool.map(placements_of, range(seeds)):
            by_name: dict[str, list[Placement]] = {name: [] for name in counts}
            for placement in placed:
                by_name[placement.variant].append(placement)
            for name, own in by_name.items():
                counts[name].append(len(own))
                nearest_m[name] += sorted(placement.distance_m for placement in own)[:1]
                areas_ha[name] += [placement.area_ha for placement in own]
                lands_ha[name] += [placement.land_ha for placement in own]
            if on_world:
                on_world()
    finally:
        pool.shutdown(cancel_futures=True)
    return tuple(
        VariantStatistics(
            variant=name,
            share_of_worlds=len(nearest_m[name]) / seeds,
            mean_count=statistics.fmean(counts[name]),
            max_count=int(max(counts[name])),
            nearest_m=min(nearest_m[name], default=None),
            median_nearest_m=_median(nearest_m[name]),
            median_area_ha=_median(areas_ha[name]),
            median_land_ha=_median(lands_ha[name]),
        )
        for name in counts
    )
