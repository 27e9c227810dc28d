"""`search`, as the library offers it."""

import contextlib
from collections.abc import Callable, Iterable

from worldgen.base import files
from worldgen.game.tables.variant_file import as_table
from worldgen.game.tables.variants import Variant
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.query.seed_lists import listed_seeds
from worldgen.seedsearch.results import Progress, SearchResult
from worldgen.seedsearch.run.search import Search


def search(
    want: Iterable[str] | str = (),
    avoid: Iterable[str] | str = (),
    *,
    prefer: Iterable[str] | str = (),
    preset: str | None = None,
    promising_first: bool = False,
    seeds: Iterable[str | int] | files.PathLike | None = None,
    limit: int | None = 10,
    max_seconds: float | None = None,
    exhaustive: bool = False,
    start: int = 0,
    worldgen_version: int = 2,
    variant_table: Iterable[Variant] | files.PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    path: files.PathLike | None = None,
    resume: bool = False,
    on_progress: Callable[[Progress], object] | None = None,
) -> SearchResult:
    """Find seeds that meet every wanted condition and no avoided one. The arguments are those of `worldgen search`.

    With `prefer` or `preset`, the hits are the best `limit` that were found in the time, the best first. `seeds` is
    the path of a list, or seed texts and integers. `on_progress` is called for each hit and several times a second;
    an exception from it ends the search.
    """
    table, listed = as_table(variant_table), None if seeds is None else listed_seeds(seeds, worldgen_version)
    query = Query.of(
        want,
        avoid,
        worldgen_version,
        exhaustive,
        start,
        table,
        prefer,
        promising_first,
        preset=preset,
        for_list=bool(listed),
    )
    running = Search(
        query,
        limit=limit,
        max_seconds=max_seconds,
        seeds=listed,
        jobs=jobs,
        scheduler=scheduler,
        path=path,
        resume=resume,
    )
    with contextlib.closing(running.steps()) as steps:
        for step in steps:
            if on_progress:
                on_progress(step)
    return running.result()
