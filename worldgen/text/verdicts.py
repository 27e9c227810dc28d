"""Why one seed is better than another, and by how little a seed missed."""

from collections.abc import Sequence
from dataclasses import replace

from worldgen.base.names import counted
from worldgen.game.catalogue import START_ISLAND
from worldgen.questions.compare import SeedComparison
from worldgen.seedsearch.query.miss_distance import distance_words
from worldgen.seedsearch.query.preferences import LARGER, MORE, NEARER, Preference
from worldgen.seedsearch.results import ScorePart, SeedFigures
from worldgen.text import words


def standing(figures: SeedFigures) -> tuple[int, float]:
    """Return what sorts the best seed first: the fewest failed conditions, and then the highest score as shown."""
    return sum(not result.met for result in figures.conditions), -round(figures.score or 0, 1)


def best_of(comparison: SeedComparison) -> list[SeedFigures]:
    """Return the best seed, or those that are equally good. Without criteria or a second seed, none is best."""
    seeds = comparison.seeds if any(comparison.criteria) and comparison.seeds[1:] else ()
    return [figures for figures in seeds if standing(figures) == min(map(standing, seeds))]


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


def from_the_start(text: str) -> str:
    """Shorten a distance, since a comparison says once that its distances are from the start."""
    return text.removesuffix(" from the start")


def lead_words(
    preferences: Sequence[Preference], parts: Sequence[ScorePart], others: Sequence[ScorePart], other_seed: str
) -> str | None:
    """Return by how much a score is ahead of another, and for what most of all. None if it is not ahead."""
    lead = round(sum(it.points for it in parts), 1) - round(sum(it.points for it in others), 1)
    if lead <= 0:
        return None
    preference, own, other = max(
        zip(preferences, parts, others, strict=True), key=lambda it: it[1].points - it[2].points
    )
    label, values = (
        preference_label(preference),
        " against ".join(from_the_start(part_words(it)) for it in (own, other)),
    )
    above_all = "above all " * (len(parts) > 1)
    return f'{lead:.1f} points more than "{other_seed}", {above_all}for the {label[0].lower()}{label[1:]}: {values}'


def _why_best(comparison: SeedComparison, best: list[SeedFigures]) -> str:
    first, failed = best[0], standing(best[0])[0]
    merit = f"fails {counted(failed, 'condition')}" if failed else "meets every condition" if first.conditions else ""
    if best[1:]:
        names = words.joined([f'"{it.seed_text}"' for it in best])
        return f"{names} are equally good: each {merit or 'has the same score'}."
    second = sorted(comparison.seeds, key=standing)[1]
    if standing(second)[0] > failed:
        why = f"it {merit}, and the others fail more" if failed else f"only it {merit}"
    else:
        lead = lead_words(comparison.criteria.prefer, first.parts, second.parts, second.seed_text)
        why = f"it {merit}, and has {lead}" if merit else f"it has {lead}"
    return f'"{first.seed_text}" is best: {why}.'


def _nearest_miss(seeds: Sequence[SeedFigures], best: SeedFigures) -> str | None:
    failing = [figures for figures in seeds if standing(figures)[0]]
    if not failing:
        return None
    nearest = min(failing, key=lambda it: (standing(it)[0], sum(result.shortfall for result in it.conditions)))
    unmet = [result for result in nearest.conditions if not result.met]
    fault = f"misses by {unmet[0].missed_by}" if unmet[0].missed_by and not unmet[1:] else None
    fault = fault or f"fails {counted(len(unmet), 'condition')}"
    but = "has more points, but " * (standing(nearest)[1] < standing(best)[1])
    return " ".join([f'"{nearest.seed_text}" {but}{fault}.', *(result.reason or "" for result in unmet[:2])])


def verdict(comparison: SeedComparison) -> str | None:
    """Return why the best seed is best, and by how little the nearest miss failed."""
    if not (best := best_of(comparison)):
        return None
    none = "None meets every condition." if standing(best[0])[0] else None
    return " ".join(filter(None, [none, _why_best(comparison, best), _nearest_miss(comparison.seeds, best[0])]))
