"""How fast a ship is in a wind. It is an estimate: waves, turning and the crew's skill are left out.

Source: the game's `Ship`, as ported in kirilloid/valheim, which also has the speeds that players timed.
"""

import functools

import numpy as np
from numpy.typing import ArrayLike

from worldgen.base.arrays import Array
from worldgen.game.travel import Ship

MEAN_STRENGTH = 0.41  # Of the wind on the Ocean.
SAILING, PADDLING, TACKING = range(3)
_SAIL_FAILS = 0.75, 0.8  # Between these cosines of the angle to the wind, the sail's push falls to nothing.


def speeds_m_s(ship: Ship, upwind: ArrayLike, strength: ArrayLike, can_tack: ArrayLike = True) -> Array:
    """Return the speed along a course by sailing, by paddling and by tacking, on the first axis.

    `upwind` is the cosine of the angle between the course and where the wind comes from.
    """
    upwind = np.clip(upwind, -1, 1)
    astern_m_s = np.interp(strength, np.linspace(0, 1, len(ship.sail_m_s)), ship.sail_m_s)  # type: ignore[arg-type]
    push = (1 - 0.3 * abs(upwind)) * np.interp(upwind, _SAIL_FAILS, [1, 0]) * np.sqrt((1 - upwind) / 2)
    sailing = astern_m_s * np.sqrt(push / 0.7)  # Drag grows with the square of speed. 0.7 is the push from astern.
    tacks = np.logical_and(upwind > _SAIL_FAILS[0], can_tack)
    tacking = astern_m_s * ship.tacking_share * tacks / np.maximum(upwind, _SAIL_FAILS[0])
    return np.array(np.broadcast_arrays(sailing, ship.paddle_m_s, tacking))


@functools.cache
def mean_speed_m_s(ship: Ship) -> float:
    """Return a ship's speed over many winds. No direction prevails."""
    return round(float(speeds_m_s(ship, np.cos(np.radians(np.arange(0.5, 180))), MEAN_STRENGTH).max(axis=0).mean()), 2)
