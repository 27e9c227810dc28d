"""Each operation on lanes gives, lane by lane, the bits that numpy gives."""

import operator

import numba
import numpy as np
import pytest

from worldgen.compiled import lanes
from worldgen.compiled.lanes import WIDTH, load, narrow, store, where, widen

COUNT = 64 * WIDTH
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
ORDERINGS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq]
BITWISE = [operator.and_, operator.or_, operator.xor]
IN_PLACE = [operator.iadd, operator.isub, operator.imul, operator.itruediv]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # numpy's, about the infinities that we feed it.


def floats(seed):
    """Numbers of every size, with ties, zeros of both signs, infinities and NaN among them."""
    random = np.random.default_rng(seed)
    values = random.normal(size=COUNT) * 10.0 ** random.integers(-45, 45, COUNT)
    values[::3] = random.normal(size=len(values[::3])) * 100
    values[::4] = random.choice([0.0, -0.0, 1.0, -2.5, 1 + 2.0**-24, np.inf, -np.inf, np.nan], COUNT // 4)
    return values


def ints(seed):
    random = np.random.default_rng(seed)
    values = random.integers(-(2**31), 2**31, COUNT, np.int32)
    values[::4] = random.choice([0, 1, -1, 2**31 - 1, -(2**31)], COUNT // 4)
    return values


def masks():
    """Rows of 16 booleans: none, all, each alone, and random ones."""
    random = np.random.default_rng(0).random((100, WIDTH)) < 0.3
    return np.vstack([np.zeros(WIDTH), np.ones(WIDTH), np.eye(WIDTH), random]).astype(np.uint8)


def on_lanes(formula, dtype, first, second=None):
    """Apply a formula of two lanes to whole arrays."""
    compiled = numba.njit(formula)

    @numba.njit
    def run(first, second, out):
        for start in range(0, len(out), WIDTH):
            store(out, start, compiled(load(first, start), load(second, start)))

    out = np.empty(len(first), dtype)
    run(first, first if second is None else second, out)
    return out


def assert_same_bits(ours, expected):
    """Which NaN an operation gives is left open by IEEE 754, so all count as one."""
    assert ours.dtype == expected.dtype
    assert np.where(ours != ours, 0, ours).tobytes() == np.where(expected != expected, 0, expected).tobytes()
    assert ((ours != ours) == (expected != expected)).all()


@pytest.mark.parametrize("operation", ARITHMETIC + IN_PLACE)
def test_float64_arithmetic(operation):
    a, b = floats(1), floats(2)
    assert_same_bits(on_lanes(lambda a, b: operation(a, b), np.float64, a, b), operation(a.copy(), b))


@pytest.mark.parametrize("operation", ARITHMETIC)
def test_float32_arithmetic(operation):
    a, b = floats(1), floats(2)
    ours = on_lanes(lambda a, b: operation(narrow(a), narrow(b)), np.float32, a, b)
    assert_same_bits(ours, operation(np.float32(a), np.float32(b)))


@pytest.mark.parametrize("operation", [*ARITHMETIC[:3], *BITWISE, operator.ior, operator.iand])
def test_int32_arithmetic_wraps(operation):
    a, b = ints(1), ints(2)
    assert_same_bits(on_lanes(lambda a, b: operation(a, b), np.int32, a, b), operation(a.copy(), b))


@pytest.mark.parametrize("operation", [operator.lshift, operator.rshift])
def test_shifts(operation):
    a, b = ints(1), ints(2) & 31
    assert_same_bits(on_lanes(lambda a, b: operation(a, b), np.int32, a, b), operation(a, b))


@pytest.mark.parametrize("make", [floats, ints])
@pytest.mark.parametrize("operation", [*ORDERINGS, operator.ne])
def test_comparisons(operation, make):
    a, b = make(1), make(2)
    expected = operation(a, b) & (a == a) & (b == b)  # Unlike numpy's, even `!=` is false beside a NaN.
    assert_same_bits(on_lanes(lambda a, b: where(operation(a, b), 1, 0), np.int32, a, b), np.int32(expected))


def test_a_scalar_takes_the_type_of_the_lanes_beside_it():
    a, n = floats(1), ints(1)
    assert_same_bits(on_lanes(lambda a, _: 0.1 - a / 3, np.float64, a), 0.1 - a / 3)
    assert_same_bits(on_lanes(lambda a, _: 0.1 - narrow(a) / 3, np.float32, a), np.float32(0.1) - np.float32(a) / 3)
    assert_same_bits(on_lanes(lambda n, _: 7 - n * 60493, np.int32, n), 7 - n * np.int32(60493))


def test_a_product_and_a_sum_are_never_fused():
    a, b = np.random.default_rng(0).normal(size=(2, COUNT))
    assert_same_bits(on_lanes(lambda a, b: a * b + a, np.float64, a, b), a * b + a)


@pytest.mark.parametrize(
    ("ours", "numpys"),
    [
        (lambda a, _: abs(a), np.abs),
        (lambda a, _: lanes.sqrt(a), np.sqrt),
        (lambda a, _: lanes.floor(a), np.floor),
        (lambda a, _: lanes.ceil(a), np.ceil),
        (lambda a, _: lanes.f32(a), lambda a: np.float64(np.float32(a))),
        (lambda a, _: widen(lanes.sqrt(narrow(a))), lambda a: np.float64(np.sqrt(np.float32(a)))),
    ],
)
def test_functions_of_floats(ours, numpys):
    assert_same_bits(on_lanes(ours, np.float64, floats(1)), numpys(floats(1)))


def test_conversions_between_integers_and_floats():
    n, a = ints(1), np.random.default_rng(0).uniform(-1, 1, COUNT) * 2.0 ** (np.arange(COUNT) % 31)
    assert_same_bits(on_lanes(lambda n, _: widen(n), np.float64, n), np.float64(n))
    assert_same_bits(on_lanes(lambda n, _: lanes.as_singles(n), np.float32, n), np.float32(n))
    assert_same_bits(on_lanes(lambda a, _: lanes.truncate(a), np.int32, a), a.astype(np.int32))
    assert_same_bits(on_lanes(lambda n, _: lanes.from_bits(n), np.float32, n), n.view(np.float32))
    assert_same_bits(on_lanes(lambda n, _: ~n, np.int32, n), ~n)


def test_the_small_helpers_also_take_one_number():
    helpers = numba.njit(lambda a: (lanes.f32(a), widen(narrow(a)), lanes.truncate(a), where(a < 0.0, 1.5, a)))
    for a in (0.1, -7.9, 2.0**24 + 1):
        assert helpers(a) == (float(np.float32(a)), float(np.float32(a)), int(a), 1.5 if a < 0 else a)


def test_choosing_by_combined_masks():
    a, b = floats(1), floats(2)
    ours = on_lanes(lambda a, b: where((a < b) & ~(a < 0.0) | (b == 1.0), a, where(b > 0.0, 2, b)), np.float64, a, b)
    assert_same_bits(ours, np.where((a < b) & ~(a < 0) | (b == 1), a, np.where(b > 0, 2, b)))


@numba.njit
def facts_of(row):
    mask = load(row, 0) != 0
    listed = [lane for lane in lanes.set_lanes(mask)]  # noqa: C416 - numba's `list` takes no such iterator
    ends = lanes.first_lane(mask), lanes.last_lane(mask)
    return lanes.lane_bits(mask), lanes.any_lane(mask), lanes.lane_count(mask), ends, listed


def test_what_a_mask_tells():
    for row in masks():
        chosen = np.flatnonzero(row).tolist()
        ends = min(chosen, default=64), max(chosen, default=-1)
        assert facts_of(row) == (sum(1 << lane for lane in chosen), row.any(), len(chosen), ends, chosen)


def test_single_lanes():
    a = floats(1)
    swapped = on_lanes(lambda a, _: lanes.with_lane(a, 3, a[15]), np.float64, a).reshape(-1, WIDTH)
    assert_same_bits(swapped, a.reshape(-1, WIDTH)[:, [0, 1, 2, 15, *range(4, WIDTH)]])
    assert_same_bits(on_lanes(lambda a, _: lanes.splat(a[5]), np.float64, a), a[5::WIDTH].repeat(WIDTH))
    assert_same_bits(on_lanes(lambda *_: lanes.lane_numbers(), np.int32, a), np.int32(np.arange(COUNT) % WIDTH))


def test_the_largest_lane():
    a = abs(np.nan_to_num(floats(1)))
    ours = on_lanes(lambda a, _: lanes.splat(lanes.largest(a)), np.float64, a)
    assert_same_bits(ours, a.reshape(-1, WIDTH).max(axis=1).repeat(WIDTH))


def test_trailing_zeros():
    count = numba.njit(lambda word: lanes.trailing_zeros(word))
    assert [count(np.uint64(2**63 | 2**bit)) for bit in range(64)] == list(range(64))


@numba.njit
def copy_lanes(source, first, target, start):
    store(target, start, load(source, first))


@pytest.mark.parametrize(
    ("source", "target"),
    [(np.float32, np.float64), (np.float64, np.float32), (np.uint8, np.int32), (np.int32, np.uint16)],
)
def test_loading_and_storing_convert_and_touch_only_sixteen(source, target):
    values = (floats(1) if np.dtype(source).kind == "f" else ints(1)).astype(source)
    ours, expected = np.ones((2, 40), target)
    copy_lanes(values, 5, ours, 3)
    expected[3 : 3 + WIDTH] = values[5 : 5 + WIDTH].astype(target)
    assert_same_bits(ours, expected)


@pytest.mark.parametrize(
    ("stored", "given"),
    [(np.float64, np.float64), (np.float32, np.float64), (np.int32, np.int32), (np.uint8, np.int32)],
)
def test_gathering(stored, given):
    table, indices = (floats(1) if given == np.float64 else ints(1)).astype(stored), ints(2) % COUNT
    assert_same_bits(on_lanes(lambda n, _: lanes.gather(table, n), given, indices), table[indices].astype(given))


@pytest.mark.parametrize("formula", [lambda a, n: a + n, lambda a, n: a + narrow(a), lambda a, n: n * 0.5])
def test_lanes_of_different_types_do_not_mix(formula):
    with pytest.raises(numba.TypingError):
        on_lanes(formula, np.float64, floats(1), ints(1))


@pytest.mark.parametrize("shape", [(0,), (1,), (16,), (17,), (3, 7)])
def test_padding_repeats_the_last_value(shape):
    values = np.arange(np.prod(shape), dtype=np.float32).reshape(shape).T
    assert_same_bits(lanes.padded(values), np.pad(values.ravel(), (0, -values.size % WIDTH), mode="edge"))
