"""Calling a kernel."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, strategies as st
from hypothesis.extra import numpy as arrays
from trial_kernels import ROW, Inner, Outer, copy, count_steps, echo, wait_for_answer

from worldgen.base.arrays import Array, Array1, Array2, ReadOnly, read_only
from worldgen.compiled.signatures import Signature

INTS = st.integers(-(2**63), 2**63 - 1)


@given(INTS, st.booleans(), st.floats(allow_nan=False), INTS)
def test_numbers_come_back_as_they_went(whole, flag, real, other):
    value = Outer(whole, Inner(flag, (real, other)))
    assert repr(echo(value)) == repr(value)


@given(arrays.arrays(np.uint16, arrays.array_shapes(min_dims=3, max_dims=3, min_side=0)), st.integers(0, 3))
def test_arrays_of_any_shape_arrive(grid, count):
    rows, out = np.zeros(count, ROW), np.empty((len(grid), grid.shape[1] * grid.shape[2]))
    rows["flag"], rows["pair"], rows["count"] = True, (1, 20), np.arange(count)
    assert copy(read_only(grid), rows, out) == (grid.size, count > 0)
    assert (out.ravel().tolist(), rows["count"].tolist()) == (grid.ravel().tolist(), list(range(21, 21 + count)))


@pytest.mark.parametrize(
    "out",
    [
        np.zeros((2, 4), np.float32),
        np.zeros((2, 4), ">f8"),
        np.zeros(8),
        np.zeros((2, 4), order="F"),
        np.zeros((2, 8))[:, ::2],
        np.zeros(65, np.uint8)[1:].view(np.float64).reshape(2, 4),
        read_only(np.zeros((2, 4))),
        [[0.0] * 4] * 2,
        None,
    ],
)
def test_any_other_array_is_refused(out):
    with pytest.raises(TypeError, match=r"trial_kernels\.copy: expected a writable 2-dimensional"):
        copy(np.ones((2, 2, 2), np.uint16), np.zeros(1, ROW), out)


def test_other_records_are_refused():
    with pytest.raises(TypeError, match="pair"):
        copy(np.ones((1, 1, 1), np.uint16), np.zeros(1, [("count", "i8"), ("rest", "V16")]), np.zeros((1, 1)))


SOUND = Outer(1, Inner(True, (1.0, 1)))


@pytest.mark.parametrize(
    "arguments",
    [(), (SOUND, 1), (tuple(SOUND),), *((SOUND._replace(whole=whole),) for whole in (1.5, 2**63, None, "1"))],
)
def test_other_arguments_are_refused(arguments):
    with pytest.raises(TypeError, match="wrong arguments"):
        echo(*arguments)


def test_an_exception_in_a_kernel_is_not_passed_over():
    assert count_steps(3) == 4
    with pytest.raises(RuntimeError, match="count_steps"):
        count_steps(0)


def test_python_runs_while_a_kernel_does():
    flags = np.zeros(2, np.int64)
    with ThreadPoolExecutor(1) as pool:
        answered = pool.submit(wait_for_answer, flags, np.zeros(2, np.int64))
        while not flags[0] and not answered.done():
            pass
        flags[1] = 1
    assert answered.result()


def signature_for(annotation):
    def function(value: annotation) -> None: ...

    return Signature(function)


def test_other_types_give_another_entry():
    pairs = NamedTuple("Pair", [("x", int), ("z", int)]), NamedTuple("Pair", [("z", int), ("x", int)])
    kinds = int, float, Array1[np.int32], Array2[np.int32], Array1[np.int64], ReadOnly[Array1[np.int64]], *pairs
    assert len({signature_for(kind).symbol for kind in kinds}) == len(kinds)


@pytest.mark.parametrize("annotation", [Array, str, list[int]])
def test_a_vague_declaration_is_refused(annotation):
    with pytest.raises(TypeError, match="cannot take"):
        _ = signature_for(annotation).types
