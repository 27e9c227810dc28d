"""Carving: rivers and streams are chains of discs, and each disc presses the ground down towards a bed.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

import functools
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Ints,
    Mask,
    any_lane,
    ceil,
    f32,
    floor,
    gather,
    lane_numbers,
    largest,
    load,
    narrow,
    set_lanes,
    splat,
    sqrt,
    store,
    truncate,
    where,
    widen,
    with_lane,
)
from worldgen.terrain.arithmetic import higher, mix, ramp

_DISC_CELL_M = 64.0
CELL_REACH = 176  # No disc lies 11 km from the centre, so cells -176 ... 175 hold them all.
CELLS_PER_SIDE = 2 * CELL_REACH
NO_RUN = -1
_START, _STOP, _NEXT = range(3)  # The columns of `Discs.runs`.

_MOST_CELLS_REACHED = 2  # Radii go up to 100 m.
# From this width up all beds are alike. A mean of radii above the second value cannot round to below the first.
_WIDE_M = 60.0
_SURELY_WIDE_M = 60.05


class Discs(NamedTuple):
    """All discs in the game's order, and the ones that each 64 m cell holds.

    A cell's discs are consecutive along a river, so they are kept as linked runs of (start, stop, next run).
    """

    x: Array  # These three have spare elements at the end, so that lanes can be loaded from any disc.
    z: Array
    radius: Array
    first_run: Array  # By `cell_slot`: the cell's first row in `runs`, or `NO_RUN`.
    runs: Array


@inline
def _cell(coordinate: Floats) -> Ints:
    return truncate(floor(f32((coordinate + _DISC_CELL_M / 2) / _DISC_CELL_M)))


@inline
def _slot(i: Ints, j: Ints) -> Ints:
    return (i + CELL_REACH) * CELLS_PER_SIDE + (j + CELL_REACH)


@inline
def cell_slot(x: Floats, z: Floats) -> Ints:
    """Return the position in `Discs.first_run` of the cell that holds a point of the world."""
    return _slot(_cell(x), _cell(z))


@inline
def _touched_cells(centre: Floats, radius: Floats) -> tuple[Ints, Ints]:
    """Return the first and the last cell, along one axis, in which the game enters a disc."""
    reach = truncate(ceil(radius / _DISC_CELL_M))
    first, last = _cell(centre) - reach, _cell(centre) + reach
    for _ in range(_MOST_CELLS_REACHED):
        first += where(abs(f32(centre - _DISC_CELL_M * widen(first))) < f32(radius + _DISC_CELL_M / 2), 0, 1)
        last -= where(abs(f32(centre - _DISC_CELL_M * widen(last))) < f32(radius + _DISC_CELL_M / 2), 0, 1)
    return first, last


@inline
def _append_run(discs: Discs, last_run: Array, slot: int, start: int, stop: int, used: int) -> int:
    runs, last = discs.runs, last_run[slot]
    if last != NO_RUN and runs[last, _STOP] == start:
        runs[last, _STOP] = stop
        return used
    if last == NO_RUN:
        discs.first_run[slot] = used
    else:
        runs[last, _NEXT] = used
    runs[used, _START], runs[used, _STOP], runs[used, _NEXT] = start, stop, NO_RUN
    last_run[slot] = used
    return used + 1


@kernel
def _link_runs(discs: Discs, count: int, first_slots: Array, last_slots: Array, last_run: Array) -> int:
    for start in range(0, count, WIDTH):
        first_i, last_i = _touched_cells(load(discs.x, start), load(discs.radius, start))
        first_j, last_j = _touched_cells(load(discs.z, start), load(discs.radius, start))
        store(first_slots, start, _slot(first_i, first_j))
        store(last_slots, start, _slot(last_i, last_j))
    start = used = 0
    for stop in range(1, count + 1):
        first, last = first_slots[start], last_slots[start]
        if stop < count and first_slots[stop] == first and last_slots[stop] == last:
            continue  # Neighbouring discs mostly touch the same cells, and are entered together.
        for row_start in range(first, last + 1, CELLS_PER_SIDE):
            for slot in range(row_start, row_start + (last - first) % CELLS_PER_SIDE + 1):
                used = _append_run(discs, last_run, slot, start, stop, used)
        start = stop
    return used


def index_discs(rows: Array) -> Discs:
    """Sort discs, given as float32 rows of x, z and radius, into their cells."""
    columns = np.zeros((3, len(rows) + WIDTH), np.float32)
    columns[:, : len(rows)] = rows.T
    x, z, radius = columns
    first_run, last_run = np.full((2, CELLS_PER_SIDE**2), NO_RUN, np.int32)
    room = np.empty((len(rows) * (2 * _MOST_CELLS_REACHED + 1) ** 2, 3), np.int32)  # Unwritten pages take no memory.
    discs = Discs(x=x, z=z, radius=radius, first_run=first_run, runs=room)
    first_slots, last_slots = np.empty((2, len(rows) + WIDTH), np.int32)
    return discs._replace(runs=room[: _link_runs(discs, len(rows), first_slots, last_slots, last_run)].copy())


@functools.cache
def no_discs() -> Discs:
    """Return the discs of a world without rivers."""
    return index_discs(np.empty((0, 3), np.float32))


@inline
def _is_near(discs: Discs, first: int, stop: int, x: float, z: float) -> bool:
    """Return whether any of up to 16 discs may cover a point. In float32 this is much quicker than `_reach`."""
    dx, dz = narrow(load(discs.x, first)) - x, narrow(load(discs.z, first)) - z
    reach = narrow(load(discs.radius, first)) + 0.01
    return any_lane((dx * dx + dz * dz < reach * reach) & (lane_numbers() < stop - first))


@inline
def _reach(discs: Discs, first: int, stop: int, x: float, z: float) -> tuple[Mask, Floats, Floats]:
    """Return which of up to 16 discs cover a point, their squared distances, and their radii."""
    dx, dz, radius = f32(load(discs.x, first) - x), f32(load(discs.z, first) - z), load(discs.radius, first)
    squared = f32(dx * dx + dz * dz)
    return (squared < f32(radius * radius)) & (lane_numbers() < stop - first), squared, radius


@inline
def _weights(squared: Floats, radius: Floats) -> Floats:
    return f32(1.0 - widen(sqrt(narrow(squared))) / radius)  # A float32 root equals a float64 one, rounded.


@inline
def _weight(discs: Discs, run: int, x: float, z: float) -> tuple[float, bool]:
    """Return the strongest weight of a cell's discs at a point, or give up on meeting one that is not wide."""
    strongest = splat(0.0)
    while run != NO_RUN:
        start, stop, run = discs.runs[run, _START], discs.runs[run, _STOP], discs.runs[run, _NEXT]
        for first in range(start, stop, WIDTH):
            if _is_near(discs, first, stop, x, z):
                covering, squared, radius = _reach(discs, first, stop, x, z)
                if any_lane(covering & (radius < _SURELY_WIDE_M)):
                    return 0.0, False
                strongest = higher(where(covering, _weights(squared, radius), 0.0), strongest)
    return largest(strongest), True


@inline
def _weight_and_width(discs: Discs, run: int, x: float, z: float) -> tuple[float, float]:
    """Return the strongest weight of a cell's discs at a point, and their weighted mean radius."""
    strongest, all_wide = _weight(discs, run, x, z)
    if all_wide:
        return strongest, _WIDE_M
    width_sum = weight_sum = 0.0
    while run != NO_RUN:
        start, stop, run = discs.runs[run, _START], discs.runs[run, _STOP], discs.runs[run, _NEXT]
        for first in range(start, stop, WIDTH):
            if _is_near(discs, first, stop, x, z):
                covering, squared, radius = _reach(discs, first, stop, x, z)
                weights = narrow(_weights(squared, radius))
                for lane in set_lanes(covering):  # The sums round at each step, so the order matters.
                    weight = widen(weights[lane])
                    strongest = higher(weight, strongest)
                    width_sum = f32(width_sum + discs.radius[first + lane] * weight)
                    weight_sum = f32(weight_sum + weight)
    return strongest, f32(width_sum / weight_sum) if weight_sum > 0.0 else 0.0


@routine
def carve(discs: Discs, x: Floats, z: Floats, shape: Floats, wanted: Mask) -> Floats:
    """Return the shape with rivers and streams cut in, in the wanted lanes, which must lie in the world."""
    wanted &= shape > f32(0.12)  # Lower ground lies under every bed.
    if not any_lane(wanted):
        return shape
    first_run = gather(discs.first_run, where(wanted, cell_slot(x, z), 0))
    weight, width = splat(0.0), splat(0.0)
    for lane in set_lanes(wanted & (first_run != NO_RUN)):
        lane_weight, lane_width = _weight_and_width(discs, first_run[lane], x[lane], z[lane])
        weight, width = with_lane(weight, lane, lane_weight), with_lane(width, lane, lane_width)
    if not any_lane(weight > 0.0):
        return shape
    breadth = f32(ramp(20.0, _WIDE_M, width))
    bed = f32(mix(f32(0.14), f32(0.12), breadth))
    middle = f32(mix(f32(0.139), f32(0.128), breadth))
    shape = where(shape > bed, f32(mix(shape, bed, weight)), shape)
    return where(shape > middle, f32(mix(shape, middle, f32(ramp(f32(0.85), 1.0, weight)))), shape)
