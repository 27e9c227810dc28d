"""The order in which seeds are searched. Saved searches hold positions in it, so it must never change.

Seeds fall into 144 classes by their two base offsets modulo the grid step, and a class shares one atlas. So a search
sweeps all 2^32 integers once for each class and takes only that class's members. Each sweep begins at `start` and
goes in an odd stride, which visits every integer once. The stride depends on `start`, so that even a search that starts
at a hit of another goes its own way.
"""

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.jit import inline, kernel, uncompiled
from worldgen.game.grid import CELL_M
from worldgen.game.seeds import signed
from worldgen.rng import new_generator, restart
from worldgen.seedsearch.lands import ALIKE_M, offsets_of
from worldgen.terrain.parameters import MAX_OFFSET_M, TerrainParameters, draw_offset, parameters_of

CLASSES = CELL_M * CELL_M
SWEEP = 2**32
END = CLASSES * SWEEP


@inline
def _class(offset_x: int, offset_z: int) -> int:
    return offset_x % CELL_M * CELL_M + offset_z % CELL_M


def class_with(terrain: TerrainParameters) -> int:
    """Return the class of some offsets: 12 times the x offset's residue, plus the z offset's."""
    return uncompiled(_class)(terrain.offset_x, terrain.offset_z)


def class_of(seed: int) -> int:
    return class_with(parameters_of(seed, 2))


def class_at(start: int, position: int) -> int:
    """Return the class of the sweep that holds a position. The first is that of `start` itself."""
    return (class_of(start) + position // SWEEP) % CLASSES


def _stride(start: int) -> int:
    return (0x9E3779B9 + 2 * 0x85EBCA6B * start) % SWEEP


def seed_at(start: int, position: int) -> int:
    """Return the integer that a sweep passes at a position."""
    return signed(start + position * _stride(start))


@kernel
def _members(
    rng: Array1[np.int64],
    first_seed: int,
    stride: int,
    wanted_class: int,
    near: tuple[int, int, int],
    steps: Array1[np.int64],
    seeds: Array1[np.int64],
) -> int:
    """`near` is two offsets, and how far from those a member's may lie."""
    found = 0
    for step in range(len(steps)):
        seed = int(np.int32(first_seed + step * stride))
        restart(rng, seed)
        x, z = draw_offset(rng), draw_offset(rng)
        if _class(x, z) == wanted_class and (x - near[0]) ** 2 + (z - near[1]) ** 2 < near[2] ** 2:
            steps[found], seeds[found] = step, seed
            found += 1
    return found


def members(start: int, first: int, stop: int, like: int | None = None) -> tuple[int, Array, Array]:
    """Return the class of a stretch within one sweep, and the positions and the seeds of its members.

    With `like`, the members are only the other seeds that have that one's land.
    """
    near = (0, 0, 2 * MAX_OFFSET_M) if like is None else (*offsets_of(like), ALIKE_M)
    seed_class = class_at(start, first)
    steps, seeds = np.empty((2, stop - first), np.int64)
    found = _members(new_generator(), seed_at(start, first), _stride(start), seed_class, near, steps, seeds)
    others = seeds[:found] != like
    return seed_class, first + steps[:found][others], seeds[:found][others]
