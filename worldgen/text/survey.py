"""`survey` in words, and the figures about one variant that its text and its chart share."""

import math
from collections.abc import Iterator
from dataclasses import astuple
from typing import NamedTuple

from worldgen.base.names import counted
from worldgen.game.catalogue import variant_names
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.requests.search import SurveyRequest
from worldgen.questions.survey import Survey, Surveyed
from worldgen.text import words
from worldgen.text.blocks import Block, Heading, Note, Table

_MAX_ROWS = 10


class Frequency(NamedTuple):
    """One variant over a sample of worlds. Each list has labels, with the share of the worlds that they are true of."""

    variant: str
    summary: str
    by_count: list[tuple[str, float]]
    by_distance: list[tuple[str, float]]  # From the start temple to the nearest centre. Each includes the nearer ones.


def frequency_of(survey: Survey, variant: str) -> Frequency:
    """Return how many sectors of a variant the worlds have, and how near."""
    rows = [next(row for row in world.variants if row.name == variant) for world in survey.worlds]
    counts, distances_m = [row.count for row in rows], [row.distance_m for row in rows if row.distance_m is not None]

    first = 0 if max(counts) < _MAX_ROWS else min(counts)
    step, by_count = math.ceil((max(counts) - first + 1) / _MAX_ROWS), []
    for least in range(first, max(counts) + 1, step):
        label = counted(least, "sector") if step == 1 else f"{least} to {least + step - 1} sectors"
        by_count.append((label, sum(least <= count < least + step for count in counts) / len(rows)))

    on_foot = sum(row.on_foot > 0 for row in rows) / len(rows)
    by_distance = [("on foot", on_foot)] + [
        (f"within {km} km", sum(metres <= 1000 * km for metres in distances_m) / len(rows))
        for km in range(1, math.ceil(max(distances_m, default=0) / 1000) + 1)
    ]
    summary = f"{variant} is in {len(distances_m):,} of {counted(len(rows), 'world')}"
    if distances_m:
        summary += f", with {sum(counts) / len(rows):.1f} sectors on average. {on_foot:.0%} have one within a walk"
    else:
        summary += ". No sector fits its edge_count, mid_height and min_distance, or its chance is too low"
    return Frequency(variant, f"{summary}.", by_count, by_distance)


def _variants(survey: Survey) -> Iterator[Block]:
    rows = [
        (
            row.variant,
            f"{row.share_of_worlds:.0%}",
            f"{row.mean_count:.1f}",
            *("-" if metres is None else words.metres(metres) for metres in (row.nearest_m, row.median_nearest_m)),
            *("-" if area is None else f"{area:.0f}" for area in (row.median_area_ha, row.median_land_ha)),
        )
        for row in survey.variants
    ]
    yield Table(("Variant", ">Worlds", ">Count", ">Nearest", ">Typical", ">Area ha", ">Land ha"), rows)
    yield Note("Count is the average number of sectors in a world. Area and Land are those of a typical sector.")
    yield Note("Distances are from the world's centre: the nearest in any world, and the nearest in a typical one.")


def _landmarks(survey: Survey) -> Iterator[Block]:
    rows = [("Start island", *(f"{land_ha:,.0f} ha" for land_ha in astuple(survey.start_island_ha)), "")]
    for row in survey.landmarks:
        distances = map(words.metres, astuple(row.distance_m)) if row.distance_m else ["-"] * 5
        rows.append((row.name, *distances, f"{row.share_on_foot:.0%}"))
    yield Table(("From the start", ">Least", ">Low", ">Typical", ">High", ">Most", ">On foot"), rows)
    yield Note("Distances are from the start temple to the nearest. The island's figure is its dry land.")
    yield Note("A tenth of the worlds lie below Low, and a tenth above High. Typical is the median.")
    yield Note("On foot is the share of worlds in which you can walk to one.")


def describe(answer: Answer[SurveyRequest, Surveyed]) -> Iterator[Block]:
    survey, request = answer.result.details, answer.request
    for variant in variant_names(answer.context.table, request.variants):
        yield Heading(frequency_of(survey, variant).summary)
    yield from _variants(survey)
    if not request.variants:
        yield from _landmarks(survey)
    worlds = counted(request.seeds, "world")
    yield Note(f"Statistical, from {worlds} of Valheim {GAME_VERSION}, world-gen version {request.worldgen_version}.")
