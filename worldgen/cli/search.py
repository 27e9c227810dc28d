"""`worldgen search`."""

import contextlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import UNSET

from worldgen import dispatch
from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_COMPARED_SEEDS, RANKING_S
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.added_fields import SearchEnd
from worldgen.cli.shared.help import command
from worldgen.cli.shared.options import (
    OUTPUTS_HELP,
    PATH,
    checked_output,
    condition_options,
    expert_option,
    generation_options,
    json_option,
    option,
)
from worldgen.cli.shared.progress import progress_bar
from worldgen.context.context import Context
from worldgen.game.seeds import Seed
from worldgen.questions.requests.search import DEFAULT_HITS, DEFAULT_PRESET_HITS, PresetsRequest, SearchRequest
from worldgen.seedsearch.query.presets import resolve_preset
from worldgen.text.presets import describe_preset

if TYPE_CHECKING:  # The help and the presets need none of a search's code.
    from worldgen.seedsearch.results import Progress
    from worldgen.seedsearch.run.search import Search

_OPTIONAL_PATH: dict[str, Any] = {"is_flag": False, "flag_value": "", "type": PATH}


def _file_of(target: str | None, resume: str | None) -> str | None:
    if resume and target is not None and os.path.realpath(target) != os.path.realpath(resume):
        raise InputError("--resume and -o name different files; a search goes on in its own file")
    if resume == "" and target is None:
        raise InputError("--resume needs the file of the earlier search")
    return resume or target


def _run(search: "Search", *, printing_hits: bool) -> None:
    """Run a search with a progress bar, until it ends or the user interrupts it."""
    from worldgen.text import search as text

    advice = None

    def on_progress(step: "Progress") -> None:
        nonlocal advice
        if step.hit and printing_hits:
            output.print_blocks(text.describe_hit(search.query, step.hit))
            output.print_line()
        if not advice and (advice := text.advice(search, step)):
            output.print_note(advice)
        show(search.share_done(step), text.status(search, step))

    with progress_bar() as show, contextlib.suppress(KeyboardInterrupt):
        search.run(on_progress)


def _draw(search: "Search", title: str | None, jobs: int | None, path: Path) -> None:
    from worldgen.questions.compare import comparison_of
    from worldgen.render.image import save_png
    from worldgen.render.map.comparison import comparison_picture
    from worldgen.seedsearch.prefilter.atlas import forget_atlases
    from worldgen.seedsearch.query.query import Criteria

    forget_atlases()
    query = search.query
    seeds = [Seed(hit.int, query.worldgen_version, hit.text) for hit in search.result().hits[:MAX_COMPARED_SEEDS]]
    compared = comparison_of(seeds, Criteria(query.want, query.avoid, query.prefer), query.table, jobs)
    save_png(comparison_picture(compared, title=title, jobs=jobs), path)


@command("search", "Find seeds by their bosses, traders, island and variants.")
@condition_options
@option("--presets", "List the presets, with their conditions.", "listing")
@option("--like SEED", "Search only seeds that have the coasts and mountains of this seed.")
@option("--promising-first", "Try only the likeliest seeds, so that hits come sooner.", default=None)
@expert_option(
    "--seeds FILE",
    "Search only the seeds in this file: one on each line, a CSV column `seed`, or the hits of an earlier search.",
    type=PATH,
)
@option(
    "--limit N",
    f"Stop at N hits. With preferences, keep the best N. "
    f"Default: {DEFAULT_HITS}, or {DEFAULT_PRESET_HITS} for a preset.",
    type=int,
)
@option("--max-seconds S", f"Stop after this long. Default with preferences: {RANKING_S:g}.", type=float)
@expert_option("--exhaustive", "Miss no seed. The search is then slower.", default=None)
@expert_option("--start N", "Begin at this seed integer, to get other hits. Default: 0.", type=int)
@generation_options
@expert_option("--scheduler tcp://HOST:PORT", "Run on a Dask cluster.")
@option("-o --output FILE", "Keep the hits and the progress in this file, as JSON lines.", "target", type=PATH)
@option("--resume [FILE]", "Continue the search in FILE, or in the file of -o.", **_OPTIONAL_PATH)
@option(
    "--draw [PATH]",
    f"Draw the first {MAX_COMPARED_SEEDS} hits side by side. Default: {OUTPUTS_HELP}.",
    **_OPTIONAL_PATH,
)
@json_option
def search_command(
    context: Context,
    listing: bool,
    limit: int | None,
    target: str | None,
    resume: str | None,
    draw: str | None,
    as_json: bool,
    **given: Any,
) -> int:
    """Find seeds whose worlds meet your conditions, or those of a preset.

    A condition is one term, or several terms with `or` between them. A term has this form:

    \b
    NAME [within M [of ORIGIN]] [count N [together M]] [area HA] [size HA] [walkable | dry]

    NAME is a variant, a biome, a location, `start island`, `early bosses`, `bosses` or `traders`. `within` measures
    from the world's centre, unless ORIGIN is `start` or another name. `area` counts dry land, and `size` counts water
    too. `walkable` means that you get there from the start without swimming. `dry` means without wading.

    \b
    worldgen search --preset gentle-start --draw
    worldgen search --preset big-group --like Valhalla
    worldgen search --want "Haldor within 2000 of start" --want "Elder walkable" --promising-first
    worldgen search --want "start island area 500" --prefer "early bosses of start" --limit 3
    worldgen search --want "Fortress Mountain within 2500" --avoid "Troll Black Forest within 2000"
    """
    if listing:
        output.answer(context, PresetsRequest(), as_json=as_json)
        return 0
    path = _file_of(target, resume)
    request = SearchRequest(**given, limit=UNSET if limit is None else limit, path=path, resume=resume is not None)
    answer = dispatch.ask(context, request)
    preset = None if request.preset is None else resolve_preset(request.preset)
    with contextlib.closing(answer.result) as search:
        name = f"search_{preset.name if preset else 'hits'}.png"
        picture = None if draw is None else checked_output(draw or None, name)
        if picture and path and os.path.realpath(picture) == os.path.realpath(path):
            raise InputError("--draw and -o name the same file; one is a picture, and the other keeps the search")
        warn(*answer.warnings)
        if preset and not as_json:
            output.print_blocks(describe_preset(preset))
            output.print_line()
        _run(search, printing_hits=not (as_json or search.query.prefer))
    if not as_json:
        from worldgen.text.search import describe

        output.print_blocks(describe(answer, with_hits=bool(search.query.prefer)))
    if picture := picture if search.result().hits else None:
        _draw(search, preset.summary if preset else None, request.jobs, picture)
    if as_json:
        from worldgen.text.search import verdict

        output.show(answer, as_json=True, more=SearchEnd(picture=picture, verdict=verdict(search)))
    elif picture:
        output.print_line(f"Wrote {picture}")
    return output.INTERRUPTED if search.was_interrupted else 0
