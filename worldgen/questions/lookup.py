"""`lookup`: which question a text in the page's search box asks."""

from typing import Literal

from msgspec import Struct

from worldgen.base.errors import InputError
from worldgen.context.context import Context
from worldgen.game.catalogue import BASE_SITES, CREATURE, SAVED, SITE, is_findable, resolve_things, split_stars
from worldgen.game.player_names import CHESTS, names_meant, split_holding, with_holding
from worldgen.game.positions import Position, parse_position
from worldgen.game.tables.items import is_item
from worldgen.questions.requests.plans import LookupRequest, is_listed_whole

_MAX_LISTED = 200


class Lookup(Struct, frozen=True):
    """A position, or the question to ask with the names for it."""

    question: Literal["find", "hunt", "sites"] | None
    names: tuple[str, ...] = ()
    stars: int = 0  # Those that the text asks for.
    position: Position | None = None
    in_chests: str | None = None  # The text that looks for it in the save's chests, if it is an item too.
    namesake: str | None = None  # The text that finds a tag or a pin of the same name.
    limit: int | None = None  # For the names of which `find` would list all.


def answer(context: Context, request: LookupRequest) -> Lookup:
    """One creature is hunted, base sites are ranked, and all else is found. An item is found in the chests."""
    text, table = request.text, context.table
    namesake = next(iter(names_meant(text, context.typed_names())), None)
    is_typed_name = namesake and not is_findable(text, table)
    if not is_typed_name and (position := parse_position(text)):
        return Lookup(None, position=position)
    names = (text,) if is_typed_name else tuple(name.strip() for name in text.split(",") if name.strip())
    if names[1:] and (parts := split_holding(names[0]))[1] and all(map(is_item, names[1:])):
        names = (with_holding(parts[0], parts[1] + names[1:]),)
    in_chests = with_holding(CHESTS, names) if context.save and names and all(map(is_item, names)) else None
    try:
        things = resolve_things(names, table, "name", context.settings.defeated, context.typed_names)
    except InputError:
        if in_chests:
            return Lookup("find", (in_chests,), limit=_MAX_LISTED)
        raise
    if is_typed_name or (namesake and not context.save and any(thing.kind == SAVED for thing in things)):
        return Lookup("find", (text if is_typed_name else str(namesake),), limit=_MAX_LISTED)
    limit = _MAX_LISTED if all(map(is_listed_whole, things)) else None
    kinds = [thing.kind for thing in things]
    if kinds == [CREATURE]:
        stars, creature = split_stars(things[0].name)
        return Lookup("hunt", (creature,), stars, namesake=namesake)
    if kinds == [SITE] and things[0].name == BASE_SITES:
        return Lookup("sites", names)
    return Lookup("find", names, in_chests=in_chests, namesake=namesake, limit=limit)
