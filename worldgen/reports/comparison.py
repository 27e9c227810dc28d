"""What `compare` says: its document, and the rows that its table and its picture share. Runs without numba."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from worldgen.game.catalogue import START_ISLAND
from worldgen.game.seeds import Seed
from worldgen.game.tables.variant_file import load_variant_table
from worldgen.reports.headers import Record, game_header, seed_header
from worldgen.seedsearch.comparison import SeedComparison
from worldgen.seedsearch.query.miss_distance import distance_words
from worldgen.seedsearch.query.preferences import LARGER, NEARER
from worldgen.seedsearch.results import ConditionResult, ScorePart

if TYPE_CHECKING:
    from worldgen.seedsearch.seed_metrics import LandmarkFigures, SeedFigures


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

    def is_best(self, position: int) -> bool:
        """Return whether no seed beats one, and it beats some."""
        merits = [cell.merit for cell in self.cells]
        return merits[position] == max(merits) > min(merits)


def comparison_report(comparison: SeedComparison, picture: Path | None) -> Record:
    """Return some seeds side by side."""

    def row(figures: "SeedFigures") -> Record:
        seed = seed_header(Seed(figures.seed, comparison.worldgen_version, figures.seed_text))["seed"]
        return {key: value for key, value in asdict(figures).items() if key != "seed_text"} | {"seed": seed}

    return game_header() | {
        "accuracy": "exact",
        "changed_variant_table": comparison.variant_table != load_variant_table(),
        "path": picture and str(picture),
        "seeds": list(map(row, comparison.seeds)),
    }


def failed_conditions(figures: "SeedFigures") -> int:
    """Return how many conditions a seed fails."""
    return sum(not result.met for result in figures.conditions)


def standing(figures: "SeedFigures") -> tuple[int, float]:
    """Return what sorts the best seed first: the fewest failed conditions, and then the highest score as shown."""
    return failed_conditions(figures), -round(figures.score or 0, 1)


def part_words(part: ScorePart) -> str:
    """Return what a world has of a preference."""
    if part.value is None:
        return "none"
    if part.aim == NEARER:
        return distance_words(part.value, part.measured_from)
    return f"{part.value:,.0f} ha" if part.aim == LARGER else f"{part.value:,.0f}"


def _short(words: str) -> str:
    """A comparison says once that its distances are from the start."""
    return words.removesuffix(" from the start")


def _condition_cell(result: ConditionResult) -> Cell:
    if not (result.met and result.matches):
        return Cell("", met=result.met)
    last = max(result.matches, key=lambda match: match.distance_m)
    if last.name == START_ISLAND:
        return Cell(f"{last.land_ha:,.0f} ha", met=True)
    return Cell(_short(distance_words(last.distance_m, last.measured_from)), met=True)


def wish_rows(seeds: Sequence["SeedFigures"]) -> Iterator[FigureRow]:
    """Yield a row for each condition, with its farthest match, and for each preference."""
    for results in zip(*(figures.conditions for figures in seeds), strict=True):
        yield FigureRow(results[0].condition, list(map(_condition_cell, results)))
    for parts in zip(*(figures.parts for figures in seeds), strict=True):
        cells = [Cell(_short(part_words(part)), part.points, f"+{part.points:.0f}") for part in parts]
        yield FigureRow(f"{parts[0].aim}: {parts[0].preference}", cells)


def _landmark_cell(landmark: "LandmarkFigures") -> Cell:
    if landmark.distance_m is None:
        return Cell("none")
    reach = f"swim {landmark.swim_m} m" if landmark.swim_m else str(landmark.reach)
    if landmark.on_foot_m is not None and landmark.reach != "walk":
        reach = f"or walk {landmark.on_foot_m / 1000:.1f} km"
    return Cell(f"{landmark.distance_m:,.0f} m", -landmark.distance_m, reach)


def landmark_rows(seeds: Sequence["SeedFigures"]) -> Iterator[FigureRow]:
    """Yield a row for each boss and trader: the nearest to the start, and the way there."""
    for landmarks in zip(*(figures.landmarks for figures in seeds), strict=True):
        yield FigureRow(landmarks[0].name, list(map(_landmark_cell, landmarks)))


def _nearest_star_variant(figures: "SeedFigures") -> Cell:
    found = [variant.distance_m for variant in figures.variants if variant.star_multiplier > 1 and variant.distance_m]
    return Cell(f"{min(found):,.0f} m", -min(found)) if found else Cell("none")


def island_rows(seeds: Sequence["SeedFigures"]) -> Iterator[FigureRow]:
    """Yield the rows about the start island and the variants."""

    def counted(label: str, value: Callable[["SeedFigures"], float], unit: str = "") -> FigureRow:
        return FigureRow(label, [Cell(f"{value(figures):,.0f}{unit}", round(value(figures))) for figures in seeds])

    yield counted("Start island", lambda figures: figures.start_island_ha, " ha")
    yield counted("Biomes on foot", lambda figures: sum(map(bool, figures.island_biomes_ha.values())))
    yield counted("Crypts on foot", lambda figures: figures.crypts_on_foot)
    yield counted("Variants on foot", lambda figures: sum(bool(variant.on_foot) for variant in figures.variants))
    yield FigureRow("Nearest ★ variant", list(map(_nearest_star_variant, seeds)))
    yield counted("Variants in the world", lambda figures: sum(bool(variant.count) for variant in figures.variants))
