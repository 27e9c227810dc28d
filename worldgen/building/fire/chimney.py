"""Can a fireplace's smoke get out? An estimate, since the true size and life of a puff are unknown.

Smoke fills a lattice from the flame, upwards and sideways but never down, until it finds open sky.
"""

import numpy as np

from worldgen.base.arrays import Array2, Array3
from worldgen.building.boxes import point_along
from worldgen.building.fire.raycast import Colliders, ceiling_over, first_solid
from worldgen.building.support import NONE
from worldgen.compiled.jit import kernel
from worldgen.game.tables.pieces import Vector

VERDICTS = "open", "vents", "roomy", "trapped", "choked"
_OPEN, _VENTS, _ROOMY, _TRAPPED, _CHOKED = range(5)

_CELL_M = 0.5
_CLEARANCE_M = 0.15  # Narrower gaps than twice this hold smoke back.
_REACH = 40  # Cells to each side.
_CHOKING_CELLS = 64  # 8 cubic metres, the room that one fire's puffs take before the first of them fades.
_ROOMY_CELLS = 8000


@kernel
def _fill(space: Colliders, flame: Vector, ignored: int, seen: Array3[np.bool_], stack: Array2[np.int64]) -> int:
    seen[_REACH, 0, _REACH], pending, filled = True, 1, 0
    stack[0, 0], stack[0, 1], stack[0, 2] = _REACH, 0, _REACH
    while pending:
        pending, filled = pending - 1, filled + 1
        i, j, k = stack[pending, 0], stack[pending, 1], stack[pending, 2]
        here = point_along(flame, (float(i - _REACH), float(j), float(k - _REACH)), _CELL_M)
        if ceiling_over(space, here, ignored)[0] == NONE:
            return _OPEN if filled == 1 else _VENTS
        if filled > _ROOMY_CELLS or min(i, k) == 0 or max(i, j, k) == 2 * _REACH:
            return _ROOMY
        for east, up, north in ((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, 1, 0)):
            way = east * _CELL_M, up * _CELL_M, north * _CELL_M
            if (
                seen[i + east, j + up, k + north]
                or first_solid(space, here, way, _CLEARANCE_M, False, ignored)[0] != NONE
            ):
                continue
            if first_solid(space, here, way, 0.0, False, ignored)[0] == NONE:  # The flame may lie within the clearance.
                seen[i + east, j + up, k + north] = True
                stack[pending, 0], stack[pending, 1], stack[pending, 2] = i + east, j + up, k + north
                pending += 1
    return _CHOKED if filled < _CHOKING_CELLS else _TRAPPED


def smoke_verdict(space: Colliders, flame: Vector, ignored: int) -> str:
    seen, stack = np.zeros((2 * _REACH + 1,) * 3, bool), np.empty((5 * _ROOMY_CELLS, 3), np.int64)
    return VERDICTS[_fill(space, flame, ignored, seen, stack)]
