import numba
import numpy as np
import plain
from hypothesis import given, strategies as st

from worldgen import rng

step = numba.njit(lambda state: rng.step(state))
draw_int = numba.njit(lambda state, low, high: rng.draw_int(state, low, high))
draw_unit = numba.njit(lambda state: rng.draw_unit(state))
draw_real = numba.njit(lambda state, low, high: rng.draw_real(state, low, high))
draw_in_disc = numba.njit(lambda state: rng.draw_in_disc(state))
peek = numba.njit(lambda state, words: rng.peek_into(state, words))
peeked_int = numba.njit(lambda words, drawn, low, high: rng.peeked_int(words, drawn, low, high))
peek_again = numba.njit(lambda state, words, steps: rng.peek_again(state, words, steps))
shuffle = numba.njit(lambda state, items: rng.shuffle(state, items))
restart = numba.njit(lambda state, seed: rng.restart(state, seed))

seeds = st.integers(-(2**31), 2**31 - 1)


def seeded(seed):
    state = rng.new_generator()
    restart(state, seed)
    return state


def test_recorded_states(vectors):
    for seed, expected in vectors["random_state_after_init"].items():
        assert seeded(int(seed)).astype(np.int32).tolist() == expected
    state = seeded(vectors["random_state_after_100000_steps"]["seed"])
    for _ in range(100_000):
        step(state)
    assert state.astype(np.int32).tolist() == vectors["random_state_after_100000_steps"]["state"]


def test_recorded_draws(vectors):
    for key, draw in {
        "random_full_range_ints": lambda state: draw_int(state, -(2**31), 2**31 - 1),
        "random_ints": lambda state: draw_int(state, -10000, 10000),
        "random_unit_bits": lambda state: plain.bits(draw_unit(state)),
        "random_unit_disc_bits": lambda state: list(map(plain.bits, draw_in_disc(state))),
    }.items():
        state = seeded(vectors[key]["seed"])
        assert [draw(state) for _ in vectors[key]["values"]] == vectors[key]["values"]
    state = seeded(vectors["random_float_range_bits"]["seed"])
    for low, high, expected in vectors["random_float_range_bits"]["calls_in_order"]:
        assert plain.bits(draw_real(state, plain.r(low), plain.r(high))) == expected


def test_equal_bounds_use_a_step_only_for_reals():
    state = seeded(7)
    assert draw_int(state, 4, 4) == 4
    assert (state == seeded(7)).all()
    draw_real(state, 20.0, 20.0)
    assert (state != seeded(7)).any()


@given(seeds, st.integers(0, 60))
def test_shuffle(seed, length):
    ours, expected = np.arange(length), list(range(length))
    shuffle(seeded(seed), ours)
    plain.Generator(seed).shuffle(expected)
    assert ours.tolist() == expected


@given(seeds)
def test_peeking_sees_the_draws_to_come(seed):
    state, generator, words = seeded(seed), plain.Generator(seed), np.empty(33, np.uint32)
    peek(state, words)
    assert words.tolist() == [generator.step() for _ in range(33)]
    assert (state == seeded(seed)).all()


@given(seeds, st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), max_size=20))
def test_drawing_from_peeked_outputs_keeps_in_step(seed, bounds):
    state, stepped, words, drawn = seeded(seed), seeded(seed), np.empty(33, np.uint32), 0
    peek(state, words)
    for low, high in [(0, 2**31 - 1)] * 4 + bounds:
        value, drawn = peeked_int(words, drawn, low, high)
        assert value == draw_int(stepped, low, high)
    peek_again(state, words, drawn)
    assert (state == stepped).all()
