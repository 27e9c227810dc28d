"""Turning a file's bytes into text."""

import codecs
import contextlib
import tracemalloc

import pytest
from hypothesis import assume, example, given, strategies as st

from worldgen import InputError
from worldgen.base.files import text_of

any_text = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff"), min_size=1).filter(str.strip)
western_text = st.text(st.characters(codec="cp1252", exclude_characters="\0\r"), min_size=1).filter(str.strip)
ROW = "wood_floor;Building;0;0;0;0;0;0;1;\n"
surroundings = st.sampled_from(["{}", "#Name:{}\n" + ROW, ROW * 200 + "{}", "# coding: cp1252\n{}"])


@given(any_text, surroundings)
@example("é", "{}")
@example("Мир", "{}")
@example("城", "{}")
@example("🐺⚔️", "{}")
@example("★;★★;⭐", "{}")
@example("Ã©", "{}")
def test_unicode_is_read_as_it_was_written(inner, around):
    text = around.format(inner)
    for content in (
        text.encode(),
        text.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    ):
        assert text_of(content, "a") == text


@given(western_text, surroundings)
@example("Bjørn", "{}")
@example("×", "{}")
def test_western_text_is_read_as_windows_saves_it(inner, around):
    text = around.format(inner)
    content = text.encode("cp1252")
    assume(not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)))
    with contextlib.suppress(UnicodeDecodeError):
        assume(content.decode() == text)  # Other bytes that are valid UTF-8 mean that.
    assert text_of(content, "a") == text


def test_all_line_ends_are_alike():
    assert text_of(b"a\r\nb\rc\n", "a") == "a\nb\nc\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8, "empty"),
        (codecs.BOM_UTF16_LE, "empty"),
        (b" \r\n", "empty"),
        (b"PK\3\4\0\0", "not a text file"),
        (b"\x81\x8d", "not a text file"),
        ("seed".encode("utf-16-le"), "not a text file"),
        ("seed".encode("utf-16")[:-1], "not a text file"),
    ],
)
def test_what_is_no_text_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        text_of(content, "a")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_accent_at_the_end_of_a_large_file_is_read_in_little_memory(encoding):
    text = ROW * 320_000 + "é"  # Past 10 MB, the library decodes lazily.
    content = text.encode(encoding)
    tracemalloc.start()
    try:
        is_same = text_of(content, "a") == text
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert is_same and peak < 5 * len(content)
