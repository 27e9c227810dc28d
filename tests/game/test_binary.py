import struct

import pytest
from hypothesis import example, given, strategies as st

from worldgen import InputError
from worldgen.game.binary import BinaryReader, text_bytes


def test_known_bytes():
    assert text_bytes("Ø") == bytes.fromhex("02c398")
    assert [text_bytes("a" * length)[:2].hex() for length in (127, 128, 300)] == ["7f61", "8001", "ac02"]
    reader = BinaryReader(struct.pack("<Bifif", 200, 1, 0.5, -1, 2))
    assert (reader.byte("a count"), reader.rows(2, "if", "pairs"), reader.left) == (200, [(1, 0.5), (-1, 2)], 0)


@given(st.text(), st.integers(1, 500), st.integers(-(2**63), 2**63 - 1))
def test_what_is_written_is_read(text, repeats, number):
    reader = BinaryReader(text_bytes(text * repeats) + struct.pack("<q", number))
    assert (reader.text("a text"), reader.integer(8, "a number"), reader.left) == (text * repeats, number, 0)


def test_every_cut_names_what_was_being_read():
    whole = text_bytes("é" * 100)
    for length in range(len(whole)):
        with pytest.raises(InputError, match="ends within the name"):
            BinaryReader(whole[:length]).text("the name")


@given(st.binary(max_size=12))
@example(b"\2ab")
def test_any_bytes_are_read_or_refused(content):
    reader = BinaryReader(content)
    try:
        assert reader.text("a text").encode() in content
    except InputError as error:
        assert content != b"\2ab"
        assert "a text" in str(error)
    assert 0 <= reader.left <= len(content)
