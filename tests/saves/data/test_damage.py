"""Damaged saves, and saves that the game is replacing."""

import contextlib
import gzip
import os
import random
import re

import numpy as np
import pytest
from save_files import put
from save_writer import (
    NO_RAID,
    Played,
    Thing,
    blob,
    character,
    explored_cells,
    ground_edits,
    pack,
    table_map,
    village,
    zipped,
)

from worldgen import InputError, check_save_stars, describe_save, read_save
from worldgen.game.tables.locations import location_types
from worldgen.saves import save as save_module
from worldgen.saves.data.ground_edits import parse_ground_edits
from worldgen.saves.data.objects import walk
from worldgen.saves.data.player_maps import parse_table_map, read_character_map
from worldgen.saves.data.records import RECORD

BOMB = zipped(bytes(17_000_000))


def damaged(rng, content):
    content, at = bytearray(content), rng.randrange(len(content))
    how = rng.choice(["cut", "flip", "flip", "count", "insert"])
    if how == "cut":
        del content[at:]
    elif how == "flip":
        for place in (at, *rng.sample(range(len(content)), rng.randrange(3))):
            content[place] ^= 1 << rng.randrange(8)
    elif how == "count":
        content[at : at + 4] = rng.choice([b"\xff\xff\xff\x7f", b"\xff" * 4, b"\0\0\0\x80", b"\0\0\xc0\x7f"])
    else:
        content[at:at] = rng.randbytes(rng.randint(1, 8))
    return bytes(content)


@pytest.mark.slow
@pytest.mark.parametrize("version", [26, 29, 32, 35, 42])
def test_fuzzed_saves_are_read_or_refused_by_name(tmp_path, world, version):
    rng, played = random.Random(version), village(version)
    played.things = [thing for thing in played.things if "data" not in thing.tables[6]]  # It would take most hits.
    played.things.append(Thing("Deer", 5, 5, vectors={"spawnpoint": (5, 35, 5)}, ints={"level": 2}))
    path, outcomes = played.write(tmp_path, version), set()
    files = sorted(own for own in tmp_path.rglob("*.*") if own.suffix in (".db", ".db2", ".chunks", ".chunk"))
    for number in range(400):
        file = rng.choice(files)
        whole = file.read_bytes()
        file.write_bytes(damaged(rng, whole))
        try:
            save = read_save(path)
        except InputError as error:
            outcomes.add("refused")
            assert re.fullmatch(r"cannot read \S+\.(db2?|chunks?): [^\n]+", str(error))
            assert not re.search("Secret|Ragna|Steam|4815162342", str(error))
        else:
            outcomes.add("read")
            if not save.complete:  # The index names other files now.
                assert save.warnings[0].startswith("the save lacks")
            elif number % 5 == 0:
                assert describe_save(save, world=world).objects == save.objects
        file.write_bytes(whole)
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("version", [26, 30, 32, 35, 42])
def test_the_walk_never_looks_past_the_end(version):
    """Whatever lies beyond it, a cut record is refused."""
    for thing in village(version).things[:4]:
        whole = np.frombuffer(thing.written(version), np.uint8).copy()
        for end in range(len(whole)):
            with pytest.raises(InputError, match="runs past the end"):
                walk(whole, 0, end, version, np.empty(1, RECORD))


def test_fuzzed_fields_and_characters(tmp_path):
    rng, cells = random.Random(1), explored_cells((0, 0, 50))
    edits, profile = gzip.decompress(ground_edits({3: (1, 1)})), character({7: (cells, cells)})
    table = gzip.decompress(table_map(cells))
    pin_bytes = len(table) - 8 - cells.size
    parsers = [
        (lambda content: parse_ground_edits(zipped(content)), edits),
        (lambda content: parse_table_map(zipped(table[:-pin_bytes] + content)).pins(), table[-pin_bytes:]),
        (lambda content: read_character_map(put(tmp_path / "a.fch", content + profile[400:]), 7), profile[:400]),
    ]
    for parse, whole in parsers:
        read = 0
        for _ in range(150):
            with contextlib.suppress(InputError):
                parse(damaged(rng, whole))
                read += 1
        assert 0 < read < 150


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("Midgard.db", b"", "it is empty"),
        ("Midgard.db", pack("i", 25) + bytes(99), "older than 26"),
        ("Midgard.db", b"PK\3\4" + bytes(99), "no save has the version"),
        ("Midgard.db", pack("idqIi", 35, 1, 0, 0, 2**31 - 1) + bytes(99), "2,147,483,647 entries for the objects"),
        ("Midgard.db", Played().db(33) + b"\0", "goes on for 1 byte"),
        ("Midgard.db", Played().db(35, pack("iH", 1, 0x4000) + bytes(30)), "object 1 of 1 has unknown flags"),
        ("Midgard.db", Played(locations=[("StartTemple", 0, 30, 50_000, True)]).db(35), "temple lies outside"),
        ("_main.3.db2", pack("id", 42, 1) + blob(BOMB) + NO_RAID, "inflates past"),
        ("_main.3.db2", pack("id", 42, 1) + blob(b"plain") + NO_RAID, "gzip"),
        ("_main.3.chunks", pack("HiiBBBIi", 42, 0, 1, 32, 30, 0, 3, 2**31 - 1), "past the limit of 20,000,000"),
        ("1e_20__0_3.chunk", pack("hi", 42, 0), "it has 0 objects, but the index says"),
    ],
    ids=range(11),
)
def test_each_cause_is_named_and_other_commands_go_on(cli, tmp_path, file, content, cause):
    path = village().write(tmp_path, 35 if file.endswith(".db") else 42)
    next(tmp_path.rglob(file)).write_bytes(content)
    for command in (["save"], ["verify"], ["stars", "--from-save"], ["map", "--fog", "explored"]):
        assert cli(*command, "--world", path).refused(file, cause)
    assert file in cli("variants", "--world", path, "--json").json["warnings"][0]


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = Played().write(tmp_path, 35)
    os.truncate(tmp_path / "Midgard.db", 1_100_000_000)
    with pytest.raises(InputError, match=r"Midgard\.db: it is larger than the limit of 1,000 MB"):
        read_save(path)


def test_damaged_maps_and_terrain_edits_are_unknown(cli, tmp_path):
    played = village()
    played.things.append(Thing("piece_cartographytable", blobs={"data": BOMB}))
    played.things.append(Thing("_TerrainCompiler", -320, 256, blobs={"TCData": ground_edits({})[:-9]}))
    path = played.write(tmp_path)
    answer = cli("save", "--world", path, "--json").json
    assert (answer["explored"]["source"], answer["reshaped_m2"], len(answer["portals"])) == ("generated zones", None, 3)
    assert re.search(r"\.chunk: a cartography table's map inflates past", answer["warnings"][0])
    assert "unknown without a cartography table" in cli("save", "--world", path).out
    assert cli("stability", "--world", path, "--base", -308, 312).refused(".chunk", "terrain edits")


def test_commands_bear_any_positions(cli, tmp_path):
    rng, played = random.Random(2), village()

    def anywhere():
        return rng.choice([0, 1, 1e4, 12_290, 9e4, 1e6]) * rng.choice([-1, 1])

    played.locations = [("StartTemple", 10_490.0, 0.0, 0.0, True)]
    played.locations += [(kind.prefab, anywhere(), anywhere(), anywhere(), True) for kind in location_types()[1:]]
    played.zones += [(-32768, 32767), (168, -168)]
    for thing in played.things:
        thing.position = anywhere(), anywhere(), anywhere()
    path = played.write(tmp_path)
    commands = (
        "save",
        "locations --all",
        "at 0 0",
        "variants",
        "vegetation 0 0",
        "verify -o v.png",
        "export --format csv",
    )
    for command in (*commands, "map --size 256 --places all,saved", "map --size 256 --fog 500"):
        assert cli(*command.split(), "--world", path).status == command.startswith("verify")


def test_impossible_creatures_do_not_stop_the_check_of_stars(tmp_path):
    places = (float("nan"), 0, 0), (9e4, 9e4, -9e4), (1e30, 0, 0), (5, 35, 5)
    things = [Thing("Deer", vectors={"spawnpoint": at}, ints={"level": 2**31 - 1}) for at in places]
    report = check_save_stars(read_save(Played(things).write(tmp_path)))
    assert (report.passed, report.left_out["without a spawn point"]) == (False, 2)


@pytest.mark.parametrize("version", [35, 42])
def test_the_game_saves_meanwhile(tmp_path, monkeypatch, version):
    path = Played([Thing("Rock_3")], day=1).write(tmp_path, version)
    name = "read_data"
    read = getattr(save_module, name)

    def read_while_saving(*arguments):
        monkeypatch.setattr(save_module, name, read)
        next(tmp_path.rglob("*.chunk" if version >= 40 else "*.db")).unlink()
        try:
            return read(*arguments)
        finally:
            Played([Thing("Rock_3")] * 2, day=2).write(tmp_path, version, number=4)

    monkeypatch.setattr(save_module, name, read_while_saving)
    save = read_save(path)
    assert (save.day, save.objects, save.complete) == (2, 2, True)
