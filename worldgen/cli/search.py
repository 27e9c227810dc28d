"""`worldgen search`."""

import contextlib
import os
from pathlib import Path
from typing import Any

import click

from worldgen.base.errors import InputError
from worldgen.base.names import counted
from worldgen.cli.shared import output
from worldgen.cli.shared.options import jobs_option, json_option, variant_table_option, version_option
from worldgen.cli.shared.progress import duration, progress_bar
from worldgen.game.tables.locations import types_by_name
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.game.version import GAME_VERSION
from worldgen.reports.search import search_report
from worldgen.seedsearch.query.conditions import LOCATION
from worldgen.seedsearch.query.query import Query
from worldgen.seedsearch.results import Hit, Progress
from worldgen.seedsearch.run.journal import resumed_limit, saved_query

_DEFAULT_LIMIT = 10


def _query(given: dict[str, Any], variant_table: str | None, resumed: str | None) -> Query:
    """Take what is not given from the file that is resumed, or else from the defaults."""
    fallback: dict[str, Any] = {"worldgen_version": 2, "exhaustive": False, "start": 0}
    if resumed is not None:
        fallback = saved_query(Path(resumed))
        if not (given["want"] or given["avoid"]):
            given = given | {"want": fallback["want"], "avoid": fallback["avoid"]}
    chosen = {key: fallback[key] if value is None else value for key, value in given.items()}
    return Query.of(**chosen, table=load_variant_table(variant_table))


def _has_candidates(name: str) -> bool:
    return any(kind.has_candidates for kind in types_by_name().get(name, ()))


def _say_hit(hit: Hit) -> None:
    output.say(f"{hit.text}  (integer {hit.int})")
    for match in hit.matches:
        land = "" if match.land_ha is None else f", {match.land_ha:.1f} ha"
        name = output.location_name(match.name, _has_candidates(match.name))
        output.say(f"    {name}: {match.distance_m:,.0f} m{land}, go to {output.position(match.go_to)}")


def _status(step: Progress, limit: int | None) -> str:
    if not step.scanned:
        return "starting"
    rate = step.scanned / max(step.seconds, 1e-3)
    text = f"{counted(step.scanned, 'seed')}, {rate:,.0f}/s, {counted(step.hit_count, 'hit')}"
    if not step.hit_count:
        return f"{text}, rarer than 1 in {step.scanned:,}"
    wait_s = (limit - step.hit_count if limit else 1) * step.seconds / step.hit_count
    return (
        f"{text}, 1 in {step.scanned / step.hit_count:,.0f}, {'done' if limit else 'next'} in about {duration(wait_s)}"
    )


def _say_summary(query: Query, last: Progress, target: str | None, limit: int | None) -> None:
    rarity = f", about 1 in {last.scanned / last.hit_count:,.0f}" if last.hit_count else ""
    hits, seeds = counted(last.hit_count, "hit"), counted(last.scanned, "seed")
    output.say(f"{hits} in {seeds} and {duration(last.seconds)}{rarity}.")
    misses = (
        "No seed was missed." if query.exhaustive else "A few in a hundred are missed, unless you add --exhaustive."
    )
    output.say_wrapped(
        f"Hits are exact for Valheim {GAME_VERSION}, world-gen version {query.worldgen_version}. {misses}"
    )
    if any(_has_candidates(condition.name) for condition in query.want):
        output.say_wrapped("Of a location's candidates, the game builds only the first that a player comes near.")
    if last.hit_count:
        output.say_wrapped("See one with: worldgen map --seed TEXT. For a server: worldgen new NAME --seed TEXT.")
    if target:
        how = "--resume with a higher --limit" if last.hit_count == limit else "--resume"
        output.say(f"Saved in {target}; {how} goes on from here.")


@click.command("search", short_help="Find seeds by their variants, biomes and locations.")
@click.option("--want", multiple=True, metavar="COND", help="A condition that must hold. Can be repeated.")
@click.option("--avoid", multiple=True, metavar="COND", help="A condition that must not hold. Can be repeated.")
@click.option(
    "--limit", type=int, metavar="N", help=f"Stop at N hits. Default: {_DEFAULT_LIMIT}, unless --max-seconds is given."
)
@click.option("--max-seconds", type=float, metavar="S", help="Stop after this long.")
@click.option("--exhaustive", is_flag=True, default=None, help="Miss no seed, at some cost in speed.")
@click.option("--start", type=int, metavar="N", help="Any other seed integer here gives other hits. Default: 0.")
@version_option
@variant_table_option
@jobs_option
@click.option("--scheduler", metavar="tcp://HOST:PORT", help="Run on a Dask cluster.")
@click.option("-o", "--output", "target", metavar="FILE", help="Keep hits and progress in this file, as JSON lines.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Go on with the search in this file, or in that of -o.",
)
@json_option
def command(
    limit: int | None,
    max_seconds: float | None,
    variant_table: str | None,
    jobs: int | None,
    scheduler: str | None,
    target: str | None,
    resume: str | None,
    as_json: bool,
    **given: Any,
) -> int:
    """Find seeds. A condition is NAME [within M] [count N] [area HA] [walkable].

    NAME is a variant, a biome or a location. `within` measures from the world's centre. `count` and `area` mean at
    least N matches, each with HA hectares of land. `walkable` means on the start temple's landmass.

    \b
    worldgen search --want "Fortress Mountain within 2500" --limit 5
    worldgen search --want "Peaceful Meadows within 1500 walkable" --want "Haldor within 2500"
    worldgen search --want "Dark Meadows count 5" --avoid "Troll Black Forest within 2000"
    """
    if resume and target is not None and os.path.realpath(target) != os.path.realpath(resume):
        raise InputError("--resume and -o name different files; a search goes on in its own file")
    target, resuming = resume or target, resume is not None
    if resuming and target is None:
        raise InputError("--resume needs the file of the earlier search")
    query = _query(given, variant_table, target if resuming else None)
    if limit is None and max_seconds is None:
        limit = resumed_limit(Path(target), _DEFAULT_LIMIT) if resuming and target else _DEFAULT_LIMIT
    if query.worldgen_version < 2 and any(condition.kind == LOCATION for condition in query.want + query.avoid):
        output.warn("worlds made before 1.0 keep the locations they had; these hits hold for worlds made anew")
    from worldgen.seedsearch.api import steps

    running = steps(
        query, limit=limit, max_seconds=max_seconds, jobs=jobs, scheduler=scheduler, path=target, resume=resuming
    )
    hits, last, interrupted = [], Progress(), False
    try:
        with contextlib.closing(running), progress_bar() as show:
            for last in running:
                if last.hit and as_json:
                    hits.append(last.hit)
                elif last.hit:
                    _say_hit(last.hit)
                show(last.hit_count / limit if limit else last.seconds / (max_seconds or 1), _status(last, limit))
    except KeyboardInterrupt:
        interrupted = True
    if as_json:
        output.say_json(search_report(query, last, hits, interrupted=interrupted))
    else:
        _say_summary(query, last, target, limit)
    return output.INTERRUPTED if interrupted else 0
