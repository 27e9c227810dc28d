"""Names that are typed as arguments."""

from collections.abc import Sequence

from worldgen.base.errors import InputError
from worldgen.base.names import quote
from worldgen.cli.shared.options import comma_separated
from worldgen.cli.shared.world_choice import WorldChoice
from worldgen.game.catalogue import RESOURCE, SAVED, Named, find_things, is_findable, is_next_boss, with_next_boss
from worldgen.game.modifiers import SpawnSettings

_MOST_WORDS = 6  # In a name.


def joined_names(words: Sequence[str], choice: WorldChoice, settings: SpawnSettings) -> list[str]:
    """Return the names among some arguments. Words that make a name together, as `sunken crypts` do, need no quotes."""
    left, found = [word for word in comma_separated(tuple(words)) if word.strip() not in ("", "and", "or")], list[str]()
    while left:
        runs = [" ".join(left[:count]) for count in range(min(len(left), _MOST_WORDS), 0, -1)]
        known = [run for run in runs if is_findable(run, choice.table) or is_next_boss(run)]
        if not known and left[0].lstrip("-").replace(".", "").isdigit():
            raise InputError(f"{quote(left[0])} is no name; give a position to start from with --from X Z")
        unknown = next((count for count in range(1, len(left)) if is_findable(left[count], choice.table)), len(left))
        count = len(runs) - runs.index(known[0]) if known else unknown
        found, left = [*found, " ".join(left[:count])], left[count:]
    return with_next_boss(found, settings.defeated)


def checked_things(names: Sequence[str], choice: WorldChoice) -> tuple[Named, ...]:
    """Return what some names stand for, having made sure of the save if they need one."""
    things = find_things(names, choice.table)
    if saved := [name for kind, name in things if kind == SAVED]:
        choice.needed_save(f"finding {saved[0]}")
    return things


def any_objects(things: Sequence[Named]) -> bool:
    """Return whether an answer about some things reads a save's objects."""
    return any(kind in (RESOURCE, SAVED) for kind, _ in things)
