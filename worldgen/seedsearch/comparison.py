"""A few seeds side by side. Loads numba only once its input is checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from worldgen.base import files
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COMPARED_SEEDS
from worldgen.compiled.threads import checked_jobs, one_each
from worldgen.game.seeds import Seed
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant, VariantTable
from worldgen.seedsearch.query.query import Criteria

if TYPE_CHECKING:
    from worldgen.seedsearch.seed_metrics import SeedFigures


@dataclass(frozen=True)
class SeedComparison:
    """The figures of some seeds, in the order given."""

    seeds: tuple["SeedFigures", ...]
    worldgen_version: int
    variant_table: VariantTable
    names: tuple[str, ...]  # Of all that its conditions and preferences speak of.


def comparison_of(seeds: Sequence[Seed], wishes: Criteria, table: VariantTable, jobs: int) -> SeedComparison:
    """Compare seeds of one world-gen version."""
    from worldgen.seedsearch.seed_metrics import figures_of
    from worldgen.stages.stages import Stages

    return SeedComparison(
        seeds=tuple(one_each(lambda seed: figures_of(Stages(seed, table), wishes), seeds, jobs)),
        worldgen_version=seeds[0].worldgen_version,
        variant_table=table,
        names=wishes.names,
    )


def compare(
    seeds: Iterable[str | int],
    want: Iterable[str] | str = (),
    avoid: Iterable[str] | str = (),
    *,
    prefer: Iterable[str] | str = (),
    preset: str | None = None,
    worldgen_version: int = 2,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
    jobs: int | None = None,
) -> SeedComparison:
    """Return the figures of up to 12 seed texts or integers, and how each meets conditions like those of `search`."""
    given = (
        [seeds]
        if isinstance(seeds, str) or not isinstance(seeds, Iterable)
        else list(islice(seeds, MAX_COMPARED_SEEDS + 1))
    )
    if not 0 < len(given) <= MAX_COMPARED_SEEDS:
        raise InputError(
            f"give 1 to {MAX_COMPARED_SEEDS} seeds to compare{'; a search can judge a longer list' if given else ''}"
        )
    checked, table = [Seed.of(seed, worldgen_version) for seed in given], as_table(variant_table)
    return comparison_of(checked, Criteria.of(want, avoid, prefer, preset, table), table, checked_jobs(jobs))
