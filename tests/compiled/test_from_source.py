"""Building and keeping kernels, as copies of the package do it from processes of their own."""

import os
import shutil
import subprocess
import sys

import pytest

from worldgen.compiled import sources

pytestmark = pytest.mark.slow
PROGRAM = """
import logging, sys
logging.basicConfig(level=logging.INFO)
from worldgen.compiled.trial import level
{}
print(level())
assert "numba" not in sys.modules
"""
TRIAL = """
from worldgen.compiled.jit import kernel
from . import LEVEL

@kernel
def level() -> int:
    return LEVEL
"""


class Installation:
    """A copy of the two lowest layers of worldgen, with one kernel, which is quick to compile."""

    def __init__(self, folder, level):
        self.folder, self.compiled = folder, folder / "worldgen" / "compiled"
        for part in ("base", "compiled"):
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(sources.PACKAGE_FOLDER / part, folder / "worldgen" / part, ignore=ignore)
        (folder / "worldgen" / "__init__.py").touch()
        (self.compiled / "trial.py").write_text(TRIAL)
        self.set_level(level)

    def set_level(self, level):
        (self.compiled / "__init__.py").write_text(f"LEVEL = {level}\n")

    def run(self, store, first=""):
        """Return the kernel's answer and whether it was compiled, or else the error's last line."""
        environment = os.environ | {"WORLDGEN_CACHE_DIR": str(store)}
        command = [sys.executable, "-B", "-c", PROGRAM.format(first)]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        self.notices = done.stderr
        return (
            done.stderr.strip().splitlines()[-1] if done.returncode else (int(done.stdout), "Compiling" in done.stderr)
        )


@pytest.fixture
def store(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def ours(tmp_path):
    return Installation(tmp_path / "ours", 30)


def test_installations_share_what_is_the_same_and_an_edit_compiles_again(tmp_path, ours, store):
    other = Installation(tmp_path / "other", 30)
    assert [ours.run(store), ours.run(store), other.run(store)] == [(30, True), (30, False), (30, False)]
    other.set_level(31)
    assert [other.run(store), ours.run(store)] == [(31, True), (30, False)]


def test_another_processor_does_not_get_the_code(ours, store):
    older = "import llvmlite.binding as llvm; llvm.get_host_cpu_name = lambda: 'generic'"
    assert [ours.run(store), ours.run(store, older)] == [(30, True), (30, True)]


def test_damaged_machine_code_is_compiled_again(ours, store):
    ours.run(store)
    (code,) = store.glob("code/*/*")
    code.write_bytes(bytes(200) + code.read_bytes()[200:])
    assert [ours.run(store), ours.run(store)] == [(30, True), (30, False)]


def test_a_cache_that_cannot_be_written(ours, store):
    store.write_text("in the way")
    assert (ours.run(store), ours.notices.count("WORLDGEN_CACHE_DIR")) == ((30, True), 1)


@pytest.mark.parametrize(
    "program",
    [
        "from worldgen.compiled import sources; sources.installed(); edit('LEVEL\\n', 'LEVEL\\n\\n')",
        "edit('-> int', '-> float')",
    ],
)
def test_code_that_is_edited_while_it_runs_is_never_mixed(ours, store, program):
    edit = "import pathlib; path = pathlib.Path('worldgen/compiled/trial.py'); "
    edit += "edit = lambda old, new: path.write_text(path.read_text().replace(old, new)); "
    assert ours.run(store, edit + program).endswith("start it again")


def test_a_compiler_that_cannot_run_is_named(ours, store):
    assert "cannot start the compiler with no such python" in ours.run(store, "sys.executable = 'no such python'")
    (ours.folder / "numba.py").write_text("import os; os._exit(9)")
    assert "ended with status 9" in ours.run(store)


def test_a_fault_in_a_kernel_is_shown(ours, store):
    (ours.compiled / "trial.py").write_text(TRIAL.replace("return LEVEL", "return LEVEL.no_such_field"))
    ours.run(store)
    assert "Unknown attribute 'no_such_field'" in ours.notices
