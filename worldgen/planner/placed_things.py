"""One thing at one position, whatever its kind, and the area in which things are looked for."""

import math
from typing import NamedTuple

from worldgen.base.limits import MAX_FOUND
from worldgen.game.positions import Position
from worldgen.game.tables.vegetation import VegetationEntry

EXACT, CANDIDATE, PREDICTED, AS_SAVED, GIVEN = "exact", "candidate", "predicted", "saved", "given"


class SearchArea(NamedTuple):
    """Which things are wanted: the nearest so many, within a distance."""

    centre: Position
    within_m: float = math.inf
    limit: int = MAX_FOUND


class PlacedThing(NamedTuple):
    """One thing at one position."""

    name: str
    prefab: str | None
    x: float
    z: float
    certainty: str
    note: str | None = None
    entry: VegetationEntry | None = None  # What places it, if it is predicted vegetation.
    names: tuple[str, ...] = ()  # What players have typed. It is a pin's name, or else the note begins with it.
    items: dict[str, int] | None = None
    contents: str | None = None
    icon: str | None = None
    crossed_out: bool = False

    @property
    def identity(self) -> object:
        """What is equal for one thing that two names have found."""
        return self.name, self.prefab, self.x, self.z, self.certainty, self.note, self.contents


def unnamed_note(note: str | None, names: tuple[str, ...]) -> str | None:
    """Return a note without what players have typed."""
    return (note or "").removeprefix(", ".join(names)).removeprefix(", ") or None
