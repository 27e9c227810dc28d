"""Reading a list of seeds."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from worldgen import InputError, seed_to_int
from worldgen.seedsearch.query.seed_lists import listed_seeds


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "seeds.txt"

    def read_content(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return listed_seeds(path)

    return read_content


@given(
    st.lists(st.from_regex(r"[A-Za-z0-9]{2,8}Q", fullmatch=True), min_size=1, max_size=5, unique_by=seed_to_int),
    st.sampled_from(
        [
            ("", "{}"),
            ("# Ours\n\n", "  {}  # good\n"),
            ("Seed # ours\n", '"{}" # good'),
            ("Our seeds, May\n\nnote;SEED\n", "a, b;{}"),
            ("seed_int\tseed\t\n", "\t{}\t"),
        ]
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_list_as_people_save_it(read, seeds, form, line_end, encoding):
    text = form[0] + "\n".join(map(form[1].format, [*seeds, seeds[0]]))
    assert read(text.replace("\n", line_end), encoding) == tuple(seeds)


def test_digits_are_text_unless_they_cannot_be(read, caplog):
    assert (read("123\n45\n"), read("seed_int\n123\n45\n"), read("123\n-45\n")) == (
        ("123", "45"),
        (123, 45),
        (123, -45),
    )
    assert ["texts" in record.message for record in caplog.records] == [True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("My best seeds\nabc\n", "line 1"),
        ("abc\n```\n", "line 2"),
        ("abc, def\n", "not one seed"),
        ("abc\n-12\n", "seed_int"),
        ("abc\nseed\ndef\n", "may be seeds"),
        ("abc\ndef\nseed,note\nghi,x\n", "may be seeds"),
        ("seed,worldgen_version\nabc,0\n", "version"),
        ("seed\n1.23E+09\n", "spreadsheet"),
        ("seed,seed_int\nabc,5\n", "does not give"),
        ("seed_int\n9999999999\n", "out of range"),
        ("seed,note\nabc,a,b\n", "more cells"),
        ("seed,note\n,good\n", "no seed"),
        ("# nothing\n", "none"),
        ("a" * 65, "64"),
        ("a\n" * 100_001, "100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_doubtful_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@given(st.lists(st.sampled_from(["seed", "seed_int", "abc", "12", "-3", ",", ";", '"', "#", " ", "\n", "\n"])))
def test_any_text_is_read_or_refused(read, parts):
    with contextlib.suppress(InputError):
        assert all(
            str(seed) in "".join(parts).replace('"', "") or isinstance(seed, int) for seed in read("".join(parts))
        )
