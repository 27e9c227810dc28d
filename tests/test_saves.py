"""No file written by game 1.0 was at hand, so those here are built from the published description of the format."""

import contextlib
import gzip
import re
import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from worldgen import Biome, InputError, list_worlds, read_world, seed_to_int
from worldgen.saves.metadata import SavedWorld, parse_record, record_bytes
from worldgen.saves.verification import CACHE_COLOURS
from worldgen.terrain.minimap import minimap
from worldgen.world import stages_of

EXAMPLE = bytes.fromhex(
    "2e000000 2a000000 07 4578616d706c65 03 616263 aa328641 0100000000000000 02000000 00 01000000 04 66697265 00000000"
)


def text(value):
    return bytes([len(value.encode())]) + value.encode()


def record(seed="abc", version=42, worldgen_version=2, keys=(), stored=None):
    body = struct.pack("<i", version) + text("Inner") + text(seed)
    body += struct.pack("<iqi?i", seed_to_int(seed) if stored is None else stored, 7, worldgen_version, True, len(keys))
    body += (
        b"".join(map(text, keys))
        + struct.pack("<i", 1)
        + b"".join(map(text, ["Steam_7656", "Secret Name", "S", "PF1"]))
    )
    return struct.pack("<i", len(body)) + body


def put(path, content=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def save(folder, number, content, parts=("db2", "chunks", "ok")):
    for part in parts:
        put(folder / f"_main.{number}.{part}")
    return put(folder / f"_main.{number}.fwl2", content).parent


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    for name in ("ProgramFiles(x86)", "ProgramFiles"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


def test_the_recorded_files(reference, cli):
    rows = [
        re.split(r"`? \| `?", line[3:])
        for line in (reference / "world-files" / "README.md").read_text().splitlines()
        if line.startswith("| `v")
    ]
    assert len(rows[:16]) == 16
    for name, _, version, inner, seed_text, seed, worldgen_version, world_id, flag, keys, *_ in rows[:16]:
        saved = read_world(reference / "world-files" / name)
        assert (saved.name, saved.seed_text, saved.needs_data, saved.warnings) == (inner, seed_text, flag == "1", ())
        numbers = saved.file_version, saved.seed, saved.worldgen_version, saved.world_id, len(saved.keys)
        assert numbers == tuple(map(int, (version, seed, worldgen_version, world_id, keys.replace("absent", "0"))))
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


@given(st.integers(0, 49), st.binary(min_size=1, max_size=5))
def test_any_damage_is_read_or_refused(at, junk):
    with contextlib.suppress(InputError):
        saved = parse_record(EXAMPLE[:at] + junk + EXAMPLE[at + len(junk) :], Path())
        assert (saved.worldgen_version in (0, 1, 2), saved.settings.world_level) == (True, 0)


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

    folder = save(tmp_path / "saves/worlds_local/Home", 2, record("HHcLC5acQt"))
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
    assert all(cli("new", name, "--seed", "a").refused("name") for name in ("../up", "", "CON", "a."))


def write_cache(folder, old, seed, colours, heights=None, mask=None):
    layers = {"Biome": colours, "Mask": mask}
    if old:
        steps = (
            None if heights is None else np.stack([heights >> 8, heights & 255, 0 * heights], axis=2).astype(np.uint8)
        )
        for name, layer in {"map": colours, "forestMask": mask, "height": steps}.items():
            if layer is not None:
                Image.fromarray(layer[::-1]).save(folder / f"W_{name}TexCache", "PNG", compress_level=1)
        return put(folder / "W.fwl", record(seed, 34))
    layers = {name: np.pad(layer, ((0, 0), (0, 0), (0, 1))) for name, layer in layers.items() if layer is not None}
    for name, layer in (layers | ({} if heights is None else {"Height": heights})).items():
        put(folder / "W" / f"cacheMinimap{name}", gzip.compress(layer.tobytes(), 1))
    put(folder / "W" / "cacheMinimapMeta", struct.pack("<ii", seed_to_int(seed), 1))
    return save(folder / "W", 1, record(seed))


@pytest.mark.parametrize("old", [False, True])
def test_verify_against_a_recorded_minimap(reference, cli, tmp_path, old):
    data, colours = np.load(reference / "terrain" / "minimap_FAFJfipikV.npz"), np.full((513, 3), 255, np.uint8)
    colours[[1, 8, 2, 16, 512, 32]] = [
        (146, 167, 92),
        (107, 116, 63),
        (163, 114, 88),
        (231, 171, 120),
        (51, 51, 51),
        (123, 32, 32),
    ]
    world = write_cache(tmp_path, old, "FAFJfipikV", colours[data["biome"]], mask=data["mask"])
    answer = cli("verify", "--world", world, "--json").json
    assert (answer["biome_differences"], answer["mask_differences"], answer["height_differences"]) == (0, 0, None)
    other = cli("verify", "--seed", "other", "--cache", tmp_path / ("W_mapTexCache" if old else "W"), "-o", "d.png")
    assert (other.status, "FAILED" in other.out, "does not cover variants" in other.out) == (1, True, True)


@pytest.mark.parametrize("old", [False, True])
def test_verify_counts_planted_differences(cli, tmp_path, world, old):
    biomes, heights, _ = minimap(stages_of(world).terrain, stages_of(world).waters.discs)
    heights = (world.height_grid * np.float32(127.5)).clip(0, 65025).astype(int) if old else heights
    heights[1800, 1000:1005] += 9  # In the Deep North.
    outcome = cli("verify", "--world", write_cache(tmp_path, old, "HHcLC5acQt", CACHE_COLOURS[biomes], heights))
    assert (outcome.status, "5 more as is known" if old else "Height  5 of") == (
        0 if old else 1,
        re.search(r"5 more as is known|Height  5 of", outcome.out)[0],
    )
    heights[1000, 1000] += 9
    biomes[1024, :3] = Biome.SWAMP.index
    outcome = cli("verify", "--world", write_cache(tmp_path, old, "HHcLC5acQt", CACHE_COLOURS[biomes], heights))
    assert (outcome.status, "Biome   3 of" in outcome.out, f"Height  {1 if old else 6} of" in outcome.out) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cacheMinimapBiome", gzip.compress(bytes(20_000_000), 1), "inflates past"),
        ("cacheMinimapBiome", gzip.compress(b"few"), "cut short"),
        ("cacheMinimapBiome", b"plain", "not a gzip"),
        ("W_mapTexCache", b"plain", "not a PNG"),
        ("notes.txt", b"", "no map cache"),
    ],
    ids=range(5),
)
def test_bad_caches(cli, tmp_path, name, content, cause):
    assert cli("verify", "--seed", "a", "--cache", put(tmp_path / name, content)).refused(cause)
