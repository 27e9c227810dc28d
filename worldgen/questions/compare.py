"""`compare`: a few seeds side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import TypeAlias

from msgspec import Struct

from worldgen.base.warning_log import warn
from worldgen.compiled.threads import checked_jobs, one_each
from worldgen.context.context import Context
from worldgen.game.seeds import Seed, text_warnings
from worldgen.game.tables.variants import VariantTable
from worldgen.questions.answer import Detailed, SeedInfo
from worldgen.questions.requests.search import CompareRequest
from worldgen.seedsearch.query.query import Criteria
from worldgen.seedsearch.results import SeedFigures


@dataclass(frozen=True)
class SeedComparison:
    """The figures of some seeds, in the order given."""

    seeds: tuple[SeedFigures, ...]
    worldgen_version: int
    variant_table: VariantTable
    criteria: Criteria
    verdict: str | None = None  # Why the best is best, if there are criteria and several seeds.


@dataclass(frozen=True)
class ComparedSeed(SeedFigures):
    """The exact figures of one world, with its whole seed."""

    seed: SeedInfo  # type: ignore[assignment]


class ComparisonReport(Struct, frozen=True):
    """Seeds side by side."""

    seeds: list[ComparedSeed]
    accuracy: str = "exact"
    best: tuple[str, ...] = ()  # The texts of the best seeds. There are several if they are equally good.
    verdict: str | None = None  # Why they are best, in words.


Compared: TypeAlias = Detailed[ComparisonReport, SeedComparison]


def comparison_of(seeds: Sequence[Seed], criteria: Criteria, table: VariantTable, jobs: int | None) -> SeedComparison:
    """Compare seeds of one world-gen version."""
    from worldgen.seedsearch.seed_metrics import figures_of
    from worldgen.stages import Stages

    figures = one_each(lambda seed: figures_of(Stages(seed, table), criteria), seeds, checked_jobs(jobs))
    return SeedComparison(tuple(figures), seeds[0].worldgen_version, table, criteria)


def _compared_seed(seed: Seed, figures: SeedFigures) -> ComparedSeed:
    values = {field.name: getattr(figures, field.name) for field in fields(figures)}
    values["seed"] = SeedInfo.of(seed)
    return ComparedSeed(**values)


def answer(context: Context, request: CompareRequest) -> Compared:
    seeds = [Seed.of(seed, request.worldgen_version) for seed in request.seeds]
    criteria = Criteria.of(request.want, request.avoid, request.prefer, request.preset, context.table)
    warn(*(warning for seed in seeds for warning in text_warnings(seed.typed)))
    if request.worldgen_version < 2:
        warn("worlds made before 1.0 keep the locations they had; these figures hold for worlds made anew")
    comparison = comparison_of(seeds, criteria, context.table, request.jobs)
    return Detailed(ComparisonReport(list(map(_compared_seed, seeds, comparison.seeds))), comparison)
