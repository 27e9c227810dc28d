"""Carving: rivers and streams are chains of discs, and each disc presses the ground down towards a bed.

Source: the game's `WorldGenerator`, as ported in SeedLab.
"""

import functools
import math
from typing import NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2
from worldgen.compiled.jit import inline, kernel, routine
from worldgen.compiled.lanes import (
    WIDTH,
    Floats,
    Ints,
    Mask,
    Singles,
    any_lane,
    ceil,
    f32,
    first_lane,
    floor,
    gather,
    lane_count,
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
)
from worldgen.terrain.arithmetic import higher, mix, ramp

_DISC_CELL_M = 64.0
CELL_REACH = 176  # No disc lies 11 km from the centre, so cells -176 ... 175 hold them all.
CELLS_PER_SIDE = 2 * CELL_REACH
NO_RUN = -1
_START, _STOP, _NEXT = range(3)  # The columns of `Discs.runs`.

_FIRST_I, _LAST_I, _FIRST_J, _LAST_J = range(4)  # The cells that a disc touches.
_MAX_CELLS_REACHED = 2  # Radii go up to 100 m.
# From this width up all beds are alike. A mean of radii above the second value cannot round to below the first.
_WIDE_M = 60.0
_SURELY_WIDE_M = 60.05
_FEW_POINTS = 3  # Of one cell. For so few, 16 discs at a time are quicker than 16 points.
LOWEST_BED = float(np.float32(0.12))  # No water changes a shape below this.


class Discs(NamedTuple):
    """All discs in the game's order, and the ones that each 64 m cell holds.

    A cell's discs are consecutive along a river, so they are kept as linked runs of (start, stop, next run).
    """

    x: Array1[np.float32]  # These three have spare elements at the end, so that lanes can be loaded from any disc.
    z: Array1[np.float32]
    radius: Array1[np.float32]
    first_run: Array1[np.int32]  # By `cell_slot`: the cell's first row in `runs`, or `NO_RUN`.
    runs: Array2[np.int32]


@inline
def disc_cell(coordinate: Floats) -> Ints:
    """Return the number, along either axis, of the 64 m cell that holds a coordinate."""
    return truncate(floor(f32((coordinate + _DISC_CELL_M / 2) / _DISC_CELL_M)))


@inline
def _slot(i: Ints, j: Ints) -> Ints:
    return (i + CELL_REACH) * CELLS_PER_SIDE + (j + CELL_REACH)


@inline
def cell_slot(x: Floats, z: Floats) -> Ints:
    """Return the position in `Discs.first_run` of the cell that holds a point of the world."""
    return _slot(disc_cell(x), disc_cell(z))


@inline
def first_run_at(discs: Discs, x: float, z: float) -> int:
    """Return the first run of the cell that holds one point of the world, or `NO_RUN`."""
    return discs.first_run[cell_slot(x, z)]  # type: ignore[return-value]


@inline
def _touched_cells(centre: Floats, radius: Floats) -> tuple[Ints, Ints]:
    """Return the first and the last cell, along one axis, in which the game enters a disc."""
    reach = truncate(ceil(radius / _DISC_CELL_M))
    first, last = disc_cell(centre) - reach, disc_cell(centre) + reach
    for _ in range(_MAX_CELLS_REACHED):
        first += where(abs(f32(centre - _DISC_CELL_M * widen(first))) < f32(radius + _DISC_CELL_M / 2), 0, 1)
        last -= where(abs(f32(centre - _DISC_CELL_M * widen(last))) < f32(radius + _DISC_CELL_M / 2), 0, 1)
    return first, last


@inline
def _append_run(discs: Discs, last_run: Array, slot: int, start: int, stop: int, used: int) -> int:
    runs, last = discs.runs, last_run[slot]
    if last == NO_RUN:  # The cell may hold discs that were entered on an earlier occasion.
        last = discs.first_run[slot]
        while last != NO_RUN and runs[last, _NEXT] != NO_RUN:
            last = runs[last, _NEXT]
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


@inline
def _enter(discs: Discs, last_run: Array, cells: Array, start: int, stop: int, used: int) -> int:
    """Enter a range of discs that all touch the same cells."""
    for i in range(cells[_FIRST_I, start], cells[_LAST_I, start] + 1):
        for j in range(cells[_FIRST_J, start], cells[_LAST_J, start] + 1):
            used = _append_run(discs, last_run, _slot(i, j), start, stop, used)
    return used


@kernel
def _link_runs(
    discs: Discs, new: tuple[int, int], used: int, cells: Array2[np.int32], last_run: Array1[np.int32]
) -> int:
    """Enter a range of discs behind `used` runs. `cells` is room for the first and the last cells of each."""
    start, count = new
    for first in range(start, count, WIDTH):
        radius = load(discs.radius, first)
        for line, cell in enumerate(
            _touched_cells(load(discs.x, first), radius) + _touched_cells(load(discs.z, first), radius)
        ):
            store(cells[line], first, cell)
    for first in range(start + 1, count, WIDTH):
        differs = splat(False)  # Neighbouring discs mostly touch the same cells, and are entered together.
        for line in range(len(cells)):
            differs |= load(cells[line], first) != load(cells[line], first - 1)
        for lane in set_lanes(differs & (lane_numbers() < count - first)):
            used, start = _enter(discs, last_run, cells, start, first + lane, used), first + lane
    return _enter(discs, last_run, cells, start, count, used) if start < count else used


def index_discs(rows: Array, earlier: Discs | None = None) -> Discs:
    """Sort discs, given as float32 rows of x, z and radius, into their cells, behind a copy of some earlier ones."""
    earlier = earlier or no_discs()
    known, used = len(earlier.x) - WIDTH, len(earlier.runs)
    x, z, radius = (
        np.concatenate([before[:known], added, before[known:]])
        for before, added in zip((earlier.x, earlier.z, earlier.radius), rows.T, strict=True)
    )
    most_across = 2 * math.ceil(rows[:, 2].max(initial=0) / _DISC_CELL_M) + 1
    runs = np.empty((used + len(rows) * most_across**2, 3), np.int32)  # Unwritten pages are free.
    runs[:used] = earlier.runs
    discs = Discs(x=x, z=z, radius=radius, first_run=earlier.first_run.copy(), runs=runs)
    cells, last_run = np.empty((4, len(x)), np.int32), np.full_like(discs.first_run, NO_RUN)
    return discs._replace(runs=runs[: _link_runs(discs, (known, known + len(rows)), used, cells, last_run)].copy())


def rows_of(discs: Discs) -> Array:
    """Return all discs in their order, as rows of x, z and radius."""
    return np.column_stack([discs.x, discs.z, discs.radius])[:-WIDTH]


@functools.cache
def no_discs() -> Discs:
    """Return the discs of a world without rivers."""
    spare, first_run = np.zeros(WIDTH, np.float32), np.full(CELLS_PER_SIDE**2, NO_RUN, np.int32)
    return Discs(x=spare, z=spare, radius=spare, first_run=first_run, runs=np.empty((0, 3), np.int32))


class RiverInfluence(NamedTuple):
    """What the discs come to at a point."""

    weight: Floats  # The strongest: 1 at a disc's centre, and 0 outside all.
    width_m: Floats  # Their weighted mean radius.


@inline
def _may_cover(dx: Singles, dz: Singles, radius: Singles) -> Mask:
    """In float32 this is much quicker than `_covers`."""
    reach = radius + np.float32(0.01)
    return dx * dx + dz * dz < reach * reach


@inline
def _covers(dx: Floats, dz: Floats, radius: Floats) -> tuple[Mask, Floats]:
    """Return whether a disc covers a point, and their squared distance."""
    squared = f32(dx * dx + dz * dz)
    return squared < f32(radius * radius), squared


@inline
def _is_near(discs: Discs, first: int, stop: int, x: float, z: float) -> bool:
    """Return whether any of up to 16 discs may cover a point."""
    dx, dz = narrow(load(discs.x, first)) - x, narrow(load(discs.z, first)) - z
    return any_lane(_may_cover(dx, dz, narrow(load(discs.radius, first))) & (lane_numbers() < stop - first))


@inline
def _reach(discs: Discs, first: int, stop: int, x: float, z: float) -> tuple[Mask, Floats, Floats]:
    """Return which of up to 16 discs cover a point, their squared distances, and their radii."""
    radius = load(discs.radius, first)
    covering, squared = _covers(f32(load(discs.x, first) - x), f32(load(discs.z, first) - z), radius)
    return covering & (lane_numbers() < stop - first), squared, radius


@inline
def _with_disc(width_sum: Singles, weight_sum: Singles, radius: float, weight: Singles) -> tuple[Singles, Singles]:
    """Add a disc to the two sums of the mean radius. They round at each step, so the order of discs matters."""
    return narrow(widen(width_sum) + radius * widen(weight)), weight_sum + weight


@inline
def _mean_width_m(width_sum: Singles, weight_sum: Singles) -> Floats:
    return where(weight_sum > 0.0, f32(widen(width_sum) / widen(weight_sum)), 0.0)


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


@routine
def _water_at_point(discs: Discs, run: int, x: float, z: float) -> RiverInfluence:
    """Return the water of a cell's discs at one point, taking 16 discs at a time."""
    strongest, all_wide = _weight(discs, run, x, z)
    if all_wide:
        return RiverInfluence(strongest, _WIDE_M)
    width_sum = weight_sum = np.float32(0.0)
    while run != NO_RUN:
        start, stop, run = discs.runs[run, _START], discs.runs[run, _STOP], discs.runs[run, _NEXT]
        for first in range(start, stop, WIDTH):
            if _is_near(discs, first, stop, x, z):
                covering, squared, radius = _reach(discs, first, stop, x, z)
                weights = narrow(_weights(squared, radius))
                for lane in set_lanes(covering):
                    strongest = higher(widen(weights[lane]), strongest)
                    width_sum, weight_sum = _with_disc(width_sum, weight_sum, discs.radius[first + lane], weights[lane])
    return RiverInfluence(strongest, _mean_width_m(width_sum, weight_sum))


@routine
def _water_in_cell(discs: Discs, run: int, x: Singles, z: Singles) -> RiverInfluence:
    """Return the water at 16 points of one cell, taking one disc at a time."""
    strongest = width_sum = weight_sum = narrow(splat(0.0))
    while run != NO_RUN:
        start, stop, run = discs.runs[run, _START], discs.runs[run, _STOP], discs.runs[run, _NEXT]
        for disc in range(start, stop):
            dx, dz, radius = discs.x[disc] - x, discs.z[disc] - z, discs.radius[disc]
            if any_lane(_may_cover(dx, dz, radius)):
                covering, squared = _covers(widen(dx), widen(dz), widen(radius))
                weight = where(covering, narrow(_weights(squared, widen(radius))), 0.0)  # Adding 0 changes no sum.
                strongest = higher(weight, strongest)
                width_sum, weight_sum = _with_disc(width_sum, weight_sum, radius, weight)
    return RiverInfluence(widen(strongest), _mean_width_m(width_sum, weight_sum))


@routine
def water_at(discs: Discs, x: Floats, z: Floats, wanted: Mask) -> RiverInfluence:
    """Return the water in the wanted lanes, which must lie in the world."""
    first_run = gather(discs.first_run, where(wanted, cell_slot(x, z), 0))
    weight, width_m = splat(0.0), splat(0.0)
    wanted &= first_run != NO_RUN
    while any_lane(wanted):
        lane = first_lane(wanted)
        now = wanted & (first_run == first_run[lane])
        if lane_count(now) > _FEW_POINTS:
            water = _water_in_cell(
                discs, first_run[lane], narrow(where(now, x, x[lane])), narrow(where(now, z, z[lane]))
            )
            weight, width_m = where(now, water.weight, weight), where(now, water.width_m, width_m)
        else:
            now = lane_numbers() == lane
            point = _water_at_point(discs, first_run[lane], x[lane], z[lane])
            weight, width_m = where(now, point.weight, weight), where(now, point.width_m, width_m)
        wanted &= ~now
    return RiverInfluence(weight, width_m)


@inline
def carved(shape: Floats, water: RiverInfluence) -> Floats:
    """Return the shape with rivers and streams cut in."""
    if not any_lane(water.weight > 0.0):
        return shape
    breadth = f32(ramp(20.0, _WIDE_M, water.width_m))
    bed = f32(mix(f32(0.14), LOWEST_BED, breadth))
    middle = f32(mix(f32(0.139), f32(0.128), breadth))
    shape = where(shape > bed, f32(mix(shape, bed, water.weight)), shape)
    return where(shape > middle, f32(mix(shape, middle, f32(ramp(f32(0.85), 1.0, water.weight)))), shape)
