"""`lookup`: which question a text in the page's search box asks."""

from typing import Literal

from msgspec import Struct

from worldgen.context.context import Context
from worldgen.game.catalogue import BASE_SITES, CREATURE, SITE, resolve_things, split_stars
from worldgen.game.positions import Position, parse_position
from worldgen.questions.requests.plans import LookupRequest


class Lookup(Struct, frozen=True):
    """A position, or the question to ask with the names for it."""

    question: Literal["find", "hunt", "sites"] | None
    names: tuple[str, ...] = ()
    stars: int = 0  # Those that the text asks for.
    position: Position | None = None


def answer(context: Context, request: LookupRequest) -> Lookup:
    """One creature is hunted, base sites are ranked, and all else is found."""
    if position := parse_position(request.text):
        return Lookup(None, position=position)
    names = tuple(name.strip() for name in request.text.split(",") if name.strip())
    things = resolve_things(names, context.table, defeated=context.settings.defeated)
    kinds = [thing.kind for thing in things]
    if kinds == [CREATURE]:
        stars, creature = split_stars(things[0].name)
        return Lookup("hunt", (creature,), stars)
    return Lookup("sites" if kinds == [SITE] and things[0].name == BASE_SITES else "find", names)
