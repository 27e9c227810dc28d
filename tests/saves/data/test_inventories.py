"""The compiled reader of inventories, against inventories that are written here field by field."""

import random
from collections import Counter

import pytest
from hypothesis import given, strategies as st
from save_writer import PLAYER_ID, hashed, inventory, listed, pack, string

from worldgen import InputError
from worldgen.saves.data import inventories
from worldgen.saves.data.inventories import parse_inventories

NAMES = ["Wood", "Iron", "IronNails", "SwordIron", "TrophyDeer", "Fish1"]


def packed_item(rng, version, name, amount):
    flags = rng.randrange(256) & ~72 | 64 | 8 * (amount != 1 or rng.random() < 0.5)
    pairs = rng.choice([0, 1, 130])
    parts = {
        4: pack("H", 3),
        8: pack("H", amount),
        16: pack("i", 2),
        32: pack("q", PLAYER_ID) + string("é" * rng.choice([0, 5, 200])),
        64: hashed(name),
        128: (bytes([pairs]) if pairs < 128 else bytes([128, pairs])) + string("ab") * 2 * pairs,
    }
    fields = b"".join(content for flag, content in parts.items() if flags & flag)
    return pack("i4B", 9000, 1, 2, 0, flags) + fields + bytes(version >= 109)


def plain_item(rng, version, name, amount):
    fields = (
        string(name) + pack("if2i?iiq", amount, 50, 1, 2, True, 2, 0, PLAYER_ID) + string("x" * rng.choice([0, 300]))
    )
    custom = listed([string("key") + string("value")] * rng.randrange(3)) * (version >= 104)
    return fields + custom + pack("i", 1) * (version >= 105) + b"\1" * (version >= 106) + b"\0" * (version == 107)


def random_inventory(rng):
    version = rng.randrange(103, 111)
    stacks = [(rng.choice(NAMES), rng.choice([1, 50, 999, 40_000])) for _ in range(rng.randrange(6))]
    write = packed_item if version >= 108 else plain_item
    content = pack("iH" if version >= 108 else "ii", version, len(stacks))
    totals = sum((Counter({name: amount}) for name, amount in stacks), Counter())
    return content + b"".join(write(rng, version, *stack) for stack in stacks), (len(stacks), totals)


@given(st.integers(0, 10**6))
def test_any_mix_of_versions_is_read(seed):
    rng = random.Random(seed)
    contents, expected = zip(*(random_inventory(rng) for _ in range(5)), strict=True)
    assert parse_inventories(list(contents)) == list(expected)


@given(st.integers(0, 10**6))
def test_a_cut_or_lengthened_one_is_unreadable_and_spoils_no_other(seed):
    rng = random.Random(seed)
    (before, first), (whole, _), (after, last) = (random_inventory(rng) for _ in range(3))
    for damaged in (whole[: rng.randrange(1, len(whole))], whole + b"\0"):
        assert parse_inventories([before, damaged, after]) == [first, None, last]


@given(st.integers(0, 10**6))
def test_changed_bytes_are_never_read_past(seed):
    rng = random.Random(seed)
    content, (after, last) = bytearray(random_inventory(rng)[0]), random_inventory(rng)
    for _ in range(3):
        content[rng.randrange(len(content))] = rng.choice([0, 127, 128, 255])
    assert parse_inventories([bytes(content), after])[1] == last


def test_odd_ones():
    contents = [b"", inventory(111, []), inventory(102, []), inventory(106, [("Wood", -1)])]
    assert parse_inventories(contents) == [(0, {}), None, None, None]
    named, hashed_only = parse_inventories([inventory(version, [("ModGem", 2)]) for version in (106, 110)])
    assert (named.items, hashed_only.items) == ({"ModGem": 2}, {f"unknown_{hashed('ModGem')[::-1].hex()}": 2})


def test_the_limit(monkeypatch):
    monkeypatch.setattr(inventories, "MAX_STACKS", 3)
    with pytest.raises(InputError, match="limit of 3"):
        parse_inventories([inventory(110, [("Wood", 1)] * 2)] * 2)
