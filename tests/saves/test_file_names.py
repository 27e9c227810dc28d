"""Saves under the names and in the folders in which people have them."""

import shutil
import unicodedata

import pytest
from hypothesis import given, strategies as st
from save_files import SAMPLES
from save_writer import village

from worldgen import list_worlds, read_save, read_world
from worldgen.base.save_names import SavePart, save_name
from worldgen.saves import locate


@given(
    st.text("aB é._-1", min_size=1).filter(lambda stem: not stem.startswith("._")),
    st.sampled_from(
        [("fwl", SavePart.RECORD), ("DB", SavePart.DATA), ("db2", SavePart.DATA), ("Fch", SavePart.CHARACTER)]
    ),
    st.sampled_from(["", ".old", ".OLD", ".backup", ".bak2", ".2026-01-01", ".old.1"]),
)
def test_a_name_is_taken_apart(stem, kind, copy):
    name = f"{stem}.{kind[0]}{copy}"
    assert save_name(name) == (kind[1], stem, kind[0].lower(), copy)
    assert (save_name(f"._{name}"), save_name(f"{name}.png")) == (None, None)


def test_a_world_some_folders_down(cli):
    unpacked = SAMPLES / "unpacked"
    assert [world["name"] for world in cli("worlds", "--save-dir", unpacked, "--json").json["worlds"]] == ["Fjordheim"]
    assert read_world(unpacked).path == unpacked / "config/worlds_local/Fjordheim/_main.3.fwl2"
    for backup in ("Fjordheim_backup_auto-20230923134438", "Fjordheim_backup_auto-20261001-101500"):
        by_name = cli("save", "--world", backup, "--save-dir", unpacked, "--json").json
        assert (by_name["name"], by_name["day"]) == (backup, read_save(unpacked / "config/worlds_local" / backup).day)


def test_copies_in_other_folders_are_not_chosen_among(cli, tmp_path, monkeypatch):
    for day in ("monday", "tuesday"):
        village().write(tmp_path / "backups" / day / "worlds_local")
    for world in (["backups"], ["Midgard", "--save-dir", "backups"]):
        assert cli("save", "--world", *world).refused("several", "monday", "tuesday")
    monkeypatch.setattr(locate, "_MAX_FOLDERS", 3)
    assert cli("worlds", "--save-dir", "backups").refused("more folders than the limit of 3")


@pytest.mark.parametrize(("file", "day"), [("db.old", 100), ("fwl.old", 100), ("db.backup", 90)])
def test_a_copy_opens_as_its_world(cli, file, day):
    answer = cli("save", "--world", SAMPLES / f"reset/Fjordheim.{file}", "--json").json
    assert (answer["name"], answer["day"], answer["seed"]["text"]) == ("Fjordheim", day, "HHcLC5acQt")


def test_what_macos_adds_is_passed_over(cli):
    assert read_save(SAMPLES / "mac").day == 100
    assert cli("worlds", "--save-dir", SAMPLES / "mac", "--json").json["warnings"] == []


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
@pytest.mark.parametrize("version", [35, 42])
def test_accents_in_either_form(tmp_path, stored, typed, version):
    path = village(version).write(tmp_path, version, name=unicodedata.normalize(stored, "Björk"))
    assert read_save(unicodedata.normalize(typed, "Björk"), tmp_path).day == 100
    assert read_save(unicodedata.normalize(typed, str(path))).day == 100


def test_a_listed_folder_can_be_pasted(cli, tmp_path):
    steam = tmp_path / "Program Files (x86) with a long name, and spaces in it" / "Steam" / "userdata"
    village().write(steam / "987654321/892970/remote/worlds")
    shutil.copytree(SAMPLES / "mac", steam / "123456789/892970/remote/worlds")
    for row, name in zip(
        cli("worlds", "--save-dir", steam).out.splitlines()[2:], ("Fjordheim", "Midgard"), strict=True
    ):
        folder = row[row.index(str(tmp_path)) :]
        assert "*" in folder
        assert cli("save", "--world", name, "--save-dir", folder, "--json").json["name"] == name
    assert len(list_worlds(steam / "*/892970/remote/worlds")) == 2
