import json
import random

import pytest
from hypothesis import given, strategies as st

from worldgen import InputError, Pin, read_pins
from worldgen.game.pin_files import pinnacle_file, pins_in, waypoint_lines
from worldgen.game.pins import WRITTEN_ICONS, merged

CLEAN = "Camp 2: 1200, -800\nÆrø: -12.5, 30\n"
PINS = (Pin("Camp 2", 1200, -800), Pin("Ærø", -12.5, 30))
METRES = st.integers(-10_000, 10_000)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        f"Our pins, day 12\nWritten: 2026-01-02 10:15\n\n# Home: 1, 2\n{CLEAN}\n\n".encode(),
        "Camp 2:1200,-800\nÆrø : -12,5; 30  # by the sea".encode(),
        "Camp 2:\t1200\t−800\nÆrø: (z 30, x -12.5)".encode(),
        '"Camp 2: 1200, -800",,\n"Ærø: -12.5, 30",,'.encode(),
        "Camp 2: 1200, -800, 35\nÆrø: -12.5 30".encode(),
    ],
)
def test_a_file_as_people_save_it(content):
    assert pins_in(content, "a.txt") == PINS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Camp: 1,200, -800", "line 1: .*thousands"),
        ("Camp: 1200, 35, -800", "line 1: .*height"),
        ("Camp: 1200, 35, 200", "line 1: .*height"),
        ("Camp: 1200\nA: 1, 2", "line 1: .*not a position"),
        ("Camp 1200 -800\nA: 1, 2", "line 1: .*no pin"),
        ("Home x100 z200\nA: 1, 2", "line 1: .*no pin"),
        ("A: 1, 2; B: 3, 4", "two pins"),
        ("Home: 1.234, -2.567", "thousands"),
        ("A: 1, 2\nlater", "line 2: .*no pin"),
        ("name,z,x\nCamp,1,2", "line 2"),
        ("A: 1, 99999999", "line 1"),
        ("Nothing yet", "no pins"),
        ("x" * 300 + ": 1, 2", "limit of 200"),
        ("A: 1, 2\n" * 20_001, "limit of 20,000"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(InputError, match=f"cannot read a.txt: .*{cause}"):
        pins_in(text.encode(), "a.txt")


def test_pinnacles_file_is_as_its_mod_writes_it():
    """The bytes follow Pinnacle 1.16.0, in redseiko/ComfyMods."""
    theirs = bytes.fromhex("01000000 06 53696c766572 00409a44 00000000 00c00dc4 03000000 00 0000000000000000 00")
    assert pins_in(theirs, "a.PINS") == (Pin("Silver", 1234, -567),)
    assert pinnacle_file([Pin("Silver", 1234, -567, "death")]) == theirs.replace(b"\6Silver", b"\x09wg Silver")


@given(
    st.lists(st.tuples(st.text(max_size=40), METRES, METRES, st.sampled_from(list(WRITTEN_ICONS.values()))), min_size=1)
)
def test_what_is_written_reads_back(rows):
    pins = tuple(Pin(*row) for row in rows)
    page = {"format": 1, "pins": [dict(zip(("name", "x", "z", "icon"), row, strict=True)) for row in rows]}
    assert pins_in(json.dumps(page).encode(), "pins.json") == pins
    assert [(it.x, it.z, it.icon) for it in pins_in(pinnacle_file(pins), "a.pins")] == [row[1:] for row in rows]
    short = [Pin(pin.name[:15], pin.x, pin.z) for pin in pins]
    assert [(it.x, it.z) for it in pins_in(waypoint_lines(short).encode(), "a.txt")] == [row[1:3] for row in rows]


@given(st.integers(0, 10**6))
def test_a_damaged_file_is_read_or_refused(seed):
    rng = random.Random(seed)
    page = b'{"format":1,"pins":[{"name":"a","x":1,"z":2}]}'
    for name, whole in (("a.txt", CLEAN.encode()), ("a.pins", pinnacle_file(PINS)), ("a.json", page)):
        content = bytearray(whole)
        content[rng.randrange(len(content))] = rng.randrange(256)
        try:
            assert all(abs(pin.x) <= 1e6 >= abs(pin.z) for pin in pins_in(bytes(content), name))
        except InputError as error:
            assert name in str(error)


def test_other_files_are_refused(tmp_path):
    with pytest.raises(InputError, match="newer worldgen"):
        pins_in(b'{"format": 2, "pins": 5}', "a.json")
    with pytest.raises(InputError, match="cannot read"):
        read_pins(tmp_path / "none.txt")


def test_pins_within_a_metre_merge_only_across_maps():
    first, second = [Pin("a", 0.9, 0), Pin("b", 0.9, 0.5)], [Pin("c", 1.7, 0), Pin("d", 2, 0)]
    assert [pin.name for pin in merged([first, second])] == ["a", "b", "d"]
