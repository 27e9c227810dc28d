"""The portals and boats that a trip can use, and where they join the grid. A position is x + z i."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.game.grid import CELL_M, GRID_SIZE
from worldgen.game.modifier_keys import is_boss_active, portal_rules
from worldgen.game.travel import SHIPS, SWIM_M_S, Ship
from worldgen.planner.links import Harbour
from worldgen.planner.risks import OPEN_WATER, room_of
from worldgen.planner.segment_checks import are_passable, cells_around, nearest_cell, point_of, rounded_up
from worldgen.planner.travel_grid import BOARDING_S, FOG, KIND, SAILED, WADED, TravelGrid
from worldgen.saves.player_objects import portals_of, vehicles_of
from worldgen.saves.save import Save
from worldgen.stages import Stages

_CARRY_ORE = ("portal_stone",)  # Of a mod's portal that is unknown, so it counts as refusing.
_SHORTEST_PORTAL_M = 4 * CELL_M  # It is no slower to walk.
_JETTY_M = 100  # How far a portal or a boat may lie from the grid's land. Players build jetties and dig canals.
_HARBOUR_M = 200  # How much farther than the nearest open water a boat is launched for nothing.
_BEYOND_HARBOUR_PACE = 1.5  # Seconds a metre. It is no time, but keeps the launch near.

PortalLimit = Literal["forbidden", "boss_alive", "ore", "no_boss_fights"]


class Passage(NamedTuple):
    """A portal in one direction."""

    entry: complex
    exit: complex
    tag: str


class Boat(NamedTuple):
    ship: Ship
    point: complex
    source: Literal["saved", "new"] | None  # None once the trip has sailed it.


class Transport(NamedTuple):
    """What a trip has at some moment."""

    home: complex  # Without any boat, a new one is launched near here.
    passages: tuple[Passage, ...] = ()
    boats: tuple[Boat, ...] = ()


def saved_passages(save: Save, *, carrying_ore: bool) -> tuple[tuple[Passage, ...], PortalLimit | None]:
    """Return the ways through a save's portals, and the rule that limits them. Only an entry tests for ore."""
    portals = [portal for portal in portals_of(save.data.objects) if not portal.in_dungeon]
    outside = {(portal.x, portal.z) for portal in portals}
    paired = [(it, it.partner) for it in portals if it.partner and it.partner in outside]
    paired = [(it, partner) for it, partner in paired if math.dist((it.x, it.z), partner) >= _SHORTEST_PORTAL_M]
    rules = portal_rules((*(save.header.keys if save.header else ()), *save.data.state.keys))
    if paired and (rules.are_closed or (rules.bosses_close_them and is_boss_active(save.data.state.keys))):
        return (), "forbidden" if rules.are_closed else "boss_alive"
    refuses_ore = carrying_ore and not rules.take_all_items
    passages = tuple(
        Passage(complex(it.x, it.z), complex(*partner), it.tag)
        for it, partner in paired
        if not refuses_ore or it.prefab in _CARRY_ORE
    )
    return passages, "ore" if len(passages) < len(
        paired
    ) else "no_boss_fights" if paired and rules.bosses_close_them else None


def saved_boats(save: Save) -> tuple[Boat, ...]:
    boats = [boat for boat in vehicles_of(save.data.objects, "boat") if not boat.in_dungeon]
    return tuple(Boat(SHIPS[it.name.lower()], complex(it.x, it.z), "saved") for it in boats if it.name.lower() in SHIPS)


def nearest_cells(
    grid: TravelGrid, point: complex, *, afloat: bool, reach_m: float = _JETTY_M, slack_m: float = 0
) -> Array:
    """Return the nearest cells on foot or afloat, the nearest first. A position in the fog has its own cell."""
    own = nearest_cell(np.array([point]))
    if grid.through_fog and grid.kinds[own[0]] == FOG:
        return own
    cells = cells_around(point, reach_m)
    cells = cells[grid.kinds[cells] & KIND == SAILED if afloat else grid.kinds[cells] & KIND >= WADED]
    away_m = abs(point_of(cells) - point).round(6)
    order = np.argsort(away_m, kind="stable")
    return cells[order[away_m[order] <= min(away_m.min(initial=math.inf) + slack_m, reach_m)]]


def portal_cells(
    grid: TravelGrid, passages: Sequence[Passage], reach_m: float = _JETTY_M
) -> dict[tuple[int, int], Passage]:
    """Return the passages that have land at both ends, by the cells of those."""
    points = dict.fromkeys(point for passage in passages for point in passage[:2])
    cells = {point: nearest_cells(grid, point, afloat=False, reach_m=reach_m).tolist() for point in points}
    return {(cells[it.entry][0], cells[it.exit][0]): it for it in passages if cells[it.entry] and cells[it.exit]}


def _shores(grid: TravelGrid, point: complex, reach_m: float, stages: Stages | None) -> Array:
    """Return the nearest land to a boat. With the real ground, it is land within the widest swim, if there is any."""
    cells = nearest_cells(grid, point, afloat=False, reach_m=reach_m, slack_m=grid.boarding_swim_m + CELL_M)
    if stages and len(cells) and grid.kinds[cells[0]] != FOG:
        swum = are_passable(stages, grid, point_of(cells), np.full(len(cells), point), sailed=False, boarding=True)
        cells = cells[swum] if swum.any() else cells
    away_m = abs(point_of(cells) - point).round(6)
    return cells[away_m <= away_m.min(initial=math.inf) + CELL_M]


def boarding_cells(
    grid: TravelGrid, boats: Sequence[Boat], stages: Stages | None = None, reach_m: float = _JETTY_M
) -> dict[tuple[int, int, int], Boat]:
    """Return each boat by the rows that it gives `Network.boardings`."""
    found: dict[tuple[int, int, int], Boat] = {}
    for boat in boats:
        shores = _shores(grid, boat.point, reach_m, stages)
        costs = rounded_up(100 * (BOARDING_S + abs(point_of(shores) - boat.point) / SWIM_M_S))
        for berth in nearest_cells(grid, boat.point, afloat=True, reach_m=reach_m)[:1].tolist():
            found |= {(shore, berth, cost): boat for shore, cost in zip(shores.tolist(), costs.tolist(), strict=True)}
    return found


def harbour_near(grid: TravelGrid, point: complex, scale: int = 1) -> Harbour:
    """Return the harbour around a position, which reaches just beyond the nearest open water or fog.

    On a grid that is shrunk by a `scale`, the position is shrunk too.
    """
    for reach_m in (400, 1600, 4000):
        cells = cells_around(point, reach_m / scale)
        cells = cells[(room_of(grid.kinds[cells]) == OPEN_WATER) | (grid.kinds[cells] == FOG)]
        if (nearest_m := abs(point_of(cells) - point).min(initial=reach_m / scale)) < reach_m / scale:
            break
    row, column = divmod(int(nearest_cell(np.array(point))), GRID_SIZE)
    radius = round(float(nearest_m + _HARBOUR_M / scale) / CELL_M, 3)
    return Harbour(True, float(row), float(column), radius, 100.0 * CELL_M * scale * _BEYOND_HARBOUR_PACE)
