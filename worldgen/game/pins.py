"""Pins on a player's map."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

PinSource: TypeAlias = Literal["table", "character", "given"]  # `given` pins come from a file, or from the page.

UNNAMED = "Pin"
# The icons that a mod's file may have, by the game's number. The game makes the others itself.
WRITTEN_ICONS = {0: "fire", 1: "house", 2: "hammer", 3: "dot", 6: "portal", 9: "boss"}
ICONS = WRITTEN_ICONS | {4: "death", 5: "bed", 14: "quest", 15: "quest", 16: "quest", 17: "memorial"}
DEFAULT_ICON = "dot"
# The game's own pins are named by keys into its translations. These meanings are model-labelled.
_TRANSLATED = {
    "$enemy_eikthyr": "Eikthyr",
    "$enemy_gdking": "The Elder",
    "$enemy_bonemass": "Bonemass",
    "$enemy_dragon": "Moder",
    "$enemy_goblinking": "Yagluth",
    "$enemy_seekerqueen": "The Queen",
    "$enemy_fader": "Fader",
    "$hud_mapday": "Day",
}
_SAME_WITHIN_M = 1


@dataclass(frozen=True)
class Pin:
    """A named point. Its name is as a player typed it, and may be empty."""

    name: str
    x: float
    z: float
    icon: str = DEFAULT_ICON
    crossed_out: bool = False
    source: PinSource = "given"


def translated(name: str) -> str:
    """Return a pin's name as the game shows it."""
    key, space, rest = name.partition(" ")
    return _TRANSLATED.get(key, key) + space + rest


def merged(maps: Iterable[Iterable[Pin]]) -> list[Pin]:
    """Return the pins of some maps. As in the game, a pin within a metre of an earlier map's pin is that pin."""
    kept, by_square = list[Pin](), defaultdict[tuple[int, ...], list[Pin]](list)

    def is_new(pin: Pin) -> bool:
        squares = itertools.product(*(range(math.floor(at) - 1, math.floor(at) + 2) for at in (pin.x, pin.z)))
        near = (other for square in squares for other in by_square.get(square, ()))
        return all(math.hypot(pin.x - other.x, pin.z - other.z) >= _SAME_WITHIN_M for other in near)

    for pins in maps:
        new = list(filter(is_new, pins))
        for pin in new:
            by_square[math.floor(pin.x), math.floor(pin.z)].append(pin)
        kept += new
    return kept
