"""`worldgen search`."""

import contextlib
import os
from pathlib import Path
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COMPARED_SEEDS
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.condition_options import wish_options
from worldgen.cli.shared.options import (
    PATH,
    checked_output,
    jobs_option,
    json_option,
    variant_table_option,
    version_option,
)
from worldgen.cli.shared.progress import progress_bar
from worldgen.cli.text import search as text
from worldgen.compiled.threads import checked_jobs
from worldgen.game.seeds import Seed
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.reports.search import presets_report, search_report
from worldgen.seedsearch.comparison import comparison_of
from worldgen.seedsearch.query.presets import presets, resolve_preset
from worldgen.seedsearch.query.query import Criteria, Query
from worldgen.seedsearch.query.seed_lists import listed_seeds
from worldgen.seedsearch.results import Progress, SearchResult
from worldgen.seedsearch.run.search import RANKING_S, Search
from worldgen.seedsearch.search_file import Header, resumed_limit, saved_header

_DEFAULT_LIMIT = 10
_PRESET_LIMIT = 5
_WISHES = "want", "avoid", "prefer"
# A search is slow if it is slower than this, after this long.
_SLOW_SEEDS_PER_S, _SLOW_AFTER_S = 300, 3.0


def _query(given: dict[str, Any], variant_table: str | None, saved: Header | None, *, for_list: bool) -> Query:
    """Take what is not given from the file that is resumed, or else from the defaults."""
    fallback: dict[str, Any] = {"worldgen_version": 2, "exhaustive": False, "promising_first": False, "start": 0}
    if saved:
        fallback = saved.query
        if given["preset"] is None and not any(given[key] for key in _WISHES):
            given = given | {key: fallback[key] for key in _WISHES}
    chosen: dict[str, Any] = {key: fallback.get(key) if value is None else value for key, value in given.items()}
    return Query.of(**chosen, table=load_variant_table(variant_table), for_list=for_list)


def _default_limit(
    query: Query, resumed: Path | None, saved: Header | None, *, preset: bool, timed: bool, is_list: bool
) -> int | None:
    if query.prefer and saved:
        return saved.limit
    if query.prefer:
        return _PRESET_LIMIT if preset else _DEFAULT_LIMIT
    if timed or (is_list and not (saved and saved.limit)):
        return None
    return resumed_limit(resumed, _DEFAULT_LIMIT) if resumed else _DEFAULT_LIMIT


def _is_slow(search: Search, step: Progress) -> bool:
    query = search.query
    could_skip = query.can_skip and not (query.promising_first or query.exhaustive or search.seeds)
    return could_skip and step.scanned > 0 and step.seconds > max(_SLOW_AFTER_S, step.scanned / _SLOW_SEEDS_PER_S)


def _run(search: Search, limit: int | None, *, saying_hits: bool) -> bool:
    """Go through a search. Return whether the user interrupted it."""
    is_sample, advised = not (search.query.promising_first or search.seeds), False
    try:
        with contextlib.closing(search.steps()) as steps, progress_bar() as show:
            for step in steps:
                if step.hit and saying_hits:
                    text.say_hit(step.hit)
                if not advised and _is_slow(search, step):
                    output.print_note(
                        "This is a slow question. With --promising-first, a new search finds hits much sooner."
                    )
                    advised = True
                show(search.share_done(step), text.status(search.query, step, limit, is_sample=is_sample))
    except KeyboardInterrupt:
        return True
    return False


def _draw(query: Query, result: SearchResult, title: str | None, jobs: int | None, path: Path) -> None:
    from worldgen.render.map.comparison import draw_comparison
    from worldgen.render.png import save_png
    from worldgen.seedsearch.prefilter.atlas import forget_atlases

    forget_atlases()
    seeds = [Seed(hit.int, query.worldgen_version, hit.text) for hit in result.hits[:MAX_COMPARED_SEEDS]]
    compared = comparison_of(seeds, Criteria(query.want, query.avoid, query.prefer), query.table, checked_jobs(jobs))
    save_png(draw_comparison(compared, title=title, jobs=jobs), path)


def _file_of(target: str | None, resume: str | None) -> str | None:
    if resume and target is not None and os.path.realpath(target) != os.path.realpath(resume):
        raise InputError("--resume and -o name different files; a search goes on in its own file")
    if resume == "" and target is None:
        raise InputError("--resume needs the file of the earlier search")
    return resume or target


def _say_files(
    search: Search,
    result: SearchResult,
    limit: int | None,
    target: str | None,
    picture: Path | None,
    *,
    interrupted: bool,
) -> None:
    if picture:
        output.print_line(f"Wrote {picture}")
    if target and search.seeds and result.scanned == len(search.seeds):
        output.print_line(f"Saved in {target}.")
    elif target and Path(target).exists():
        how = "--resume"
        if search.query.prefer and not interrupted:
            how += " with --max-seconds"
        elif len(result.hits) == limit and not interrupted:
            how += " with a higher --limit"
        output.print_line(f"Saved in {target}; {how} goes on from here.")


def _list_presets(as_json: bool) -> None:
    if as_json:
        output.print_json(presets_report())
        return
    for preset in presets():
        text.say_preset(preset)
    output.print_line("Run one with: worldgen search --preset NAME --draw. To change one, give its options instead.")


@click.command("search", short_help="Find seeds by their bosses, traders, island and variants.")
@wish_options
@click.option("--presets", "listing", is_flag=True, help="List the presets, with their conditions.")
@click.option("--promising-first", is_flag=True, default=None, help="Try only the likeliest seeds: hits come sooner.")
@click.option(
    "--seeds",
    "list_file",
    type=PATH,
    metavar="FILE",
    help="Judge only these seeds: one a line, a CSV column `seed`, or the hits in a search's file.",
)
@click.option(
    "--limit",
    type=int,
    metavar="N",
    help=f"Stop at N hits, or keep the best N. Default: {_DEFAULT_LIMIT}, and {_PRESET_LIMIT} for a preset.",
)
@click.option(
    "--max-seconds", type=float, metavar="S", help=f"Stop after this long. Default for a ranking: {RANKING_S:g}."
)
@click.option("--exhaustive", is_flag=True, default=None, help="Miss no seed, at some cost in speed.")
@click.option("--start", type=int, metavar="N", help="Any other seed integer here gives other hits. Default: 0.")
@version_option
@variant_table_option
@jobs_option
@click.option("--scheduler", metavar="tcp://HOST:PORT", help="Run on a Dask cluster.")
@click.option(
    "-o", "--output", "target", type=PATH, metavar="FILE", help="Keep hits and progress in this file, as JSON lines."
)
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    type=PATH,
    metavar="[FILE]",
    help="Go on with the search in this file, or in that of -o.",
)
@click.option(
    "--draw",
    is_flag=False,
    flag_value="",
    type=PATH,
    metavar="[PATH]",
    help=f"Draw the first {MAX_COMPARED_SEEDS} hits side by side. Default: outputs/.",
)
@json_option
def command(
    listing: bool,
    list_file: str | None,
    limit: int | None,
    max_seconds: float | None,
    variant_table: str | None,
    jobs: int | None,
    scheduler: str | None,
    target: str | None,
    resume: str | None,
    draw: str | None,
    as_json: bool,
    **given: Any,
) -> int:
    """Find seeds. A condition is a term, or several with `or` between them. A term is

    
    NAME [within M [of ORIGIN]] [count N [together M]] [area HA] [size HA] [walkable | dry]

    NAME is a variant, a biome, a location, `start island`, `early bosses`, `bosses` or `traders`. `within` measures
    from the world's centre, or from `start` or another name. `area` is dry land, and `size` includes water. `walkable`
    is reached from the start without swimming, and `dry` without wading.

    
    worldgen search --preset gentle-start --draw
    worldgen search --want "Haldor within 2000 of start" --want "Elder walkable" --promising-first
    worldgen search --want "start island area 500" --prefer "early bosses of start" --limit 3
    worldgen search --want "Fortress Mountain within 2500" --avoid "Troll Black Forest within 2000"
    """
    if listing:
        _list_presets(as_json)
        return 0
    target = _file_of(target, resume)
    resumed = Path(target) if target and resume is not None else None
    saved = saved_header(resumed) if resumed else None
    is_list, preset = (
        list_file is not None or bool(saved and saved.seeds),
        given["preset"] and resolve_preset(given["preset"]),
    )
    query = _query(given, variant_table, saved, for_list=is_list)
    seeds = None if list_file is None else listed_seeds(list_file, query.worldgen_version)
    if limit is None:
        limit = _default_limit(
            query, resumed, saved, preset=bool(preset), timed=max_seconds is not None, is_list=is_list
        )
    if query.worldgen_version < 2 and any(term.needs_start for term in query.terms()):
        warn("worlds made before 1.0 keep the locations they had; these hits hold for worlds made anew")
    picture = None if draw is None else checked_output(draw or None, f"search_{preset.name if preset else 'hits'}.png")
    if picture and target and os.path.realpath(picture) == os.path.realpath(target):
        raise InputError("--draw and -o name the same file; one is a picture, and the other keeps the search")
    search = Search(
        query,
        limit=limit,
        max_seconds=max_seconds,
        seeds=seeds,
        jobs=jobs,
        scheduler=scheduler,
        path=target,
        resume=bool(resumed),
    )
    if preset and not as_json:
        text.say_preset(preset)
    interrupted = _run(search, limit, saying_hits=not (as_json or query.prefer))
    query, result = search.query, search.result()
    picture = picture if result.hits else None
    if not as_json:
        for hit in result.hits if query.prefer else ():
            text.say_hit(hit)
        text.say_summary(query, result, listed=len(search.seeds or ()))
    if picture:
        _draw(query, result, preset.summary if preset else None, jobs, picture)
    if as_json:
        output.print_json(search_report(query, result, interrupted=interrupted, picture=picture))
    else:
        _say_files(search, result, limit, target, picture, interrupted=interrupted)
    return output.INTERRUPTED if interrupted else 0
