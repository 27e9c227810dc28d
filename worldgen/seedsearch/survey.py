"""What is usual, over many worlds: each variant, each boss and trader, and the start island."""

import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from worldgen.base import files
from worldgen.base.checks import checked_int
from worldgen.base.limits import MAX_SURVEY_SEEDS
from worldgen.compiled.threads import checked_jobs, one_each
from worldgen.game.seeds import MAX_SEED, MIN_SEED, Seed
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.seedsearch.order import seed_at
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.seed_metrics import LandmarkFigures, SeedFigures, figures_of
from worldgen.stages.stages import Stages
from worldgen.variants.placements import Placement

_Result = TypeVar("_Result")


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


@dataclass(frozen=True)
class Quantiles:
    """How a figure varies. A tenth of the worlds lie below `low`, and a tenth above `high`."""

    least: float
    low: float
    median: float
    high: float
    most: float


@dataclass(frozen=True)
class LandmarkStatistics:
    """One boss or trader over a sample of worlds."""

    name: str
    distance_m: Quantiles | None  # From the start temple to the nearest, in the worlds that have one.
    share_on_foot: float  # Of the worlds in which any can be walked to.


@dataclass(frozen=True)
class Survey:
    """A sample of worlds: their statistics, and the figures of each."""

    variants: tuple[VariantStatistics, ...]
    landmarks: tuple[LandmarkStatistics, ...]
    start_island_ha: Quantiles
    worlds: tuple[SeedFigures, ...]


def _median(values: list[float]) -> float | None:
    return statistics.median(values) if values else None


def _quantiles(values: Sequence[float]) -> Quantiles:
    return Quantiles(*np.quantile(values, [0, 0.1, 0.5, 0.9, 1]).tolist())


class _VariantSums:
    """By variant: each world's count and nearest distance, and each placement's area and land."""

    def __init__(self, table: VariantTable) -> None:
        lists = ({variant.name: list[float]() for variant in table} for _ in range(4))
        self._counts, self._nearest_m, self._areas_ha, self._lands_ha = lists

    def add(self, placed: Iterable[Placement]) -> None:
        by_name: dict[str, list[Placement]] = {name: [] for name in self._counts}
        for placement in placed:
            by_name[placement.variant].append(placement)
        for name, own in by_name.items():
            self._counts[name].append(len(own))
            self._nearest_m[name] += sorted(placement.distance_m for placement in own)[:1]
            self._areas_ha[name] += [placement.area_ha for placement in own]
            self._lands_ha[name] += [placement.land_ha for placement in own]

    def statistics(self) -> tuple[VariantStatistics, ...]:
        return tuple(
            VariantStatistics(
                variant=name,
                share_of_worlds=len(self._nearest_m[name]) / len(counts),
                mean_count=statistics.fmean(counts),
                max_count=int(max(counts)),
                nearest_m=min(self._nearest_m[name], default=None),
                median_nearest_m=_median(self._nearest_m[name]),
                median_area_ha=_median(self._areas_ha[name]),
                median_land_ha=_median(self._lands_ha[name]),
            )
            for name, counts in self._counts.items()
        )


def _of_each_world(
    read: Callable[[Stages], _Result],
    table: VariantTable,
    *,
    seeds: int,
    start: int,
    worldgen_version: int,
    jobs: int | None,
    on_world: Callable[[], object] | None,
) -> Iterator[_Result]:
    seeds = checked_int(seeds, "the number of seeds", 1, MAX_SURVEY_SEEDS)
    start = checked_int(start, "the start", MIN_SEED, MAX_SEED)
    sample = [Seed.of(seed_at(start, position), worldgen_version) for position in range(seeds)]
    for result in one_each(lambda seed: read(Stages(seed, table)), sample, checked_jobs(jobs)):
        yield result
        if on_world:
            on_world()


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
    table = as_table(variant_table)
    sums = _VariantSums(table)
    for placed in _of_each_world(
        lambda stages: stages.placements,
        table,
        seeds=seeds,
        start=start,
        worldgen_version=worldgen_version,
        jobs=jobs,
        on_world=on_world,
    ):
        sums.add(placed)
    return sums.statistics()


def _landmark_statistics(found: Sequence[LandmarkFigures]) -> LandmarkStatistics:
    distances_m = [landmark.distance_m for landmark in found if landmark.distance_m is not None]
    return LandmarkStatistics(
        name=found[0].name,
        distance_m=_quantiles(distances_m) if distances_m else None,
        share_on_foot=statistics.fmean(landmark.on_foot_m is not None for landmark in found),
    )


def survey_worlds(
    seeds: int = 100,
    *,
    start: int = 0,
    worldgen_version: int = 2,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
    jobs: int | None = None,
    on_world: Callable[[], object] | None = None,
) -> Survey:
    """Return what `survey` does, and with it bosses, traders and the start island. It takes about twice as long."""

    def read(stages: Stages) -> tuple[SeedFigures, tuple[Placement, ...]]:
        return figures_of(stages, Criteria()), stages.placements

    table = as_table(variant_table)
    sums, worlds = _VariantSums(table), []
    for figures, placed in _of_each_world(
        read, table, seeds=seeds, start=start, worldgen_version=worldgen_version, jobs=jobs, on_world=on_world
    ):
        sums.add(placed)
        worlds.append(figures)
    return Survey(
        variants=sums.statistics(),
        landmarks=tuple(map(_landmark_statistics, zip(*(world.landmarks for world in worlds), strict=True))),
        start_island_ha=_quantiles([world.start_island_ha for world in worlds]),
        worlds=tuple(worlds),
    )
