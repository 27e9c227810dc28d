"""The functions that take no `World`: to search, compare and survey seeds, and to test star rates."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from worldgen import dispatch
from worldgen.base.files import PathLike
from worldgen.base.limits import DEFAULT_SAMPLES, MAX_COMPARED_SEEDS, MAX_LISTED_SEEDS
from worldgen.base.warning_log import warn
from worldgen.context.context import Context
from worldgen.game.modifiers import SpawnSettings
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.questions.compare import SeedComparison
from worldgen.questions.requests import Request
from worldgen.questions.requests.checks import StarsRequest
from worldgen.questions.requests.search import (
    DEFAULT_HITS,
    DEFAULT_SURVEY_SEEDS,
    CompareRequest,
    PresetsRequest,
    SearchRequest,
    SurveyRequest,
)
from worldgen.seedsearch.query.presets import Preset
from worldgen.seedsearch.query.query import Texts, texts_of
from worldgen.seedsearch.results import Progress, SearchResult
from worldgen.spawn.star_reports import StarReport, TallyReport

if TYPE_CHECKING:
    from worldgen.questions.survey import Survey, VariantStatistics

_Table: TypeAlias = Iterable[Variant] | PathLike | None


def _result(request: Request, table: _Table = None, settings: SpawnSettings | None = None, make: Any = None) -> Any:
    answer = dispatch.ask(Context(table=as_table(table)).with_settings(settings), request, make)
    warn(*answer.warnings)
    return answer.result


def _seed_tuple(seeds: Iterable[str | int], limit: int) -> tuple[str | int, ...]:
    """Take one more than the limit, so that an endless iterable is refused."""
    is_one = isinstance(seeds, str) or not isinstance(seeds, Iterable)
    return tuple(itertools.islice([seeds] if is_one else seeds, limit + 1))  # type: ignore[list-item]


def search(
    want: Texts = (),
    avoid: Texts = (),
    *,
    prefer: Texts = (),
    preset: str | None = None,
    like: str | int | None = None,
    promising_first: bool = False,
    seeds: Iterable[str | int] | PathLike | None = None,
    limit: int | None = DEFAULT_HITS,
    max_seconds: float | None = None,
    exhaustive: bool = False,
    start: int = 0,
    worldgen_version: int = 2,
    variant_table: _Table = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    path: PathLike | None = None,
    resume: bool = False,
    on_progress: Callable[[Progress], object] | None = None,
) -> SearchResult:
    """Find seeds that meet every wanted condition and no avoided one. The arguments are those of `worldgen search`.

    With `prefer` or `preset`, the hits are the best `limit` that were found in the time, the best first. `seeds` is
    the path of a list, or seed texts and integers. `on_progress` is called for each hit and several times a second;
    an exception from it ends the search.
    """
    conditions = texts_of(want), texts_of(avoid), texts_of(prefer), preset
    request = SearchRequest(
        *conditions,
        worldgen_version=worldgen_version,
        exhaustive=exhaustive,
        promising_first=promising_first,
        start=start,
        limit=limit,
        max_seconds=max_seconds,
        jobs=jobs,
        scheduler=scheduler,
        path=None if path is None else os.fspath(path),
        resume=resume,
        like=like,
    )
    if isinstance(seeds, str | os.PathLike):
        request.seeds = os.fspath(seeds)
    elif seeds is not None:
        request.seeds = _seed_tuple(seeds, MAX_LISTED_SEEDS)
    ready = _result(request, variant_table)
    ready.run(on_progress)
    return ready.result()


def presets() -> tuple[Preset, ...]:
    """Return the searches that `search` knows by name."""
    return _result(PresetsRequest()).presets


def compare(
    seeds: Iterable[str | int],
    want: Texts = (),
    avoid: Texts = (),
    *,
    prefer: Texts = (),
    preset: str | None = None,
    worldgen_version: int = 2,
    variant_table: _Table = None,
    jobs: int | None = None,
) -> SeedComparison:
    """Return the figures of up to 12 seed texts or integers, and how each meets conditions like those of `search`."""
    conditions = texts_of(want), texts_of(avoid), texts_of(prefer), preset
    request = CompareRequest(*conditions, _seed_tuple(seeds, MAX_COMPARED_SEEDS), worldgen_version, jobs)
    return _result(request, variant_table).details


def survey(
    seeds: int = DEFAULT_SURVEY_SEEDS,
    *,
    start: int = 0,
    worldgen_version: int = 2,
    variant_table: _Table = None,
    jobs: int | None = None,
    on_world: Callable[[], object] | None = None,
) -> "tuple[VariantStatistics, ...]":
    """Return each variant's statistics over a number of whole worlds, spread evenly over all seeds from `start`."""
    from worldgen.questions.survey import variant_statistics

    request = SurveyRequest(seeds, start, worldgen_version, jobs, on_world=lambda _: on_world and on_world())
    return _result(request, variant_table, make=variant_statistics)


def survey_worlds(
    seeds: int = DEFAULT_SURVEY_SEEDS,
    *,
    start: int = 0,
    worldgen_version: int = 2,
    variant_table: _Table = None,
    jobs: int | None = None,
    on_world: Callable[[], object] | None = None,
) -> "Survey":
    """Return what `survey` does, and with it bosses, traders and the start island. It takes about twice as long."""
    request = SurveyRequest(seeds, start, worldgen_version, jobs, on_world=lambda _: on_world and on_world())
    return _result(request, variant_table).details


def check_star_rates(
    samples: int = DEFAULT_SAMPLES,
    settings: SpawnSettings | None = None,
    *,
    rng_seed: int = 0,
    variant_table: _Table = None,
) -> StarReport:
    """Roll every creature's stars under every variant, and compare the counts with the closed form."""
    return _result(StarsRequest(samples, rng_seed), variant_table, settings)


def check_tally(
    tally: PathLike | Mapping[tuple[str, int], int],
    settings: SpawnSettings | None = None,
    *,
    variant_table: _Table = None,
) -> TallyReport:
    """Test a CSV file of kills, or counts by (creature, stars), against the multipliers 1, 2, 3 and a table's own."""
    request = StarsRequest(observed=dict(tally) if isinstance(tally, Mapping) else os.fspath(tally))
    return _result(request, variant_table, settings)
