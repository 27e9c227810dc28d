import hashlib

import pytest
from hypothesis import example, given, settings, strategies as st

from worldgen import seed_to_int, seed_to_text
from worldgen.game.seeds import stable_hash, text_warnings


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("", 0),
        ("123456", 1793703675),
        ("asdfFASDF", -1009318884),
        ("abc ", -1139976598),
        ("😀", 1126268081),
        ("a\0b", 372029373),
    ],
)
def test_known_texts(text, value):
    assert seed_to_int(text) == value


def test_only_seeds_treat_the_empty_text_apart():
    assert stable_hash("") == 371857150


@settings(max_examples=40)
@given(st.integers(-(2**31), 2**31 - 1))
@example(0)
@example(-(2**31))
@example(2**31 - 1)
def test_every_integer_has_a_text_that_can_be_typed(value):
    text = seed_to_text(value)
    assert seed_to_int(text) == value
    assert not text_warnings(text)
    assert not set(text) & set("lIoO1")


def test_integers_keep_the_texts_that_the_first_release_gave_them():
    texts = " ".join(map(seed_to_text, range(-100, 100)))
    assert hashlib.sha256(texts.encode()).hexdigest().startswith("7e0d93527b5c5efc")


@pytest.mark.parametrize(
    ("text", "word"),
    [(" a", "space"), ("a" * 11, "10"), ("a+b", "outside"), ("-5", "--seed-int"), ("1793703675", "--seed-int")],
)
def test_warnings(text, word):
    (warning,) = text_warnings(text)
    assert word in warning
