"""`outlines`: the borders that the web map draws."""

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.questions.requests.world import OutlinesRequest
from worldgen.spawn.odds import star_odds
from worldgen.variants.outlines import polygon


class Outline(Struct, frozen=True):
    """A sector that has a variant, as far as it is clear."""

    sector: int
    variants: tuple[str, ...]
    star_multiplier: float
    star_odds: tuple[float, ...]  # By number of stars.
    rings: list[list[list[int]]]  # Each ring is a list of x and z.
    star_label: str = ""  # The odds as the map writes them. For the page.


class Outlines(Struct, frozen=True):
    """All known sectors that have a variant."""

    sectors: tuple[Outline, ...]


def answer(context: Context, request: OutlinesRequest) -> Outlines:
    known, outlines = context.known, []
    for number, cells in known.variant_cells.items():
        names = known.variant_names(known.stages.sectors[number])
        multiplier = float(known.stages.star_multipliers[number])
        outlines.append(Outline(number, names, multiplier, star_odds(multiplier, context.settings), polygon(*cells)))
    return Outlines(tuple(outlines))
