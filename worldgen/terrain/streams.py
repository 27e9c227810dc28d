"""Streams: short routes from the shore uphill, found by trial and error.

The game makes its tries one by one. Here 16 are judged at once from the draws to come. Only the draws up to the first
that succeeds then count as made.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    any_lane,
    first_lane,
    gather,
    lane_numbers,
    last_lane,
    load,
    splat,
    with_lane,
)
from worldgen.game.biomes import OCEAN
from worldgen.game.grid import WORLD_RADIUS_M
from worldgen.rng import FULL_TURN, between, new_words, peek_again, peek_into, restart, skip, unit_of
from worldgen.terrain.arithmetic import length
from worldgen.terrain.base_height import base_height
from worldgen.terrain.biomes import biome_index
from worldgen.terrain.carving import Discs, cell_slot
from worldgen.terrain.heights import drafts_between
from worldgen.terrain.parameters import TerrainParameters
from worldgen.terrain.regions import in_north
from worldgen.terrain.river_routes import ROUTE, Point, midpoint, moved, record_route
from worldgen.terrain.trigonometry import rounded_sine_and_cosine

_ATTEMPTS = 3000
_TRIES = 100
_MOST_DRAWS = 3 * (_TRIES + WIDTH)  # That one attempt reads.
_RADIUS_M = 20.0
_MIDDLE_M = 26.0 - 1e-9, 44.0 + 1e-9  # Here 26 m and 44 m themselves pass. No float32 lies within 1e-9 of either.
_UNJUDGED = -1
# 200 m, less 1.2 m for each try, rounded to float32 at every step.
_LENGTHS_M = np.subtract.accumulate(np.array([200] + [1.2] * (_TRIES + WIDTH), np.float32))[1:]

_MEMORY = np.dtype([("slot", np.int64), ("stale", np.bool_)], align=True)


class StreamPass(NamedTuple):
    """One pass of the search for streams.

    The game remembers the last cell whose discs it looked up, and does not refresh that memory when it adds discs. So
    while the second pass stays in the cell where the first ended, it still sees the `earlier` discs.
    """

    terrain: TerrainParameters
    discs: Discs
    earlier: Discs
    memory: Annotated[Array, _MEMORY]
    second_pass: bool


def new_memory() -> Array:
    """Return the memory of a game that has looked up no cell yet."""
    return np.array([(-1, False)], _MEMORY)


@routine
def first_success(this_pass: StreamPass, x: Floats, z: Floats, tries: int, above_m: float, below_m: float) -> int:
    """Return the first of `tries` points whose draft height lies strictly between two limits, or else `tries`."""
    terrain, memory = this_pass.terrain, this_pass.memory[0]
    base = base_height(terrain, x, z)
    biome = biome_index(terrain, x, z, base)
    slot = cell_slot(x, z)
    tried = (lane_numbers() < tries) & (length(x, z) <= WORLD_RADIUS_M)
    looked_up = tried & (biome != OCEAN)
    winner, second = tries, this_pass.second_pass
    if memory.stale:
        remembered = tried & (lane_numbers() < first_lane(looked_up & (slot != memory.slot)))
        winner = first_lane(
            drafts_between(terrain, this_pass.earlier, x, z, base, biome, remembered, second, above_m, below_m, True)
        )
        tried &= ~remembered
    fresh = drafts_between(terrain, this_pass.discs, x, z, base, biome, tried, second, above_m, below_m, True)
    winner = min(winner, first_lane(fresh), tries)
    looked_up &= lane_numbers() <= winner
    if any_lane(looked_up & (slot != memory.slot)):
        memory.slot, memory.stale = slot[last_lane(looked_up)], False
    return winner


@inline
def _find_start(this_pass: StreamPass, words: Array, drawn: int) -> tuple[bool, Point, int]:
    """Return whether a start was found, the start, and the next draw."""
    for done in range(0, _TRIES, WIDTH):
        tries, at = min(WIDTH, _TRIES - done), 2 * lane_numbers() + drawn
        x = between(-10000.0, 10000.0, unit_of(gather(words, at)))
        z = between(-10000.0, 10000.0, unit_of(gather(words, at + 1)))
        winner = first_success(this_pass, x, z, tries, 26.0, 31.0)
        drawn += 2 * min(winner + 1, tries)
        if winner < tries:
            return True, (x[winner], z[winner]), drawn
    return False, (0.0, 0.0), drawn


@inline
def _find_end(this_pass: StreamPass, words: Array, drawn: int, start: Point) -> tuple[bool, Point, int]:
    """Return whether an end was found, the end, and the next draw."""
    for done in range(0, _TRIES, WIDTH):
        tries = min(WIDTH, _TRIES - done)
        heading = rounded_sine_and_cosine(between(0.0, FULL_TURN, unit_of(load(words, drawn))), lane_numbers() < tries)
        x, z = moved(start, heading, load(_LENGTHS_M, done))
        winner = first_success(this_pass, x, z, tries, 36.0, 44.0)
        drawn += min(winner + 1, tries)
        if winner < tries:
            return True, (x[winner], z[winner]), drawn
    return False, (0.0, 0.0), drawn


@inline
def _judge_middles(this_pass: StreamPass, routes: Array, verdicts: Array) -> None:
    terrain = this_pass.terrain
    for first in range(0, len(routes), WIDTH):
        x, z, count = splat(0.0), splat(0.0), min(WIDTH, len(routes) - first)
        for lane in range(count):
            x, z = with_lane(x, lane, routes[first + lane].mid_x), with_lane(z, lane, routes[first + lane].mid_z)
        base = base_height(terrain, x, z)
        biome, wanted, second = biome_index(terrain, x, z, base), lane_numbers() < count, this_pass.second_pass
        suits = drafts_between(terrain, this_pass.discs, x, z, base, biome, wanted, second, *_MIDDLE_M, False)
        for lane in range(count):
            if verdicts[first + lane] == _UNJUDGED:
                verdicts[first + lane] = suits[lane]


@kernel
def _attempt_all(
    this_pass: StreamPass,
    rng: Array1[np.int64],
    words: Array1[np.uint32],
    routes: Annotated[Array, ROUTE],
    northern: Array1[np.bool_],
    verdicts: Array1[np.int8],
) -> None:
    restart(rng, this_pass.terrain.stream_seed)
    peek_into(rng, words)
    count = drawn = 0
    for attempt in range(_ATTEMPTS):
        if drawn > len(words) - _MOST_DRAWS:
            drawn = peek_again(rng, words, drawn)
        found, start, drawn = _find_start(this_pass, words, drawn)
        if not found:
            continue
        found, end, drawn = _find_end(this_pass, words, drawn, start)
        if not found:
            continue
        record_route(routes, count, start, end, _RADIUS_M, _RADIUS_M)
        northern[count] = in_north(splat(start[0]), splat(start[1]))[0]
        # The test of the middle takes no draw, so it can wait for 15 others, unless the memory matters to it or
        # keeps its cell. Any later attempt overwrites that: 100 tries are never all at sea.
        verdicts[count] = _UNJUDGED
        if this_pass.memory[0].stale or attempt == _ATTEMPTS - 1:
            x, z = midpoint(start, end)
            verdicts[count] = first_success(this_pass, splat(x), splat(z), 1, *_MIDDLE_M) == 0
        count += 1
    skip(rng, drawn)
    _judge_middles(this_pass, routes[:count], verdicts)


def find_streams(this_pass: StreamPass, rng: Array) -> tuple[Array, Array]:
    """Return one pass's streams as an array of `ROUTE`, and whether each starts in the Deep North."""
    routes, northern, verdicts = np.empty(_ATTEMPTS, ROUTE), np.empty(_ATTEMPTS, np.bool_), np.zeros(_ATTEMPTS, np.int8)
    _attempt_all(this_pass, rng, new_words(), routes, northern, verdicts)
    return routes[verdicts != 0], northern[verdicts != 0]
