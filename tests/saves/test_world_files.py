"""No file written by game 1.0 was at hand, so those here are built from the published description of the format."""

import random
import re
import struct
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from save_files import put, record, save, text
from save_writer import Played

from worldgen import InputError, list_worlds, read_world, seed_to_int
from worldgen.saves.metadata import SavedWorld, parse_record, record_bytes

EXAMPLE = bytes.fromhex(
    "2e000000 2a000000 07 4578616d706c65 03 616263 aa328641 0100000000000000 02000000 00 01000000 04 66697265 00000000"
)


def written_again(saved):
    """Return the bytes of a file from before 1.0, from the fields that were read."""
    version = saved.file_version
    body = struct.pack("<i", version) + text(saved.name) + text(saved.seed_text)
    body += struct.pack("<iqi", saved.seed, saved.world_id, saved.worldgen_version)
    if version >= 30:
        body += struct.pack("?", saved.needs_data)
    if version >= 32:
        body += struct.pack("<i", len(saved.keys)) + b"".join(map(text, saved.keys))
    return struct.pack("<i", len(body)) + body


def test_the_recorded_files(reference, cli):
    paths = sorted((reference / "world-files").glob("v*.fwl*"))
    assert len(paths) >= 16
    for path in paths:
        saved = read_world(path)
        assert written_again(saved) == path.read_bytes()  # So every field has the file's own value.
        assert (f"v{saved.file_version}", saved.seed, saved.warnings) == (
            path.name[:3],
            seed_to_int(saved.seed_text),
            (),
        )
        assert saved.file_version >= 30 or not saved.needs_data
        assert saved.file_version >= 32 or not saved.keys
    outcome = cli("at", "--world", reference / "world-files" / "v36-seed.fwl", -7254, 1518, "--json")
    assert (outcome.json["biome"], "before 1.0" in outcome.err) == ("Swamp", True)


def test_the_published_example_reads_and_writes():
    saved = parse_record(EXAMPLE, Path())
    assert (saved.name, saved.seed, saved.fire_hazards, record_bytes(saved)) == ("Example", 1099313834, True, EXAMPLE)


@given(
    st.text(max_size=300),
    st.text(max_size=20),
    st.integers(-(2**31), 2**31 - 1),
    st.lists(st.text(max_size=9), max_size=4),
)
def test_what_is_written_is_read(name, seed_text, seed, keys):
    saved = SavedWorld(name, seed_text, seed, 1, 41, -5, True, tuple(keys), Path())
    assert parse_record(record_bytes(saved), Path()) == saved


def test_any_damage_is_read_or_refused_in_one_line():
    rng, read = random.Random(1), 0
    for _ in range(500):
        offset, junk = rng.randrange(50), rng.randbytes(rng.randint(1, 5))
        try:
            saved = parse_record(EXAMPLE[:offset] + junk + EXAMPLE[offset + len(junk) :], Path())
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert (saved.worldgen_version in (0, 1, 2), saved.settings.world_level) == (True, 0)
            read += 1
    assert 50 < read < 450


def test_every_truncation_is_refused(cli, tmp_path):
    whole = record(keys=["fire"])
    for length in range(len(whole)):
        assert cli("map", "--world", put(tmp_path / "cut.fwl", whole[:length])).refused("cut.fwl", "give")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("W.db", b"%\0\0\0", "objects"),
        ("Me.fch", b"", "character"),
        ("W.fwl", b"\xff\xff\xff\x7f" + EXAMPLE[4:], "length field"),
        ("W.fwl", EXAMPLE[:8] + b"\xff\xff\xff\xff\x0f" + EXAMPLE[13:], "name"),
        ("W.fwl", record(worldgen_version=3), "world-gen version is 3"),
        ("Cloudy/cacheMinimapMeta", b"", "Steam Cloud"),
    ],
    ids=range(6),
)
def test_wrong_files(cli, tmp_path, name, content, cause):
    put(tmp_path / name, content)
    assert cli("variants", "--world", name.partition("/")[0]).refused(cause, "give")


def test_modifiers_and_warnings(cli, tmp_path):
    put(tmp_path / "W.fwl", record("abc", 43, keys=["EnemyLevelUpRate 140", "worldlevel 0", "unknown 1"], stored=5))
    outcome = cli("at", "--world", "W.fwl", 0, 0, "--json")
    assert (outcome.json["seed"]["int"], outcome.json["settings"]["combat"]) == (5, "very hard")
    assert all(words in outcome.err for words in ("43", "uses the integer"))
    assert cli("at", "--world", "W.fwl", 0, 0, "--combat", "normal", "--json").json["settings"]["combat"] == "normal"
    assert cli("at", "--world", "W.fwl", "--seed", "a", 0, 0).refused("one seed")


def test_the_highest_complete_save_is_used(tmp_path):
    folder = save(tmp_path / "My Wörld [1]", 9, record("nine"))
    save(folder, 10, record("ten"))
    save(folder, 11, record("eleven"), parts=["db2"])
    assert read_world(folder).seed_text == read_world("my wörld [1]", tmp_path).seed_text == "ten"


def test_the_usual_folders(home, cli):
    local = home / ".config/unity3d/IronGate/Valheim/worlds_local"
    save(home / ".local/share/Steam/userdata/42/892970/remote/worlds/Cloud", 3, record("c"))
    save(home / "AppData/LocalLow/IronGate/Valheim/worlds_local/Windows", 0, record("w"), parts=[])
    put(home / "Library/Application Support/IronGate/Valheim/worlds/Mac.fwl", record("m", 35))
    put(home / ".steam/steam/steamapps/libraryfolders.vdf", f'"path" "{home / "games"}"'.encode())
    save(
        home
        / "games/steamapps/compatdata/892970/pfx/drive_c/users/steamuser"
        / "AppData/LocalLow/IronGate/Valheim/worlds_local/Proton",
        1,
        record("p"),
    )
    save(local / "Cloud_backup_auto-20261201-101010", 1, record("x"))
    for name in ("Cloud/cacheMinimapMeta", "Mac.fwl.old", "Mac_backup_auto-20231225225837.fwl", "Broken.fwl"):
        put(local / name, b"no")
    outcome = cli("worlds", "--json")
    assert {world["name"]: world["seed"]["text"] for world in outcome.json["worlds"]} == {
        "Cloud": "c",
        "Windows": "w",
        "Mac": "m",
        "Proton": "p",
    }
    assert "Broken.fwl" in outcome.err
    assert read_world("Cloud").seed_text == "c"
    assert cli("map", "--world", "Clod").refused("did you mean 'Cloud'")
    put(local / "Mac.fwl", record("other"))
    assert cli("map", "--world", "Mac").refused("different worlds")


def test_saves_stay_as_they_are_and_players_stay_private(cli, tmp_path):
    def snapshot():
        return {
            path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
            for path in (tmp_path / "saves").rglob("*")
        }

    folder = Played().write(tmp_path / "saves/worlds_local", name="Home")
    before, world = snapshot(), ("--world", "Home", "--save-dir", "saves")
    commands = (
        ["locations", *world, "--json"],
        ["map", *world, "--size", 64],
        ["export", *world, "--format", "csv"],
        ["worlds", *world[2:], "--json"],
        ["new", "Copy", *world],
    )
    outcomes = [cli(*command) for command in commands]
    assert [outcome.status for outcome in outcomes] == [0] * 5
    for command in (
        ["map", *world, "-o", folder],
        ["export", *world, "-o", folder / "data"],
        ["new", "In", *world, "-o", folder],
    ):
        assert cli(*command).refused("never changes")
    assert snapshot() == before
    written = b"".join(path.read_bytes() for path in (tmp_path / "outputs").rglob("*") if path.is_file())
    assert not re.search(b"Steam_|Secret", written + repr([outcomes, read_world(folder)]).encode())


def test_a_new_world(cli, tmp_path):
    assert "published descriptions" in cli("new", "Mid gard", "--seed-int", 5, "-o", "server").out
    (saved,) = list_worlds(tmp_path / "server")
    assert (saved.name, saved.seed, saved.needs_data, saved.warnings, saved.path.name) == (
        "Mid gard",
        5,
        False,
        (),
        "_main.0.fwl2",
    )
    assert cli("new", "mid GARD", "--seed", "a", "-o", "server").refused("exists")
    put(tmp_path / "game/worlds/Old.fwl")
    assert cli("new", "Old", "--seed", "a", "-o", "game/worlds_local").refused("Old.fwl exists")
    put(tmp_path / "server/Lone.db")
    assert cli("new", "lone", "--seed", "a", "-o", "server").refused("Lone.db exists")
    assert all(cli("new", name, "--seed", "a").refused("name") for name in ("../up", "", "CON", "a."))


@pytest.mark.parametrize("sandbox", [".var/app/com.valvesoftware.Steam", "snap/steam/common"])
def test_flatpak_and_snap(home, sandbox):
    steam, game = home / sandbox / ".local/share/Steam", "IronGate/Valheim/worlds_local"
    save(steam / "userdata/42/892970/remote/worlds/Cloud", 3, record("c"))
    save(home / sandbox / f".config/unity3d/{game}/Local", 1, record("l"))
    save(steam / f"steamapps/compatdata/892970/pfx/drive_c/users/steamuser/AppData/LocalLow/{game}/P", 1, record("p"))
    assert [world.seed_text for world in list_worlds()] == ["c", "l", "p"]


@pytest.mark.parametrize(
    ("world", "mods_file"),
    [("W", "W/BetterContinents"), ("W/_main.1.fwl2", "W/bettercontinents"), ("Old.fwl", "Old.BetterContinents")],
)
def test_the_land_of_a_terrain_mod_is_refused(cli, tmp_path, world, mods_file):
    Played().write(tmp_path, name="W", number=1)
    Played().write(tmp_path, 37, name="Old")
    put(tmp_path / "Another.BetterContinents")
    plain = cli("locations", "--world", world, "--json")
    put(tmp_path / mods_file)
    assert (plain.status, "Better Continents" in plain.err) == (0, False)
    for command in ("locations", "map", "serve"):
        assert cli(command, "--world", world).refused("Better Continents", "--ignore-save")
    assert "Better Continents" in cli("variants", "--world", world, "--ignore-save", "--json").json["warnings"][0]
    assert cli("save", "--world", world, "--json").json["variants_visited"] is None


@pytest.mark.parametrize("given", ["saves/Cloudy", "saves/Cloudy/cacheMinimapMeta", "cloudy"])
def test_a_lone_map_cache_tells_its_seed_and_where_to_look(cli, tmp_path, given):
    put(tmp_path / "saves/Cloudy/cacheMinimapMeta", struct.pack("<ii", -1772362158, 1))
    outcome = cli("map", "--world", given, "--save-dir", "saves")
    assert outcome.refused("only a map cache", "-1772362158", "userdata/<account>/892970/remote/worlds")


def test_the_library_names_no_command(cli, tmp_path):
    for world in (tmp_path, "Nowhere"):
        with pytest.raises(InputError, match="see list_worlds"):
            read_world(world)
        assert cli("map", "--world", world).refused("see: worldgen worlds")
