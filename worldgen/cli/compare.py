"""`worldgen compare`."""

import zlib
from typing import TYPE_CHECKING, Any

import click

from worldgen.base.errors import InputError
from worldgen.base.names import counted, short_repr
from worldgen.base.warning_log import warn
from worldgen.cli.shared import output
from worldgen.cli.shared.condition_options import wish_options
from worldgen.cli.shared.options import (
    PATH,
    WITH_NEGATIVE_ARGUMENTS,
    checked_output,
    jobs_option,
    json_option,
    variant_table_option,
    version_option,
)
from worldgen.cli.shared.world_options import checked_seed
from worldgen.game.seeds import text_warnings
from worldgen.game.version import GAME_VERSION
from worldgen.reports.comparison import (
    Cell,
    FigureRow,
    comparison_report,
    failed_conditions,
    island_rows,
    landmark_rows,
    standing,
    wish_rows,
)
from worldgen.seedsearch.comparison import SeedComparison, compare
from worldgen.text import words

if TYPE_CHECKING:
    from worldgen.seedsearch.seed_metrics import SeedFigures

_SEEDS_PER_TABLE = 4
_VERDICTS = {True: "yes", False: "no", None: ""}


def _cell_text(cell: Cell) -> str:
    return ", ".join(filter(None, (_VERDICTS[cell.met], cell.text, cell.remark)))


def _star_variants(figures: "SeedFigures") -> Cell:
    return Cell(", ".join(v.name for v in figures.variants if v.on_foot and v.star_multiplier > 1) or "none")


def _say_table(seeds: tuple["SeedFigures", ...]) -> None:
    rows = [FigureRow("Score", [Cell(f"{figures.score:.1f}") for figures in seeds])] if seeds[0].parts else []
    rows += [*wish_rows(seeds), *island_rows(seeds), FigureRow("★ variants on foot", list(map(_star_variants, seeds)))]
    rows += landmark_rows(seeds)
    headings = ("Seed", *(f'"{figures.seed_text}"' for figures in seeds))
    output.print_table(headings, [(row.label, *map(_cell_text, row.cells)) for row in rows])
    output.print_line()


def _say_best(seeds: tuple["SeedFigures", ...]) -> None:
    def summary(figures: "SeedFigures") -> str:
        facts = [f"{figures.score:.1f} points"] if figures.parts else []
        if figures.conditions:
            failed = failed_conditions(figures)
            facts.append(f"fails {counted(failed, 'condition')}" if failed else "meets all")
        return f'"{figures.seed_text}" ({", ".join(facts)})'

    ranked = sorted(seeds, key=standing)
    best = [figures for figures in ranked if standing(figures) == standing(ranked[0])]
    output.print_wrapped(f"Best  {' and '.join(map(summary, best))}", indent=6)
    if ranked[len(best) :]:
        output.print_wrapped(f"Then  {', '.join(map(summary, ranked[len(best) :]))}", indent=6)
    if failed_conditions(ranked[0]):
        output.print_line("None meets every condition. With the same options, worldgen search finds seeds that do.")
    output.print_line()


def _say(comparison: SeedComparison) -> None:
    is_judged = bool(comparison.seeds[0].parts or comparison.seeds[0].conditions)
    if is_judged and comparison.seeds[1:]:
        _say_best(comparison.seeds)
    tables = -(-len(comparison.seeds) // _SEEDS_PER_TABLE)
    per_table = -(-len(comparison.seeds) // tables)
    for first in range(0, len(comparison.seeds), per_table):
        _say_table(comparison.seeds[first : first + per_table])
    for figures in comparison.seeds:
        for result in (result for result in figures.conditions if not result.met):
            output.print_wrapped(f"{figures.seed_text} fails {result.condition}: {result.reason}")
    output.print_wrapped(
        f"Exact for Valheim {GAME_VERSION}, world-gen version {comparison.worldgen_version}. Unless a row says "
        "otherwise, distances are from the start temple to the nearest; for a trader, to the nearest candidate. The "
        "start island is the dry land that is reached on foot, wading included. ★ variants raise the chance of stars."
    )
    output.print_blocks(words.reach_notes(it for figures in comparison.seeds for it in figures.landmarks if it.reach))
    if comparison.seeds[1:] and not is_judged:
        output.print_line("To rank them, add --preset big-group, or another that worldgen search --presets lists.")


@click.command("compare", short_help="Show up to 12 seeds side by side.", context_settings=WITH_NEGATIVE_ARGUMENTS)
@click.argument("texts", nargs=-1, metavar="SEED...")
@click.option(
    "--seed-int", "integers", multiple=True, type=int, metavar="N", help="A seed as its integer. Can be repeated."
)
@wish_options
@version_option
@variant_table_option
@jobs_option
@click.option("-o", "--output", "target", type=PATH, metavar="PATH", help="Also draw their start areas, as one PNG.")
@json_option
def command(
    texts: tuple[str, ...],
    integers: tuple[int, ...],
    worldgen_version: int | None,
    variant_table: str | None,
    jobs: int | None,
    target: str | None,
    as_json: bool,
    **wishes: Any,
) -> None:
    """Show seeds side by side: start island, bosses, traders and variants. Conditions are those of `worldgen search`.

    
    worldgen compare HHcLC5acQt Yggdrasil Asgard --preset big-group
    worldgen compare HHcLC5acQt Yggdrasil --want "Haldor walkable" -o seeds.png
    """
    for text in texts:
        if text.startswith("-") and not text[1:].isdigit():
            raise InputError(f"no such option: {short_repr(text)}")
        if seed := checked_seed((text,), (), None):
            warn(*text_warnings(seed.typed))
    seeds: list[str | int] = [*texts, *integers]
    version = 2 if worldgen_version is None else worldgen_version
    name = f"compare_{zlib.crc32(ascii(seeds).encode()):08x}.png"
    path = None if target is None else checked_output(target, name)
    comparison = compare(seeds, **wishes, worldgen_version=version, variant_table=variant_table, jobs=jobs)
    if version < 2:
        warn("worlds made before 1.0 keep the locations they had; these figures hold for worlds made anew")
    if path:
        from worldgen.render.map.comparison import draw_comparison
        from worldgen.render.png import save_png

        save_png(draw_comparison(comparison, jobs=jobs), path)
    if as_json:
        output.print_json(comparison_report(comparison, path))
        return
    _say(comparison)
    if path:
        output.print_line(f"Wrote {path}")
