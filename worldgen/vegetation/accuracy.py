"""How well the predicted positions agreed with real saves."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from worldgen.base.datafiles import shared_json
from worldgen.game.biomes import Biome
from worldgen.game.tables.entries import BASE

_RECORDED_BIOMES = Biome.MEADOWS | Biome.BLACK_FOREST | Biome.OCEAN
_FEWEST_OBJECTS = 30


@dataclass(frozen=True)
class Accuracy:
    """How well such things were predicted in real saves that were left out of the fit. A match is within 2 cm."""

    name: str
    objects: int  # The number in those saves.
    found: float | None  # The share of the real objects that were predicted. None if they are too few to say.
    true: float | None  # The share of the predictions that exist. None if unknown.
    text: str  # All of this in words.
    matched: int
    covers_all: bool  # Whether the saves had all the biomes and variants of the things in an answer.


def is_recorded(source: str, biome: Biome) -> bool:
    """Return whether the saves had a source's entries in a biome. They are from before 1.0, and early in the game."""
    return source == BASE and bool(biome & _RECORDED_BIOMES)


def accuracy_of(name: str, prefabs: Iterable[str], recorded: Collection[bool]) -> Accuracy:
    """Return the accuracy of some prefabs. `recorded` has what `is_recorded` says of the things in an answer."""
    rows = [shared_json("footprints.json")["measured"].get(prefab, (0, 0, 0)) for prefab in prefabs if any(recorded)]
    saved, predicted, matched = (sum(row[column] for row in rows) for column in range(3))
    if saved < _FEWEST_OBJECTS:
        return Accuracy(name, saved, None, None, "", matched, all(recorded))
    return Accuracy(name, saved, round(matched / saved, 3), round(matched / predicted, 3), "", matched, all(recorded))
