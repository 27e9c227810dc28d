"""How fast, and where, a character walks, swims and sails.

Sources: the game's `Character` and `Ship`. Players measured the boats' speeds before 1.0 (kirilloid/valheim).
"""

from typing import Literal, NamedTuple

from worldgen.base import names
from worldgen.base.errors import InputError

JOG_M_S, WADE_M_S, SWIM_M_S = 4.0, 3.2, 2.0
STEEPEST_DEG = 38.0  # On steeper ground a character slides, unless sprinting.
UNFED_SWIM_M = 17  # What a new character swims unhurt. At about 40 m it drowns.
PULL_FROM_M = 10_420.0  # From the world's centre. Beyond, the sea pulls towards the edge.
PORTAL_S = 10.0  # A guess at the wait in a portal, which depends on how fast the computer loads.
LAVA_ABOVE = 0.6  # The ground mask in the Ashlands.

DEFAULT_SWIM_M = 30.0
DEFAULT_DEPTH_M = 2.0  # A guess: the game has no such rule, and hulls simply collide.


ReachName = Literal["walk", "swim", "boat"]  # Walking includes wading.


class Ship(NamedTuple):
    name: str
    paddle_m_s: float
    sail_m_s: tuple[float, ...]  # Under full sail with the wind astern, at strengths from 0 to 1 in even steps.
    tacking_share: float  # How much of that it makes good straight against the wind.
    fireproof: bool = False  # The sea of the Ashlands burns all others within a minute.


SHIPS = {
    ship.name: ship
    for ship in (
        Ship("raft", 1.58, (1.59, 1.96, 2.35, 2.7, 2.95), 0.32),
        Ship("karve", 3.14, (3.88, 4.78, 5.75, 6.5, 7.0), 0.41),
        Ship("longship", 3.16, (5.03, 6.21, 7.45, 8.5, 9.4), 0.41),
        Ship("drakkar", 2.5, (4.65, 5.72, 6.89, 7.85, 8.9), 0.41, fireproof=True),
    )
}
DEFAULT_SHIP, NO_SHIP = "karve", "none"
OUR_SHIPS = "ours"  # Any boat of the save, or else a new one of the default kind.
SHIP_CHOICES = OUR_SHIPS, *SHIPS, NO_SHIP


def resolve_ship(typed: str | None) -> str:
    """Return which of the `SHIP_CHOICES` a text means."""
    if not isinstance(typed, str | None):
        raise InputError(f"a ship's name is a text, not {names.short_repr(typed)}")
    return names.resolve(NO_SHIP if typed is None else typed, SHIP_CHOICES, "ship")
