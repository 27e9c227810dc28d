"""Figures and phrases that many answers use."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from worldgen.base.names import counted
from worldgen.base.rounding import significant
from worldgen.game.clock import dawn_of, day_of
from worldgen.game.modifiers import SpawnSettings, star_modifiers_text
from worldgen.game.positions import Position
from worldgen.game.travel import UNFED_SWIM_M, ReachName
from worldgen.text.blocks import Note

_MAX_LETTERS = 60  # Of a tag or a name. The game allows 10 and 15, and mods any number.
CANDIDATES_NOTE = Note("A candidate is a possible place. The game builds only the first that a player comes near.")


class _Reached(Protocol):
    @property
    def reach(self) -> ReachName | None: ...
    @property
    def swim_m(self) -> int | None: ...


def metres(distance_m: float) -> str:
    return f"{distance_m:,.0f} m"


def round_length(length_m: float) -> str:
    """Return a round length as a map writes it."""
    return f"{length_m / 1000:g} km" if abs(length_m) >= 1000 else f"{length_m:g} m"


def position(point: Position) -> str:
    """Return x and z as they are typed into a command."""
    return f"{round(point[0])} {round(point[1])}"


def labelled_position(x: float, z: float) -> str:
    """Return a position that a user gave."""
    return f"x {round(x, 2):.10g}, z {round(z, 2):.10g}"


def origin(asked: Position | str | None, found: Position) -> str:
    """Return what distances are measured from."""
    if isinstance(asked, str):
        return f"{asked} at {position(found)}"
    return labelled_position(*asked) if asked else "the start temple"


def minutes(seconds: float) -> str:
    """Return a rough time."""
    hours, rest = divmod(max(math.floor(seconds / 60 + 0.5), 1), 60)
    return f"{hours} h {rest} min" if hours else f"{rest} min" if seconds >= 30 else "under 1 min"


def clock(time_s: float) -> str:
    """Return a time as players can tell it, since the game shows no clock."""
    minute = math.floor((time_s - dawn_of(day_of(time_s))) / 60 + 0.5)
    when = f"{abs(minute)} min {'after' if minute > 0 else 'before'} dawn" if minute else "at dawn"
    return f"day {day_of(time_s)}, {when}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:f}".rstrip("0").rstrip(".")


def odds(probability: float) -> str:
    """Return a probability in per cent, to two digits."""
    percent = 100 * probability
    return f"{figure(percent if percent >= 10 else significant(percent))}%"


def multiplier(factor: float) -> str:
    """Return a star multiplier for a table, where the usual 1 is left blank."""
    return "" if factor == 1 else f"×{factor:g}"


def star_headings(most: int) -> list[str]:
    """Return the headings of columns for each number of stars."""
    return [">No star", *(f">{counted(stars, 'star')}" for stars in range(1, most + 1))]


def joined(texts: Sequence[str]) -> str:
    """Return a list as a sentence has it: `a, b and c`."""
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def shortened(text: str | None) -> str:
    """Return what a player has typed, or its beginning if it is very long."""
    return f"{text[:_MAX_LETTERS]}…" if text and len(text) > _MAX_LETTERS else text or ""


def capitalised(text: str) -> str:
    """Return a text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def settings(chosen: SpawnSettings) -> str:
    """Return the settings that an answer holds for."""
    return f"{star_modifiers_text(chosen)}, with {joined(list(chosen.defeated)) or 'no boss'} defeated"


def reach(place: _Reached) -> str:
    """Return how a place is reached, with the widest swim if there is one."""
    return f"swim {place.swim_m} m" if place.swim_m else place.reach or "unknown"


def reach_notes(places: Iterable[_Reached]) -> Iterator[Note]:
    """Explain the kinds of reach among some places that do not explain themselves."""
    kinds = {place.reach for place in places}
    if "swim" in kinds:
        yield Note(f"A swim's figure is the widest water on the way. An unfed new character can swim {UNFED_SWIM_M} m.")
    if None in kinds:
        yield Note("Reach is unknown where no walk or swim over explored ground leads there.")
