"""Names that are typed as arguments."""

from collections.abc import Sequence

from worldgen.base.errors import InputError
from worldgen.base.names import short_repr
from worldgen.cli.shared.options import comma_separated
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.game.catalogue import RESOURCE, SAVED, SITE, ResolvedName, is_findable, resolve_things
from worldgen.game.tables.variants import VariantTable

_MAX_WORDS = 6  # In a name.


def words_in_name(words: Sequence[str], table: VariantTable) -> int:
    """Return how many of the first words make the longest name, or 0 if they make none."""
    counts = range(min(len(words), _MAX_WORDS), 0, -1)
    return next((count for count in counts if is_findable(" ".join(words[:count]), table)), 0)


def joined_names(words: Sequence[str], choice: WorldChoice) -> list[str]:
    """Return the names among some arguments. Words that make a name together, as `sunken crypts` do, need no quotes."""
    left, found = [word for word in comma_separated(tuple(words)) if word.strip() not in ("", "and", "or")], list[str]()
    while left:
        known = words_in_name(left, choice.table)
        if not known and left[0].lstrip("-").replace(".", "").isdigit():
            raise InputError(f"{short_repr(left[0])} is no name; give a position to start from with --from X Z")
        unknown = next((count for count in range(1, len(left)) if is_findable(left[count], choice.table)), len(left))
        count = known or unknown
        found, left = [*found, " ".join(left[:count])], left[count:]
    return found


def checked_things(names: Sequence[str], choice: WorldChoice) -> tuple[ResolvedName, ...]:
    """Return what some names stand for, having made sure of the save if they need one."""
    things = resolve_things(names, choice.table, defeated=())  # Any boss is a location.
    if saved := [name for kind, name in things if kind == SAVED]:
        choice.needed_save(f"finding {saved[0]}")
    return things


def any_objects(things: Sequence[ResolvedName]) -> bool:
    """Return whether an answer about some things reads a save's objects."""
    return any(kind in (RESOURCE, SAVED, SITE) for kind, _ in things)
