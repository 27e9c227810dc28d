"""How often one variant appears in a survey's worlds: the figures that its text and its chart share."""

import math
from typing import TYPE_CHECKING, NamedTuple

from worldgen.base.names import counted

if TYPE_CHECKING:
    from worldgen.seedsearch.survey import Survey

_MAX_ROWS = 10


class Share(NamedTuple):
    """The share of the worlds of which something is true."""

    label: str
    share: float


class Frequency(NamedTuple):
    """One variant over a sample of worlds."""

    variant: str
    summary: str
    by_count: list[Share]
    by_distance: list[Share]  # From the start temple to the nearest centre. Each includes the nearer ones.


def frequency_of(survey: "Survey", variant: str) -> Frequency:
    """Return how many sectors of a variant the worlds have, and how near."""
    own = [next(row for row in world.variants if row.name == variant) for world in survey.worlds]
    counts, distances_m = [row.count for row in own], [row.distance_m for row in own if row.distance_m is not None]

    first = 0 if max(counts) < _MAX_ROWS else min(counts)
    step, by_count = math.ceil((max(counts) - first + 1) / _MAX_ROWS), []
    for least in range(first, max(counts) + 1, step):
        label = counted(least, "sector") if step == 1 else f"{least} to {least + step - 1} sectors"
        by_count.append(Share(label, sum(least <= count < least + step for count in counts) / len(own)))

    on_foot = sum(row.on_foot > 0 for row in own) / len(own)
    by_distance = [Share("on foot", on_foot)] + [
        Share(f"within {km} km", sum(metres <= 1000 * km for metres in distances_m) / len(own))
        for km in range(1, math.ceil(max(distances_m, default=0) / 1000) + 1)
    ]
    summary = f"{variant} is in {len(distances_m):,} of {counted(len(own), 'world')}"
    if distances_m:
        summary += f", with {sum(counts) / len(own):.1f} sectors on average. {on_foot:.0%} have one within a walk"
    else:
        summary += ". No sector fits its edge_count, mid_height and min_distance, or its chance is too low"
    return Frequency(variant, f"{summary}.", by_count, by_distance)
