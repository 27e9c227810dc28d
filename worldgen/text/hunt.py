"""`hunt` in words."""

from collections.abc import Iterator

from worldgen.base.names import plural
from worldgen.game.clock import DAY_S, DAYLIGHT_S
from worldgen.planner.hunt import Place
from worldgen.questions.answer import Answer
from worldgen.questions.hunt import Hunt
from worldgen.questions.requests.plans import HuntRequest
from worldgen.text import words
from worldgen.text.blocks import Block, Heading, Note, Paragraph, Table

_MAX_NAMED = 2  # Of the places that share a row.
_MINUTES = {"day": DAYLIGHT_S // 60, "night": (DAY_S - DAYLIGHT_S) // 60, "any": DAY_S // 60}


def _yield(place: Place, creature: str) -> str:
    """Return how many come in a day or a night, or how many of those it takes for one to come."""
    period = "night" if place.time_of_day == "night" else "day"
    count = place.per_hour * (_MINUTES[place.time_of_day] / 60)
    if count >= 1.5:
        return f"about {count:,.0f} {plural(creature)} a {period}"
    return f"one {creature} a {period}" if 1 / count < 1.5 else f"one {creature} every {1 / count:,.0f} {period}s"


def _row(place: Place, *others: Place) -> tuple[str, ...]:
    """Show the first of some places that are much the same, and say where the others are."""
    ground = ", ".join(dict.fromkeys(place.variants + place.landing_variants)) or place.biome
    also = ", ".join(words.position(other.go_to) for other in others[:_MAX_NAMED])
    more = f" and {len(others) - _MAX_NAMED} more" if others[_MAX_NAMED:] else ""
    return (
        f"{place.per_hour_by_day:g}",
        f"{place.per_hour_by_night:g}",
        words.position(place.go_to),
        words.metres(place.distance_m),
        words.reach(place),
        words.multiplier(place.star_multiplier),
        ground + ("" if place.on_land else ", from a boat") + (f"; also at {also}{more}" if also else ""),
    )


def describe(answer: Answer[HuntRequest, Hunt]) -> Iterator[Block]:
    hunt, places = answer.result, answer.result.places
    creature = f"{hunt.stars}-star {hunt.creature}" if hunt.stars else hunt.creature
    easiest_first = sorted(places, key=lambda place: (place.reach in ("boat", None), place.distance_m))
    groups = [[it for it in easiest_first if it.group == group] for group in sorted({it.group for it in places})]
    if places:
        yield Heading(f"The best place gives {_yield(places[0], creature)}.")
        rows = [_row(*group) for group in groups]
        headings = ">By day", ">By night", ">Go to x z", ">Distance", "Reach", "Star chance", "Ground"
        yield Table(headings, rows, wrapping=("Ground",))
    else:
        where = "in the open" if hunt.lairs else "that is explored" if answer.header.fog else "in this world"
        yield Heading(f"No place {where} gives a {creature}.")
    if (place := hunt.best_on_foot) and not any(it.walkable for it in places):
        where = f"{place.biome} at {words.position(place.go_to)}, {words.metres(place.distance_m)} away"
        yield Paragraph(f"Best on foot: {where}, with {place.per_hour:g} an hour.")
    if hunt.lairs:
        rows = [
            (it.name, words.position(it.go_to), words.metres(it.distance_m), words.reach(it), it.biome or "")
            for it in hunt.lairs
        ]
        yield Table(("Lives in", ">Go to x z", ">Distance", "Reach", "Biome"), rows)
        yield Note("These are the nearest lairs. How many live in one, and with what stars, is not known.")
    if places:
        more_stars = " Those with more stars count too." if hunt.stars == 1 else ""
        yield Note(f"The table estimates how many come in an hour, if you stand there and kill them all.{more_stars}")
        lengths = f"A day lasts {_MINUTES['day']} minutes, and a night {_MINUTES['night']}."
        yield Note(f"{lengths} The rates hold for {words.settings(hunt.settings)}.")
    yield Note(f"Distances and reach are from {words.origin(answer.request.origin, hunt.origin)}.")
    yield from words.reach_notes([*(group[0] for group in groups), *hunt.lairs])
