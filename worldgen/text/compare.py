"""`compare` in words, and the rows that its table, its picture and the page's cards share."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from worldgen.base.names import counted
from worldgen.game.catalogue import START_ISLAND, groups
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.compare import Compared, SeedComparison
from worldgen.seedsearch.query.miss_distance import distance_words
from worldgen.seedsearch.query.preferences import LARGER, MORE, NEARER, Preference
from worldgen.seedsearch.results import ConditionResult, LandmarkFigures, ScorePart, SeedFigures
from worldgen.text import words
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Note, Paragraph, Table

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


def standing(figures: SeedFigures) -> tuple[int, float]:
    """Return what sorts the best seed first: the fewest failed conditions, and then the highest score as shown."""
    return sum(not result.met for result in figures.conditions), -round(figures.score or 0, 1)


def preference_label(preference: Preference) -> str:
    """Return what a preference measures, such as `Nearest Haldor on foot`."""
    term, aim = preference.lifted, preference.aim
    name = str(replace(term, count=1, reach=None, origin=None if aim == NEARER else term.origin)).removeprefix("The ")
    reach = "" if not term.reach else " on foot" if term.reach.word == "walkable" else " without wading"
    measure = {NEARER: "Nearest", MORE: "Number of", LARGER: "Size of the" if term.name == START_ISLAND else "Largest"}
    return f"{measure[aim]} {name}{reach}"


def part_words(part: ScorePart) -> str:
    """Return what a world has of a preference."""
    if part.value is None:
        return "none"
    if part.aim == NEARER:
        return distance_words(part.value, part.measured_from)
    return f"{part.value:,.0f} ha" if part.aim == LARGER else f"{part.value:,.0f}"


def _short(text: str) -> str:
    """A comparison says once that its distances are from the start."""
    return text.removesuffix(" from the start")


def _condition_cell(result: ConditionResult) -> Cell:
    if not (result.met and result.matches):
        return Cell("", met=result.met)
    last = max(result.matches, key=lambda match: match.distance_m)
    if last.name == START_ISLAND:
        return Cell(f"{last.land_ha:,.0f} ha", met=True)
    return Cell(_short(distance_words(last.distance_m, last.measured_from)), met=True)


def criteria_rows(comparison: SeedComparison) -> Iterator[FigureRow]:
    """Yield a row for each condition, with its farthest match, and for each preference."""
    for results in zip(*(figures.conditions for figures in comparison.seeds), strict=True):
        yield FigureRow(results[0].condition, list(map(_condition_cell, results)))
    for index, preference in enumerate(comparison.criteria.prefer):
        parts = (figures.parts[index] for figures in comparison.seeds)
        cells = [Cell(_short(part_words(it)), it.points, f"({counted(round(it.points), 'point')})") for it in parts]
        yield FigureRow(preference_label(preference), cells)


def _landmark_cell(landmark: LandmarkFigures) -> Cell:
    if landmark.distance_m is None:
        return Cell("none")
    reach = words.reach(landmark)
    if landmark.on_foot_m is not None and landmark.reach != "walk":
        reach = f"or walk {words.metres(landmark.on_foot_m)}"
    return Cell(words.metres(landmark.distance_m), -landmark.distance_m, reach)


def landmark_rows(seeds: Sequence[SeedFigures], *, only_early: bool = False) -> Iterator[FigureRow]:
    """Yield a row for each boss and trader: the nearest to the start, and the way there."""
    for landmarks in zip(*(figures.landmarks for figures in seeds), strict=True):
        if not only_early or landmarks[0].name in groups()["early bosses"] + groups()["traders"]:
            yield FigureRow(landmarks[0].name, list(map(_landmark_cell, landmarks)))


def _nearest_star_variant(figures: SeedFigures) -> Cell:
    found = [variant.distance_m for variant in figures.variants if variant.star_multiplier > 1 and variant.distance_m]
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


def _summary(figures: SeedFigures) -> str:
    facts, failed = [f"{figures.score:.1f} points"] if figures.parts else [], standing(figures)[0]
    if figures.conditions:
        facts.append(f"fails {counted(failed, 'condition')}" if failed else "meets all")
    return f'"{figures.seed_text}" ({", ".join(facts)})'


def _ranking(seeds: Sequence[SeedFigures]) -> Iterator[Block]:
    ranked = sorted(seeds, key=standing)
    best = [figures for figures in ranked if standing(figures) == standing(ranked[0])]
    yield Heading(f"Best: {words.joined(list(map(_summary, best)))}")
    if others := ranked[len(best) :]:
        yield Paragraph(f"Then: {', '.join(map(_summary, others))}")
    if standing(ranked[0])[0]:
        yield Paragraph("None meets every condition.")
        yield Hint("With the same options, worldgen search finds seeds that do.")


def describe(answer: Answer[object, Compared]) -> Iterator[Block]:
    """Name the best seed, and give all in tables of about equal width."""
    comparison = answer.result.details
    seeds, is_judged = comparison.seeds, any(comparison.criteria)
    if is_judged and seeds[1:]:
        yield from _ranking(seeds)
    per_table = math.ceil(len(seeds) / math.ceil(len(seeds) / _SEEDS_PER_TABLE))
    for first in range(0, len(seeds), per_table):
        yield _table(replace(comparison, seeds=seeds[first : first + per_table]))
    for figures in seeds:
        if reasons := [result.reason for result in figures.conditions if result.reason]:
            yield from (Heading(f'Why "{figures.seed_text}" fails:'), Bullets(reasons))
    yield Note(f"Exact for Valheim {GAME_VERSION}, world-gen version {comparison.worldgen_version}.")
    yield Note("Distances are from the start temple, unless a row says otherwise. Any camp of a trader counts.")
    yield Note("The start island is the dry land that you can walk or wade to. ★ variants raise the chance of stars.")
    yield from words.reach_notes(it for figures in seeds for it in figures.landmarks if it.reach)
    if seeds[1:] and not is_judged:
        yield Hint("To rank them, add --preset big-group, or another that worldgen search --presets lists.")
