"""The published test vectors, and what an independent writer makes of random objects."""

import random

import numpy as np
import pytest
from save_files import put
from save_writer import (
    NO_EVENTS,
    NO_RAID,
    Played,
    Thing,
    character,
    explored_cells,
    ground_edits,
    table_map,
)

from worldgen import read_save, seed_to_int
from worldgen.saves.data.ground_edits import parse_ground_edits
from worldgen.saves.data.objects import SavedObjects, walk
from worldgen.saves.data.player_maps import parse_table_map, read_character_map
from worldgen.saves.data.reading import parse_index
from worldgen.saves.data.records import FLOATS, INTS, LONGS, RECORD, VECTORS
from worldgen.saves.metadata import parse_record


def one_object(version, written):
    content, records = np.frombuffer(bytes.fromhex(written), np.uint8).copy(), np.empty(1, RECORD)
    assert walk(content, 0, len(content), version, records) == len(content)
    return SavedObjects(content, records, [(0, "vector")])


def test_a_real_portal_of_version_35():
    portal = one_object(
        35,
        "6319 f7fff5ff 8a8f17c450673142672937c4 c4778cd8 000000000040924300000000 11c5981c09 01 77ae4626 0000c842"
        "01 a21e8334 e903000000000000"
        "02 2fa1aea2 17 537465616d5f3030303030303030303030303030303031 ea917c29 05 7878787831",
    )
    assert portal.prefabs.tolist() == [seed_to_int("portal_wood")] == [-661882940]
    assert portal.positions[0] == pytest.approx([-606.2428, 44.3509, -732.6469], abs=1e-4)
    assert (portal.rotations.tolist(), portal.connections.tolist()) == ([[0, 292.5, 0]], [(17, 152869061)])
    assert (portal.numbers(FLOATS, "support")[0], portal.numbers(LONGS, "creator")[0]) == (100, 1001)
    assert portal.texts("tag") + portal.texts("tagauthor") == ["xxxx1", "Steam_00000000000000001"]


def test_a_real_rock_of_version_41():
    rock = one_object(41, "0419 7f0258c472b76541e816e1c1 a5dee845 b882 01 046079e0 5cf6bc405cf6bc405cf6bc40")
    assert (rock.prefabs[0], rock.rotations.tolist()) == (seed_to_int("Rock_3"), [[0, 348, 0]])
    assert rock.positions[0] == pytest.approx([-864.039, 14.357, -28.136], abs=1e-3)
    assert rock.numbers(VECTORS, "scale")[0] == pytest.approx([5.905] * 3, abs=1e-3)


def test_a_real_tombstone_of_version_41_with_its_cut_items_filled_up():
    grave = one_object(
        41,
        "f411 30e4fbc437629e428e629244 23091ea3 1982 01 0305182c 30e4fbc48e49a0428e629244"
        "02 e86e49eb 00000000 89f51776 01000000 02 8957c9a2 e903000000000000 b467e5fd b63050b67b060000"
        "01 96fc2949 08 7878787878787831 01 c6100ac8 11030000 6d000000 2000" + "00" * 779,
    )
    assert (grave.prefabs[0], grave.rotations[0, 1]) == (seed_to_int("Player_tombstone"), 268.5)
    assert grave.positions[0] == pytest.approx([-2015.131, 79.192, 1171.080], abs=1e-3)
    assert [grave.numbers(INTS, name, 9)[0] for name in ("inWater", "addedDefaultItems")] == [0, 1]
    assert (grave.numbers(LONGS, "timeOfDeath")[0] // (1800 * 10**7), grave.texts("ownerName")) == (396, ["xxxxxxx1"])
    assert [(len(items), items[0], items[4]) for items in grave.blobs("items")] == [(785, 109, 32)]


def test_a_constructed_rotation_of_four_bytes():
    assert one_object(42, "0011" + "00" * 16 + "4201 cdda").rotations.tolist() == [[358.5, 91, 10]]


def test_a_real_index_and_record_and_the_end_of_a_db2(tmp_path):
    index = "2900 6b320000 04000000 1e1e0101000000b0000000 201e01030000006b190000 1e20010100000097000000"
    assert parse_index(bytes.fromhex(index + "20200103000000b9170000")) == {
        "1e_1e__1_1.chunk": 176,
        "1e_20__1_3.chunk": 6507,
        "20_1e__1_1.chunk": 151,
        "20_20__1_3.chunk": 6073,
    }
    record = "31000000 29000000 08 556c66736c616e64 0a 384a6946636b6e734a64 fcc88541 7ce2b8e1ffffffff 02000000 00"
    header = parse_record(bytes.fromhex(record + "00" * 8), tmp_path / "_main.0.fwl2")
    assert (header.name, header.seed_text, header.seed, header.world_id) == (
        "Ulfsland",
        "8JiFcknsJd",
        1099286780,
        -507977092,
    )
    assert (NO_RAID + NO_EVENTS).hex() == "a5ae364300" + "0" * 32 + "0f0000000b05807b226c697374223a5b5d7d03"
    state = read_save(Played().write(tmp_path, 41)).data.state
    assert (round(state.raid_timer_s, 3), state.raid) == (182.682, "")


def random_thing(rng, version):
    def table(value):
        many = 255 if 31 <= version < 33 else 2100  # Counts of one, two and three bytes.
        return {f"f{n}": value() for n in range(rng.choices([0, 1, 3, 127, 128, many], [20, 9, 9, 1, 1, 0.3])[0])}

    def real():
        return rng.randint(-4000, 4000) / 4

    flat = version >= 31 and rng.random() < 0.2
    return Thing(
        f"prefab{rng.randrange(5)}",
        *((rng.randint(-9999, 9999), rng.randint(-9999, 9999), 0) if flat else (real(), real(), real())),
        heading=rng.choice([None, rng.randrange(720) / 2]),
        link=rng.choice([None, (3, rng.randint(-(2**31), 2**31 - 1))]) if version >= 31 else None,
        flat=flat,
        floats=table(real),
        vectors=table(lambda: [real(), real(), real()]),
        quaternions=table(lambda: [real()] * 4),
        ints=table(lambda: rng.randint(-(2**31), 2**31 - 1)),
        longs=table(lambda: rng.randint(-(2**63), 2**63 - 1)),
        strings=table(lambda: "å" * rng.choice([0, 5, 63, 64])),
        blobs=table(lambda: rng.randbytes(rng.randrange(9))) if version > 26 else {},
    )


@pytest.mark.parametrize("version", range(26, 44))
def test_random_objects_read_back(tmp_path, version):
    rng = random.Random(version)
    things = [random_thing(rng, version) for _ in range(60)]
    objects = read_save(Played(things).write(tmp_path, version)).data.objects
    things = things if version < 40 else things[::2] + things[1::2]
    assert objects.prefabs.tolist() == [seed_to_int(thing.prefab) for thing in things]
    assert objects.positions.tolist() == [list(thing.position) for thing in things]
    assert objects.rotations[:, 1] == pytest.approx([thing.heading or 0 for thing in things], abs=1e-3)
    if version >= 31:
        assert objects.connections.tolist() == [thing.link or (0, 0) for thing in things]
    for name in ("f0", "f2", "f127", "f2099"):
        for table, default in ((FLOATS, 0), (VECTORS, [0, 0, 0]), (INTS, 0), (LONGS, 0)):
            assert objects.numbers(table, name).tolist() == [thing.tables[table].get(name, default) for thing in things]
        assert objects.texts(name) == [thing.tables[5].get(name, "") for thing in things]
        assert list(objects.blobs(name)) == [thing.tables[6].get(name, b"") for thing in things]


def test_ground_edits_and_a_table():
    edits = parse_ground_edits(ground_edits({0: (1, 0.5), 4224: (-8, 0)}))
    assert (edits.moved.tolist(), edits.changes_m.tolist(), edits.painted.tolist()) == (
        [0, 4224],
        [[1, 0.5], [-8, 0]],
        [0],
    )
    table = parse_table_map(table_map(explored_cells((120, -240, 0))))
    assert (np.argwhere(table.explored).tolist(), table.pin_count) == ([[1004, 1034]], 1)


@pytest.mark.parametrize(
    ("version", "map_version"), [(29, 4), (33, 6), (37, 7), (39, 7), (43, 8), (44, 8), (45, 8), (47, 8)]
)
def test_character_files(tmp_path, version, map_version):
    own, shared, other = (explored_cells((x, 0, 24)) for x in (0, 600, 1200))
    path = put(tmp_path / "ragna.fch", character({5: (other, other), -7: (own, shared)}, version, map_version))
    assert (read_character_map(path, -7).explored == (own | shared if map_version >= 5 else own)).all()
    assert read_character_map(path, 8) is None
