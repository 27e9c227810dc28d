"""The cache, as copies of the package use it from processes of their own."""

import os
import shutil
import subprocess
import sys

import pytest

from worldgen.compiled import cache, sources
from worldgen.compiled.checked_files import KernelFiles

pytestmark = pytest.mark.slow
PROGRAM = """
import logging
logging.basicConfig(level=logging.INFO)
from worldgen.compiled.trial import level
print(level())
"""
TRIAL = """
from worldgen.compiled.jit import kernel
from . import LEVEL

def check():
    raise ValueError("too deep")

@kernel
def level():
    return LEVEL
"""
SPARE = shutil.ignore_patterns("__pycache__", "lanes.py")


class Installation:
    """A copy of the two lowest levels of worldgen, with one kernel, which is quick to compile."""

    def __init__(self, folder, level):
        self.folder, self.compiled = folder, folder / "worldgen" / "compiled"
        for part in ("base", "compiled"):
            shutil.copytree(sources.PACKAGE_FOLDER / part, folder / "worldgen" / part, ignore=SPARE)
        (folder / "worldgen" / "__init__.py").touch()
        (self.compiled / "trial.py").write_text(TRIAL)
        self.set_level(level)

    def set_level(self, level):
        (self.compiled / "__init__.py").write_text(f"LEVEL = {level}\n")

    def run(self, cache_folder, first=""):
        """Return the kernel's answer, and whether it was compiled."""
        environment = os.environ | {"WORLDGEN_CACHE_DIR": str(cache_folder)}
        command = [sys.executable, "-B", "-c", first + PROGRAM]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        self.notices = done.stderr
        return int(done.stdout), done.stderr.lower().count("compiling") == 1


@pytest.fixture
def store(tmp_path):
    return tmp_path / "cache"


def kept(store):
    return len(list(store.glob("kernels/*")))


def test_an_edit_recompiles_and_prunes_but_a_message_does_not(tmp_path, store):
    ours = Installation(tmp_path / "ours", 30)
    assert [ours.run(store), ours.run(store)] == [(30, True), (30, False)]
    (ours.compiled / "trial.py").write_text("# A line more.\n" + TRIAL.replace("too deep", "far too deep"))
    assert ours.run(store) == (30, False)
    ours.set_level(31)
    assert (ours.run(store), kept(store)) == ((31, True), 1)


def test_installations_share_what_is_the_same_and_keep_what_another_uses(tmp_path, store):
    first, second = Installation(tmp_path / "first", 30), Installation(tmp_path / "second", 30)
    assert [first.run(store), second.run(store)] == [(30, True), (30, False)]
    second.set_level(31)
    assert [second.run(store), first.run(store), kept(store)] == [(31, True), (30, False), 2]
    shutil.rmtree(first.folder)
    cache.prune(store)
    assert (kept(store), len(list(store.glob("installations/*"))), second.run(store)) == (1, 1, (31, False))


def test_a_damaged_or_unwritable_cache(tmp_path, store):
    ours = Installation(tmp_path / "ours", 30)
    ours.run(store)
    (index,), (listing,) = store.glob("**/*.nbi"), store.glob("installations/*")
    listing.write_text('{"keys": 1')
    assert ours.run(store) == (30, False)
    index.write_bytes(b"")
    assert (ours.run(store), "happens once" in ours.notices) == ((30, True), True)
    shutil.rmtree(index.parent)
    index.parent.write_text("in the way")
    assert ours.run(store) == (30, True)
    assert (ours.run(listing / "not a folder"), "WORLDGEN_CACHE_DIR" in ours.notices) == ((30, True), True)


def test_damaged_machine_code_is_compiled_again(tmp_path, store):
    ours = Installation(tmp_path / "ours", 30)
    ours.run(store)
    (code,) = store.glob("**/*.nbc")
    content = code.read_bytes()
    code.write_bytes(content[:200] + bytes(4096) + content[4296:])
    assert [ours.run(store), ours.run(store)] == [(30, True), (30, False)]


def test_no_changed_byte_goes_unnoticed(tmp_path):
    kernel = KernelFiles(tmp_path, "level", None)
    kernel.save("float32", "one code")
    kernel.save("float64", "another")
    for path in (tmp_path / "level.nbi", tmp_path / "level.1.nbc"):
        content = path.read_bytes()
        for at in range(len(content)):
            path.write_bytes(content[:at] + bytes([content[at] ^ 3]) + content[at + 1 :])
            assert kernel.load("float32") is None
        path.write_bytes(content)
    assert kernel.load("float32") == "one code"
    shutil.copy(tmp_path / "level.2.nbc", tmp_path / "level.1.nbc")
    assert kernel.load("float32") is None


def test_two_processes_that_pick_one_file_do_not_get_each_others_code(tmp_path):
    kernel = KernelFiles(tmp_path, "level", None)
    kernel.save("float32", "one code")
    index = (tmp_path / "level.nbi").read_bytes()
    kernel.flush()
    kernel.save("float64", "another")
    (tmp_path / "level.nbi").write_bytes(index)
    assert kernel.load("float32") is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file sizes")
def test_a_cache_that_takes_no_large_file(tmp_path, store):
    ours = Installation(tmp_path / "ours", 30)
    assert ours.run(store, first="import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (2048, 2048))") == (30, True)
    assert "cannot be written" in ours.notices
    assert [path.suffix for path in store.glob("kernels/*/*")] == [".nbi"]  # And no part of the machine code.


HELD = """
import pathlib
read_bytes = pathlib.Path.read_bytes
def held(path):
    if path.match({!r}):
        raise PermissionError(13, "in use by another process")
    return read_bytes(path)
pathlib.Path.read_bytes = held
"""


def test_files_that_another_process_holds_are_passed_over(tmp_path, store):
    ours, other = Installation(tmp_path / "ours", 30), Installation(tmp_path / "other", 31)
    ours.run(store)
    (index,) = store.glob("**/*.nbi")
    before = index.read_bytes()
    assert (ours.run(store, first=HELD.format("*.nbi")), index.read_bytes()) == ((30, True), before)
    assert other.run(store, first=HELD.format("installations/*")) == (31, True)
    assert ours.run(store, first=HELD.format("installations/*")) == (30, False)


def test_pruning_spares_all_that_is_not_ours(store):
    for name in ("c" * 24, "python3"):
        (store / "kernels" / name).mkdir(parents=True)
    cache.prune(store)
    assert [path.name for path in store.glob("kernels/*")] == ["python3"]


def test_line_ends_do_not_change_the_sources(tmp_path):
    for name, end in (("unix", b"\n"), ("windows", b"\r\n")):
        (tmp_path / name / "worldgen").mkdir(parents=True)
        (tmp_path / name / "worldgen" / "sea.py").write_bytes(b"A = 1" + end + b"B = 2" + end)
    unix, windows = (sources.read_modules(tmp_path / name / "worldgen") for name in ("unix", "windows"))
    assert (list(unix), windows) == (["worldgen.sea"], unix)


def test_an_edit_while_running_is_not_saved_under_the_old_key(tmp_path, store):
    ours = Installation(tmp_path / "ours", 30)
    edit = "import pathlib, worldgen.compiled.sources as s; s.installed(); "
    edit += "pathlib.Path('worldgen/compiled/trial.py').write_text({!r})"
    assert ours.run(store, first=edit.format(TRIAL.replace("return LEVEL", "return LEVEL + 1"))) == (31, True)
    (ours.compiled / "trial.py").write_text(TRIAL)
    assert (kept(store), ours.run(store)) == (0, (30, True))


def test_two_environments_can_share_a_checkout(tmp_path, store):
    ours = Installation(tmp_path / "ours", 30)
    other = f"import sys, numba, numpy; sys.prefix, numpy.__version__ = {str(tmp_path)!r}, numpy.__version__ + '.1'"
    assert [ours.run(store), ours.run(store, first=other), ours.run(store)] == [(30, True), (30, True), (30, False)]
