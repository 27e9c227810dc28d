"""`compare` in words, and the rows that its table, its picture and the page's cards share."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from worldgen.base.names import counted
from worldgen.game.catalogue import START_ISLAND, groups
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer, Detailed
from worldgen.questions.compare import Compared, SeedComparison
from worldgen.seedsearch.query.miss_distance import distance_words
from worldgen.seedsearch.results import ConditionResult, LandmarkFigures, SeedFigures
from worldgen.text import words
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Note, Paragraph, Table
from worldgen.text.verdicts import best_of, from_the_start, part_words, preference_label, standing, verdict

_SEEDS_PER_TABLE = 4
_VERDICTS = {True: "yes", False: "no", None: ""}


class Cell(NamedTuple):
    """One figure of one seed."""

    text: str
    merit: float = -math.inf  # Higher is better.
    remark: str = ""
    met: bool | None = None  # For a condition.


class FigureRow(NamedTuple):
    """One figure of every seed."""

    label: str
    cells: list[Cell]

    @property
    def differs(self) -> bool:
        """Whether it tells any two seeds apart."""
        return len({(cell.text, cell.remark, cell.met) for cell in self.cells}) > 1

    def is_best(self, index: int) -> bool:
        """Return whether no seed beats one, and it beats some."""
        merits = [cell.merit for cell in self.cells]
        return merits[index] == max(merits) > min(merits)


def _condition_cell(result: ConditionResult) -> Cell:
    if not (result.met and result.matches):
        return Cell(f"missed by {result.missed_by}" if result.missed_by else "", met=result.met)
    last = max(result.matches, key=lambda match: match.distance_m)
    if last.name == START_ISLAND:
        return Cell(f"{last.land_ha:,.0f} ha", met=True)
    return Cell(from_the_start(distance_words(last.distance_m, last.measured_from)), met=True)


def criteria_rows(comparison: SeedComparison) -> Iterator[FigureRow]:
    """Yield a row for each condition, with its farthest match, and for each preference."""
    for index, condition in enumerate(comparison.criteria.want + comparison.criteria.avoid):
        is_of_group = not condition.wanted and condition.terms[0].members[1:]
        label = f"not all {condition}" if is_of_group else condition.label
        yield FigureRow(label, [_condition_cell(figures.conditions[index]) for figures in comparison.seeds])
    for index, preference in enumerate(comparison.criteria.prefer):
        parts = (figures.parts[index] for figures in comparison.seeds)
        cells = [
            Cell(from_the_start(part_words(it)), it.points, f"({counted(round(it.points), 'point')})") for it in parts
        ]
        yield FigureRow(preference_label(preference), cells)


def _landmark_cell(landmark: LandmarkFigures) -> Cell:
    if landmark.distance_m is None:
        return Cell("none")
    reach = words.reach(landmark)
    if landmark.on_foot_m is not None and landmark.reach != "walk":
        reach = f"{landmark.reach}; another on foot at {words.metres(landmark.on_foot_m)}"
    return Cell(words.metres(landmark.distance_m), -landmark.distance_m, reach)


def landmark_rows(seeds: Sequence[SeedFigures], *, only_early: bool = False) -> Iterator[FigureRow]:
    """Yield a row for each boss and trader: the nearest to the start, and the way there."""
    for landmarks in zip(*(figures.landmarks for figures in seeds), strict=True):
        if not only_early or landmarks[0].name in groups()["early bosses"] + groups()["traders"]:
            yield FigureRow(landmarks[0].name, list(map(_landmark_cell, landmarks)))


def _nearest_star_variant(figures: SeedFigures) -> Cell:
    found = [it.start_distance_m for it in figures.variants if it.star_multiplier > 1 and it.start_distance_m]
    return Cell(words.metres(min(found)), -min(found)) if found else Cell("none")


def island_rows(seeds: Sequence[SeedFigures]) -> Iterator[FigureRow]:
    """Yield the rows about the start island and the variants."""

    def row(label: str, value: Callable[[SeedFigures], float], unit: str = "") -> FigureRow:
        return FigureRow(label, [Cell(f"{value(figures):,.0f}{unit}", round(value(figures))) for figures in seeds])

    yield row("Start island", lambda figures: figures.start_island_ha, " ha")
    yield row("Biomes on foot", lambda figures: sum(map(bool, figures.island_biomes_ha.values())))
    yield row("Crypts on foot", lambda figures: figures.crypts_on_foot)
    yield row("Variants on foot", lambda figures: sum(bool(variant.on_foot) for variant in figures.variants))
    yield FigureRow("Nearest ★ variant", list(map(_nearest_star_variant, seeds)))
    yield row("Variants in the world", lambda figures: sum(bool(variant.count) for variant in figures.variants))


def _cell_text(cell: Cell) -> str:
    return ", ".join(filter(None, (_VERDICTS[cell.met], cell.text, cell.remark))).replace(", (", " (")


def _table(comparison: SeedComparison) -> Table:
    seeds = comparison.seeds
    starred = (", ".join(it.name for it in seed.variants if it.on_foot and it.star_multiplier > 1) for seed in seeds)
    rows = [FigureRow("Score", [Cell(f"{figures.score:.1f}") for figures in seeds])] if seeds[0].parts else []
    rows += [*criteria_rows(comparison), *island_rows(seeds)]
    rows += [FigureRow("★ variants on foot", [Cell(names or "none") for names in starred]), *landmark_rows(seeds)]
    texts = [(label, *map(_cell_text, cells)) for label, cells in rows]
    return Table(("Seed", *(f'"{figures.seed_text}"' for figures in seeds)), texts)


def with_sentences(answer: Answer[object, Compared]) -> Compared:
    report, comparison = answer.result.report, answer.result.details
    best, sentences = tuple(it.seed_text for it in best_of(comparison)), verdict(comparison)
    return Detailed(structs.replace(report, best=best, verdict=sentences), replace(comparison, verdict=sentences))


def _summary(figures: SeedFigures) -> str:
    facts, failed = [f"{figures.score:.1f} points"] if figures.parts else [], standing(figures)[0]
    if figures.conditions:
        facts.append(f"fails {counted(failed, 'condition')}" if failed else "meets all")
    return f'"{figures.seed_text}" ({", ".join(facts)})'


def describe_ranking(comparison: SeedComparison) -> Iterator[Block]:
    """Name the best seed, say why it is best, and put the others in order."""
    if not (best := best_of(comparison)):
        if comparison.seeds[1:]:
            command = "To rank them, add --preset big-group, or another that worldgen search --presets lists."
            yield Hint(command, "To rank them, pick a preset or add a condition.")
        return
    yield Heading(f"Best: {words.joined(list(map(_summary, best)))}")
    yield Paragraph(verdict(comparison) or "")
    if others := sorted(comparison.seeds, key=standing)[len(best) :]:
        yield Paragraph(f"Then: {', '.join(map(_summary, others))}")
    if standing(best[0])[0]:
        yield Hint(
            "With the same options, worldgen search finds seeds that meet all.", "Search finds seeds that meet all."
        )


def describe(answer: Answer[object, Compared]) -> Iterator[Block]:
    """Name the best seed, and give all in tables of about equal width."""
    comparison = answer.result.details
    seeds = comparison.seeds
    yield from describe_ranking(comparison)
    per_table = math.ceil(len(seeds) / math.ceil(len(seeds) / _SEEDS_PER_TABLE))
    for first in range(0, len(seeds), per_table):
        yield _table(replace(comparison, seeds=seeds[first : first + per_table]))
    for figures in seeds:
        if reasons := [result.reason for result in figures.conditions if result.reason]:
            yield from (Heading(f'Why "{figures.seed_text}" fails:'), Bullets(reasons))
    yield Note(f"Exact for Valheim {GAME_VERSION}, world-gen version {comparison.worldgen_version}.")
    yield Note("Distances are from the start temple, unless a row says otherwise. A trader's best camp counts.")
    yield Note("The start island is the dry land that you can walk or wade to. ★ variants raise the chance of stars.")
    yield from words.reach_notes(it for figures in seeds for it in figures.landmarks if it.reach)
