"""Where earlier builds of the game made other ground than 1.0 does."""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.rings import BORDER_CENTRE_M, BORDER_RADIUS_M, WOBBLE_M

_STREAM_REACH_M = 250.0
_OLD_MOAT_REACH_M = 500.0


def reshaped_since(x: Array, z: Array, *, before_ashlands: bool | Array) -> Array:
    """Return where 1.0 reshaped the Deep North, or the Ashlands update dug its moats and built its land."""
    north_m, south_m = (np.hypot(x, z + side * BORDER_CENTRE_M) - BORDER_RADIUS_M + WOBBLE_M for side in (1, -1))
    return (north_m > -_STREAM_REACH_M) | (before_ashlands & (np.maximum(north_m, south_m) > -_OLD_MOAT_REACH_M))
