"""The rows of Infinity Hammer's ground grid. Runs without numba."""

import math

from worldgen.base.errors import InputError
from worldgen.base.limits import MAX_GRID_CELLS, MAX_PIECE_DISTANCE_M
from worldgen.base.names import short_repr
from worldgen.building.blueprint_fields import number_in, point_in
from worldgen.building.model import GroundGrid


class GridReader:
    """Collects the rows of a ground grid, whose header is `x,z,y;rotation;spacing`."""

    def __init__(self, header: str) -> None:
        middle, turn, step, *padding = [*header.split(";"), "", ""]
        x, z, y = point_in(middle.split(",")) if middle.strip() else (0.0, 0.0, 0.0)
        self._grid, self._width = GroundGrid((x, y, z), number_in(turn), number_in(step, 1.0), []), 0
        if not 0.1 <= self._grid.step_m <= 100:
            raise InputError(f"a ground grid's spacing must be from 0.1 to 100 m, not {short_repr(step)}")
        self._padded = len(padding) > 2  # As a spreadsheet pads every line. Otherwise an empty cell counts.

    def add(self, row: str) -> None:
        """Take the next row to the north."""
        cells = (row.rstrip("; ") if self._padded else row).split(";", MAX_GRID_CELLS)
        self._width = max(self._width, len(cells))
        if self._width * (len(self._grid.rows) + 1) > MAX_GRID_CELLS:
            raise InputError(f"the ground grid has more than the limit of {MAX_GRID_CELLS:,} cells")
        heights = [number_in(cell) if cell.strip() else math.nan for cell in cells]
        if any(abs(height) > MAX_PIECE_DISTANCE_M for height in heights):
            raise InputError(f"a height of the ground grid is past the limit of {MAX_PIECE_DISTANCE_M:,}")
        self._grid.rows.append(heights)

    def grid(self, saved_at_y: float) -> GroundGrid | None:
        """Return the grid, if it has any height. An old one has no middle, and takes the height of the blueprint."""
        if all(math.isnan(height) for row in self._grid.rows for height in row):
            return None
        x, y, z = self._grid.middle
        return self._grid._replace(middle=(x, y or saved_at_y, z))
