"""Unity's random generator (xorshift128) and the game's shuffle, for compiled code.

A generator is an array of four 32-bit words. They are held in int64 and masked, since numba turns a mix of unsigned
and signed 64-bit integers into a float.

Source: Unity's `Random`, as ported in SeedLab.
"""

import math

import numpy as np

from worldgen.base.arrays import Array
from worldgen.compiled.jit import inline
from worldgen.compiled.lanes import Floats, Ints, f32, sqrt, widen

FULL_TURN = float(np.float32(6.2831855))

_WORD = 0xFFFFFFFF
_State = tuple[int, int, int, int]


def new_generator() -> Array:
    """Return a buffer for a generator's state, which `restart` fills."""
    return np.zeros(4, np.int64)


def new_words() -> Array:
    """Return a buffer for a generator's outputs to come, which `peek_into` fills."""
    return np.empty(4096, np.uint32)


def independent_generator(*key: int) -> Array:
    """Return a state for the game's generator that shares nothing with that of any other key."""
    return np.random.SeedSequence(key).generate_state(4).astype(np.int64)


@inline
def restart(rng: Array, seed: int) -> None:
    """Seed the generator with the low 32 bits of `seed`."""
    word = seed & _WORD
    for position in range(4):
        rng[position] = word
        word = (1812433253 * word + 1) & _WORD


@inline
def _advanced(state: _State) -> _State:
    mixed = state[0] ^ ((state[0] << 11) & _WORD)
    return state[1], state[2], state[3], state[3] ^ (state[3] >> 19) ^ mixed ^ (mixed >> 8)


@inline
def _state(rng: Array) -> _State:
    return rng[0], rng[1], rng[2], rng[3]


@inline
def step(rng: Array) -> int:
    """Advance the generator and return its 32-bit output."""
    state = _advanced(_state(rng))
    rng[0], rng[1], rng[2], rng[3] = state
    return state[3]


@inline
def skip(rng: Array, steps: int) -> None:
    """Advance the generator without using its output."""
    state = _state(rng)
    for _ in range(steps):
        state = _advanced(state)
    rng[0], rng[1], rng[2], rng[3] = state


@inline
def _int_of(word: int, start: int, stop: int) -> int:
    offset = np.int64(np.uint32(word) % np.uint32(abs(stop - start)))
    return start + offset if start < stop else start - offset  # type: ignore[return-value]


@inline
def draw_int(rng: Array, start: int, stop: int) -> int:
    """Draw from `start` up (or down) to, but never, `stop`. Equal bounds use no step."""
    return start if start == stop else _int_of(step(rng), start, stop)


@inline
def unit_of(word: Ints) -> Floats:
    """Return the unit draw that an output of the generator gives."""
    return f32(widen(word & 0x7FFFFF) * f32(1 / 8388607))


@inline
def draw_unit(rng: Array) -> Floats:
    """Draw from 0 to 1, both included."""
    return unit_of(step(rng))


@inline
def between(low: Floats, high: Floats, unit: Floats) -> Floats:
    """Scale a unit draw as Unity does: backwards, so that 0 gives `high`."""
    return f32(f32(f32(1.0 - unit) * high) + f32(unit * low))


@inline
def draw_real(rng: Array, low: float, high: float) -> Floats:
    """Draw between two float32 bounds. Equal bounds use a step too, and can round to a neighbouring value."""
    return between(low, high, draw_unit(rng))


@inline
def polar_of(first_unit: Floats, second_unit: Floats) -> tuple[Floats, Floats]:
    """Return the point of the unit disc that two unit draws give, as its angle and its radius."""
    return between(0.0, FULL_TURN, first_unit), f32(sqrt(between(0.0, 1.0, second_unit)))


@inline
def draw_in_disc(rng: Array) -> tuple[float, float]:
    """Draw a point of the unit disc, as x and z."""
    angle, radius = polar_of(draw_unit(rng), draw_unit(rng))
    return f32(f32(math.cos(angle)) * radius), f32(f32(math.sin(angle)) * radius)


@inline
def peek_into(rng: Array, words: Array) -> None:
    """Fill an array with the outputs to come, without advancing the generator."""
    state = _state(rng)
    for position in range(len(words)):
        state = _advanced(state)
        words[position] = state[3]


@inline
def peeked_int(words: Array, drawn: int, start: int, stop: int) -> tuple[int, int]:
    """Return what `draw_int` would after so many of the outputs to come, and how many are drawn then."""
    return (start, drawn) if start == stop else (_int_of(words[drawn], start, stop), drawn + 1)


@inline
def peek_again(rng: Array, words: Array, drawn: int) -> int:
    """Advance the generator by four or more of the outputs to come, and peek anew. Return that none is drawn yet."""
    for position in range(4):  # Its state is its last four outputs.
        rng[position] = words[drawn - 4 + position]
    peek_into(rng, words)
    return 0


@inline
def shuffle(rng: Array, items: Array) -> None:
    """Shuffle in place, from the last position down."""
    for position in range(len(items) - 1, 0, -1):
        other = draw_int(rng, 0, position + 1)
        items[position], items[other] = items[other], items[position]


@inline
def succeeds(rng: Array, chance_pct: float) -> bool:
    """Roll a chance that is given in per cent."""
    return draw_real(rng, 0.0, 100.0) <= chance_pct
