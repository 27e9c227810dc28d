"""Kernels that show what arrives. The compiler's processes import them by this module's name."""

from typing import Annotated, NamedTuple

import numpy as np

from worldgen.base.arrays import Array, Array1, Array2, Array3, ReadOnly, record_type
from worldgen.compiled.jit import kernel

ROW = record_type(flag=bool, pair=(np.float32, 2), count=np.int64)


class Inner(NamedTuple):
    flag: bool
    pair: tuple[float, int]


class Outer(NamedTuple):
    whole: int
    inner: Inner


@kernel
def echo(value: Outer) -> Outer:
    return value


@kernel
def copy(grid: ReadOnly[Array3[np.uint16]], rows: Annotated[Array, ROW], out: Array2[np.float64]) -> tuple[int, bool]:
    for i in range(grid.shape[0]):
        for j in range(grid.shape[1]):
            for k in range(grid.shape[2]):
                out[i, j * grid.shape[2] + k] = grid[i, j, k]
    for row in rows:
        row.count += row.flag + int(row.pair[1])
    return grid.size, len(rows) > 0


@kernel
def count_steps(step: int) -> int:
    return len(range(0, 10, step))


@kernel
def wait_for_answer(flags: Array1[np.int64], scratch: Array1[np.int64]) -> bool:
    """Set the first flag, and wait a while for the second. The writes between keep LLVM from reading it only once."""
    for turn in range(2**33):
        scratch[turn & 1] = turn
        flags[0] = 1
        if flags[1]:
            return True
    return False
