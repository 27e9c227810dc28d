"""The guard on writing: nothing that a user cannot make again is lost."""

import errno
import sys
from pathlib import Path

import pytest
from save_writer import village

from worldgen import InputError, World, export_world
from worldgen.base import files

FIND = "find", "Haldor", "--seed", "HHcLC5acQt", "-o"


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_save_is_never_written_to(cli, tmp_path):
    village(35).write(tmp_path, 35, name="Old")
    (village().write(tmp_path) / "a/b").mkdir(parents=True)
    (tmp_path / "x.txt").symlink_to("Old.db")
    (tmp_path / "dangling.txt").symlink_to("Old.db.old")
    (tmp_path / "folder").symlink_to("Midgard/a")
    before = snapshot(tmp_path)
    for target in ("x.txt", "dangling.txt", "Midgard/a/b/x.txt", "Midgard/a/b/new/x.csv", "folder/x.png"):
        assert cli(*FIND, target).refused(target, "never changes")
    assert cli("search", "--want", "Meadows", "-o", "Old.fwl").refused("Old.fwl")
    assert snapshot(tmp_path) == before


def test_a_read_only_file_stays_and_a_private_one_stays_private(cli, tmp_path):
    path = tmp_path / "x.txt"
    path.write_text("mine")
    path.chmod(0o400)
    assert cli(*FIND, path).refused("read-only") and path.read_text() == "mine"
    path.chmod(0o600)
    mode = path.stat().st_mode
    assert (cli(*FIND, path).status, path.stat().st_mode, "Haldor" in path.read_text()) == (0, mode, True)


def test_a_file_that_excel_has_open_is_refused_first(cli, tmp_path, monkeypatch):
    def as_on_windows(path, mode="r", *arguments, opened=Path.open, **options):
        if path.name == "x.csv" and "+" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return opened(path, mode, *arguments, **options)

    (tmp_path / "x.csv").touch()
    monkeypatch.setattr(Path, "open", as_on_windows)
    monkeypatch.setattr("worldgen.context.context.open_stages", None)
    assert cli(*FIND, "x.csv").refused("has it open")


@pytest.mark.parametrize("name", ["what?.png", "a:b.png", "CON.png", "dot./x.png"])
def test_a_name_that_windows_forbids(tmp_path, monkeypatch, name):
    monkeypatch.setattr(sys, "platform", "win32")
    files.check_writable(tmp_path / "console.png")
    with pytest.raises(InputError, match="Windows allows"):
        files.check_writable(tmp_path / name)


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
@pytest.mark.parametrize("failing", range(3))
def test_files_are_replaced_all_or_not_at_all(tmp_path, monkeypatch, step, failing):
    def on_a_full_disk(*arguments, real=getattr(Path, step), calls=iter(range(99))):  # noqa: B008
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    files.write_together({tmp_path / name: b"old" for name in "ac"})
    before = snapshot(tmp_path)
    monkeypatch.setattr(Path, step, on_a_full_disk)
    with pytest.raises(InputError, match="no space"):
        files.write_together({tmp_path / name: b"new" for name in "abc"})
    assert snapshot(tmp_path) == before


def test_an_export_never_mixes_two_worlds(tmp_path, world):
    export_world(world, tmp_path, ["png"])
    assert (tmp_path / "heights.pgw").read_text().split() == ["12", "0", "0", "-12", "-12282", "12282"]
    export_world(world, tmp_path, ["npz"])
    export_world(world, tmp_path, ["png"])
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match=r"grids\.npz is of another export"):
        export_world(World("other"), tmp_path, ["png"])
    assert snapshot(tmp_path) == before


def test_a_table_for_spreadsheets_has_a_byte_order_mark(cli, tmp_path):
    printed = cli(*FIND, "x.csv", "--csv").out
    assert (tmp_path / "x.csv").read_text("utf-8") == f"\ufeff{printed}"
