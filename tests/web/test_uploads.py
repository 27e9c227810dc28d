"""Dropped worlds, and the keys that stand for worlds."""

import http.client
import io
import shutil
from urllib.parse import urlsplit

import httpx
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image
from save_files import SAMPLES
from save_writer import ACCOUNT, PLAYER_ID, character, explored_cells, village

from worldgen import InputError, read_world
from worldgen.base import warning_log
from worldgen.context.world_file import WorldFile
from worldgen.render import palette
from worldgen.saves.temporary import TemporaryTree
from worldgen.web.save_store import SaveStore, key_of
from worldgen.web.uploads import _dropped_world


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    path = village(36).write(tmp_path_factory.mktemp("old"), 36)
    return {"fwl": path.read_bytes(), "db": path.with_suffix(".db").read_bytes()}


@pytest.fixture(scope="module")
def web(address):
    with httpx.Client(base_url=address, timeout=180, trust_env=False) as client:
        yield client


def dropped(files, name=None):
    tree = TemporaryTree()
    for path, content in files.items():
        tree.add(path, [content])
    return _dropped_world(tree, name, None, "key")


def sample(folder):
    return {path.relative_to(SAMPLES).as_posix(): path.read_bytes() for path in (SAMPLES / folder).rglob("*.*")}


@settings(max_examples=30)
@given(
    st.text("aZ ./\\:é", max_size=8).map(lambda stem: f"{stem}a"),
    st.sampled_from([str.lower, str.upper]),
    st.booleans(),
)
def test_any_name_gives_the_same_world(old, stem, case, with_backups):
    files = {f"{stem}.{case(suffix)}": content for suffix, content in old.items()}
    backups = {f"{stem}.fwl.old": b"x", f"{stem}.db.old": b"x", f"{stem}_backup_auto-20240101120000.fwl": b"x"}
    held = dropped((backups if with_backups else {}) | files)
    assert (held.file.save.objects, held.file.objects_error) == (len(village(36).things), None)


def test_files_that_are_no_one_world(old):
    with pytest.raises(InputError, match="which holds the seed, is missing"):
        dropped({"A.db": old["db"]})
    two = {"A.fwl": old["fwl"], "A.db": old["db"], "B.fwl": old["fwl"]}
    assert dropped(two) == ["A", "B"]
    assert [bool(dropped(two, name).file.save) for name in "AB"] == [True, False]
    assert dropped({"x/A.fwl": old["fwl"], "y/A.fwl": old["fwl"]}) == ["x/A.fwl", "y/A.fwl"]


def test_a_file_that_is_not_used_is_named(old):
    with warning_log.collecting(quiet=True):
        held = dropped(sample("mac") | {"notes.txt": b"", "Other.db": old["db"]})
        assert (held.name, held.file.save.day) == ("Fjordheim", 100)
        assert warning_log.with_warnings({})["warnings"] == ["not used: notes.txt, Other.db"]


def test_a_record_with_a_copy_of_a_character():
    files = sample("guest")
    files["guest/bjork.fch.old"] = files.pop("guest/bjork.fch")
    held = dropped(files)
    assert (held.file.save, held.character_maps.area_ha) == (None, 6.35)


@pytest.mark.parametrize("form", ["zip", "gztar"])
def test_a_dropped_backup(web, tmp_path, form):
    with open(shutil.make_archive(tmp_path / "backup", form, SAMPLES / "unpacked"), "rb") as file:  # noqa: PTH123
        told = web.post("/api/world", files={"file": file}).json()
    opened = web.get("/api/opened", params={"seed": told["seed"], "save": told["save"]}).json()
    assert (opened["file"]["name"], opened["file"]["day"], opened["explored"]) == ("Fjordheim", 100, None)
    assert ".fch" in opened["no_fog"] and "--" not in opened["no_fog"]
    assert (
        web.get(
            "/tiles/5/15/15.png", params={"seed": told["seed"], "save": told["save"], "fog": "explored"}
        ).status_code
        == 400
    )


def test_a_damaged_save_answers_only_what_needs_the_seed(web):
    told = web.post("/api/world", files=[("file", item) for item in sample("cut").items()]).json()
    asked = {"seed": told["seed"], "save": told["save"]}
    assert "Fjordheim.db.old" in web.get("/api/opened", params=asked).json()["file"]["damage"]
    assert web.get("/api/variants", params=asked).json()["placements"]
    assert web.get("/api/at", params=asked | {"x": 0, "z": 0, "nearest": 0, "defeated": "none"}).json()["biome"]
    for route, more in (("save", {}), ("locations", {}), ("find", {"name": "next boss"}), ("sites", {})):
        assert "cannot read Fjordheim.db" in web.get(f"/api/{route}", params=asked | more).json()["error"]


def test_a_dropped_character_gives_the_fog(old):
    cells = explored_cells((2000, 2000, 100))
    held = dropped({"A.fwl": old["fwl"], "A.db": old["db"], "Ragna.FCH": character({7: (cells, cells)})})
    assert held.character_maps.source == "character"
    assert held.character_maps.holds(np.array([2000, -300]), np.array([2000, 300])).tolist() == [True, False]


def test_a_character_that_is_dropped_on_an_open_world_gives_its_fog(web):
    cells = explored_cells((2000, 2000, 100))
    files = {"file": ("Ragna.fch", character({7: (cells, cells)}))}
    key = next(it["key"] for it in web.get("/api/stored").json()["worlds"] if it["name"] == "Village")
    told = web.post("/api/world", params={"save": key}, files=files).json()
    opened = web.get("/api/opened", params={"seed": told["seed"], "save": told["save"]}).json()
    assert (opened["explored"]["source"], opened["file"]["name"]) == ("character", "Village")
    assert "needs its world" in web.post("/api/world", files=files).json()["error"]


def test_faults_name_the_users_files(old):
    assert str(dropped({"Mine.fwl": old["fwl"], "Mine.db": old["db"][:99]}).file.objects_error).startswith(
        "cannot read Mine.db"
    )
    with pytest.raises(InputError, match=r"^Mine\.fwl is not a usable world file"):
        dropped({"Mine.fwl": b"hello"})
    with pytest.raises(InputError, match=r"cannot open Mine\.zip: it is damaged"):
        dropped({"Mine.zip": b"PK\3\4"})


def test_a_key_outlasts_saving_and_a_newer_save_is_read(tmp_path):
    played, store = village(), SaveStore(str(tmp_path))
    key = key_of(read_world(played.write(tmp_path)))
    before = store.find(key).file.save.objects
    played.things.pop(0)
    assert key_of(read_world(played.write(tmp_path, number=4))) == key
    assert [store.find(key, afresh=afresh).file.save.objects for afresh in (False, True)] == [before, before - 1]


def test_the_save_that_was_named_is_the_one_that_is_read(tmp_path):
    played = village()
    older = read_world(played.write(tmp_path))
    played.things.pop(0)
    played.write(tmp_path, number=4)
    assert SaveStore(str(tmp_path), WorldFile(older)).find(key_of(older)).file.save.objects == len(played.things) + 1
    lone = read_world(older.path.rename(tmp_path / "Friend.fwl2"))
    assert SaveStore(None, WorldFile(lone)).find(key_of(lone)).header == lone


def test_a_form_of_files(web, old):
    told = web.post("/api/world", files=[("file", (f"A.{suffix}", own)) for suffix, own in old.items()]).json()
    assert told["seed"] == "HHcLC5acQt"


def test_no_route_takes_a_path(web, served_saves):
    path = str(served_saves / "Village")
    assert web.get("/api/opened", params={"seed": "HHcLC5acQt", "save": path}).json()["file"] is None
    assert web.get("/api/address", params={"save": path}).status_code == 400
    assert web.get("/api/building", params={"file": __file__, "look": "cost"}).status_code == 400
    assert str(served_saves) not in web.get("/api/stored").text


@pytest.mark.parametrize("route", ["world", "blueprint?name=a"])
def test_an_upload_past_the_limit_is_refused_unread(address, route):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", f"/api/{route}", headers={"Content-Length": "500000001"})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_save_gives_no_id_and_its_fog_lies_on_the_tiles(web):
    key = next(own["key"] for own in web.get("/api/stored").json()["worlds"] if own["name"] == "Village")
    asked = {"seed": "HHcLC5acQt", "save": key}
    told = "".join(web.get(f"/api/{route}", params=asked).text for route in ("opened", "save"))
    assert "Ragna" in told and ACCOUNT not in told and str(PLAYER_ID) not in told
    fogged, plain = (
        np.asarray(Image.open(io.BytesIO(web.get("/tiles/5/15/15.png", params=params).content)))
        for params in (asked | {"fog": "explored"}, {"seed": "HHcLC5acQt"})
    )
    assert (fogged[:100] == palette.FOG).all()
    assert (fogged[160:200, 160:200] == plain[160:200, 160:200]).all()
