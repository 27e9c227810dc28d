"""Numbering the groups of things that touch, and the regions of a grid."""

import numpy as np

from worldgen.base.arrays import Array, Array1
from worldgen.compiled.groups import connect, root_of
from worldgen.compiled.jit import kernel


@kernel
def _number_groups(
    ones: Array1[np.int32], others: Array1[np.int32], parents: Array1[np.int32], numbers: Array1[np.int32]
) -> None:
    for pair in range(len(ones)):
        connect(parents, ones[pair], others[pair])
    count = 0
    for member in range(len(parents)):
        if parents[member] == member:
            count += 1
            numbers[member] = count
        else:
            numbers[member] = numbers[root_of(parents, member)]


def group_numbers(count: int, ones: Array, others: Array) -> Array:
    """Return each thing's group, given the pairs that touch. Groups count from 1, ordered by their first members."""
    numbers = np.empty(count, np.int32)
    _number_groups(ones.astype(np.int32), others.astype(np.int32), np.arange(count, dtype=np.int32), numbers)
    return numbers


def region_numbers(mask: Array, *, across_corners: bool = False) -> Array:
    """Return the region of each cell of a grid that is set, and 0 for the others. Regions count as groups do."""
    width = mask.shape[1] + 1  # With a clear column, no run of cells goes on into the next row.
    changes = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (0, 1))).ravel(), prepend=False))
    starts, stops = changes[::2], changes[1::2]
    # The runs of the row before that each run touches.
    first = np.searchsorted(stops, starts - width - across_corners, side="right")
    counts = np.searchsorted(starts, stops - width + across_corners) - first
    runs = np.repeat(np.arange(len(starts)), counts)
    touched = np.arange(len(runs)) + (first + counts - counts.cumsum())[runs]
    numbers = np.zeros(len(changes) + 1, np.int32)
    numbers[1::2] = group_numbers(len(starts), runs, touched)
    lengths = np.diff(changes, prepend=0, append=len(mask) * width)
    return np.repeat(numbers, lengths).reshape(-1, width)[:, :-1]
