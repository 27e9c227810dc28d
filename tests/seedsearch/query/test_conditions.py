"""Reading conditions, and refusing the impossible."""

import contextlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from screen_check import TABLE

from worldgen import InputError
from worldgen.seedsearch.query.conditions import Condition, parse_condition


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--want", "Dark Meadows within 1000"], "1,900 m"),
        (["--want", "Fortress Mountain count 3"], "at most 2"),
        (["--want", "Mistlands within 3000"], "5,900 m"),
        (["--want", "Hare Mistlands within 3000"], "5,900 m"),
        (["--want", "Lantern within 2000", "--avoid", "lantern within 3000"], "avoided"),
        (["--want", "Hut Swamp area 900"], "never larger"),
        (["--want", "Ashlands count 2"], "one sector"),
        (["--avoid", "Meadows"], "every world"),
        (["--avoid", "Moder"], "every world"),
        (["--want", "Fader walkable"], "water"),
        (["--want", "Fortres Mountain"], "did you mean"),
        (["--want", "Lantern within 1,5 km"], "comma"),
        (["--want", "Lantern within"], "number"),
        (["--want", "Lantern within nan"], "number"),
        (["--want", "Lantern 1500"], "the form is"),
        (["--want", "Lantern count 1 count 2"], "twice"),
        (["--want", "Lantern", "--limit", 0], "limit"),
        (["--want", "Lantern", "--jobs", 0], "jobs"),
        (["--want", "Lantern", "--max-seconds", "nan"], "time"),
        (["--want", "Lantern", "--scheduler", "nonsense"], "tcp://"),
        (["--resume"], "file"),
        ([], "--want"),
    ],
    ids=str,
)
def test_refusals(cli, arguments, reason):
    assert cli("search", *arguments).refused(reason)


@given(st.sampled_from(TABLE), st.integers(1, 10**8), st.integers(1, 99), st.integers(0, 10**6))
def test_a_condition_reads_back_from_its_text(variant, millimetres, count, area):
    condition = Condition("variant", variant.name, millimetres / 1000, count, area / 100)
    assert parse_condition(str(condition), TABLE) == parse_condition(f" {condition} ".upper(), TABLE) == condition


words = st.sampled_from(["Safe", "area", "Count", "within", "walkable", "51", "Swamp"])


@given(st.lists(words, min_size=1, max_size=4), st.sampled_from([{}, {"within_m": 900}, {"area_ha": 5}]), st.booleans())
def test_a_variants_name_can_hold_keywords(name, limits, walkable):
    condition = Condition("variant", " ".join(name), **limits, walkable=walkable)
    assert parse_condition(str(condition).lower(), (*TABLE, replace(TABLE[0], name=condition.name))) == condition


@given(
    st.lists(
        st.sampled_from(["Swamp", "within", "count", "area", "0", "2.5", "km", "-1", "1e9", ",", "\n"]), max_size=7
    )
)
def test_any_condition_is_read_or_refused(words):
    with contextlib.suppress(InputError):
        condition = parse_condition(" ".join(words), TABLE)
        assert (condition.name, condition.within_m > 0, condition.count >= 1) == ("Swamp", True, True)
