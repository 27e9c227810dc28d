"""The game's attempts to place one location type: a zone, then up to six points in it.

Attempts run ahead as if every relief failed, which most do. When a candidate passes, it is placed, the later
candidates are dropped, and the attempts go on from its last draw.

Source: the game's location placement, as described in SeedLab and ported in ValHelp and valheim-wiki.
"""

import math

import numpy as np

from worldgen.compiled.jit import inline, kernel
from worldgen.compiled.lanes import WIDTH, prefetch
from worldgen.game.coordinates import AXIS_M
from worldgen.game.grid import GRID_SIZE, ZONE_M
from worldgen.game.zones import ZONE_REACH, zones_of
from worldgen.locations.kin import Kin, add_kin, has_kin_closer
from worldgen.locations.points import DRAWS_FORESEEN, foresee, lane_at
from worldgen.locations.records import PlacingState, TypeTask
from worldgen.locations.relief import NONE_PASSES, RELIEF_DRAWS, Candidates, first_to_pass, forget_scores
from worldgen.locations.zone_kinds import is_of_kind
from worldgen.rng import peek_again, peek_into, peeked_int, restart
from worldgen.variants.cells import cell_index

_POINTS = 6
_MOST_TOGETHER = 32
MOST_CANDIDATES = _MOST_TOGETHER + _POINTS
_MOST_DRAWS = 2 + (_POINTS - 1) * (2 + RELIEF_DRAWS) + DRAWS_FORESEEN  # That one attempt reads.
_CELL_ZONES = zones_of(AXIS_M)


@inline
def _prefetch_cell(state: PlacingState, task: TypeTask, drawn: int) -> None:
    """Fetch the cell that an attempt at some draw would read. The lists are larger than the processor's caches."""
    if not (task.rules[0].from_centre or task.rules[0].draws_list):
        prefetch(task.cells, peeked_int(state.words, drawn, 0, len(task.cells))[0])


@inline
def _draw_zone(state: PlacingState, task: TypeTask, attempt: int, drawn: int) -> tuple[int, int, int]:
    """Return a zone's column and row, and the next draw."""
    rule, words, chosen = task.rules[0], state.words, 0
    if rule.from_centre:
        reach = int((rule.distance_m[0] + attempt) // ZONE_M)
        i, drawn = peeked_int(words, drawn, -reach, reach)
        j, drawn = peeked_int(words, drawn, -reach, reach)
        return i, j, drawn
    if rule.draws_list:
        chosen, drawn = peeked_int(words, drawn, 0, len(task.list_starts) - 1)
    position, drawn = peeked_int(words, drawn, task.list_starts[chosen], task.list_starts[chosen + 1])
    _prefetch_cell(state, task, drawn)  # The next attempt's, if this zone will not do.
    cell = np.uint32(task.cells[position])
    return _CELL_ZONES[cell & GRID_SIZE - 1], _CELL_ZONES[cell // GRID_SIZE], drawn


@inline
def _is_allowed(
    state: PlacingState, task: TypeTask, kin: tuple[Kin, Kin], x: float, y: float, z: float, mask: float
) -> bool:
    """Make the tests that the game makes after the relief. They take no draws, and are quicker."""
    rule, (apart, near) = task.rules[0], kin
    return (
        rule.mask[0] < mask < rule.mask[1]
        and (len(task.allowed) == 0 or task.allowed[state.sector_grid[cell_index(z), cell_index(x)]])
        and not (rule.apart_m > 0 and has_kin_closer(apart, x, y, z, rule.apart_m))
        and not (rule.near_m > 0 and not has_kin_closer(near, x, y, z, rule.near_m))
    )


@inline
def _try_zone(
    state: PlacingState,
    task: TypeTask,
    kin: tuple[Kin, Kin],
    candidates: Candidates,
    waiting: int,
    attempt: int,
    zone: tuple[int, int],
    drawn: int,
) -> tuple[int, int]:
    """Put a zone's candidates behind those that are waiting. Return their new number, and the next draw."""
    i, j = zone
    for passing in range(_POINTS + 1):  # The next attempt begins after one of these numbers of reliefs.
        _prefetch_cell(state, task, drawn + 2 * _POINTS + passing * RELIEF_DRAWS)
    points = foresee(state, task, i, j, drawn)
    for _ in range(_POINTS):
        if lane_at(points, drawn) >= WIDTH:
            points = foresee(state, task, i, j, drawn)
        lane = lane_at(points, drawn)
        drawn += 2
        if points.passes[lane]:
            x, y, z = points.x[lane], points.y[lane], points.z[lane]
            if _is_allowed(state, task, kin, x, y, z, points.mask[lane]):
                new = candidates.points[waiting]
                new.attempt, new.drawn, new.i, new.j, new.x, new.y, new.z = attempt, drawn, i, j, x, y, z
                waiting += 1
            drawn += RELIEF_DRAWS
    return waiting, drawn


@inline
def _place(state: PlacingState, task: TypeTask, kin: tuple[Kin, Kin], point: np.recarray, count: int) -> None:
    new = state.placed[count]
    new.type, new.x, new.y, new.z = task.rules[0].order, point.x, point.y, point.z
    state.occupied[point.j + ZONE_REACH, point.i + ZONE_REACH] = True
    for each in kin:
        add_kin(each, point.x, point.y, point.z)


@kernel
def place_type(state: PlacingState, task: TypeTask, kin: tuple[Kin, Kin], candidates: Candidates, count: int) -> int:
    """Place one type after `count` earlier locations. Return the new count, which can fall short.

    `kin` are those that it is kept apart from, and those that it is kept near.
    """
    rule, first, last_start = task.rules[0], count, len(state.words) - _MOST_DRAWS
    restart(state.rng, state.seed + rule.prefab_hash)
    peek_into(state.rng, state.words)
    forget_scores(candidates)
    attempt = drawn = failed = 0
    while count < first + rule.quantity and attempt < rule.attempts:
        if drawn > last_start:
            drawn = peek_again(state.rng, state.words, drawn)
        # What runs ahead of a success is wasted. So the more seldom a type succeeds, the further it runs ahead.
        together, waiting = min(1 + failed // (2 * (count - first + 1)), _MOST_TOGETHER), 0
        while waiting < together and attempt < rule.attempts and drawn <= last_start:
            i, j, drawn = _draw_zone(state, task, attempt, drawn)
            if rule.from_centre and math.hypot(i * ZONE_M, j * ZONE_M) >= 10000:
                continue  # The game draws again, within the same attempt.
            row, column = j + ZONE_REACH, i + ZONE_REACH
            if not state.occupied[row, column] and is_of_kind(state, row, column, rule.zone_kind):
                waiting, drawn = _try_zone(state, task, kin, candidates, waiting, attempt, (i, j), drawn)
            attempt += 1
        winner = first_to_pass(state, task, candidates, waiting, together)
        failed += waiting if winner == NONE_PASSES else winner
        if winner != NONE_PASSES:
            point = candidates.points[winner]
            _place(state, task, kin, point, count)
            count, attempt, drawn = count + 1, point.attempt + 1, point.drawn + RELIEF_DRAWS
    return count
