"""`variants` in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from worldgen.game.biomes import Biome
from worldgen.game.dangers import BIOME_DANGERS
from worldgen.game.version import GAME_VERSION
from worldgen.questions.answer import Answer
from worldgen.questions.requests.world import VariantsRequest
from worldgen.questions.variants import Area, LocationCount, Placements, Trip
from worldgen.text import guide, words
from worldgen.text.blocks import Block, Bullets, Heading, Hint, Note, Paragraph, Table
from worldgen.text.variant_table import describe_rule, described_rules

_MOST_REASONS = 3


def _by_name(locations: Iterable[LocationCount]) -> Counter[str]:
    counts = Counter[str]()
    for location in locations:
        counts[location.name] += location.count
    return counts


def counts_text(locations: Iterable[LocationCount]) -> str:
    """Return the locations that a sector got, by display name."""
    return ", ".join(f"{name} ({count})" for name, count in _by_name(locations).items() if count) or "none"


def way_text(area: Area) -> str:
    """Return how far an area is, and how it is reached."""
    how = {"walk": "on foot", "swim": f"with a swim of {area.swim_m} m", "boat": "by boat", None: None}[area.reach]
    return ", ".join(filter(None, [f"{words.metres(area.distance_m)} {area.direction}", how]))


def _trip(trip: Trip, area: Area, result: Placements) -> Trip:
    reasons = guide.reasons(area.uses, result.variants, _by_name(area.locations or ()))[:_MOST_REASONS]
    usual = BIOME_DANGERS.get(Biome.from_name(area.biome))
    dangers = "; ".join(
        filter(None, [words.joined(guide.dangers(area.uses)), usual and f"as in all {area.biome}, {usual}"])
    )
    land = [f"{area.land_ha:.1f} ha of {area.biome}"] if area.land_ha is not None else []
    return structs.replace(
        trip,
        title=words.joined(area.variants),
        way="; ".join([way_text(area), *land, f"go to {words.position((area.x, area.z))}"]),
        reasons=tuple(f"{reason}." for reason in reasons),
        beware=f"Beware: {dangers}." if dangers else None,
    )


def with_sentences(answer: Answer[VariantsRequest, Placements]) -> Placements:
    result = answer.result
    areas = {it.sector: structs.replace(it, good_for=guide.good_for(it.uses)) for it in result.areas}
    return structs.replace(
        result,
        variants=described_rules(result.variants),
        areas=tuple(areas.values()),
        trips=tuple(_trip(trip, areas[trip.sector], result) for trip in result.trips),
        method=guide.method_text(result.variants),
    )


def _row(area: Area) -> dict[str, str]:
    initials = "".join(word[0].upper() for word in area.direction.split("-"))
    return {
        "Variants": f"{', '.join(area.variants)} {words.multiplier(area.star_multiplier)}".strip(),
        ">Distance": f"{words.metres(area.distance_m)} {initials:2}",
        ">Go to x z": words.position((area.x, area.z)),
        "Reach": words.reach(area),
        ">Ha": f"{area.land_ha or 0:.1f}",
        "Good for": next(iter(guide.good_for(area.uses[:1], with_danger=False)), ""),
        "Locations added": counts_text(area.locations) if area.locations else "",
    }


def _table(areas: Sequence[Area], last_column: str, *, is_fogged: bool) -> Table:
    """Under fog, the columns about whole areas are left out."""
    headings = "Variants", ">Distance", ">Go to x z", "Reach", *(("Good for",) if is_fogged else (">Ha", last_column))
    return Table(headings, [[row[it] for it in headings] for row in map(_row, areas)], ("Variants", headings[-1]))


def _trips(result: Placements, origin: str) -> Iterator[Block]:
    for rank, trip in enumerate(result.trips, 1):
        yield from [Heading(f"Worth a trip from {origin}:")] * (rank == 1)
        yield Heading(f"{rank}. {trip.title}")
        yield Paragraph(f"{trip.way}.")
        yield Bullets([*trip.reasons, *filter(None, [trip.beware])])


def describe(answer: Answer[VariantsRequest, Placements]) -> Iterator[Block]:
    """Give the trips, and then the areas, the nearest first."""
    result, names, is_fogged = answer.result, answer.request.names, bool(answer.header.fog)
    origin, lists_all = words.origin(answer.request.origin, result.origin), bool(names or answer.request.list_all)
    listed = [area for area in result.areas if lists_all or area.sector in result.nearest.values()]
    yield from _trips(result, origin)
    if listed:
        yield from [Heading("All areas:" if lists_all else "The nearest of each variant:")] * (not names)
        yield _table(listed, "Locations added" if names else "Good for", is_fogged=is_fogged)
        areas = len(result.areas)
        count = f"{areas}{' explored' * is_fogged} {'area has' if areas == 1 else 'areas have'}"
        yield Paragraph(f"{count} {'one of these variants' if names else 'variants'}.")
    elif is_fogged:
        yield Paragraph(f"The explored area has {'none of these variants' if names else 'no variant'}.")
    if result.missing:
        yield Paragraph(f"Not in this world: {', '.join(result.missing)}.")
    elif not (names or is_fogged):
        yield Paragraph("This world has every variant.")
    if listed:
        stars = " ×2 doubles the chance of each star." * any(area.star_multiplier != 1 for area in listed)
        yield Note(f"Areas are exact by the rules of Valheim {GAME_VERSION}.{stars}")
        yield Note(f"Distances and reach are from {origin}." + " Ha is dry land." * (not is_fogged))
        yield from words.reach_notes(listed)
    for rule in result.variants if names else ():
        yield from describe_rule(rule)
    if result.trips:
        yield Note(f"Trips are chosen for {words.settings(answer.context.settings)}.")
    if listed or names:
        yield Note(result.method)
    if not names:
        more = "--all for every area, " * (len(listed) < len(result.areas))
        yield Hint(f"Add {more}--variant NAME for all that one does, or -o guide.png for a picture.")
