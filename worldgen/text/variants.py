"""`variants` in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import structs

from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.requests.world import VariantsRequest
from worldgen.questions.variants import LocationCount, PlacementRow, Placements
from worldgen.text import words
from worldgen.text.blocks import Block, Hint, Note, Paragraph, Table
from worldgen.text.variant_table import describe_rule, described_rules


def with_sentences(answer: Answer[VariantsRequest, Placements]) -> Placements:
    return structs.replace(answer.result, variants=described_rules(answer.result.variants))


def counts_text(locations: Iterable[LocationCount]) -> str:
    """Return the locations that a sector got, by display name."""
    counts = Counter[str]()
    for location in locations:
        counts[location.name] += location.count
    return ", ".join(f"{name} ({count})" for name, count in counts.items() if count) or "none"


def _row(placement: PlacementRow) -> tuple[str, ...]:
    initials = "".join(word[0].upper() for word in placement.start_direction.split("-"))
    return (
        placement.variant,
        words.multiplier(placement.star_multiplier),
        f"{words.metres(placement.start_distance_m)} {initials:2}",
        words.position(placement.walk_to or placement.go_to),
        words.reach(placement),
        f"{placement.land_ha or 0:.1f}",
        counts_text(placement.locations) if placement.locations else "",
    )


def describe(answer: Answer[VariantsRequest, Placements]) -> Iterator[Block]:
    """List the placements, the nearest first. Under fog, the columns about whole areas are left out."""
    result, names, is_fogged = answer.result, answer.request.names, bool(answer.header.fog)
    if result.placements:
        headings = "Variant", "Stars", ">Distance", ">Go to x z", "Reach", ">Land ha", "Locations added"
        placements, columns = sorted(result.placements, key=lambda it: it.start_distance_m), 4 if is_fogged else 7
        yield Table(headings[:columns], [_row(it)[:columns] for it in placements], ("Locations added", "Variant"))
        areas = len({placement.sector for placement in placements})
        count = f"{areas}{' explored' * is_fogged} {'area has' if areas == 1 else 'areas have'}"
        yield Paragraph(f"{count} {'one of these variants' if names else 'variants'}.")
    elif is_fogged:
        yield Paragraph(f"The explored area has {'none of these variants' if names else 'no variant'}.")
    if result.missing:
        yield Paragraph(f"Not in this world: {', '.join(result.missing)}.")
    elif not (names or is_fogged):
        yield Paragraph("This world has every variant.")
    if result.placements:
        yield Note(f"Exact by the rules of Valheim {GAME_VERSION}. Stars ×2 doubles the chance of each star.")
        measures = "Distances" if is_fogged else "Distances and reach"
        yield Note(f"{measures} are from {words.origin(answer.request.origin, result.origin)}.")
        yield from words.reach_notes(() if is_fogged else result.placements)
    for rule in result.variants if names else ():
        yield from describe_rule(rule)
    if not names:
        yield Hint("Add --variant NAME to see all that one does.")
