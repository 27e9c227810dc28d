"""The 12 m grid as a traveller sees it: what each cell is, and what a step from it costs.

A traveller is in one of three phases: on foot before the voyage, aboard, or on foot after it. So one boat will do.
A state is phase * 2048² + cell. A step goes in one of eight directions to the next cell, or on across water that is
swum to the first cell beyond. It costs the same both ways, in hundredths of a second.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, ReadOnly
from worldgen.compiled.jit import inline, kernel
from worldgen.context.known_world import KnownWorld
from worldgen.game.biomes import ASHLANDS, Biome
from worldgen.game.catalogue import VARIANT, ResolvedName
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import CELL_M, GRID_SIZE, LOWEST_WADED_M, SEA_LEVEL_M
from worldgen.game.rings import BORDER_CENTRE_M, BORDER_RADIUS_M, WOBBLE_M
from worldgen.game.sailing import mean_speed_m_s
from worldgen.game.travel import JOG_M_S, LAVA_ABOVE, PULL_FROM_M, STEEPEST_DEG, SWIM_M_S, UNFED_SWIM_M, WADE_M_S, Ship
from worldgen.stages import Stages

CELLS = GRID_SIZE**2
BEFORE, ABOARD, AFTER = range(3)
# What a cell is. Water that is `SWUM` is too deep to wade, and too shallow or too hot for the boat.
CLOSED, FOG, SWUM, SAILED, WADED, DRY, STEEP, LAVA = range(8)
KIND = 7
# Bits beside those. `risks.py` sets `DANGER`, and a sailed cell's `ROOM`, which is 0 beside a shore.
AVOIDED, DANGER, ROOM_STEP, ROOM = 8, 16, 32, 96
CELL_VALUES = np.arange(128)

STEPS = np.array([row * GRID_SIZE + column for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column])
STEP_M = np.array([CELL_M * math.hypot(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column])
STEEPEST_GRADE = math.tan(math.radians(STEEPEST_DEG))
BOARDING_S = 60.0  # To launch a boat or to moor it.
_REST_S = 15.0  # For stamina, around a swim.
# Seconds a metre. They are not times, but keep a route off such ground unless the way round is very long.
_STEEP_PACE, _LAVA_PACE, _AVOIDED_PACE = 1.0, 20.0, 50.0
_FOG_PACE = 2 / JOG_M_S  # This keeps a route on known ground while that leads onwards.
_MARGIN_M = 2 * CELL_M


class TravelGrid(NamedTuple):
    """The world for one boat and one choice of what to avoid."""

    kinds: Array1[np.uint8]  # By cell.
    heights: ReadOnly[Array1[np.float32]]
    paces: Array1[np.float64]  # Seconds a metre, by value of `kinds`.
    swim_m: float  # The widest swim.
    boarding_swim_m: float  # The same, to or from the boat, which lies in water too deep to wade.
    depth_m: float  # What the boat needs; infinite without one.
    through_fog: bool  # Then fog can be crossed, on foot and aboard.


@kernel
def _classify(
    heights: ReadOnly[Array2[np.float32]], highest_sailed_m: float, fireproof: bool, out: Array2[np.uint8]
) -> None:
    for row in range(1, GRID_SIZE - 1):
        for column in range(1, GRID_SIZE - 1):
            x, z, height_m = float(AXIS_M[column]), float(AXIS_M[row]), heights[row, column]
            if x * x + z * z > (PULL_FROM_M - _MARGIN_M) ** 2:
                out[row, column] = CLOSED
            elif height_m < LOWEST_WADED_M:
                # The hot water begins at a wavy border, of which this is the innermost reach.
                # It may be swum, since a swimmer burns only after 28 s.
                hot = x * x + (z - BORDER_CENTRE_M) ** 2 > (BORDER_RADIUS_M - WOBBLE_M - _MARGIN_M) ** 2
                out[row, column] = SAILED if height_m <= highest_sailed_m and (fireproof or not hot) else SWUM
            else:
                rise_x = max(heights[row, column + 1], SEA_LEVEL_M) - max(heights[row, column - 1], SEA_LEVEL_M)
                rise_z = max(heights[row + 1, column], SEA_LEVEL_M) - max(heights[row - 1, column], SEA_LEVEL_M)
                steep = rise_x * rise_x + rise_z * rise_z > (2 * CELL_M * STEEPEST_GRADE) ** 2
                out[row, column] = STEEP if steep else DRY if height_m >= SEA_LEVEL_M else WADED


def _mark_lava(stages: Stages, kinds: Array) -> None:
    rows, columns = np.nonzero((stages.biome_grid == ASHLANDS) & (kinds >= WADED))
    lava = stages.ground_at(AXIS_M[columns], AXIS_M[rows]).mask > LAVA_ABOVE
    kinds[rows[lava], columns[lava]] = LAVA


def cells_named(stages: Stages, names: Iterable[ResolvedName]) -> Array:
    """Return which cells, [z, x], belong to some variants and biomes."""
    sectors = np.zeros(len(stages.sectors), np.bool_)
    for kind, name in names:
        if kind == VARIANT:
            sectors[[number for variant, number in stages.assignments if variant.name == name]] = True
        else:
            sectors |= stages.sector_biomes == Biome.from_name(name).value
    return sectors[stages.sector_grid]


def inner_cells(cells: Array) -> Array:
    """Return which of a grid's chosen cells have all eight neighbours chosen too."""
    for axis in (0, 1):
        cells = cells & np.roll(cells, 1, axis) & np.roll(cells, -1, axis)
    return cells


def plain_paces(ship: Ship | None) -> Array:
    """Return the seconds a metre for each value of a cell, whatever its risks."""
    paces = np.full(KIND + 1, 1 / JOG_M_S)
    paces[[FOG, SWUM, WADED, STEEP, LAVA]] = _FOG_PACE, 1 / SWIM_M_S, 1 / WADE_M_S, _STEEP_PACE, _LAVA_PACE
    paces[SAILED] = 1 / (mean_speed_m_s(ship) if ship else SWIM_M_S)
    return paces[CELL_VALUES & KIND] + _AVOIDED_PACE * (CELL_VALUES & AVOIDED > 0)


def travel_grid(
    known: KnownWorld, ship: Ship | None, depth_m: float, swim_m: float, avoided: Sequence[ResolvedName], *, lava: bool
) -> TravelGrid:
    """Return the grid. Finding the `lava` takes time, and matters only to a route that walks in the Ashlands."""
    stages = known.stages
    kinds, depth_m = np.zeros((GRID_SIZE, GRID_SIZE), np.uint8), depth_m if ship else math.inf
    _classify(stages.height_grid, SEA_LEVEL_M - depth_m, bool(ship and ship.fireproof), kinds)
    if not known.is_whole:  # A cell's slope is judged by its neighbours, so those must be clear too.
        kinds[~inner_cells(known.clear_cells) & (kinds != CLOSED)] = FOG
    if lava:
        _mark_lava(stages, kinds)
    if avoided:  # With the cells beside them, since a step can cut a corner.
        kinds |= (~inner_cells(~cells_named(stages, avoided)) & (kinds > FOG)) * np.uint8(AVOIDED)
    return TravelGrid(
        kinds=kinds.ravel(),
        heights=stages.height_grid.ravel(),
        paces=plain_paces(ship),
        swim_m=swim_m,
        boarding_swim_m=max(swim_m, float(UNFED_SWIM_M)),
        depth_m=depth_m,
        through_fog=False,
    )


@inline
def step(grid: TravelGrid, cell: int, aboard: bool, direction: int, changing: bool) -> tuple[int, int]:
    """Return the cell to which a step leads and its cost, or a cost of 0 if there is none.

    A step that is `changing` boards the boat or leaves it.
    """
    to_boat, to, cells = aboard != changing, cell + STEPS[direction], 1
    kind = grid.kinds[to] & KIND
    while (kind == SWUM and (changing or not aboard)) or (kind == SAILED and not (aboard or changing)):
        if (cells - 0.5) * STEP_M[direction] > (grid.boarding_swim_m if changing else grid.swim_m):
            return to, 0
        to, cells = to + STEPS[direction], cells + 1
        kind = grid.kinds[to] & KIND
    if not (grid.through_fog if kind == FOG else (kind == SAILED) if to_boat else (kind >= WADED)):
        return to, 0
    if kind == FOG or grid.kinds[cell] == FOG:
        if changing and kind != grid.kinds[cell]:
            return to, 0
    elif not (aboard and to_boat):
        rise_m = max(grid.heights[to], SEA_LEVEL_M) - max(grid.heights[cell], SEA_LEVEL_M)
        if abs(rise_m) > STEEPEST_GRADE * STEP_M[direction]:
            return to, 0
    seconds = STEP_M[direction] * (grid.paces[grid.kinds[cell]] + grid.paces[grid.kinds[to]]) / 2
    if cells > 1:
        seconds += (
            _REST_S + (cells - 1) * STEP_M[direction] * grid.paces[SWUM | grid.kinds[to - STEPS[direction]] & AVOIDED]
        )
    return to, math.ceil(100 * (seconds + BOARDING_S * changing))
