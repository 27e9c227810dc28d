"""How fast, and where, a character walks, swims and sails.

Sources: the game's `Character` and `Ship`. The boats' speeds were measured by players (kirilloid/valheim).
"""

from typing import Literal, NamedTuple

from worldgen.base import names
from worldgen.base.errors import InputError

JOG_M_S, WADE_M_S, SWIM_M_S = 4.0, 3.2, 2.0
STEEPEST_DEG = 38.0  # On steeper ground a character slides, unless sprinting.
UNFED_SWIM_M = 17  # What a new character swims unhurt. At about 40 m it drowns.
PULL_FROM_M = 10_420.0  # From the world's centre. Beyond, the sea pulls towards the edge.
LAVA_ABOVE = 0.6  # The ground mask in the Ashlands.

DEFAULT_SWIM_M = 30.0
DEFAULT_DEPTH_M = 2.0  # A guess: the game has no such rule, and hulls simply collide.


ReachName = Literal["walk", "swim", "boat"]  # Walking includes wading.


class Ship(NamedTuple):
    name: str
    speed_m_s: float  # Under full sail in half a wind.
    fireproof: bool = False  # The sea of the Ashlands burns all others within a minute.


SHIPS = {
    ship.name: ship
    for ship in (Ship("raft", 2.35), Ship("karve", 5.75), Ship("longship", 7.45), Ship("drakkar", 6.9, True))
}
DEFAULT_SHIP, NO_SHIP = "karve", "none"


def resolve_ship(typed: str | None) -> Ship | None:
    if not isinstance(typed, str | None):
        raise InputError(f"a ship's name is a text, not {names.short_repr(typed)}")
    return SHIPS.get(names.resolve(NO_SHIP if typed is None else typed, [*SHIPS, NO_SHIP], "ship"))
