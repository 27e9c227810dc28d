"""`survey`: what is usual over many worlds, for each variant, each boss and trader, and the start island."""

import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np
from msgspec import Struct

from worldgen.compiled.threads import checked_jobs, one_each
from worldgen.context.context import Context
from worldgen.game.catalogue import variant_names
from worldgen.game.seeds import Seed
from worldgen.game.tables.variants import VariantTable
from worldgen.questions.answer import Detailed
from worldgen.questions.requests.search import SurveyRequest
from worldgen.seedsearch.order import seed_at
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.results import LandmarkFigures, SeedFigures
from worldgen.seedsearch.seed_metrics import figures_of
from worldgen.stages import Stages
from worldgen.variants.sector_cells import Placement

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class VariantStatistics:
    """One variant over a sample of worlds. Distances and areas are None if it never appeared."""

    variant: str
    share_of_worlds: float
    mean_count: float
    max_count: int
    nearest_m: float | None  # To the nearest sector's centre in any world.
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
    share_on_foot: float  # The share of worlds in which one can be walked to.


@dataclass(frozen=True)
class Survey:
    """A sample of worlds: their statistics, and the figures of each."""

    variants: tuple[VariantStatistics, ...]
    landmarks: tuple[LandmarkStatistics, ...]
    start_island_ha: Quantiles
    worlds: tuple[SeedFigures, ...]


class SurveyReport(Struct, frozen=True):
    """What is usual in a sample of worlds."""

    worldgen_version: int
    seeds: int  # The number of worlds.
    start: int  # The first seed integer.
    variants: tuple[VariantStatistics, ...]  # All variants, or those of `--variant`.
    landmarks: tuple[LandmarkStatistics, ...]
    start_island_ha: Quantiles
    accuracy: str = "statistical"


Surveyed: TypeAlias = Detailed[SurveyReport, Survey]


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
        for name, placements in by_name.items():
            self._counts[name].append(len(placements))
            self._nearest_m[name] += sorted(placement.distance_m for placement in placements)[:1]
            self._areas_ha[name] += [placement.area_ha for placement in placements]
            self._lands_ha[name] += [placement.land_ha for placement in placements]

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


def _of_each_world(read: Callable[[Stages], _Result], table: VariantTable, request: SurveyRequest) -> Iterator[_Result]:
    seeds = [Seed.of(seed_at(request.start, position), request.worldgen_version) for position in range(request.seeds)]
    results = one_each(lambda seed: read(Stages(seed, table)), seeds, checked_jobs(request.jobs))
    for done, result in enumerate(results, 1):
        yield result
        if request.on_world:
            request.on_world(done)


def variant_statistics(context: Context, request: SurveyRequest) -> tuple[VariantStatistics, ...]:
    """Return only the statistics of the variants. They need no locations, which halves the time."""
    sums = _VariantSums(context.table)
    for placed in _of_each_world(lambda stages: stages.placements, context.table, request):
        sums.add(placed)
    return sums.statistics()


def _landmark_statistics(found: Sequence[LandmarkFigures]) -> LandmarkStatistics:
    distances_m = [landmark.distance_m for landmark in found if landmark.distance_m is not None]
    return LandmarkStatistics(
        name=found[0].name,
        distance_m=_quantiles(distances_m) if distances_m else None,
        share_on_foot=statistics.fmean(landmark.on_foot_m is not None for landmark in found),
    )


def answer(context: Context, request: SurveyRequest) -> Surveyed:
    def read(stages: Stages) -> tuple[SeedFigures, tuple[Placement, ...]]:
        return figures_of(stages, Criteria()), stages.placements

    sums, worlds = _VariantSums(context.table), []
    for figures, placed in _of_each_world(read, context.table, request):
        sums.add(placed)
        worlds.append(figures)
    chosen = variant_names(context.table, request.variants)
    variants = tuple(row for row in sums.statistics() if not chosen or row.variant in chosen)
    landmarks = tuple(map(_landmark_statistics, zip(*(world.landmarks for world in worlds), strict=True)))
    island_ha = _quantiles([world.start_island_ha for world in worlds])
    report = SurveyReport(request.worldgen_version, request.seeds, request.start, variants, landmarks, island_ha)
    return Detailed(report, Survey(variants, landmarks, island_ha, tuple(worlds)))
