"""What a careful traveller keeps clear of: narrow and shallow water, dangerous shores and dangerous ground.

A risk multiplies the cost of a metre. The factors are a matter of taste, and model-labelled.
"""

import numpy as np

from worldgen.base.arrays import Array
from worldgen.context.known_world import KnownWorld
from worldgen.game.dangers import dangerous_ground
from worldgen.game.grid import GRID_SIZE, SEA_LEVEL_M
from worldgen.game.travel import Ship
from worldgen.planner.travel_grid import (
    CELL_VALUES,
    DANGER,
    FOG,
    KIND,
    ROOM,
    ROOM_STEP,
    SAILED,
    WADED,
    TravelGrid,
    cells_named,
    inner_cells,
    plain_paces,
)

TACKING_ROOM, OPEN_WATER = 2, 3
_ROOM_CELLS = 1, 1, 2  # How many more cells of water all around each further class of room needs.
_SAFE_DEPTH_M = 5  # The troughs of a storm's waves reach 4.7 m.
# By room: beside a shore or a shoal; at least 12 m from one; 24 m; and 48 m, in water of a safe depth.
_ROOM_FACTORS = {
    "raft": (6, 2, 1.3, 1),
    "karve": (8, 2, 1.3, 1),
    "longship": (30, 6, 1.4, 1),
    "drakkar": (60, 15, 1.6, 1),
}
_NARROW_FROM = 5  # A factor that is worth a warning.
_DANGER_CELLS_ON_FOOT, _DANGER_CELLS_AFLOAT = 2, 7  # Creatures spawn up to 80 m from a player.
_DANGER_FACTOR_ON_FOOT, _DANGER_FACTOR_AFLOAT = 2.0, 3.0


def _shrunk(cells: Array, count: int) -> Array:
    """Return the chosen cells that lie some cells inside. Every second step spares corners, to keep shapes round."""
    for number in range(count):
        if number % 2:
            cells = cells & np.roll(cells, 1, 0) & np.roll(cells, -1, 0) & np.roll(cells, 1, 1) & np.roll(cells, -1, 1)
        else:
            cells = inner_cells(cells)
    return cells


def with_risks(known: KnownWorld, grid: TravelGrid) -> TravelGrid:
    """Return a grid with the room and the danger of each cell. Fog counts as safe, open water."""
    values = grid.kinds.reshape(GRID_SIZE, GRID_SIZE).copy()
    kinds = values & KIND
    is_sailed, is_foot = kinds == SAILED, kinds >= WADED
    water = is_sailed | (kinds == FOG)
    for room, count in enumerate(_ROOM_CELLS, 1):
        water = _shrunk(water, count)
        is_deep = room < OPEN_WATER or known.stages.height_grid <= SEA_LEVEL_M - _SAFE_DEPTH_M
        values += (water & is_sailed & is_deep) * np.uint8(ROOM_STEP)
    dangerous = cells_named(known.stages, dangerous_ground(known.stages.table)) & is_foot
    safe_on_foot = _shrunk(~dangerous, _DANGER_CELLS_ON_FOOT)
    safe_afloat = _shrunk(safe_on_foot, _DANGER_CELLS_AFLOAT - _DANGER_CELLS_ON_FOOT)
    values |= (is_foot & ~safe_on_foot | is_sailed & ~safe_afloat) * np.uint8(DANGER)
    return grid._replace(kinds=values.ravel())


def room_of(values: Array) -> Array:
    return (values & ROOM) // ROOM_STEP


def are_narrow(values: Array, ship: str) -> Array:
    """Return which sailed cells leave a ship too little room."""
    return np.take(_ROOM_FACTORS[ship], room_of(values)) >= _NARROW_FROM


def careful_paces(ship: Ship | None) -> Array:
    """Return the seconds a metre for each value of a cell, with its risks. What is avoided costs no more for them."""
    paces, is_sailed = plain_paces(ship), CELL_VALUES & KIND == SAILED
    factors = np.where(is_sailed, np.take(_ROOM_FACTORS[ship.name], room_of(CELL_VALUES)) if ship else 1, 1.0)
    factors += (CELL_VALUES & DANGER > 0) * (np.where(is_sailed, _DANGER_FACTOR_AFLOAT, _DANGER_FACTOR_ON_FOOT) - 1)
    return paces + (factors - 1) * paces[CELL_VALUES & KIND]
