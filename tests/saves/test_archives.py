"""A server's backup opens as it is."""

import contextlib
import gc
import gzip
import io
import os
import random
import shutil
import struct
import tarfile
import tempfile
import zipfile

import pytest
from save_files import SAMPLES, put, record
from save_writer import village

from worldgen import InputError, list_worlds, read_save
from worldgen.saves import archives, paths


@pytest.fixture(autouse=True)
def temporary(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def tarred(path, members):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return path


def pair(name="W"):
    return {f"{name}.fwl": record("HHcLC5acQt", 35), f"{name}.db": village(35).db(35)}


@pytest.mark.parametrize("form", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_a_backup_gives_what_its_folder_does(cli, tmp_path, temporary, form):
    archive = shutil.make_archive("backup", form, SAMPLES / "unpacked")
    expected = cli("save", "--world", SAMPLES / "unpacked/config/worlds_local/Fjordheim", "--json").json
    [listed] = cli("worlds", "--save-dir", archive, "--json").json["worlds"]
    for world in ([archive], ["Fjordheim", "--save-dir", archive], [listed["path"]]):
        assert cli("save", "--world", *world, "--json").json == expected
    assert listed["path"].startswith(archive)
    paths._unpacked.cache_clear()
    gc.collect()
    assert (list(temporary.iterdir()), len(list(tmp_path.iterdir()))) == ([], 1)


def test_several_worlds_are_listed_by_paths_that_open(cli, tmp_path):
    zipped(tmp_path / "B.ZIP", pair("worlds\\One") | pair("worlds\\Two") | {"__MACOSX/worlds/._Three.fwl": b"x"})
    outcome = cli("save", "--world", "B.ZIP")
    assert outcome.refused("several worlds")
    listed = outcome.err.strip().partition("one of ")[2].split(", ")
    assert [cli("save", "--world", path, "--json").json["name"] for path in listed] == ["One", "Two"]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_no_name_leads_out_of_the_temporary_folder(tmp_path, temporary, pack):
    names = "../../up", f"{tmp_path}/absolute", "C:\\drive", "a/../../b"
    members = {name: content for world in names for name, content in pair(world).items()}
    archive = pack(tmp_path / ("b.zip" if pack is zipped else "b.tgz"), members)
    assert len(list_worlds(archive)) == 4
    assert list(tmp_path.iterdir()) == [archive]
    assert all(path.name.isdecimal() for path in temporary.glob("*/*")) and not list(temporary.parent.glob("*.fwl"))


def test_a_file_that_tar_stored_once_for_two_names(cli, tmp_path):
    world, backup = village().write(tmp_path), tmp_path / "Midgard_backup_auto-20260101-101010"
    shutil.copytree(world, backup, copy_function=os.link)
    with tarfile.open("b.tgz", "w:gz") as archive:
        archive.add(backup, backup.name)
        archive.add(world, world.name)
    assert cli("save", "--world", "b.tgz", "--json").json == cli("save", "--world", world, "--json").json


def test_a_plain_tar_that_is_cut_anywhere_is_refused(tmp_path):
    whole = gzip.decompress(tarred(tmp_path / "b.tgz", pair()).read_bytes())
    for length in range(0, len(whole.rstrip(b"\0")), 256):
        with pytest.raises(InputError, match="cut short"):
            list_worlds(put(tmp_path / f"{length}.tar", whole[:length]))


def test_a_zip_from_macos(tmp_path):
    name = "Bjo\u0308rk".encode()
    content = zipped(tmp_path / "b.zip", pair("x" * len(name))).read_bytes().replace(b"x" * len(name), name)
    assert read_save("Bj\u00f6rk", put(tmp_path / "b.zip", content)).day == 100


def test_a_link_is_not_followed(cli, tmp_path):
    with tarfile.open("b.tar", "w") as archive:
        link = tarfile.TarInfo("W.fwl")
        link.type, link.linkname = tarfile.SYMTYPE, str(put(tmp_path / "Outside.fwl", record()))
        archive.addfile(link)
    assert cli("map", "--world", "b.tar").refused("has no .fwl")


@pytest.mark.parametrize(
    ("name", "kind", "size", "cause"),
    [
        ("W.db", tarfile.REGTYPE, 1_100_000_000, "W.db is larger than the limit of 1,000 MB"),
        ("other.bin", tarfile.REGTYPE, 5_000_000_000, "larger than the limit of 4,000 MB"),
        ("name", tarfile.GNUTYPE_LONGNAME, 3_000_000_000, "damaged"),
    ],
)
def test_a_tar_past_the_limits_is_refused_by_its_header(cli, tmp_path, temporary, name, kind, size, cause):
    info = tarfile.TarInfo(name)
    info.size, info.type = size, kind
    put(tmp_path / "b.tar.gz", gzip.compress(info.tobuf() + bytes(10_000)))
    assert cli("save", "--world", "b.tar.gz").refused("b.tar.gz", cause)
    assert not list(temporary.glob("*/*"))


def test_a_zip_past_the_limits_is_refused_unread(cli, tmp_path, monkeypatch):
    content = bytearray(zipped(tmp_path / "b.zip", pair()).read_bytes())
    monkeypatch.setattr(archives, "MAX_ARCHIVE_FILES", 1)
    assert cli("save", "--world", "b.zip").refused("more files than the limit of 1")
    struct.pack_into("<I", content, content.index(b"PK\1\2") + 24, 4_100_000_000)
    assert cli("save", "--world", put(tmp_path / "c.zip", content)).refused("limit of 4,000 MB")
    struct.pack_into("<H", content, content.index(b"PK\1\2") + 8, 1)
    assert cli("save", "--world", put(tmp_path / "d.zip", content)).refused("password")
    assert cli("save", "--world", put(tmp_path / "e.7z", b"7z")).refused("e.7z is an archive; unpack it")


@pytest.mark.parametrize(("pack", "suffix"), [(zipped, "zip"), (tarred, "tar.gz")])
def test_a_damaged_archive_is_refused_or_read_right(tmp_path, pack, suffix):
    rng, whole, read = random.Random(3), pack(tmp_path / f"whole.{suffix}", pair()).read_bytes(), []
    for number in range(200):
        content, at = bytearray(whole), rng.randrange(len(whole))
        content[at] ^= 1 << rng.randrange(8) if number else 0
        with contextlib.suppress(InputError):
            save = read_save(put(tmp_path / f"{number}.{suffix}", content[: at if number % 4 == 1 else None]))
            read.append((save.day, save.objects, save.header.seed_text))
    assert set(read) == {(100, len(village(35).things), "HHcLC5acQt")}
    assert len(read) < 100
